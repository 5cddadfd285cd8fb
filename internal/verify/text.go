package verify

import (
	"fmt"
	"strings"
)

// Lines says in words what was found in the file of that name.
func (r Report) Lines(name string) []string {
	var lines []string
	for _, flaw := range r.Flaws {
		lines = append(lines, fmt.Sprintf("%s, line %d: %s", name, flaw.Line, flaw.Cause))
	}
	if r.Invalid > maxDescribed {
		lines = append(lines, fmt.Sprintf("and %d more", r.Invalid-maxDescribed))
	}
	for _, repeat := range r.Repeated {
		lines = append(lines, fmt.Sprintf("%s, line %d: this repeats the solution on line %d", name, repeat.Line, repeat.FirstLine))
	}
	if r.Repeats > maxRepeatsDescribed {
		lines = append(lines, fmt.Sprintf("and %d more", r.Repeats-maxRepeatsDescribed))
	}
	lines = append(lines, r.summary())
	for _, missing := range r.Missing {
		lines = append(lines, missing.String())
	}
	if r.MayHaveMoreRepeats {
		lines = append(lines, fmt.Sprintf("Only repeats of the first %d solutions were looked for.", maxRemembered))
	}
	if r.Complete != nil && *r.Complete {
		lines = append(lines, "The file holds every solution exactly once.")
	}
	return lines
}

func (r Report) summary() string {
	text := fmt.Sprintf("%d valid", r.Valid)
	if len(r.Sizes) == 1 {
		text += fmt.Sprintf(" (N = %d)", r.Sizes[0])
	} else if len(r.Sizes) > 1 {
		text += fmt.Sprintf(" (N from %d to %d)", r.Sizes[0], r.Sizes[len(r.Sizes)-1])
	}
	text += fmt.Sprintf(", %d invalid", r.Invalid)
	if r.Repeats == 1 {
		text += "; 1 repeat"
	} else if r.Repeats > 1 {
		text += fmt.Sprintf("; %d repeats", r.Repeats)
	}
	if r.ZeroBased > 0 {
		text += fmt.Sprintf("; %d read as 0-based", r.ZeroBased)
	}
	if r.SkippedLines > 0 {
		text += fmt.Sprintf("; lines of words skipped: %d", r.SkippedLines)
	}
	var shapes []string
	for _, shape := range r.Shapes {
		shapes = append(shapes, string(shape))
	}
	return text + "; shape: " + strings.Join(shapes, " and ")
}

func (m MissingSolutions) String() string {
	count := fmt.Sprint("more than ", len(m.Examples))
	if m.Count != nil {
		count = *m.Count
	}
	var examples []string
	for _, example := range m.Examples {
		examples = append(examples, fmt.Sprint([]int32(example)))
	}
	return fmt.Sprintf("Missing for N = %d: %s, such as %s.", m.N, count, strings.Join(examples, ", "))
}
