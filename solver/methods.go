package solver

// Methods lists every method, from the plainest to the most refined. A new
// method is one more line here.
func Methods() []Method {
	return []Method{
		backtrack{},
		permute{},
		bitboard{},
		colourMethod,
		construct{},
		minConflicts{},
		propagateMethod{},
	}
}
