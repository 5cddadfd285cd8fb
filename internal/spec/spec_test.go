package spec_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/nqueens-batch/queens/internal/input/inputtest"
	"github.com/nqueens-batch/queens/internal/spec"
	"github.com/nqueens-batch/queens/solver"
)

// stub is a method that can be described and priced, which is all that a spec needs.
type stub struct {
	solver.Method
	about solver.Description
	maxN  int
	cost  func(n float64) float64
}

func (s stub) Describe() solver.Description  { return s.about }
func (s stub) Cost(task solver.Task) float64 { return s.cost(float64(task.Problem.N)) }

func (s stub) Accepts(task solver.Task) error {
	if task.Problem.N > s.maxN {
		return fmt.Errorf("%s takes N from 1 to %d", s.about.Name, s.maxN)
	}
	return nil
}

var stubs = []solver.Method{
	stub{
		about: solver.Description{Name: "plain", Goals: []solver.Goal{solver.GoalCount, solver.GoalAll, solver.GoalFirst}},
		maxN:  30, cost: func(n float64) float64 { return math.Pow(10, n-10) },
	},
	stub{
		about: solver.Description{Name: "counter", Goals: []solver.Goal{solver.GoalCount}, PublicUnits: true},
		maxN:  20, cost: func(float64) float64 { return 0.5 },
	},
	stub{
		about: solver.Description{Name: "guesser", Goals: []solver.Goal{solver.GoalFirst}},
		maxN:  50_000_000, cost: func(float64) float64 { return 0 },
	},
}

func TestResolveWork(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		spec spec.Spec
		want string
	}{
		"fastest for each size":  {spec.Spec{Sizes: "10,9"}, "9 count plain, 10 count counter"},
		"methods as listed":      {spec.Spec{Sizes: "5,4,5", Methods: []string{"Counter,plain", "counter"}}, "4 count counter, 4 count plain, 5 count counter, 5 count plain"},
		"all that fit the goal":  {spec.Spec{Sizes: "8", Methods: []string{"ALL"}, Goal: "First"}, "8 first plain, 8 first guesser"},
		"all that fit each size": {spec.Spec{Sizes: "20-21", Methods: []string{"all"}, Yes: true}, "20 count plain, 20 count counter, 21 count plain"},
		"units pick the method":  {spec.Spec{Sizes: "8", Units: " 0 .. 9"}, "8 count counter {0 9}"},
		"one unit":               {spec.Spec{Sizes: "8", Units: "7", Methods: []string{"all"}}, "8 count counter {7 7}"},
		"just under a core-day":  {spec.Spec{Sizes: "14", Goal: "all"}, "14 all plain"},
		"long, with a timeout":   {spec.Spec{Sizes: "30", Timeout: "1s"}, "30 count plain"},
		"unknown cost":           {spec.Spec{Sizes: "50000000", Goal: "first"}, "50000000 first guesser"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			request, err := test.spec.Resolve(stubs)
			if err != nil {
				t.Fatal(err)
			}
			var got []string
			for _, job := range request.Jobs {
				line := fmt.Sprint(job.Task.Problem.N, " ", job.Task.Goal, " ", job.Method.Describe().Name)
				if job.Task.Units != nil {
					line += fmt.Sprint(" ", *job.Task.Units)
				}
				got = append(got, line)
			}
			if diff := cmp.Diff(test.want, strings.Join(got, ", ")); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestResolveSettings(t *testing.T) {
	t.Parallel()
	for name, want := range map[string]spec.Request{
		"defaults": {Spec: spec.Spec{Sizes: "8"}, Repeat: 1, Pool: "default"},
		"at the limits": {
			Spec:   spec.Spec{Sizes: "8", Repeat: 1_000_000, Timeout: "2d", Pool: "Big", Priority: -1000, Label: strings.Repeat("é", 200)},
			Repeat: 1_000_000, Timeout: 48 * time.Hour, Pool: "big",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			got, err := want.Spec.Resolve(stubs)
			if err != nil {
				t.Fatal(err)
			}
			got.Jobs = nil
			if diff := cmp.Diff(want, got); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestResolveRefuses(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		spec spec.Spec
		want string
	}{
		{spec.Spec{}, "no board size"},
		{spec.Spec{Sizes: "8", Goal: "frist"}, `unknown goal "frist" (did you mean first?): use count, all or first`},
		{spec.Spec{Sizes: "8", Methods: []string{"all", "colur"}}, `unknown method "colur"`},
		{spec.Spec{Sizes: "8", Goal: "first", Methods: []string{"counter"}}, `counter has no goal "first": for goal first at N = 8, use plain or guesser`},
		{spec.Spec{Sizes: "19-21", Methods: []string{"counter"}}, "counter takes N from 1 to 20: for goal count at N = 21, use plain"},
		{spec.Spec{Sizes: "31"}, "no method can solve the task (goal count) at N = 31: plain takes N from 1 to 30; counter takes N from 1 to 20"},
		{spec.Spec{Sizes: "8", Units: "0-9", Methods: []string{"plain"}}, "plain has no numbered units: for goal count at N = 8, use counter"},
		{spec.Spec{Sizes: "8", Units: "0-9", Goal: "all"}, "drop --units"},
		{spec.Spec{Sizes: "8", Units: "9-0"}, `units "9-0" runs backwards: write 0-9`},
		{spec.Spec{Sizes: "8", Units: "0-3,5"}, "use one range"},
		{spec.Spec{Sizes: "15", Goal: "all"}, "plain at N = 15 is predicted to take about 1.2 core-days: bound it with --timeout, or confirm it with --yes"},
		{spec.Spec{Sizes: "19", Methods: []string{"plain"}}, "about 32 core-years"},
		{spec.Spec{Sizes: "21"}, "about 3.2 thousand core-years"},
		{spec.Spec{Sizes: "26"}, "about 317 million core-years"},
		{spec.Spec{Sizes: "30"}, "more than a billion core-years"},
		{spec.Spec{Sizes: "8", Repeat: -1}, "repeat -1 is out of range"},
		{spec.Spec{Sizes: "4-7", Repeat: math.MaxInt/2 + 1}, "use 1 to 1000000"},
		{spec.Spec{Sizes: "1-10000", Goal: "first", Repeat: 101}, "1010000 jobs"},
		{spec.Spec{Sizes: "8", Priority: 1001}, "use -1000 to 1000"},
		{spec.Spec{Sizes: "8", Priority: math.MinInt}, "priority"},
		{spec.Spec{Sizes: "8", Timeout: "30"}, `timeout: "30" has no unit`},
		{spec.Spec{Sizes: "8", Pool: "a b"}, "cannot name a pool"},
		{spec.Spec{Sizes: "8", Label: strings.Repeat("x", 201)}, "the label has 201 characters"},
		{spec.Spec{Sizes: "8", Label: "a\x00b"}, `the label "a\x00b" is not plain text`},
		{spec.Spec{Sizes: "8", Key: "caf\xe9"}, `the key "caf\xe9" is not plain text`},
	} {
		t.Run(test.want, func(t *testing.T) {
			t.Parallel()
			_, err := test.spec.Resolve(stubs)
			inputtest.CheckRefusal(t, err, test.want)
		})
	}
}

func TestPermuteAtTwentyNeedsConsent(t *testing.T) {
	t.Parallel()
	_, err := spec.Spec{Sizes: "20", Methods: []string{"permute"}}.Resolve(solver.Methods())
	inputtest.CheckRefusal(t, err, "core-years")
}

func TestStoredForm(t *testing.T) {
	t.Parallel()
	stored, err := json.Marshal(spec.Spec{Sizes: "4-8", Methods: []string{"all"}, Timeout: "1m"})
	if want := `{"n":"4-8","methods":["all"],"timeout":"1m"}`; err != nil || string(stored) != want {
		t.Errorf("got %s, %v; want %s", stored, err, want)
	}
}

func FuzzResolve(f *testing.F) {
	f.Add("4-12,16", "backtrack,Permute", "count", "1d12h", "", "default", "nightly", 3)
	f.Add("4 – 8", "all", "first", "", "", "", "", 0)
	f.Add("24", "", "", "1.5 s", "10..20", "A.b", "\x1b[2J", 1)
	f.Fuzz(func(t *testing.T, sizes, methods, goal, timeout, units, pool, label string, repeat int) {
		request, err := spec.Spec{
			Sizes: sizes, Methods: []string{methods}, Goal: goal, Timeout: timeout,
			Units: units, Pool: pool, Label: label, Repeat: repeat,
		}.Resolve(solver.Methods())
		if err != nil {
			inputtest.CheckRefusal(t, err, "")
			return
		}
		if jobs := len(request.Jobs) * request.Repeat; jobs < 1 || jobs > 1_000_000 || (request.Timeout > 0) != (timeout != "") {
			t.Errorf("%d jobs with a timeout of %v", jobs, request.Timeout)
		}
		if !slices.IsSortedFunc(request.Jobs, func(a, b spec.JobSpec) int { return a.Task.Problem.N - b.Task.Problem.N }) {
			t.Error("the jobs are not in order of N")
		}
		for _, job := range request.Jobs {
			if err := errors.Join(job.Task.Problem.Validate(), solver.Supports(job.Method, job.Task)); err != nil {
				t.Error(err)
			}
		}
	})
}
