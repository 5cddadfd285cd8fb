package machine

import (
	"context"
	"fmt"
	"slices"

	"github.com/nqueens-batch/queens/solver"
)

// TestedKernels returns the kernels for a worker, once they have passed the self-test: the one chosen, or else all, the fastest first.
func TestedKernels(ctx context.Context, chosen solver.Kernel) ([]solver.Kernel, error) {
	kernels := []solver.Kernel{chosen}
	if chosen == "" {
		kernels = byPreference(solver.FastestKernel(), solver.Kernels())
	}
	if err := SelfTest(ctx, kernels); err != nil {
		return nil, fmt.Errorf("this machine failed its self-test and takes no work: %w", err)
	}
	return kernels, nil
}

// SelfTest has each kernel count units whose subtotals are known, to find a faulty CPU or build.
func SelfTest(ctx context.Context, kernels []solver.Kernel) error {
	for _, kernel := range kernels {
		if err := solver.Prove(ctx, kernel); err != nil {
			return err
		}
	}
	return nil
}

// byPreference puts the fastest kernel first. A recount uses the next one, so the narrowest vectors follow,
// which share the least code with the fastest. The portable kernel, first in the list given, comes last.
func byPreference(fastest solver.Kernel, all []solver.Kernel) []solver.Kernel {
	others := slices.DeleteFunc(slices.Concat(all[1:], all[:1]), func(k solver.Kernel) bool { return k == fastest })
	return append([]solver.Kernel{fastest}, others...)
}

// OtherKernel returns the first of the kernels that is not the one to avoid, or that one if there is no other.
func OtherKernel(kernels []solver.Kernel, avoid solver.Kernel) solver.Kernel {
	for _, kernel := range kernels {
		if kernel != avoid {
			return kernel
		}
	}
	return kernels[0]
}
