package machine

import (
	"fmt"
	"testing"

	"github.com/nqueens-batch/queens/solver"
)

func TestARecountFallsBackOnTheNarrowestVectors(t *testing.T) {
	all := solver.KnownKernels()
	for want, got := range map[string][]solver.Kernel{
		"[vbmi2 avx2 avx512 portable]": byPreference("vbmi2", all),
		"[avx2 avx512 portable]":       byPreference("avx2", all[:3]),
		"[avx2 portable]":              byPreference("avx2", all[:2]),
		"[portable]":                   byPreference(solver.KernelPortable, all[:1]),
	} {
		if fmt.Sprint(got) != want {
			t.Errorf("got %v, want %s", got, want)
		}
	}
}
