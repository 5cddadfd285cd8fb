package necklace

import (
	"math/bits"

	"github.com/nqueens-batch/queens/solver/internal/offload"
	"github.com/nqueens-batch/queens/solver/internal/search"
	"github.com/nqueens-batch/queens/solver/internal/units"
)

// Offload describes a range for a device. Each unit that has any weight is one product.
func (b *Board) Offload(unitRange units.Range) offload.Work {
	return func(yield func(*offload.Product) bool) {
		var p offload.Product
		var w weights
		for f, subrange := range b.byFamily(unitRange) {
			if !b.blackFits(f.ce) {
				continue
			}
			if p.Family == nil || p.Family.Ce != f.ce {
				p.Family = &offload.Family{Ce: f.ce, Cos: b.oddMasks(nil, f.ce), Width: b.half, Torus: true}
			}
			for p.Unit = subrange.First; p.Unit <= subrange.Last; p.Unit++ {
				u := unit{f.ce, f.re, p.Family.Cos[p.Unit-f.First]}
				if !w.set(b, u, p.Family.Cos) {
					continue
				}
				b.describe(&p, u, w)
				if !yield(&p) {
					return
				}
			}
		}
	}
}

func (b *Board) describe(p *offload.Product, u unit, w weights) {
	p.BlackRows = u.re.EvenLines() | u.ro.OddLines()
	p.Searches[offload.Black] = b.appendSearches(p.Searches[offload.Black][:0], u.ce, u.re, u.ro, 0)
	p.Searches[offload.White] = b.appendSearches(p.Searches[offload.White][:0], b.all^u.ce, b.all^u.ro, b.all^u.re, 1)
	p.Weights, p.Divisor = p.Weights[:0], w.denominator
	for _, numerator := range w.numerators {
		p.Weights = append(p.Weights, weightFactor*numerator)
	}
}

// appendSearches lists a colour's searches: one for each cut that is before a row of its own, and before
// a column that can be its own. The prefix's rows have that parity, and the suffix's the other.
func (b *Board) appendSearches(list []offload.Search, even, prefix, suffix mask, parity int) []offload.Search {
	prefixRows, suffixRows := prefix.EvenLines()<<parity, suffix.OddLines()>>parity
	evenColumns := even.EvenLines()
	columnCuts := evenColumns | b.all.OddLines()
	for row := range b.n {
		if !(prefixRows | suffixRows).Has(row) {
			continue
		}
		toPrefix, toSuffix := b.distanceTo(prefixRows, row), b.distanceTo(suffixRows, row)
		s := offload.Search{
			Prefixes: offload.PrefixSet{Rows: b.rotate(prefix, (row+toPrefix)%b.n/2)},
			Rows:     b.rotate(suffix, (row+toSuffix)%b.n/2),
			Down:     int8((toSuffix - toPrefix - 1) / 2),
			Middle:   int8(search.CentredSize(b.cutBefore(prefixRows|suffixRows, row)) - 1 - 2*toSuffix),
		}
		for column := range b.n {
			if !columnCuts.Has(column) {
				continue
			}
			toEven, toOdd := b.distanceTo(evenColumns, column), 1-column%2
			s.Prefixes.Columns = b.rotate(even, (column+toEven)%b.n/2)
			s.Right = int8((toOdd - toEven - 1) / 2)
			s.FirstOdd, s.Edge = uint8(column/2), toOdd == 0
			s.Table = uint16(b.n*row + column)
			list = append(list, s)
		}
	}
	return list
}

// distanceTo is how far it is from a line to the first of the set at or after it, round the torus.
func (b *Board) distanceTo(set lines, from int) int {
	return bits.TrailingZeros32(uint32(b.cutBefore(set, from)))
}
