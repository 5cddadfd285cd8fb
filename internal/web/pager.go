package web

import (
	"maps"
	"net/http"
	"net/url"
	"strconv"

	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/store"
)

const (
	rowsOnPage = 50
	pageBits   = 40 // keeps every offset within an int64
)

// A pager is one numbered page of a list, and the links to the others.
type pager struct {
	Number, size int64
	// Total is the length of the list, or 0 if that is unknown. Then more says if it goes on.
	Total int64
	more  bool
	query url.Values
}

func pagerOf(r *http.Request, size int64) (pager, error) {
	p := pager{Number: 1, size: size, query: r.URL.Query()}
	if text := p.query.Get(pageKey); text != "" {
		var err error
		p.Number, err = strconv.ParseInt(text, 10, pageBits)
		if err != nil || p.Number < 1 {
			return pager{}, input.Errorf("%.40q is not a page: give a number from 1", text)
		}
	}
	return p, nil
}

func (p pager) page() store.Page { return store.Page{Offset: (p.Number - 1) * p.size, Limit: p.size} }

// Pages is 0 if the total is unknown.
func (p pager) Pages() int64 { return (p.Total + p.size - 1) / p.size }

// Previous is empty on the first page, and leads back to the list from past its end.
func (p pager) Previous() string {
	switch {
	case p.Number == 1:
		return ""
	case p.Total > 0:
		return p.link(min(p.Number-1, p.Pages()))
	default:
		return p.link(p.Number - 1)
	}
}

// Next is empty on the last page.
func (p pager) Next() string {
	if p.Number >= p.Pages() && !p.more {
		return ""
	}
	return p.link(p.Number + 1)
}

// Kept is the rest of the query, which a jump to another page carries along.
func (p pager) Kept() url.Values {
	kept := maps.Clone(p.query)
	kept.Del(pageKey)
	return kept
}

func (p pager) link(number int64) string {
	query := p.Kept()
	query.Set(pageKey, strconv.FormatInt(number, 10))
	return "?" + query.Encode() + "#list"
}
