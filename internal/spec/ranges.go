package spec

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/nqueens-batch/queens/internal/input"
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
	ranges, err := ParseRanges("size", text, solver.MaxN)
	if err != nil {
		return nil, err
	}
	if len(ranges) == 0 {
		return nil, input.Errorf("no board size: give one or more, such as %s 8 or %[1]s 4-12,16", sizesFlag)
	}
	slices.SortFunc(ranges, func(a, b solver.Range) int { return cmp.Compare(a.First, b.First) })
	var sizes []int
	var next int64
	for _, r := range ranges {
		for next = max(next, r.First); next <= r.Last; next++ {
			if len(sizes) == maxSizes {
				return nil, input.Errorf("too many sizes: ask for at most %d at once", maxSizes)
			}
			sizes = append(sizes, int(next))
		}
	}
	return sizes, nil
}

// ParseRanges reads a list of numbers and ranges, from 1 up to the largest. The kind, such as "size", is for its errors.
func ParseRanges(kind, text string, largest int64) ([]solver.Range, error) {
	if err := checkLength("the "+kind+" list", text); err != nil {
		return nil, err
	}
	if thousands.MatchString(text) {
		return nil, input.Errorf("%s %s: commas and spaces separate numbers, so write large ones as 10000 or 10_000", kind, input.Quote(text))
	}
	var ranges []solver.Range
	for _, item := range ListItems(rangeMark.ReplaceAllString(text, "-")) {
		numbers, err := parseRange(item, "use whole numbers from 1, such as 8 or 4-12,16")
		if err != nil {
			return nil, input.Errorf("%s %w", kind, err)
		}
		switch {
		case numbers.First < 1:
			return nil, input.Errorf("%s %s is out of range: the smallest is 1", kind, input.Quote(item))
		case numbers.Last > largest:
			return nil, input.Errorf("%s %s is out of range: the largest is %d", kind, input.Quote(item), largest)
		}
		ranges = append(ranges, numbers)
	}
	return ranges, nil
}

func parseUnits(text string) (*solver.Range, error) {
	units, err := parseRange(rangeMark.ReplaceAllString(strings.TrimSpace(text), "-"), "use one range, such as 0-99")
	if err != nil {
		return nil, input.Errorf("units %w", err)
	}
	return &units, nil
}

// parseRange reads "A" or "A-B". The hint says what to write if it is neither.
func parseRange(item, hint string) (solver.Range, error) {
	ends := numberRange.FindStringSubmatch(strings.TrimSpace(item))
	if ends == nil {
		return solver.Range{}, input.Errorf("%s cannot be read: %s", input.Quote(item), hint)
	}
	first, firstErr := parseDigits(ends[1])
	last, lastErr := parseDigits(cmp.Or(ends[2], ends[1]))
	if firstErr != nil || lastErr != nil {
		return solver.Range{}, input.Errorf("%s is far too large: %s", input.Quote(item), hint)
	}
	if first > last {
		return solver.Range{}, input.Errorf("%s runs backwards: write %d-%d", input.Quote(item), last, first)
	}
	return solver.Range{First: first, Last: last}, nil
}

func parseDigits(digits string) (int64, error) {
	return strconv.ParseInt(strings.ReplaceAll(digits, "_", ""), 10, 64)
}

// ListItems splits a list as people type one.
func ListItems(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == ',' || r == ';' || unicode.IsSpace(r) })
}
