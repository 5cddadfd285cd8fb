package colour

import (
	"iter"
	"slices"

	"github.com/nqueens-batch/queens/solver/internal/offload"
	"github.com/nqueens-batch/queens/solver/internal/search"
	"github.com/nqueens-batch/queens/solver/internal/units"
)

// Offload describes a range for a device. Each Ro of each unit is one product.
func (b *Board) Offload(unitRange units.Range) offload.Work {
	return func(yield func(*offload.Product) bool) {
		for ce, subrange := range b.byCe(unitRange) {
			if b.bothFit(ce) && !b.offloadFamily(ce, subrange, yield) {
				return
			}
		}
	}
}

// bothFit returns false if one colour has more queens than any placement can.
func (b *Board) bothFit(ce mask) bool {
	black := b.blackQueens(ce)
	return search.FitOnOneColour(max(black, b.n-black), b.n)
}

func (b *Board) offloadFamily(ce mask, unitRange units.Range, yield func(*offload.Product) bool) bool {
	// Ro takes the same values as Co. Those that tie come first, since only they always need weights of their own.
	var tied, untied []mask
	for _, odd := range b.oddMasks(b.oddQueens(ce)) {
		switch {
		case b.oddTies(ce, odd):
			tied = append(tied, odd)
		case !b.neverLeast(ce, odd):
			untied = append(untied, odd)
		}
	}
	res, ros := b.unitRows(ce, unitRange), slices.Concat(tied, untied)
	p := offload.Product{Family: &offload.Family{Ce: ce, Cos: ros, Width: b.odd}, Divisor: 1}
	for i, j := range pairs(len(res), len(ros), 2*b.blackQueens(ce) >= b.n) {
		re, ro := res[i], ros[j]
		p.Unit, p.Weights = unitRange.First+int64(i), p.Weights[:0]
		for _, co := range tied {
			p.Weights = append(p.Weights, b.weight(pattern{ce, re, ro, co}))
		}
		if b.unitTies(ce, re) || b.oddTies(ce, ro) {
			images := b.tiedImages(ce, re, ro)
			for _, co := range untied {
				p.Weights = append(p.Weights, images.weight(co))
			}
		}
		b.describe(&p, ce, re, ro)
		if !yield(&p) {
			return false
		}
	}
	return true
}

// pairs yields every pair of an index of Re and an index of Ro. The one for the colour with more queens
// changes slowly, because a device may have no room to keep that colour's prefixes.
func pairs(res, ros int, blackHasMore bool) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for k := range res * ros {
			i, j := k%res, k/res
			if blackHasMore {
				i, j = k/ros, k%ros
			}
			if !yield(i, j) {
				return
			}
		}
	}
}

func (b *Board) describe(p *offload.Product, ce, re, ro mask) {
	p.BlackRows = re.EvenLines() | ro.OddLines()
	whiteRows := (b.allEven ^ re).EvenLines() | (b.allOdd ^ ro).OddLines()
	p.Searches[offload.Black] = append(p.Searches[offload.Black][:0], offload.Search{
		Prefixes: offload.PrefixSet{Rows: re, Columns: ce}, Rows: ro, Table: offload.Black,
		Middle: int8(search.CentredSize(p.BlackRows) - 3),
	})
	// White's prefixes are on odd rows, so its suffix's row 0 lies just above theirs.
	p.Searches[offload.White] = append(p.Searches[offload.White][:0], offload.Search{
		Prefixes: offload.PrefixSet{Rows: b.allOdd ^ ro, Columns: b.allEven ^ ce}, Rows: b.allEven ^ re, Table: offload.White,
		Down: -1, Middle: int8(search.CentredSize(whiteRows) - 1),
	})
}
