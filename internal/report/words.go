package report

import (
	"fmt"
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
	return render.If(ratio != 0, fmt.Sprintf("%#.3g×", ratio))
}

// andOthers names the first of some things and counts the rest.
func andOthers(names []string) string {
	if len(names) == 1 {
		return names[0]
	}
	return names[0] + " and " + render.Counted(len(names)-1, "other")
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

// ifPresent writes a value that may be absent.
func ifPresent[Value any](value *Value, write func(Value) string) string {
	if value == nil {
		return ""
	}
	return write(*value)
}
