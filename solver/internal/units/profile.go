package units

import (
	"math"
	"math/rand/v2"
	"sort"
)

// A Profile says how the cost of a span is spread. Each of its pieces is a run of units that share
// their prefixes, and so are best counted together.
type Profile []Piece

// Cost is the cost of the whole span.
func (p Profile) Cost() (total float64) {
	for _, run := range p {
		total += run.Cost
	}
	return total
}

// Split cuts the span into at most that many pieces of similar cost. A piece is either some of one
// run, or all of several. divide cuts run i into at least one piece and at most that many parts.
func (p Profile) Split(pieces int, divide func(i int, parts int64) []Piece) []Piece {
	span, total := Span{p[0].First, p[len(p)-1].Last}, p.Cost()
	wanted := min(max(int64(pieces), 1), span.Length())
	list := make([]Piece, 0, wanted)
	open := Piece{Span: Span{First: span.First}}
	done, shared := 0.0, int64(0)
	for i, run := range p {
		done += run.Cost
		// One piece is always left for the last run, however cheap that is.
		due := min(int64(math.Round(done/total*float64(wanted))), wanted-1)
		if i == len(p)-1 {
			due = wanted
		}
		parts := min(due-shared, run.Length())
		shared = due
		if parts == 0 {
			open.Cost += run.Cost
			continue
		}
		for _, part := range divide(i, parts) {
			list = append(list, Piece{Span{open.First, part.Last}, open.Cost + part.Cost})
			open = Piece{Span: Span{First: part.Last + 1}}
		}
	}
	return list
}

// Divide cuts a piece whose units cost the same into that many parts, at most one for each unit.
func (p Piece) Divide(parts int64) []Piece {
	list := make([]Piece, parts)
	for i := range parts {
		span := Span{p.First + p.Length()*i/parts, p.First + p.Length()*(i+1)/parts - 1}
		list[i] = Piece{span, p.Cost * float64(span.Length()) / float64(p.Length())}
	}
	return list
}

// Chooser returns a function that chooses a run at random, in proportion to its cost. That function
// returns the run's index, and the probability of choosing it.
func (p Profile) Chooser(random *rand.Rand) func() (int, float64) {
	costUpTo, total := make([]float64, len(p)), 0.0
	for i, run := range p {
		total += run.Cost
		costUpTo[i] = total
	}
	return func() (int, float64) {
		i := sort.SearchFloat64s(costUpTo, (1-random.Float64())*total)
		return i, p[i].Cost / total
	}
}
