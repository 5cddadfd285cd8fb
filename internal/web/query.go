package web

import (
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/nqueens-batch/queens/internal/app"
	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/internal/selection"
)

// These keys are in a page's own links, and are no fields.
const (
	asOfKey   = "as_of"
	layoutKey = "layout"
	jobKey    = "job"
	pageKey   = "page"
	// saveKey makes a browser save a plot, and not show it.
	saveKey = "save"
)

// A query is what an address asks of an analysis. Its values are those of the fields that are not empty.
type query struct {
	url.Values
	asOf app.Snapshot
	// Ignored are the keys that mean nothing here.
	Ignored []string
}

// pinned encodes the query so that it selects the same batches at any later time.
func (q query) pinned() string {
	values := maps.Clone(q.Values)
	if q.asOf.LastBatch != 0 {
		values.Set(asOfKey, fmt.Sprintf("%d-%d", q.asOf.LastBatch, q.asOf.Now.UnixMicro()))
	}
	return values.Encode()
}

// without leaves one field out.
func (q query) without(key string) query {
	q.Values = maps.Clone(q.Values)
	q.Del(key)
	return q
}

// dropUntouched leaves out the empty filters of an address that a form made. Such an address names most
// of the filters, since a form sends all its fields. In any other address an empty filter is a slip.
func dropUntouched(given url.Values, filters ...string) {
	named := slices.DeleteFunc(slices.Clone(filters), func(key string) bool { return !given.Has(key) })
	if 2*len(named) > len(filters) {
		maps.DeleteFunc(given, func(_ string, values []string) bool { return isBlank(strings.Join(values, "")) })
	}
}

// refuseEmpty refuses a filter that is given but empty, since it would select everything.
func refuseEmpty(given url.Values, filters ...string) error {
	for _, key := range filters {
		if slices.ContainsFunc(given[key], isBlank) {
			return input.Errorf("the filter %s is empty: give it a value, or leave it out", key)
		}
	}
	return nil
}

func isBlank(text string) bool { return strings.TrimSpace(text) == "" }

func filterKeys() []string {
	return render.Map(selection.Keys(), func(key selection.Key) string { return string(key) })
}

func keysOf(fields []field) []string {
	return render.Map(fields, func(f field) string { return f.Key })
}

// fieldKey is the key of the field that a typed key or a flag stands for.
func fieldKey(typed string) string {
	if filter, known := selection.Find(typed); known {
		return string(filter.Key)
	}
	return strings.ReplaceAll(input.Fold(typed), "-", "_")
}

func parseQuery(rawQuery string) (url.Values, error) {
	values, err := url.ParseQuery(rawQuery)
	if err != nil {
		return nil, input.Errorf("the query is malformed (%w): percent-encode its values, so that 10%% is 10%%25", err)
	}
	return values, nil
}

// readTyped reads an address that a person typed, or that another site has added to.
// It ignores a key that it does not know, unless that looks like a mistyped field.
func (a analysis) readTyped(rawQuery string) (query, error) {
	typed, err := parseQuery(rawQuery)
	if err != nil {
		return query{}, err
	}
	fields, given := a.pageFields(), url.Values{}
	// Any word would resemble a key of one letter, if it had that letter.
	longKeys := slices.DeleteFunc(keysOf(fields), func(key string) bool { return len(key) == 1 })
	var ignored []string
	for _, typedKey := range slices.Sorted(maps.Keys(typed)) {
		key := fieldKey(typedKey)
		_, isTypo := input.Closest(key, longKeys)
		switch {
		case slices.Contains([]string{asOfKey, layoutKey, jobKey, pageKey, saveKey}, key):
		case isTypo || slices.Contains(keysOf(fields), key):
			given[key] = append(given[key], typed[typedKey]...)
		default:
			ignored = append(ignored, typedKey)
		}
	}
	dropUntouched(given, filterKeys()...)
	q, err := a.read(given, fields)
	q.Ignored = ignored
	var microseconds int64
	_, unread := fmt.Sscanf(typed.Get(asOfKey), "%d-%d", &q.asOf.LastBatch, &microseconds)
	if unread == nil {
		q.asOf.Now = time.UnixMicro(microseconds)
	}
	return q, err
}

// read refuses any key that it does not know, since a mistyped filter would select everything.
// It keeps the fields that it can read, even if it refuses another, so that the page can show them.
func (a analysis) read(given url.Values, fields []field) (q query, refused error) {
	q.Values, refused = url.Values{}, refuseEmpty(given, filterKeys()...)
	for key, values := range given {
		var err error
		value, at := strings.TrimSpace(values[0]), slices.Index(keysOf(fields), key)
		switch {
		case at < 0:
			err = input.Errorf("%s has no field %.40q: use %s", a.Name, key, input.Alternatives(keysOf(fields)))
		case len(values) > 1:
			err = input.Errorf("%s is given twice: give it once, with commas between its values", key)
		case value != "" && fields[at].Choices != nil:
			value, err = input.ParseWord(key, value, fields[at].Choices)
			if value == fields[at].Choices[0] {
				value = ""
			}
		}
		if err != nil {
			refused = err
		} else if value != "" {
			q.Set(key, value)
		}
	}
	return q, refused
}
