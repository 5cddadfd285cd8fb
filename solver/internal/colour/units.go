package colour

import (
	"iter"
	"slices"
	"sort"

	"github.com/nqueens-batch/queens/solver/internal/search"
	"github.com/nqueens-batch/queens/solver/internal/units"
)

// Units returns the range of all the board's units.
func (b *Board) Units() units.Range {
	return units.Range{First: 0, Last: b.firstUnit[len(b.firstUnit)-1] - 1}
}

func (b *Board) isUnitCe(ce mask) bool {
	if b.n%2 == 1 {
		return ce != 0 && ce <= ce.Reversed(b.even)
	}
	return ce < b.allEven^ce
}

func (b *Board) isUnitRe(re mask) bool { return b.n%2 == 0 || re <= re.Reversed(b.even) }

// numberUnits counts each Ce's units without listing them. It visits the keys in descending order,
// so a Ce has one unit for each Re of its own size that has been seen so far.
func (b *Board) numberUnits() {
	b.firstUnit = make([]int64, int(b.allEven)+2)
	var seen [search.MaxLines + 1]int64
	for k := int(b.allEven); k >= 0; k-- {
		key := mask(k)
		if b.key(key) != key {
			continue
		}
		mirror := key.Reversed(b.even)
		sameKey := []mask{key, mirror, b.allEven ^ key, b.allEven ^ mirror}
		if b.n%2 == 1 {
			sameKey = sameKey[:2]
		}
		slices.Sort(sameKey)
		sameKey = slices.Compact(sameKey)
		for _, re := range sameKey {
			if b.isUnitRe(re) {
				seen[re.Size()]++
			}
		}
		for _, ce := range sameKey {
			if b.isUnitCe(ce) {
				b.firstUnit[int(ce)+1] = seen[ce.Size()]
			}
		}
	}
	for ce := range len(b.firstUnit) - 1 {
		b.firstUnit[ce+1] += b.firstUnit[ce]
	}
}

// byCe cuts a range where Ce changes.
func (b *Board) byCe(unitRange units.Range) iter.Seq2[mask, units.Range] {
	return func(yield func(mask, units.Range) bool) {
		ce := sort.Search(int(b.allEven), func(ce int) bool { return b.firstUnit[ce+1] > unitRange.First })
		for ; ce <= int(b.allEven) && b.firstUnit[ce] <= unitRange.Last; ce++ {
			subrange := units.Range{First: max(unitRange.First, b.firstUnit[ce]), Last: min(unitRange.Last, b.firstUnit[ce+1]-1)}
			if subrange.First <= subrange.Last && !yield(mask(ce), subrange) {
				return
			}
		}
	}
}

// unitRows lists the Re of a range of units that all have the columns ce.
func (b *Board) unitRows(ce mask, unitRange units.Range) []mask {
	var list []mask
	key, size := b.key(ce), ce.Size()
	for re, unit := mask(0), b.firstUnit[ce]; unit <= unitRange.Last; re++ {
		if re.Size() != size || b.key(re) < key || !b.isUnitRe(re) {
			continue
		}
		if unit >= unitRange.First {
			list = append(list, re)
		}
		unit++
	}
	return list
}
