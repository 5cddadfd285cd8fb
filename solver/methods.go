package solver

// Methods lists every method, from the plainest to the most refined. A new
// method is one more line here.
func Methods() []Method {
	return []Method{
		backtrack{},
		permute{},
		bitboard{},
		colourMethod, // before necklace, since units that name no method mean the first that has any
		necklaceMethod,
		construct{},
		minConflicts{},
		propagateMethod{},
	}
}
