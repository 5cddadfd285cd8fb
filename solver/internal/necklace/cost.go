package necklace

import "math"

const (
	// emptySeconds is the time to pass over a unit that needs no search.
	emptySeconds = 1e-8
	// setUpSeconds is what a unit takes besides its searches. It matters only on small boards.
	setUpSeconds = 25e-6
)

// unitCost predicts the mean seconds for the units of a family.
func (b *Board) unitCost(ce, re mask) float64 {
	if !b.blackFits(ce) {
		return emptySeconds
	}
	// Of the values of Ro that the symmetries of Re turn into each other, only the least is searched.
	return b.searchCost(ce) / float64(b.facts[re].toLeast.size())
}

// searchCost predicts the seconds for a unit that is not empty. The formula is a least-squares fit to
// the logarithms of the AVX2 kernel's times on random units of N = 14 to 32. Every unit is searched at
// all its cuts, so the places of its lines matter little.
func (b *Board) searchCost(ce mask) float64 {
	// The few units in which black has still more queens take about as long as these.
	const largestSurplus = 4
	n, surplus := float64(b.n), float64(min(2*ce.Size()-b.half, largestSurplus))
	return setUpSeconds + math.Exp(-12.365+n*(0.02285*n-0.231)+surplus*(0.565-0.0361*surplus-0.02185*n))
}
