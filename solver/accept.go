package solver

import "fmt"

// acceptSize is Accepts for a method that takes any board up to maxN.
func acceptSize(name Name, maxN int, p Problem) error {
	if p.N < 1 || p.N > maxN {
		return fmt.Errorf("%s takes N from 1 to %d", name, maxN)
	}
	return p.checkSquares()
}

// acceptEmptyBoard is Accepts for a method that takes empty boards up to maxN.
func acceptEmptyBoard(name Name, maxN int, p Problem) error {
	if !p.Empty() {
		return fmt.Errorf("%s takes no given queens or blocked squares", name)
	}
	return acceptSize(name, maxN, p)
}
