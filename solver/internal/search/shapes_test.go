package search

import (
	"math/bits"
	"slices"
	"testing"
)

// plainPrefixes tries every square of every row.
func plainPrefixes(list []uint64, rows Lines, columns Mask, diagonals uint64) []uint64 {
	if rows == 0 {
		return append(list, diagonals)
	}
	for column := range MaxLines {
		through := DiagonalsThrough(bits.TrailingZeros32(uint32(rows)), 0) << column
		if columns.Has(column) && diagonals&through == 0 {
			list = plainPrefixes(list, rows&(rows-1), columns^1<<column, diagonals|through)
		}
	}
	return list
}

func TestEveryShapeGivesThePlainPrefixes(t *testing.T) {
	for _, limit := range []int{0, 100, 1 << 20} {
		var cache ShapeCache
		for columns, masks := range map[Mask][]Mask{
			0:      {0},
			0x8000: {1, 0x8000},
			0x8129: {0x00b3, 0x00cd, 0xb300, 0xcd00, 0x0b30, 0xc00d, 0xb003},
			0x83fd: {0x07ef, 0xf7e0},
		} {
			for _, mask := range masks {
				for _, rows := range []Lines{mask.EvenLines(), mask.OddLines()} {
					var got []uint64
					cache.Each(rows, columns, limit, NewStopCheck(t.Context()), func(some []uint64) bool {
						got = append(got, some...)
						return true
					})
					want := plainPrefixes(nil, rows, columns, 0)
					slices.Sort(got)
					slices.Sort(want)
					if !slices.Equal(got, want) || cache.kept > limit {
						t.Errorf("rows %#x, columns %#x: %d prefixes and %d kept, want %d", rows, columns, len(got), cache.kept, len(want))
					}
				}
			}
		}
	}
}
