package colour

func vectorKernels() []Kernel { return nil }
