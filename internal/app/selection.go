package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/nqueens-batch/queens/internal/report"
	"github.com/nqueens-batch/queens/internal/spec"
	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

// A Selection picks stored jobs, in the user's own words. An empty field picks them all.
type Selection struct {
	Batch   string `json:"batch,omitempty"`
	Sizes   string `json:"n,omitempty"`
	Methods string `json:"method,omitempty"`
	Goal    string `json:"goal,omitempty"`
	Label   string `json:"label,omitempty"`
	Machine string `json:"machine,omitempty"`
	Build   string `json:"build,omitempty"`
	Kernel  string `json:"kernel,omitempty"`
	Since   string `json:"since,omitempty"`
	Until   string `json:"until,omitempty"`
}

// A term is one field of a selection, and its key in the written form.
type term struct {
	key   string
	value *string
}

func (s *Selection) terms() []term {
	return []term{
		{"batch", &s.Batch},
		{"n", &s.Sizes},
		{"method", &s.Methods},
		{"goal", &s.Goal},
		{"label", &s.Label},
		{"machine", &s.Machine},
		{"build", &s.Build},
		{"kernel", &s.Kernel},
		{"since", &s.Since},
		{"until", &s.Until},
	}
}

// String writes the selection as compare reads it.
func (s Selection) String() string {
	var parts []string
	for _, t := range s.terms() {
		if *t.value != "" {
			parts = append(parts, t.key+"="+*t.value)
		}
	}
	return strings.Join(parts, ",")
}

// parseSelection reads batch ids, or terms such as "label=nightly,n=8,10". A
// comma ends a value only if a key and "=" follow it.
func parseSelection(text string) (Selection, error) {
	var s Selection
	terms := s.terms()
	keys := make([]string, len(terms))
	for i, t := range terms {
		keys[i] = t.key
	}
	if _, err := parseBatches(text); err == nil {
		return Selection{Batch: strings.TrimSpace(text)}, nil
	}
	var current *string
	for part := range strings.SplitSeq(text, ",") {
		typed, value, keyed := strings.Cut(part, "=")
		if !keyed && current != nil {
			*current += "," + part
			continue
		}
		key := strings.ToLower(strings.TrimSpace(typed))
		if key == "m" || key == "methods" {
			key = "method"
		}
		switch at := slices.Index(keys, key); {
		case !keyed:
			return Selection{}, spec.Errorf("%.40q is neither a batch id nor a selection: write 7, or label=nightly,build=abc123", text)
		case at < 0:
			return Selection{}, spec.Errorf("a selection has no key %.40q: use %s", typed, strings.Join(keys, ", "))
		case strings.TrimSpace(value) == "":
			return Selection{}, spec.Errorf("%s= has no value: give one, or leave the key out", key)
		case *terms[at].value != "":
			return Selection{}, spec.Errorf("%s= is given twice: give it once", key)
		default:
			current = terms[at].value
			*current = strings.TrimSpace(value)
		}
	}
	return s, nil
}

// narrowedBy adds the other selection's terms.
func (s Selection) narrowedBy(other Selection) (Selection, error) {
	extra := other.terms()
	for i, t := range s.terms() {
		if *t.value != "" && *extra[i].value != "" {
			return Selection{}, spec.Errorf("%s is given both in a selection and for both sides: give it once", t.key)
		}
		*t.value = cmp.Or(*t.value, *extra[i].value)
	}
	return s, nil
}

func parseBatches(text string) ([]store.BatchID, error) {
	numbers, err := spec.ParseSizes(text)
	if err != nil {
		return nil, spec.Errorf("%.40q names no batches: write ids such as 7 or 7-9,12, which `queens status` lists", text)
	}
	ids := make([]store.BatchID, len(numbers))
	for i, number := range numbers {
		ids[i] = store.BatchID(number)
	}
	return ids, nil
}

// parseStoredKernel accepts kernels that this CPU lacks, since another may have run them.
func parseStoredKernel(text string) (solver.Kernel, error) {
	kernel := solver.Kernel(strings.ToLower(strings.TrimSpace(text)))
	if !slices.Contains(solver.KnownKernels(), kernel) {
		return "", spec.Errorf("there is no kernel %.40q: choose from %s", text, report.Join(solver.KnownKernels(), ", "))
	}
	return kernel, nil
}

// ifGiven parses text unless it is empty.
func ifGiven[Value any](text string, into *Value, parse func(string) (Value, error)) (err error) {
	if text != "" {
		*into, err = parse(text)
	}
	return err
}

func (s Selection) filter(methods []solver.Method, now time.Time) (store.Filter, error) {
	if text := s.String(); !utf8.ValidString(text) || strings.ContainsRune(text, 0) {
		return store.Filter{}, spec.Errorf("the selection %.40q is not plain text: use UTF-8 without NUL", text)
	}
	f := store.Filter{Label: s.Label, Machine: strings.TrimSpace(s.Machine), Build: strings.TrimSpace(s.Build)}
	var since, until period
	inTime := func(text string) (period, error) { return parsePeriod(text, now) }
	err := cmp.Or(
		ifGiven(s.Batch, &f.Batches, parseBatches),
		ifGiven(s.Sizes, &f.Sizes, spec.ParseSizes),
		ifGiven(s.Methods, &f.Methods, func(text string) ([]solver.Name, error) { return spec.ParseMethods([]string{text}, methods) }),
		ifGiven(s.Goal, &f.Goal, spec.ParseGoal),
		ifGiven(s.Kernel, &f.Kernel, parseStoredKernel),
		ifGiven(s.Since, &since, inTime),
		ifGiven(s.Until, &until, inTime),
	)
	if err != nil {
		return store.Filter{}, err
	}
	if f.Since, f.Until = since.start, until.end; s.Until != "" && !f.Since.Before(f.Until) {
		return store.Filter{}, spec.Errorf("since %q is not before until %q: swap them", s.Since, s.Until)
	}
	return f, nil
}

// eachRun streams the selected jobs.
func (a *App) eachRun(ctx context.Context, s Selection, order store.Order, visit func(store.Run) error) error {
	filter, err := s.filter(a.methods, time.Now())
	if err != nil {
		return err
	}
	if err := a.checkBatches(ctx, s.Batch); err != nil {
		return err
	}
	return a.store.EachRun(ctx, filter, order, visit)
}

// checkBatches wants a batch for each id or range in the list. A range may have gaps, as deleting leaves.
func (a *App) checkBatches(ctx context.Context, list string) error {
	for item := range strings.SplitSeq(list, ",") {
		if item = strings.TrimSpace(item); item == "" {
			continue
		}
		ids, err := parseBatches(item)
		if err != nil {
			return err
		}
		switch found, err := a.store.HasAnyBatch(ctx, ids); {
		case err != nil:
			return err
		case !found:
			return aboutBatch(ids[0], store.ErrNotFound)
		}
	}
	return nil
}

func (a *App) timings(ctx context.Context, s Selection, clock report.Clock) (*report.Timings, error) {
	timings := report.NewTimings(cmp.Or(clock, report.CPUTime), a.methods)
	return timings, a.eachRun(ctx, s, store.AnyOrder, func(run store.Run) error {
		timings.Add(run)
		return nil
	})
}

// orLatest turns an empty selection into the latest batch, and words what is selected.
func (a *App) orLatest(ctx context.Context, s Selection) (selected Selection, scope string, err error) {
	if s != (Selection{}) {
		return s, "Jobs with " + s.String() + ".", nil
	}
	id, err := a.store.LatestBatch(ctx)
	if errors.Is(err, store.ErrNotFound) {
		return s, "", nil
	}
	return Selection{Batch: fmt.Sprint(id)}, fmt.Sprintf("Batch %d, the latest. Filters such as -n, -m and --since reach the others.", id), err
}

// nothingMatches says what to do about a selection that is empty.
func nothingMatches(s Selection) string {
	if s == (Selection{}) {
		return "There are no batches yet: `queens run -n 4-10 -m all --repeat 6` makes one."
	}
	return "No job matches: widen the filters, or see `queens status` for what is stored."
}
