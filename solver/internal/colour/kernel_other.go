//go:build !amd64

package colour

func vectorKernels() []Kernel { return nil }
