package opencl

import (
	"fmt"
	"math/bits"
	"testing"

	"github.com/nqueens-batch/queens/solver/internal/offload"
	"github.com/nqueens-batch/queens/solver/internal/search"
)

// plainCount is the number of ways to put queens on those rows and columns, on squares of that parity.
func plainCount(rows, columns uint32, parity int, sums, diffs uint64) (ways uint64) {
	if rows == 0 {
		return 1
	}
	row := bits.TrailingZeros32(rows)
	ofParity := uint32(0x5555_5555) << ((row + parity) % 2)
	for open := columns & ofParity &^ uint32(sums>>row|diffs>>(32-row)); open != 0; open &= open - 1 {
		column := open & -open
		ways += plainCount(rows&(rows-1), columns^column, parity, sums|uint64(column)<<row, diffs|uint64(column)<<(32-row))
	}
	return ways
}

// plainEntry is what a search should tally for one Co.
func plainEntry(n int, p *offload.Product, colour int, s offload.Search, co search.Mask) uint64 {
	all := uint32(1<<n - 1)
	rows, columns := uint32(p.BlackRows), uint32(p.Family.Ce.EvenLines()|co.OddLines())
	if colour == offload.White {
		rows, columns = all^rows, all^columns
	}
	row, column := 0, 0
	if p.Family.Torus {
		row, column = int(s.Table)/n, int(s.Table)%n
	}
	rows, columns = (rows>>row|rows<<(n-row))&all, (columns>>column|columns<<(n-column))&all
	if s.Edge && columns&1 == 0 {
		return 0
	}
	return plainCount(rows, columns, (colour+row+column)%2, 0, 0)
}

// A whole unit of these boards would take a CPU driver minutes. So this takes one search of each colour.
func TestSearchesOfTheLargestBoards(t *testing.T) {
	d := testDevice(t)
	for _, test := range []struct {
		method       string
		n            int
		unit         int64
		black, white int // which of the searches
	}{{"colour", 31, 20_000_000, 0, 0}, {"necklace", 32, 500_000_000, 383, 200}} {
		t.Run(fmt.Sprint(test.method, test.n), func(t *testing.T) {
			var p *offload.Product
			for p = range boardOf(test.method, test.n).Offload(only(test.unit)) {
				break
			}
			black, white := p.Searches[offload.Black][test.black], p.Searches[offload.White][test.white]
			family := offload.Family{Ce: p.Family.Ce, Width: p.Family.Width}
			var want uint64
			for i := 0; i < len(p.Family.Cos); i += len(p.Family.Cos)/12 + 1 {
				co := p.Family.Cos[i]
				family.Cos = append(family.Cos, co)
				want += offload.UsualWeight * plainEntry(test.n, p, offload.Black, black, co) * plainEntry(test.n, p, offload.White, white, co)
			}
			black.Table, white.Table = offload.Black, offload.White
			pair := offload.Product{Family: &family, Searches: [2][]offload.Search{{black}, {white}}, Divisor: 1}
			counted, err := d.Count(t.Context(), func(yield func(*offload.Product) bool) { yield(&pair) })
			if err != nil || counted.Total().Uint64() != want || want == 0 {
				t.Errorf("counted %d, %v, want %d", counted.Total(), err, want)
			}
		})
	}
}
