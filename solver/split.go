package solver

import (
	"math"
	"math/bits"
)

// prefixesPerShard is enough for the uneven searches below them to average out.
const prefixesPerShard = 8

// splitEvenly cuts units of equal cost into at most that many shards.
func splitEvenly(units Range, shards int, cost float64) []Shard {
	count := min(int64(min(max(shards, 1), maxShardsPerTask)), units.size())
	plan := make([]Shard, count)
	first := units.First
	for i := range plan {
		size := (units.Last - first + 1) / (count - int64(i))
		plan[i] = Shard{
			Range: Range{First: first, Last: first + size - 1},
			Cost:  cost * float64(size) / float64(units.size()),
		}
		first += size
	}
	return plan
}

// prefixUnits numbers the work of a row-by-row search. A unit is a choice of
// columns for the first rows, safe or not, read as a number in base N, with as
// many rows as fit. Units so ascend in lexicographic order, and the part of a
// range that lies below a queen is that range's [Range.part] for her column.
func prefixUnits(n int) Range {
	count := int64(1)
	for row := 0; row < n && count <= math.MaxInt64/int64(n); row++ {
		count *= int64(n)
	}
	return Range{First: 0, Last: count - 1}
}

// splitPrefixes cuts the prefix units from 0 to last into at most that many
// shards, each with a like number of safe prefixes.
func splitPrefixes(n int, last int64, shards int, cost float64) []Shard {
	units := Range{First: 0, Last: last}
	// Past the reach of bit masks, nearly every short prefix is safe.
	if shards <= 1 || n > maskBits {
		return splitEvenly(units, shards, cost)
	}
	shards = min(shards, maxShardsPerTask)
	level, total := levelWith(n, last, shards*prefixesPerShard)
	shards = min(shards, total)
	if shards <= 1 {
		return splitEvenly(units, 1, cost)
	}

	// start is the number of safe prefixes ahead of a shard.
	start := func(shard int) int { return int(int64(shard) * int64(total) / int64(shards)) }
	plan := make([]Shard, shards)
	next, nextStart, seen := 1, start(1), 0
	level.walk(func(first int64, open uint64) {
		for next < shards && seen+bits.OnesCount64(open) > nextStart {
			for ; seen < nextStart; seen++ {
				open &= open - 1
			}
			plan[next].First = first + int64(bits.TrailingZeros64(open))*level.width
			plan[next-1].Last = plan[next].First - 1
			next++
			nextStart = start(next)
		}
		seen += bits.OnesCount64(open)
	})
	plan[shards-1].Last = last
	for i := range plan {
		plan[i].Cost = cost * float64(start(i+1)-start(i)) / float64(total)
	}
	return plan
}

// A prefixLevel is the safe prefixes of one length, up to the last unit.
type prefixLevel struct {
	n, rows int
	last    int64
	// width is the number of units below each prefix.
	width int64
}

// levelWith returns the first level with enough prefixes, or else the one
// with the most, and how many it has.
func levelWith(n int, last int64, enough int) (prefixLevel, int) {
	level := prefixLevel{n: n, rows: 1, last: last, width: prefixUnits(n).size() / int64(n)}
	total := level.count()
	for total < enough && level.width > 1 {
		deeper := prefixLevel{n: n, rows: level.rows + 1, last: last, width: level.width / int64(n)}
		more := deeper.count()
		if more <= total {
			break
		}
		level, total = deeper, more
	}
	return level, total
}

func (l prefixLevel) count() int {
	total := 0
	l.walk(func(_ int64, open uint64) { total += bits.OnesCount64(open) })
	return total
}

// walk visits the prefixes in ascending order, a family at a time: those that
// differ only in their last row. Their columns there are the bits of open, and
// column 0 would begin at the unit first.
func (l prefixLevel) walk(visit func(first int64, open uint64)) {
	widths := make([]int64, l.rows)
	for row, width := l.rows-1, l.width; row >= 0; row, width = row-1, width*int64(l.n) {
		widths[row] = width
	}
	var descend func(row int, first int64, at masks)
	descend = func(row int, first int64, at masks) {
		open, width := at.open(), widths[row]
		if room := l.last - first; room < int64(l.n-1)*width {
			open &= lowBits(int(room/width) + 1)
		}
		if row == l.rows-1 {
			visit(first, open)
			return
		}
		for ; open != 0; open &= open - 1 {
			descend(row+1, first+int64(bits.TrailingZeros64(open))*width, at.place(open&-open))
		}
	}
	descend(0, 0, emptyMasks(l.n))
}
