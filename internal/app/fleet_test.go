package app

import (
	"slices"
	"testing"

	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/solver"
)

func TestAWorkersMethodsAreAllOnlyIfItHasEveryBuiltInOne(t *testing.T) {
	builtIn := render.Map(solver.Methods(), func(m solver.Method) solver.Name { return m.Describe().Name })
	asMany := append(slices.Clone(builtIn[1:]), "mine")
	for want, methods := range map[string][]solver.Name{
		"all": builtIn, "all, mine": append(slices.Clone(builtIn), "mine"), render.Join(asMany, ", "): asMany, "": nil,
	} {
		var worker Worker
		worker.Methods = methods
		if got := worker.MethodList(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
