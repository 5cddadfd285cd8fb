package solver

import (
	"math"
	"math/bits"
)

const (
	// prefixesPerShard is enough for the differences between their searches to average out.
	prefixesPerShard = 8
	// maxPrefixesSought keeps the largest plans quick to make. The first level with that many prefixes
	// may have up to N times as many.
	maxPrefixesSought = 2 * maxShardsPerTask
)

// splitEvenly cuts units of equal cost into at most that many shards.
func splitEvenly(units Range, shards int, cost float64) []Shard {
	count := min(int64(min(max(shards, 1), maxShardsPerTask)), units.Length())
	plan := make([]Shard, count)
	first := units.First
	for i := range plan {
		size := (units.Last - first + 1) / (count - int64(i))
		plan[i] = Shard{
			Range: Range{First: first, Last: first + size - 1},
			Cost:  cost * float64(size) / float64(units.Length()),
		}
		first += size
	}
	return plan
}

// prefixUnits numbers the work of a row-by-row search. A prefix is a choice of columns for the
// first rows, safe or not. A unit is a prefix read as a number in base N, with as many rows as fit
// in an int64, so units are in lexicographic order. Placing the next queen narrows a range of units
// to the [Range.Subrange] for its column.
func prefixUnits(n int) Range {
	count := int64(1)
	for row := 0; row < n && count <= math.MaxInt64/int64(n); row++ {
		count *= int64(n)
	}
	return Range{First: 0, Last: count - 1}
}

// splitPrefixes cuts the units from 0 to last into at most that many shards of similar weight, and
// divides the cost among them by weight.
func splitPrefixes(p Problem, last int64, shards int, cost float64) []Shard {
	units := Range{First: 0, Last: last}
	// A board this wide does not fit bit masks, but nearly all of its short prefixes are safe.
	if shards <= 1 || p.N > maskBits {
		return splitEvenly(units, shards, cost)
	}
	shards = min(shards, maxShardsPerTask)
	level := levelWith(p.openMasks(), last, min(shards*prefixesPerShard, maxPrefixesSought))
	total := 0.0
	level.walk(func(group prefixGroup) { total += float64(bits.OnesCount64(group.open)) * group.weight() })
	if total == 0 {
		return splitEvenly(units, 1, cost)
	}

	plan := make([]Shard, 1, shards)
	share, shared := cost/float64(shards), 0.0
	level.walk(func(group prefixGroup) {
		each := cost * (group.weight() / total)
		for open := group.open; open != 0; open &= open - 1 {
			if shared >= float64(len(plan))*share && len(plan) < shards {
				first := group.first + int64(bits.TrailingZeros64(open))*level.width
				plan[len(plan)-1].Last = first - 1
				plan = append(plan, Shard{Range: Range{First: first}})
			}
			plan[len(plan)-1].Cost += each
			shared += each
		}
	})
	plan[len(plan)-1].Last = last
	return plan
}

// A prefixGroup is the safe prefixes that differ only in their last row.
type prefixGroup struct {
	// at describes that row, and open has a bit for each prefix's column in it.
	at   masks
	open uint64
	// first is the unit at which column 0 of that row begins.
	first int64
	// later is the squares that the board allows in each row below.
	later []uint64
}

// weight is roughly proportional to the size of the search below each of the prefixes. It is the
// product, over the later rows, of the squares that the queens they all share leave open.
func (group prefixGroup) weight() float64 {
	weight, at := 1.0, group.at
	for _, allowed := range group.later {
		at = at.place(0)
		weight *= float64(max(bits.OnesCount64(at.open()&allowed), 1))
	}
	return weight
}

// A prefixLevel is the safe prefixes of one length, up to the last unit.
type prefixLevel struct {
	// allowed is each row's open squares.
	allowed []uint64
	n, rows int
	last    int64
	// width is the number of units below each prefix.
	width int64
}

// levelWith returns the first level with enough prefixes, or else the one
// with the most.
func levelWith(allowed []uint64, last int64, enough int) prefixLevel {
	n := len(allowed)
	level := prefixLevel{allowed: allowed, n: n, rows: 1, last: last, width: prefixUnits(n).Length() / int64(n)}
	total := level.count()
	for total < enough && level.width > 1 {
		deeper := prefixLevel{allowed: allowed, n: n, rows: level.rows + 1, last: last, width: level.width / int64(n)}
		more := deeper.count()
		// A row with a given queen adds no prefixes, but the rows below it may.
		if more <= total && bits.OnesCount64(allowed[level.rows]) > 1 {
			break
		}
		level, total = deeper, more
	}
	return level
}

func (l prefixLevel) count() int {
	total := 0
	l.walk(func(group prefixGroup) { total += bits.OnesCount64(group.open) })
	return total
}

// walk visits the prefixes in ascending order, a group at a time.
func (l prefixLevel) walk(visit func(prefixGroup)) {
	widths := make([]int64, l.rows)
	for row, width := l.rows-1, l.width; row >= 0; row, width = row-1, width*int64(l.n) {
		widths[row] = width
	}
	var descend func(row int, first int64, at masks)
	descend = func(row int, first int64, at masks) {
		open, width := at.open()&l.allowed[row], widths[row]
		if room := l.last - first; room < int64(l.n-1)*width {
			open &= lowBits(int(room/width) + 1)
		}
		if row == l.rows-1 {
			visit(prefixGroup{at: at, open: open, first: first, later: l.allowed[row+1:]})
			return
		}
		for ; open != 0; open &= open - 1 {
			descend(row+1, first+int64(bits.TrailingZeros64(open))*width, at.place(open&-open))
		}
	}
	descend(0, 0, emptyMasks(l.n))
}
