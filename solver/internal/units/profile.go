package units

import (
	"math"
	"math/rand/v2"
	"sort"
)

// A Profile says how the cost of a range is spread. Each of its pieces is a family: units that share
// their prefixes, and so are best counted together.
type Profile []Piece

// Cost predicts the CPU time of the whole range in seconds, with a vector kernel.
func (p Profile) Cost() (total float64) {
	for _, family := range p {
		total += family.Cost
	}
	return total
}

func (p Profile) units() Range { return Range{p[0].First, p[len(p)-1].Last} }

// Split cuts the range into at most that many pieces of similar cost. A piece is either some of one
// family, or all of several. divide cuts family i into at least one piece and at most count.
func (p Profile) Split(pieces int, divide func(i int, count int64) []Piece) []Piece {
	total := p.Cost()
	wanted := min(max(int64(pieces), 1), p.units().Length())
	list := make([]Piece, 0, wanted)
	open := Piece{Range: Range{First: p[0].First}}
	done, shared := 0.0, int64(0)
	for i, family := range p {
		done += family.Cost
		// One piece is always left for the last family, however cheap that is.
		due := min(int64(math.Round(done/total*float64(wanted))), wanted-1)
		if i == len(p)-1 {
			due = wanted
		}
		count := min(due-shared, family.Length())
		shared = due
		if count == 0 {
			open.Cost += family.Cost
			continue
		}
		for _, piece := range divide(i, count) {
			list = append(list, Piece{Range{open.First, piece.Last}, open.Cost + piece.Cost})
			open = Piece{Range: Range{First: piece.Last + 1}}
		}
	}
	return list
}

// Divide cuts a piece whose units cost the same into count pieces, at most one for each unit.
func (p Piece) Divide(count int64) []Piece {
	list := make([]Piece, count)
	for i := range count {
		subrange := Range{p.First + p.Length()*i/count, p.First + p.Length()*(i+1)/count - 1}
		list[i] = Piece{subrange, p.Cost * float64(subrange.Length()) / float64(p.Length())}
	}
	return list
}

// Draws returns a function that estimates the whole range from one more family, which it chooses at random.
// The chance is in proportion to the family's cost, as its number of solutions roughly is too.
func (p Profile) Draws(random *rand.Rand, sample Sampler) func() (Draw, error) {
	costUpTo, total := make([]float64, len(p)), 0.0
	for i, family := range p {
		total += family.Cost
		costUpTo[i] = total
	}
	return func() (Draw, error) {
		family := p[sort.SearchFloat64s(costUpTo, (1-random.Float64())*total)]
		draw, err := sample(family)
		return draw.Times(total / family.Cost), err
	}
}
