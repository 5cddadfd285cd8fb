package report

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/nqueens-batch/queens/store"
)

// Join is [strings.Join] for any type of word.
func Join[Word ~string](words []Word, separator string) string {
	return strings.Join(mapped(words, func(word Word) string { return string(word) }), separator)
}

// abbreviate lists a few ids in full, and more by their ends.
func abbreviate(ids []store.JobID) string {
	const inFull = 3
	words := func(ids []store.JobID) string {
		return strings.Join(mapped(ids, func(id store.JobID) string { return strconv.FormatInt(int64(id), 10) }), ",")
	}
	if len(ids) <= inFull {
		return words(ids)
	}
	return words(ids[:1]) + ",…," + words(ids[len(ids)-1:])
}

// times words a ratio to three figures, or to the unit if it is larger.
func times(ratio float64) string {
	switch {
	case ratio == 0:
		return ""
	case ratio >= 99.95:
		return fmt.Sprintf("%.0f×", ratio)
	default:
		return fmt.Sprintf("%#.3g×", ratio)
	}
}

func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

func unlessZero(number int64) string {
	if number == 0 {
		return ""
	}
	return strconv.FormatInt(number, 10)
}

// counted writes "1 run" or "2 runs".
func counted(number int, noun string) string {
	switch {
	case number == 1:
		return "1 " + noun
	case strings.HasSuffix(noun, "ch"):
		return fmt.Sprintf("%d %ses", number, noun)
	default:
		return fmt.Sprintf("%d %ss", number, noun)
	}
}

// andOthers names the first of some things and counts the rest.
func andOthers(names []string) string {
	if len(names) == 1 {
		return names[0]
	}
	return names[0] + " and " + counted(len(names)-1, "other")
}

func percent(change float64) string { return fmt.Sprintf("%+.1f%%", 100*change) }

func pValue(p float64) string {
	if p < 0.001 {
		return fmt.Sprintf("%.1g", p)
	}
	return fmt.Sprintf("%.3f", p)
}

// exact writes a number for a program to read.
func exact(number float64) string { return strconv.FormatFloat(number, 'g', -1, 64) }

// ifPresent words a number that may be absent.
func ifPresent(number *float64, word func(float64) string) string {
	if number == nil {
		return ""
	}
	return word(*number)
}
