package solver

// A Kernel is the instruction set that a method's inner loop is written for.
type Kernel string

// The kernels.
const (
	KernelPortable Kernel = "portable"
	KernelAVX2     Kernel = "avx2"
)

// Kernels lists the kernels that this CPU can run, portable first.
func Kernels() []Kernel {
	return []Kernel{KernelPortable}
}
