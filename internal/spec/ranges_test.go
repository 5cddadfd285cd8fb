package spec_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/nqueens-batch/queens/internal/input/inputtest"
	"github.com/nqueens-batch/queens/internal/spec"
)

func TestParseSizes(t *testing.T) {
	t.Parallel()
	for text, want := range map[string][]int{
		"8":               {8},
		"08":              {8},
		"4-6,16":          {4, 5, 6, 16},
		"4..6":            {4, 5, 6},
		"4…6":             {4, 5, 6},
		"4–6":             {4, 5, 6},
		"4\u00a0—\u00a06": {4, 5, 6},
		"4, 6 ,8":         {4, 6, 8},
		" 4 6;8,\r\n":     {4, 6, 8},
		"9,4-6,5-7,5":     {4, 5, 6, 7, 9},
		"100,200":         {100, 200},
		"50_000_000":      {50_000_000},
	} {
		t.Run(text, func(t *testing.T) {
			t.Parallel()
			if got, err := spec.ParseSizes(text); err != nil || !slices.Equal(got, want) {
				t.Errorf("got %v, %v; want %v", got, err, want)
			}
		})
	}
}

func TestParseSizesRefuses(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		" , ":                     "no board size",
		"0":                       `size "0" is out of range: the smallest is 1`,
		"0-8":                     "out of range",
		"50000001":                "the largest is 50000000",
		"1-1000000000":            "out of range",
		"1-10001":                 "at most 10000",
		"1-6000,7000-13000":       "at most 10000",
		"-4":                      `size "-4" cannot be read: use whole numbers from 1`,
		"4, -6":                   `"-6" cannot be read`,
		"4-":                      "cannot be read",
		"4-6-8":                   "cannot be read",
		"4.5":                     "cannot be read",
		"eight":                   "cannot be read",
		"12-4":                    `size "12-4" runs backwards: write 4-12`,
		"4-9223372036854775808":   "far too large",
		"1,000,000":               "write large ones as 10000 or 10_000",
		"10 050":                  "write large ones as",
		"8\x1b[2J":                `"8\x1b[2J"`,
		strings.Repeat("é", 5000): strings.Repeat("é", 40) + `..." cannot be read`,
	} {
		t.Run(fmt.Sprintf("%.20q", text), func(t *testing.T) {
			t.Parallel()
			_, err := spec.ParseSizes(text)
			inputtest.CheckRefusal(t, err, want)
		})
	}
}

func TestOverlapsCountOnceTowardsTheLimit(t *testing.T) {
	t.Parallel()
	if sizes, err := spec.ParseSizes("1-10000,1-10000"); err != nil || len(sizes) != 10_000 {
		t.Errorf("got %d sizes, %v", len(sizes), err)
	}
}

func TestSizesReadAsTheirSetHoweverTyped(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		var text strings.Builder
		set := make(map[int]bool)
		for range rapid.IntRange(1, 6).Draw(t, "items") {
			first := rapid.IntRange(1, 1200).Draw(t, "first")
			last := first + rapid.IntRange(0, 30).Draw(t, "more")
			fmt.Fprint(&text, first)
			if last > first {
				fmt.Fprint(&text, rapid.SampledFrom([]string{"-", "..", " - ", "–", " .. "}).Draw(t, "mark"), last)
			}
			text.WriteString(rapid.SampledFrom([]string{",", ", ", " ,", " "}).Draw(t, "separator"))
			for n := first; n <= last; n++ {
				set[n] = true
			}
		}
		got, err := spec.ParseSizes(text.String())
		if want := slices.Sorted(maps.Keys(set)); err != nil || !slices.Equal(got, want) {
			t.Fatalf("%q gave %v, %v; want %v", text.String(), got, err, want)
		}
	})
}
