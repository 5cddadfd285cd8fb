package spec_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/nqueens-batch/queens/internal/input/inputtest"
	"github.com/nqueens-batch/queens/internal/spec"
	"github.com/nqueens-batch/queens/solver"
)

func TestParseGoal(t *testing.T) {
	t.Parallel()
	inputtest.CheckParser(t, spec.ParseGoal,
		map[string]solver.Goal{"": solver.GoalCount, "count": solver.GoalCount, "\tAll\n": solver.GoalAll, "FIRST": solver.GoalFirst},
		map[string]string{"cout": "did you mean count?", "x": `unknown goal "x": use count, all or first`})
}

func TestParsePool(t *testing.T) {
	t.Parallel()
	longest := strings.Repeat("a", 63)
	inputtest.CheckParser(t, spec.ParsePool,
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
		"Colur":     `unknown method "Colur" (did you mean colour?): use backtrack, `,
		"permutte":  "did you mean permute?",
		"bit":       "did you mean bitboard?",
		"bitboards": "did you mean bitboard?",
		"magic!":    `unknown method "magic!": use backtrack, `,
	} {
		t.Run(typed, func(t *testing.T) {
			t.Parallel()
			_, err := spec.ParseMethods([]string{typed}, solver.Methods())
			inputtest.CheckRefusal(t, err, want)
		})
	}
}
