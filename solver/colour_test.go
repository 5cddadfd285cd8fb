package solver_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/nqueens-batch/queens/solver"
)

func colourMethod(t *testing.T) solver.Method {
	t.Helper()
	methods := solver.Methods()
	return methods[slices.IndexFunc(methods, func(m solver.Method) bool { return m.Describe().Name == "colour" })]
}

func TestColourRefusesWhatItCannotCount(t *testing.T) {
	corner := []solver.Square{{Row: 1, Col: 1}}
	for name, test := range map[string]struct {
		problem solver.Problem
		units   *solver.Range
		want    string
	}{
		"no board":        {solver.Problem{}, nil, "N from 1 to 32"},
		"too large":       {solver.Problem{N: 33}, nil, "N from 1 to 32"},
		"placed queen":    {solver.Problem{N: 8, Queens: corner}, nil, "no given queens or blocked squares"},
		"blocked square":  {solver.Problem{N: 8, Blocked: corner}, nil, "no given queens or blocked squares"},
		"past the end":    {solver.Problem{N: 8}, &solver.Range{First: 20, Last: 25}, "units 0-24"},
		"before unit 0":   {solver.Problem{N: 8}, &solver.Range{First: -1, Last: 3}, "units 0-24"},
		"backwards range": {solver.Problem{N: 8}, &solver.Range{First: 4, Last: 3}, "units 0-24"},
	} {
		t.Run(name, func(t *testing.T) {
			err := solver.Supports(colourMethod(t), solver.Task{Problem: test.problem, Goal: solver.GoalCount, Units: test.units})
			if err == nil || !strings.Contains(err.Error(), test.want) {
				t.Errorf("got %v, want an error with %q", err, test.want)
			}
		})
	}
}

func TestColourCountsChosenUnitsOnTheChosenKernel(t *testing.T) {
	method := colourMethod(t)
	task := solver.Task{Problem: solver.Problem{N: 8}, Goal: solver.GoalCount, Units: &solver.Range{First: 8, Last: 11}}
	for _, kernel := range append(solver.Kernels(), "") {
		t.Run(string(kernel), func(t *testing.T) {
			want, sum := kernel, int64(0)
			if kernel == "" {
				want = solver.FastestKernel()
			}
			for _, shard := range method.Split(task, 3) {
				result, err := solver.Run(t.Context(), method, task, shard, solver.Options{Kernel: kernel})
				if err != nil || result.Kernel != want {
					t.Fatalf("ran on %q with error %v, want %q", result.Kernel, err, want)
				}
				sum += result.Solutions.Int64()
			}
			if sum != 36+8+16 {
				t.Errorf("subtotal %d, want 60", sum)
			}
			if err := solver.Prove(t.Context(), kernel); err != nil {
				t.Error(err)
			}
		})
	}
}

func TestAMissingKernelIsRefused(t *testing.T) {
	task := solver.Task{Problem: solver.Problem{N: 8}, Goal: solver.GoalCount}
	_, runErr := solver.Run(t.Context(), colourMethod(t), task, solver.Shard{}, solver.Options{Kernel: "mmx"})
	for _, err := range []error{runErr, solver.Prove(t.Context(), "mmx")} {
		if err == nil || !strings.Contains(err.Error(), "portable") {
			t.Errorf("got %v, want an error that lists the kernels", err)
		}
	}
}

// The other tests loop over this CPU's kernels, so this one names those that go untested.
func TestEachKernelPassesItsSelfTest(t *testing.T) {
	for _, kernel := range solver.KnownKernels() {
		t.Run(string(kernel), func(t *testing.T) {
			if !slices.Contains(solver.Kernels(), kernel) {
				t.Skipf("this CPU cannot run the kernel %s, so no test covers it here", kernel)
			}
			must(t, solver.Prove(t.Context(), kernel))
		})
	}
}

func TestEveryKernelOfThisCPUIsKnown(t *testing.T) {
	for _, kernel := range solver.Kernels() {
		if !slices.Contains(solver.KnownKernels(), kernel) {
			t.Errorf("KnownKernels lacks %s, so no report could select it", kernel)
		}
	}
}
