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
	// key names it for programs, and title for people.
	key, title string
	// phrase words a value within a sentence.
	phrase string
	value  func(Work, Conditions) string
}

var (
	workFacets = []facet{
		{"goal", "goal", "goal %s", func(w Work, _ Conditions) string { return string(w.Goal) }},
		{"seed", "seed", "seed %s", func(w Work, _ Conditions) string { return unlessZero(w.Seed) }},
	}
	cpuFacet        = facet{"cpu", "CPU", "%s", func(_ Work, c Conditions) string { return c.CPU }}
	conditionFacets = []facet{
		cpuFacet,
		{"cores", "cores", "%s cores", func(_ Work, c Conditions) string { return unlessZero(int64(c.Cores)) }},
		{"os", "OS", "%s", func(_ Work, c Conditions) string { return c.OS }},
		{"kernel", "kernel", "kernel %s", func(_ Work, c Conditions) string { return string(c.Kernel) }},
		{"build", "build", "build %s", func(_ Work, c Conditions) string { return c.Build }},
		{"go_version", "Go", "%s", func(_ Work, c Conditions) string { return c.GoVersion }},
		{"timing", "timing", "%s solves", func(_ Work, c Conditions) string { return string(c.Warmth) }},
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
		if values := f.values(subjects); len(values) == 1 && (f.key != "goal" || values[0] != string(solver.GoalCount)) {
			phrases = append(phrases, fmt.Sprintf(f.phrase, values[0]))
		}
	}
	return strings.Join(phrases, ", ")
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
