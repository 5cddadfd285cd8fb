package spec_test

import (
	"testing"

	"github.com/nqueens-batch/queens/internal/input/inputtest"
	"github.com/nqueens-batch/queens/internal/spec"
	"github.com/nqueens-batch/queens/solver"
)

func TestProgramNames(t *testing.T) {
	t.Parallel()
	for name, want := range map[solver.Name]string{
		"my solver": "cannot name a program",
		"colour":    "too much like colour",
		"backtrak":  "too much like backtrack",
	} {
		inputtest.CheckRefusal(t, spec.CheckProgramName(name), want)
	}
	if err := spec.CheckProgramName("backtrack2"); err != nil {
		t.Error(err)
	}
}
