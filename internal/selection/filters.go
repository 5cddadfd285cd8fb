// Package selection says which stored jobs a user means. Its one table of filters
// feeds the flags, the help, the pages and the API. It serves the queens command alone.
package selection

import (
	"math"
	"slices"
	"strings"
	"time"

	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/internal/spec"
	"github.com/nqueens-batch/queens/store"
)

// A Key names a filter in a written selection, on a page and in the API.
type Key string

// The keys that other code refers to.
const (
	Batch  Key = "batch"
	Sizes  Key = "n"
	Method Key = "method"
	Label  Key = "label"
	Since  Key = "since"
	Until  Key = "until"
)

// A Filter is one way to narrow a selection.
type Filter struct {
	Key Key
	// Flag is its flag, if that is not named as the key, and Short its one-letter flag.
	Flag, Short string
	// List is set if its value is a list. A flag that is given twice then adds to it.
	List bool
	// Title labels it on a page, and Help explains it.
	Title, Help, Example string
	read                 func(text string, into *reading) error
}

// isEmpty reports whether a value names nothing, as one made of unset shell variables does. It must not select everything.
func (f Filter) isEmpty(text string) bool {
	return strings.TrimSpace(text) == "" || f.List && len(spec.ListItems(text)) == 0
}

// A reading is a store's filter while it is filled in, with what is needed to understand the user's words.
type reading struct {
	store.Filter
	methods spec.Methods
	now     time.Time
}

// Filters lists every filter. A new one needs an entry here, and a condition in [store.Filter].
var Filters = []Filter{
	{
		Key: Batch, List: true, Title: "Batches", Help: "only these batches", Example: "7-9,12",
		read: func(text string, r *reading) (err error) {
			r.Batches, err = spec.ParseRanges("batch", text, math.MaxInt64)
			return err
		},
	},
	{
		Key: Sizes, Short: "n", List: true, Title: "Board sizes", Help: "only these board sizes", Example: "8-12",
		read: func(text string, r *reading) (err error) {
			r.Sizes, err = spec.ParseSizes(text)
			return err
		},
	},
	{
		Key: Method, Flag: "methods", Short: "m", List: true, Title: "Methods", Help: "only these methods", Example: "backtrack,bitboard",
		read: func(text string, r *reading) (err error) {
			r.Methods, err = spec.ParseMethods([]string{text}, r.methods)
			return err
		},
	},
	{
		Key: "goal", Title: "Goal", Help: "only jobs with this goal", Example: "count",
		read: func(text string, r *reading) (err error) {
			r.Goal, err = spec.ParseGoal(text)
			return err
		},
	},
	{
		Key: Label, Title: "Label", Help: "only batches with this label", Example: "nightly",
		read: func(text string, r *reading) error {
			r.Label = text
			return nil
		},
	},
	{
		Key: "machine", Title: "Host, or part of a CPU's name", Help: "only jobs run on the host or worker of this name, or on a CPU whose name contains this", Example: "EPYC",
		read: func(text string, r *reading) error {
			r.Machine = strings.TrimSpace(text)
			return nil
		},
	},
	{
		Key: "build", Title: "Build", Help: "only jobs run by a build whose name starts with this", Example: "abc123",
		read: func(text string, r *reading) error {
			r.Build = strings.TrimSpace(text)
			return nil
		},
	},
	{
		Key: "kernel", Title: "Kernel", Help: "only jobs run with this kernel", Example: "avx2",
		read: func(text string, r *reading) (err error) {
			r.Kernel, err = spec.ParseKernel(text)
			return err
		},
	},
	{
		Key: Since, Title: "Since", Help: "only batches submitted since this date, or this long ago", Example: "7d",
		read: func(text string, r *reading) error {
			named, err := parsePeriod(text, r.now)
			r.Since = named.start
			return err
		},
	},
	{
		Key: Until, Title: "Until", Help: "only batches submitted up to and including this date", Example: "2026-03-01",
		read: func(text string, r *reading) error {
			named, err := parsePeriod(text, r.now)
			r.Until = named.endAfter(r.Since, r.now)
			return err
		},
	},
}

// Find looks a filter up by its key or its flag, in any case.
func Find(typed string) (Filter, bool) {
	name := input.Fold(typed)
	at := slices.IndexFunc(Filters, func(f Filter) bool { return name != "" && (name == string(f.Key) || name == f.Flag || name == f.Short) })
	if at < 0 {
		return Filter{}, false
	}
	return Filters[at], true
}

// Keys lists the filters' keys.
func Keys() []Key {
	var keys []Key
	for _, filter := range Filters {
		keys = append(keys, filter.Key)
	}
	return keys
}
