package spec_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/nqueens-batch/queens/internal/spec"
	"github.com/nqueens-batch/queens/solver"
)

// checkParser wants each accepted text to give its value, and each refused one its message.
func checkParser[Value comparable](t *testing.T, parse func(string) (Value, error), accepted map[string]Value, refused map[string]string) {
	t.Helper()
	for text, want := range accepted {
		t.Run(text, func(t *testing.T) {
			if got, err := parse(text); err != nil || got != want {
				t.Errorf("got %v, %v; want %v", got, err, want)
			}
		})
	}
	for text, want := range refused {
		t.Run(text, func(t *testing.T) {
			_, err := parse(text)
			checkRefusal(t, err, want)
		})
	}
}

func TestParseDuration(t *testing.T) {
	t.Parallel()
	checkParser(t, spec.ParseDuration, map[string]time.Duration{
		"250ms":   250 * time.Millisecond,
		" 30 S ":  30 * time.Second,
		"1h 30m":  90 * time.Minute,
		"2d":      48 * time.Hour,
		"0.5d":    12 * time.Hour,
		"1d12h":   36 * time.Hour,
		"100000d": 2_400_000 * time.Hour,
	}, map[string]string{
		"":        "is not a duration",
		"30":      `"30" has no unit: write a duration such as 30s`,
		"0.5":     "has no unit",
		"0s":      "positive",
		"0d":      "positive",
		"-5s":     "positive",
		"-1d":     "is not a duration",
		"1d-1h":   "is not a duration",
		"1 2s":    "is not a duration",
		"1,5s":    "is not a duration",
		"soon":    "is not a duration",
		"110000d": "under 292 years",
	})
}

func TestDurationsReadBackAsPrinted(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		days := rapid.IntRange(0, 10_000).Draw(t, "days")
		rest := time.Duration(rapid.Int64Range(1, math.MaxInt64/2).Draw(t, "rest"))
		text := rest.String()
		if days > 0 {
			text = fmt.Sprintf("%dd%s", days, text)
		}
		got, err := spec.ParseDuration(text)
		if want := time.Duration(days)*24*time.Hour + rest; err != nil || got != want {
			t.Fatalf("%q gave %v, %v; want %v", text, got, err, want)
		}
	})
}

func TestParseGoal(t *testing.T) {
	t.Parallel()
	checkParser(t, spec.ParseGoal,
		map[string]solver.Goal{"": solver.GoalCount, "count": solver.GoalCount, "\tAll\n": solver.GoalAll, "FIRST": solver.GoalFirst},
		map[string]string{"cout": "did you mean count?", "x": `unknown goal "x": use count, all or first`})
}

func TestParsePool(t *testing.T) {
	t.Parallel()
	longest := strings.Repeat("a", 63)
	checkParser(t, spec.ParsePool,
		map[string]string{"": spec.DefaultPool, "\tGPU-box_1.eu\n": "gpu-box_1.eu", longest: longest},
		map[string]string{longest + "a": "1 to 63", " ": "cannot name", "a:b": "cannot name", "{a}": "cannot name", "é": "cannot name", "a\nb": `"a\nb"`})
}

func TestParseMethods(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		typed []string
		want  []solver.Name
	}{
		"none":          {nil, nil},
		"all":           {[]string{" All"}, nil},
		"all and one":   {[]string{"plain,all"}, nil},
		"lists":         {[]string{"Guesser, PLAIN,", "counter"}, []solver.Name{"guesser", "plain", "counter"}},
		"a method once": {[]string{"plain", "Plain"}, []solver.Name{"plain"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			got, err := spec.ParseMethods(test.typed, stubs)
			if err != nil || !slices.Equal(got, test.want) || (got == nil) != (test.want == nil) {
				t.Errorf("got %#v, %v; want %#v", got, err, test.want)
			}
		})
	}
}

func TestParseMethodsSuggests(t *testing.T) {
	t.Parallel()
	for typed, want := range map[string]string{
		"Countre":   `unknown method "Countre" (did you mean counter?): use plain, counter, guesser or all`,
		"plane":     "did you mean plain?",
		"gue":       "did you mean guesser?",
		"plainness": "did you mean plain?",
		"magic":     `unknown method "magic": use plain, counter, guesser or all`,
	} {
		t.Run(typed, func(t *testing.T) {
			t.Parallel()
			_, err := spec.ParseMethods([]string{typed}, stubs)
			checkRefusal(t, err, want)
		})
	}
}
