package solver

import (
	"context"
	"fmt"

	"github.com/nqueens-batch/queens/solver/internal/colour"
	"github.com/nqueens-batch/queens/solver/internal/necklace"
	"github.com/nqueens-batch/queens/solver/internal/search"
	"github.com/nqueens-batch/queens/solver/internal/units"
)

// A Kernel names a version of a method's inner loop that is written for one instruction set.
type Kernel string

// KernelPortable is plain Go, which every CPU can run.
const KernelPortable Kernel = "portable"

// KnownKernels lists every kernel, whether or not this CPU can run it.
func KnownKernels() []Kernel { return []Kernel{KernelPortable, "avx2", "avx512", "vbmi2"} }

// Kernels lists the kernels that this CPU can run, portable first.
func Kernels() []Kernel {
	var names []Kernel
	for _, kernel := range search.Kernels() {
		names = append(names, Kernel(kernel.Name))
	}
	return names
}

// FastestKernel returns the kernel that runs when none is named. If the CPU has several vector
// kernels, the first call takes up to 0.1 s to time them, so call it before timing a solve.
func FastestKernel() Kernel {
	return Kernel(search.Fastest().Name)
}

// Prove tests a kernel on a few units with known subtotals, which takes a few milliseconds. An
// error means that counts made with that kernel on this machine cannot be trusted.
func Prove(ctx context.Context, name Kernel) error {
	kernel, err := findKernel(name)
	if err != nil {
		return err
	}
	if err := units.Check(ctx, kernel, "colour", colour.OfSize, colour.SelfTests); err != nil {
		return err
	}
	return units.Check(ctx, kernel, "necklace", necklace.OfSize, necklace.SelfTests)
}

func findKernel(name Kernel) (search.Kernel, error) {
	if name == "" {
		return search.Fastest(), nil
	}
	for _, kernel := range search.Kernels() {
		if Kernel(kernel.Name) == name {
			return kernel, nil
		}
	}
	return search.Kernel{}, fmt.Errorf("this CPU has no kernel %q: choose from %v", name, Kernels())
}
