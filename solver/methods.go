package solver

// Methods lists every method. A new method is one more line here.
func Methods() []Method {
	return []Method{}
}
