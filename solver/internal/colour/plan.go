package colour

import "math"

// A Piece is a span of units with its predicted CPU time in seconds.
type Piece struct {
	Span
	Cost float64
}

// A stretch is a span of units that share their Ce, and so their predicted cost.
type stretch struct {
	Span
	unitCost float64
}

func (s Span) length() int64 { return s.Last - s.First + 1 }

func (s stretch) cost() float64 { return float64(s.unitCost * float64(s.length())) }

func (b *Board) stretches(span Span) (list []stretch, cost float64) {
	for ce, part := range b.byCe(span) {
		s := stretch{part, b.unitCost(ce)}
		list = append(list, s)
		cost += s.cost()
	}
	return list, cost
}

// Cost predicts the CPU time of a span in seconds, with a vector kernel.
func (b *Board) Cost(span Span) float64 {
	_, cost := b.stretches(span)
	return cost
}

// Split tiles a span with at most that many pieces of similar cost. A piece is
// a part of one Ce's units or a run of whole ones, since these share seeds.
func (b *Board) Split(span Span, pieces int) []Piece {
	stretches, total := b.stretches(span)
	wanted := min(max(int64(pieces), 1), span.length())
	list := make([]Piece, 0, wanted)
	open := Piece{Span: Span{First: span.First}}
	done, shared := 0.0, int64(0)
	for i, s := range stretches {
		done += s.cost()
		// The last piece is held back for the last stretch, however cheap that is.
		due := min(int64(math.Round(done/total*float64(wanted))), wanted-1)
		if i == len(stretches)-1 {
			due = wanted
		}
		parts := min(due-shared, s.length())
		shared = due
		if parts == 0 {
			open.Cost += s.cost()
		}
		for part := range parts {
			open.Last = s.First + s.length()*(part+1)/parts - 1
			open.Cost += stretch{Span{max(open.First, s.First), open.Last}, s.unitCost}.cost()
			list = append(list, open)
			open = Piece{Span: Span{First: open.Last + 1}}
		}
	}
	return list
}
