//go:build !amd64

package search

func vectorKernels() []Kernel { return nil }
