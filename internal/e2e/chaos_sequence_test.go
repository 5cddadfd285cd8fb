package e2e

import (
	"math/rand/v2"
	"slices"
)

// A faultSequence gives out faults in cycles. A cycle is the list of faults in a random order. The
// first has them all, so a short run meets every kind. Most later ones leave out the slow faults.
type faultSequence struct {
	faults []fault
	// left is what remains of the current cycle.
	left   []fault
	cycles int
}

// slowFaultInterval is the number of cycles from one with the slow faults to the next.
const slowFaultInterval = 4

// next returns up to that many faults with different targets, in the order of their targets.
func (s *faultSequence) next(random *rand.Rand, most int) (chosen []fault) {
	if len(s.left) == 0 {
		s.left = slices.DeleteFunc(slices.Clone(s.faults), func(f fault) bool { return f.slow && s.cycles%slowFaultInterval != 0 })
		random.Shuffle(len(s.left), func(i, j int) { s.left[i], s.left[j] = s.left[j], s.left[i] })
		s.cycles++
	}
	s.left = slices.DeleteFunc(s.left, func(candidate fault) bool {
		if len(chosen) == most || slices.ContainsFunc(chosen, func(f fault) bool { return f.target == candidate.target }) {
			return false
		}
		chosen = append(chosen, candidate)
		return true
	})
	slices.SortFunc(chosen, func(a, b fault) int { return int(a.target - b.target) })
	return chosen
}
