package spec

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/nqueens-batch/queens/solver"
)

var (
	// rangeMark is each way of writing "to", with the spaces around it.
	rangeMark = regexp.MustCompile(`[\s\pZ]*(?:[\p{Pd}−…]|\.{2,3})[\s\pZ]*`)
	// numberRange is a number or a range, once its mark is a plain hyphen.
	numberRange = regexp.MustCompile(`^(\d+(?:_\d+)*)(?:-(\d+(?:_\d+)*))?$`)
	// thousands finds the tail of a number such as 10,000, which would
	// otherwise read as a list.
	thousands = regexp.MustCompile(`\d[,\s\pZ]0\d\d\b`)
)

// ParseSizes reads board sizes such as "4-12,16" or "4..8". It returns them in
// ascending order, each once.
func ParseSizes(text string) ([]int, error) {
	if thousands.MatchString(text) {
		return nil, Errorf("sizes %s: commas and spaces separate sizes, so write large ones as 10000 or 10_000", quote(text))
	}
	var ranges []solver.Range
	for _, item := range listItems(rangeMark.ReplaceAllString(text, "-")) {
		sizes, err := parseRange(item, "use whole numbers from 1, such as 8 or 4-12,16")
		if err != nil {
			return nil, Errorf("size %w", err)
		}
		if sizes.First < 1 || sizes.Last > maxN {
			return nil, Errorf("size %s is out of range: N runs from 1 to %d", quote(item), maxN)
		}
		ranges = append(ranges, sizes)
	}
	if len(ranges) == 0 {
		return nil, Errorf("no board size: give one or more, such as -n 8 or -n 4-12,16")
	}
	return expandSizes(ranges)
}

func expandSizes(ranges []solver.Range) ([]int, error) {
	slices.SortFunc(ranges, func(a, b solver.Range) int { return cmp.Compare(a.First, b.First) })
	var sizes []int
	var next int64
	for _, r := range ranges {
		for next = max(next, r.First); next <= r.Last; next++ {
			if len(sizes) == maxSizes {
				return nil, Errorf("too many sizes: ask for at most %d at once", maxSizes)
			}
			sizes = append(sizes, int(next))
		}
	}
	return sizes, nil
}

func parseUnits(text string) (*solver.Range, error) {
	units, err := parseRange(rangeMark.ReplaceAllString(strings.TrimSpace(text), "-"), "use one range, such as 0-99")
	if err != nil {
		return nil, Errorf("units %w", err)
	}
	return &units, nil
}

// parseRange reads "A" or "A-B". The hint is the way out if it is neither.
func parseRange(item, hint string) (solver.Range, error) {
	ends := numberRange.FindStringSubmatch(strings.TrimSpace(item))
	if ends == nil {
		return solver.Range{}, Errorf("%s cannot be read: %s", quote(item), hint)
	}
	first, firstErr := parseDigits(ends[1])
	last, lastErr := parseDigits(cmp.Or(ends[2], ends[1]))
	if firstErr != nil || lastErr != nil {
		return solver.Range{}, Errorf("%s is far too large: %s", quote(item), hint)
	}
	if first > last {
		return solver.Range{}, Errorf("%s runs backwards: write %d-%d", quote(item), last, first)
	}
	return solver.Range{First: first, Last: last}, nil
}

func parseDigits(digits string) (int64, error) {
	return strconv.ParseInt(strings.ReplaceAll(digits, "_", ""), 10, 64)
}

// listItems splits a list as people type one.
func listItems(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == ',' || r == ';' || unicode.IsSpace(r) })
}
