package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/nqueens-batch/queens/solver"
)

// A facet is one respect in which series can differ. It is stated once if they
// all share it, and gets a column if they do not.
type facet struct {
	title string
	// phrase words a value within a sentence.
	phrase string
	value  func(Work, Conditions) string
}

var (
	workFacets = []facet{
		{"goal", "goal %s", func(w Work, _ Conditions) string { return string(w.Goal) }},
		{"seed", "seed %s", func(w Work, _ Conditions) string { return unlessZero(w.Seed) }},
	}
	conditionFacets = []facet{
		{"CPU", "%s", func(_ Work, c Conditions) string { return c.CPU }},
		{"cores", "%s cores", func(_ Work, c Conditions) string { return unlessZero(int64(c.Cores)) }},
		{"OS", "%s", func(_ Work, c Conditions) string { return c.OS }},
		{"kernel", "kernel %s", func(_ Work, c Conditions) string { return string(c.Kernel) }},
		{"build", "build %s", func(_ Work, c Conditions) string { return c.Build }},
		{"Go", "%s", func(_ Work, c Conditions) string { return c.GoVersion }},
	}
	allFacets = slices.Concat(workFacets, conditionFacets)
)

// A subject is work and the conditions that it ran under.
type subject struct {
	Work
	Conditions
}

func (f facet) of(s subject) string { return f.value(s.Work, s.Conditions) }

// values lists the facet's distinct values, in the order of first appearance.
func (f facet) values(subjects []subject) []string {
	var values []string
	seen := map[string]bool{"": true}
	for _, s := range subjects {
		if value := f.of(s); !seen[value] {
			seen[value] = true
			values = append(values, value)
		}
	}
	return values
}

// varying picks the facets in which the subjects differ.
func varying(facets []facet, subjects []subject) []facet {
	return slices.DeleteFunc(slices.Clone(facets), func(f facet) bool { return len(f.values(subjects)) < 2 })
}

// shared words what the subjects have in common. A count goes without saying.
func shared(facets []facet, subjects []subject) string {
	var phrases []string
	for _, f := range facets {
		if values := f.values(subjects); len(values) == 1 && (f.title != "goal" || values[0] != string(solver.GoalCount)) {
			phrases = append(phrases, fmt.Sprintf(f.phrase, values[0]))
		}
	}
	return strings.Join(phrases, ", ")
}

// A field is a column and the way to fill it.
type field[Item any] struct {
	Column
	cell func(Item) string
}

func left[Item any](title string, cell func(Item) string) field[Item] {
	return field[Item]{Column{Title: title}, cell}
}

func right[Item any](title string, cell func(Item) string) field[Item] {
	return field[Item]{Column{Title: title, Numeric: true}, cell}
}

func tabulate[Item any](items []Item, fields []field[Item]) Table {
	var table Table
	for _, f := range fields {
		table.Columns = append(table.Columns, f.Column)
	}
	for _, item := range items {
		table.Add(cellsOf(item, fields)...)
	}
	return table
}

func cellsOf[Item any](item Item, fields []field[Item]) []string {
	cells := make([]string, len(fields))
	for i, f := range fields {
		cells[i] = f.cell(item)
	}
	return cells
}

// within turns the fields of a part into fields of the whole.
func within[Item, Part any](part func(Item) Part, fields ...field[Part]) []field[Item] {
	lifted := make([]field[Item], len(fields))
	for i, f := range fields {
		lifted[i] = field[Item]{f.Column, func(item Item) string { return f.cell(part(item)) }}
	}
	return lifted
}

func facetFields(facets []facet) []field[subject] {
	fields := make([]field[subject], len(facets))
	for i, f := range facets {
		fields[i] = left(f.title, f.of)
	}
	return fields
}

// namingFields are the columns that tell the subjects apart for a reader.
func namingFields(subjects []subject) []field[subject] {
	return append([]field[subject]{
		left("board", func(s subject) string { return s.Board }),
		right("N", func(s subject) string { return strconv.Itoa(s.N) }),
		left("method", func(s subject) string { return string(s.Method) }),
		left("units", func(s subject) string { return s.Units }),
		right("limit", func(s subject) string { return unlessZero(s.Limit) }),
	}, facetFields(varying(allFacets, subjects))...)
}

func mapped[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

func unlessZero(number int64) string {
	if number == 0 {
		return ""
	}
	return strconv.FormatInt(number, 10)
}
