package selection

import (
	"fmt"
	"maps"
	"math"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/internal/spec"
	"github.com/nqueens-batch/queens/store"
)

// A Selection picks stored jobs. It holds the value of each filter that was given, in the user's own words.
type Selection map[Key]string

// OfBatch selects the jobs of one batch.
func OfBatch(id store.BatchID) Selection { return Selection{Batch: fmt.Sprint(id)} }

// String writes the selection as [Parse] reads it.
func (s Selection) String() string {
	var terms []string
	for _, key := range Keys() {
		if value, given := s[key]; given {
			terms = append(terms, string(key)+"="+value)
		}
	}
	return strings.Join(terms, ",")
}

// Parse reads batch ids, or terms such as "label=nightly,n=8,10". A comma ends a value only if a key and "=" follow it.
func Parse(text string) (Selection, error) {
	if ids, _ := spec.ParseRanges("batch", text, math.MaxInt64); len(ids) > 0 {
		return Selection{Batch: strings.TrimSpace(text)}, nil
	}
	s := Selection{}
	var key Key
	for part := range strings.SplitSeq(text, ",") {
		typed, value, hasKey := strings.Cut(part, "=")
		if !hasKey && key != "" {
			s[key] += "," + part
			continue
		}
		filter, known := Find(typed)
		switch {
		case !hasKey:
			return nil, input.Errorf("%s is neither a batch id nor a selection: write 7, or label=nightly,build=abc123", input.Quote(text))
		case !known:
			return nil, input.Errorf("a selection has no key %s: use %s", input.Quote(typed), input.Alternatives(Keys()))
		case strings.TrimSpace(value) == "":
			return nil, input.Errorf("%s= has no value: give one, or leave the key out", filter.Key)
		case s[filter.Key] != "":
			return nil, input.Errorf("%s= is given twice: give it once", filter.Key)
		}
		key = filter.Key
		s[key] = strings.TrimSpace(value)
	}
	return s, nil
}

// Resolve checks the values, and turns them into a filter for the store. Dates such as "7d" count back from now.
func (s Selection) Resolve(methods spec.Methods, now time.Time) (store.Filter, error) {
	if text := s.String(); !utf8.ValidString(text) || strings.ContainsRune(text, 0) {
		return store.Filter{}, input.Errorf("the selection %s is not plain text: use UTF-8 without NUL", input.Quote(text))
	}
	r := reading{methods: methods, now: now}
	for _, filter := range Filters {
		text, given := s[filter.Key]
		if !given {
			continue
		}
		if filter.isEmpty(text) {
			return store.Filter{}, input.Errorf("the filter %s is empty (%s): give a value, or leave the filter out", filter.Key, input.Quote(text))
		}
		if err := filter.read(text, &r); err != nil {
			return store.Filter{}, err
		}
	}
	if s[Until] != "" && !r.Since.Before(r.Until) {
		return store.Filter{}, input.Errorf("since %q (%s) is not before until %q (%s): swap them",
			s[Since], minute(r.Since), s[Until], lastMinute(r.Until))
	}
	return r.Filter, nil
}

func minute(at time.Time) string { return at.Local().Format("2006-01-02 15:04 MST") }

func lastMinute(end time.Time) string { return minute(end.Add(-time.Nanosecond)) }

// Dates says what the selection's dates resolve to, as in "submitted from 2026-03-01 00:00 CET".
// It is empty if there are none, or if [Selection.Resolve] refuses them.
func (s Selection) Dates(now time.Time) string {
	dates := maps.Clone(s)
	maps.DeleteFunc(dates, func(key Key, _ string) bool { return key != Since && key != Until })
	filter, err := dates.Resolve(nil, now)
	if err != nil || len(dates) == 0 {
		return ""
	}
	text := "submitted"
	if s[Since] != "" {
		text += " from " + minute(filter.Since)
	}
	if s[Until] != "" {
		text += " up to and including " + lastMinute(filter.Until)
	}
	return text
}

// Describe is [Selection.String], followed by what its dates resolve to.
func (s Selection) Describe(now time.Time) string {
	if dates := s.Dates(now); dates != "" {
		return s.String() + " (" + dates + ")"
	}
	return s.String()
}
