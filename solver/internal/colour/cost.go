package colour

import "math"

// unitCost predicts the seconds that a unit with the columns ce takes.
func (b *Board) unitCost(ce mask) float64 { return b.roCount(ce) * b.roCost(ce) }

// roCount is the number of values of Ro that a unit with the columns ce has to count.
func (b *Board) roCount(ce mask) float64 {
	if b.n%2 == 0 {
		// Ro takes the same values as Re does, and there is one unit for each Re.
		return float64(b.firstUnit[int(ce)+1] - b.firstUnit[ce])
	}
	ways := 1.0
	for i := range b.oddQueens(ce) {
		ways = ways * float64(b.odd-i) / float64(i+1)
	}
	return ways
}

// roCost predicts the seconds that one Ro takes. The formula is a least-squares fit to the
// logarithms of the AVX2 kernel's times on random units of N = 16 to 27. The slowest units have as
// many black queens as white, or have the colour with more queens on the outer columns.
func (b *Board) roCost(ce mask) float64 {
	n := float64(b.n)
	surplus := float64(b.blackQueens(ce)) - n/2
	usualSpread := float64(ce.Size()*b.spread(b.allEven.EvenLines())) / float64(b.even)
	outwards := (float64(b.spread(ce.EvenLines())) - usualSpread) / (n * n)
	return math.Exp(-16.45 + n*(0.01885*n-0.1722) +
		surplus*((0.0148+1.448/n)*surplus-0.086) - 0.4835*math.Abs(surplus) +
		outwards*(0.132*surplus+0.137*outwards))
}
