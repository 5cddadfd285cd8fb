package colour

import "math"

// A Piece is a span of units with its predicted CPU time in seconds.
type Piece struct {
	Span
	Cost float64
}

// A ceSpan is a span of units that have the same Ce, and so the same predicted cost.
type ceSpan struct {
	Span
	unitCost float64
}

func (s Span) length() int64 { return s.Last - s.First + 1 }

func (s ceSpan) cost() float64 { return float64(s.unitCost * float64(s.length())) }

func (b *Board) ceSpans(span Span) (list []ceSpan, cost float64) {
	for ce, part := range b.byCe(span) {
		s := ceSpan{part, b.unitCost(ce)}
		list = append(list, s)
		cost += s.cost()
	}
	return list, cost
}

// Cost predicts the CPU time of a span in seconds, with a vector kernel.
func (b *Board) Cost(span Span) float64 {
	_, cost := b.ceSpans(span)
	return cost
}

// Split cuts a span into at most that many pieces of similar cost. Units with the same Ce share
// prefixes, so a piece is either some of one Ce's units, or all the units of several Ce.
func (b *Board) Split(span Span, pieces int) []Piece {
	ceSpans, total := b.ceSpans(span)
	wanted := min(max(int64(pieces), 1), span.length())
	list := make([]Piece, 0, wanted)
	open := Piece{Span: Span{First: span.First}}
	done, shared := 0.0, int64(0)
	for i, s := range ceSpans {
		done += s.cost()
		// One piece is always left for the last ceSpan, however cheap that is.
		due := min(int64(math.Round(done/total*float64(wanted))), wanted-1)
		if i == len(ceSpans)-1 {
			due = wanted
		}
		parts := min(due-shared, s.length())
		shared = due
		if parts == 0 {
			open.Cost += s.cost()
		}
		for part := range parts {
			open.Last = s.First + s.length()*(part+1)/parts - 1
			open.Cost += ceSpan{Span{max(open.First, s.First), open.Last}, s.unitCost}.cost()
			list = append(list, open)
			open = Piece{Span: Span{First: open.Last + 1}}
		}
	}
	return list
}
