package report

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/store"
)

// abbreviate lists a few ids in full, and more by their ends.
func abbreviate(ids []store.JobID) string {
	const inFull = 3
	if len(ids) <= inFull {
		return strings.Join(render.Map(ids, render.Int), ",")
	}
	return fmt.Sprintf("%d,…,%d", ids[0], ids[len(ids)-1])
}

// times writes a ratio to three figures, or to the unit if it is larger.
func times(ratio float64) string {
	if ratio >= 99.95 {
		return fmt.Sprintf("%.0f×", ratio)
	}
	if ratio == 0 {
		return ""
	}
	return fmt.Sprintf("%#.3g×", ratio)
}

// factorText writes a ratio for a sentence: to a tenth if it is under ten, and otherwise to the unit.
func factorText(ratio float64, round func(float64) float64) string {
	if ratio >= 10 {
		return fmt.Sprintf("%.0f", round(ratio))
	}
	return fmt.Sprintf("%.1f", round(10*ratio)/10)
}

// andOthers names the first of some things and counts the rest.
func andOthers(names []string) string {
	if len(names) == 1 {
		return names[0]
	}
	return names[0] + " and " + render.Counted(len(names)-1, "other")
}

func percent(change float64) string { return fmt.Sprintf("%+.1f%%", 100*change) }

// roundPercent writes the size of a change for a sentence, without its sign.
func roundPercent(change float64) string {
	size := 100 * math.Abs(change)
	if size < 1 || size > 99 && size < 99.95 {
		return fmt.Sprintf("%.1f%%", size)
	}
	return fmt.Sprintf("%.0f%%", size)
}

// exact writes a number for a program to read.
func exact(number float64) string { return strconv.FormatFloat(number, 'g', -1, 64) }

func exactUnlessZero(number float64) string {
	if number == 0 {
		return ""
	}
	return exact(number)
}

// ifPresent writes a value that may be absent.
func ifPresent[Value any](value *Value, write func(Value) string) string {
	if value == nil {
		return ""
	}
	return write(*value)
}

// FirstLine is the cause of a failure without the ends of a program's outputs.
func FirstLine(cause string) string {
	first, _, _ := strings.Cut(cause, "\n")
	return first
}
