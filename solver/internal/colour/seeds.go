package colour

import (
	"iter"
	"slices"
)

// A seed is one colour's queens on the even columns, kept as the diagonals that
// they hold. A colour has at most 32 diagonals each way, numbered so that the
// one through a square is its column's bit, shifted by an amount that depends
// on the row and on whether the column is odd (1) or even (0).
func sumShift(row, odd int) int  { return (row + odd) / 2 }
func diffShift(row, odd int) int { return (MaxN - 1 - row + odd) / 2 }

// diagonalsThrough is the diagonals, diffs above sums, through a row's first
// even or odd square.
func diagonalsThrough(row, odd int) uint64 {
	return 1<<sumShift(row, odd) | 1<<(MaxN+diffShift(row, odd))
}

// seeds is a list of seeds, a slice for each field so that vectors can load it.
type seeds struct {
	sums, diffs []uint32
	// starts holds each seed's first value of a state's columns field.
	starts []uint32
}

func (s seeds) slice(from, to int) seeds {
	return seeds{s.sums[from:to], s.diffs[from:to], s.starts[from:to]}
}

// A tile is the seeds of a few sets of rows, which are extended together. The
// place of a seed's set in the tile is its tag.
type tile struct {
	seeds
	sets []seedSet
	// A band has its seeds in these instead.
	slabs     []*slab
	usedLanes int
}

// A seedSet is the run of a tile's seeds that belongs to one Re or one Ro.
type seedSet struct {
	lines mask // the Re or the Ro
	end   int  // of the run
	// rest is the rows that the other colour's seeds are extended over.
	rest rows
	// ties is set if the patterns with these lines must be weighed one by one.
	ties bool
}

func (t *tile) clone() *tile {
	return &tile{seeds: seeds{slices.Clone(t.sums), slices.Clone(t.diffs), slices.Clone(t.starts)}, sets: slices.Clone(t.sets)}
}

func clones(tiles iter.Seq[*tile]) iter.Seq[*tile] {
	return func(yield func(*tile) bool) {
		tiles(func(t *tile) bool { return yield(t.clone()) })
	}
}

// A sower builds one colour's seeds, tile by tile, in memory that it reuses.
type sower struct {
	board          *Board
	limits         *limits
	pulse          *pulse
	tile           tile
	yield          func(*tile) bool
	set            seedSet
	rows           []int
	sprouts, spare []sprout
}

// tiles yields the seeds on the columns for each set, whose rows come with it.
// It leaves out sets that have none, and spreads one that has too many over
// several tiles. A tile is valid until the next is yielded.
func (s *sower) tiles(columns mask, sets iter.Seq2[seedSet, rows]) iter.Seq[*tile] {
	return func(yield func(*tile) bool) {
		s.yield = yield
		for set, seedRows := range sets {
			s.set, s.rows = set, s.board.centreLast(s.rows[:0], seedRows)
			if !s.place(len(s.rows), sprout{columns: uint64(columns)}) {
				return
			}
			s.closeSet()
			if len(s.tile.sets) == s.limits.tileSets && !s.flush() {
				return
			}
		}
		s.flush()
	}
}

// A sprout is a seed or a pick in the making, with its diffs above its sums.
type sprout struct {
	diagonals uint64
	columns   uint64 // for a seed those still unused, and for a pick the pick itself
}

// breadthRows is how many rows are filled breadth first. Their sprouts are at
// most its factorial.
const breadthRows = 7

// place puts queens on the rows that are left. It returns false to stop.
func (s *sower) place(left int, from sprout) bool {
	if left > breadthRows {
		var room [maxLines]sprout
		for _, child := range grow(room[:0], []sprout{from}, s.rows[left-1], left) {
			if !s.place(left-1, child) {
				return false
			}
		}
		return true
	}
	s.sprouts = append(s.sprouts[:0], from)
	for ; left > 0; left-- {
		s.sprouts, s.spare = grow(s.spare[:0], s.sprouts, s.rows[left-1], left), s.sprouts
	}
	for _, seed := range s.sprouts {
		if !s.keep(uint32(seed.diagonals), uint32(seed.diagonals>>32)) {
			return false
		}
	}
	return s.pulse.beat()
}

// grow puts in room the children of sprouts with that many unused columns. It
// tries them all, so that the CPU can predict every branch.
func grow(room, sprouts []sprout, row, unused int) []sprout {
	children, n := slices.Grow(room, len(sprouts)*unused)[:len(sprouts)*unused], 0
	through := diagonalsThrough(row, 0)
	for _, parent := range sprouts {
		for rest := parent.columns; rest != 0; rest &= rest - 1 {
			bit := rest & -rest
			children[n] = sprout{parent.diagonals | bit*through, parent.columns ^ bit}
			n += oneIf(parent.diagonals&(bit*through) == 0)
		}
	}
	return children[:n]
}

func (s *sower) keep(sums, diffs uint32) bool {
	t := &s.tile
	t.sums, t.diffs = append(t.sums, sums), append(t.diffs, diffs)
	t.starts = append(t.starts, uint32(len(t.sets))<<s.board.odd|uint32(s.board.allOdd))
	if len(t.sums) < s.limits.tileSeeds {
		return true
	}
	s.closeSet()
	return s.flush()
}

// closeSet gives the current set the seeds that no set has yet, if there are any.
func (s *sower) closeSet() {
	t := &s.tile
	s.set.end = len(t.sums)
	if s.set.end > t.start(len(t.sets)) {
		t.sets = append(t.sets, s.set)
	}
}

// start is where the seeds with that tag begin.
func (t *tile) start(tag int) int {
	if tag == 0 {
		return 0
	}
	return t.sets[tag-1].end
}

func (s *sower) flush() bool {
	more := len(s.tile.sets) == 0 || s.yield(&s.tile)
	s.tile = tile{seeds: s.tile.slice(0, 0), sets: s.tile.sets[:0]}
	return more
}
