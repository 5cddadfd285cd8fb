package colour

import "math"

// The constants of the cost model, fitted to timings of the AVX2 kernel.
const (
	sameHalfClash  = 0.62   // two queens of one half share a diagonal with about this chance, over the lines
	otherHalfClash = 1.9    // likewise a seed's queen and an extension's
	secondsPerNode = 1.0e-9 // one state of a search
	secondsPerRo   = 3e-7   // starting and ending the two searches for one Ro
)

// A costModel predicts a unit's time from its number of queens and of sets Ro.
type costModel struct {
	board *Board
	// perRo is the time for one Ro, by the size of Ce.
	perRo [maxLines + 1]float64
}

func (b *Board) newCostModel() *costModel {
	model := &costModel{board: b}
	for size := b.even - b.odd; size <= b.even; size++ {
		black := b.searchNodes(size, size-(b.even-b.odd))
		white := b.searchNodes(b.even-size, b.even-size)
		model.perRo[size] = secondsPerRo + secondsPerNode*(black+white)
	}
	return model
}

func (m *costModel) unitCost(ce mask) float64 {
	b := m.board
	// On an even board the sets Ro of a unit are the sets Re of its Ce.
	sets := float64(b.firstUnit[int(ce)+1] - b.firstUnit[ce])
	if b.n%2 == 1 {
		sets = 1
		for i := range b.oddQueens(ce) {
			sets = sets * float64(b.odd-i) / float64(i+1)
		}
	}
	return sets * m.perRo[ce.size()]
}

// searchNodes estimates the states met in extending every seed of that many
// queens over that many rows, as if all clashes were independent.
func (b *Board) searchNodes(seedQueens, rows int) float64 {
	lines := float64(b.n) / 2
	states := 1.0
	for placed := range seedQueens {
		states *= float64(seedQueens-placed) * math.Exp(-2*sameHalfClash*float64(placed)/lines)
	}
	nodes := states
	for placed := range rows {
		clashes := 2*sameHalfClash*float64(placed) + otherHalfClash*float64(seedQueens)
		states *= float64(b.odd-placed) * math.Exp(-clashes/lines)
		nodes += states
	}
	return nodes
}
