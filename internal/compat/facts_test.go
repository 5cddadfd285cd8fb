package compat

import (
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"
)

// facts lists what holds at each place in an answer. At the place ".jobs[0]",
// the fact `n=8` gives a field's value, and `n=<number>` only its type.
type facts map[string][]string

func (f facts) add(place, fact string) {
	if !slices.Contains(f[place], fact) {
		f[place] = append(f[place], fact)
	}
}

// missingFrom describes each fact that given lacks.
func (f facts) missingFrom(given facts) (lost []string) {
	for _, place := range slices.Sorted(maps.Keys(f)) {
		for _, fact := range f[place] {
			if slices.Contains(given[place], fact) {
				continue
			}
			name, _, _ := strings.Cut(fact, "=")
			now := "gone"
			if i := slices.IndexFunc(given[place], func(other string) bool { return strings.HasPrefix(other, name+"=") }); i >= 0 {
				now = "now " + given[place][i]
			}
			lost = append(lost, fmt.Sprintf("  %s: %s is %s", place, fact, now))
		}
	}
	return lost
}

// formatFacts gives a paragraph of a facts file: the probe, and then a line for
// each place, with its facts after tabs.
func formatFacts(probe string, f facts) string {
	lines := []string{probe}
	for _, place := range slices.Sorted(maps.Keys(f)) {
		lines = append(lines, place+"\t"+strings.Join(f[place], "\t"))
	}
	return strings.Join(lines, "\n") + "\n"
}

// parseFacts yields each probe of a facts file, in order, with its facts.
func parseFacts(file string) iter.Seq2[string, facts] {
	return func(yield func(string, facts) bool) {
		for paragraph := range strings.SplitSeq(strings.TrimSpace(file), "\n\n") {
			lines, recorded := strings.Split(paragraph, "\n"), facts{}
			for _, line := range lines[1:] {
				fields := strings.Split(line, "\t")
				recorded[fields[0]] = fields[1:]
			}
			if !yield(lines[0], recorded) {
				return
			}
		}
	}
}
