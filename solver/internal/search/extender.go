package search

// A Use is what a search does with the table's entry for each complete placement.
type Use int

// The uses of a table.
const (
	Tallying  Use = iota // adds 1 to the entry
	LookingUp            // adds the entry to [Extender.Sum]
)

// An Extender extends prefixes over the odd columns. It is breadth first among the states of one
// sweep and depth first between sweeps, so its memory is fixed.
//
// One search is a call of Begin, any number of calls of Add, and a call of Finish. Once its
// StopCheck has stopped, the extender's results mean nothing.
type Extender struct {
	Levels Levels
	// Sum is the sum of all that has been looked up.
	Sum Uint128

	forking   ForkingLevels // nil if the kernel cannot fork
	secondTag uint32        // 0 unless the current search is forked
	stop      *StopCheck
	top       int
	lengths   [MaxLines + 1]int
	table     []uint32
	tallying  bool
	found     uint64 // placements tallied by the current search
}

// NewExtender returns an extender for searches of up to that many rows.
func NewExtender(kernel Kernel, maxRows int, stop *StopCheck) *Extender {
	levels := kernel.NewLevels(maxRows)
	forking, _ := levels.(ForkingLevels)
	return &Extender{Levels: levels, forking: forking, stop: stop}
}

// CanFork reports whether the kernel can make forked searches.
func (s *Extender) CanFork() bool { return s.forking != nil }

// Begin starts a search over the rows, last row first, and those odd columns. The table has an
// entry for each columns field, at its [TableIndex].
func (s *Extender) Begin(rows []int, columns Columns, use Use, table []uint32) {
	s.top, s.table, s.tallying, s.found, s.secondTag = len(rows), table, use == Tallying, 0, 0
	s.Levels.SetRows(rows, columns)
}

// Fork makes the search that has just begun a forked one: a placement has a queen in rows[0] or in
// rows[1], not both. One with a queen in rows[1] has secondTag added to its columns field. The search
// must have from [ForkLevel] to [MaxForkedRows] rows.
func (s *Extender) Fork(secondTag uint32) { s.secondTag = secondTag }

// Add makes the change to each of the prefixes, and adds it to the search.
func (s *Extender) Add(all Prefixes, change *Change) {
	for from := 0; from < len(all.Starts) && s.stop.KeepGoing(); from += StatesPerSweep {
		some := all.Slice(from, min(from+StatesPerSweep, len(all.Starts)))
		switch {
		case s.top == 0:
			s.addComplete(some, change)
		case s.secondTag != 0:
			s.lengths[s.top] = s.forking.LoadForked(some, change, s.lengths[s.top])
		default:
			s.lengths[s.top] = s.Levels.Load(some, change, s.lengths[s.top])
		}
		s.drain(s.top, StatesPerSweep)
	}
}

// addComplete is Add for a search of no rows, where each prefix is already a complete placement.
func (s *Extender) addComplete(some Prefixes, change *Change) {
	for i, columns := range some.Starts {
		_, _, safe := change.apply(some.Sums[i], some.Diffs[i])
		switch entry := &s.table[TableIndex(columns)]; {
		case safe && s.tallying:
			*entry++
			s.found++
		case safe:
			s.Sum.add(uint64(*entry))
		}
	}
}

// Finish completes the search, and returns the number of placements that it tallied.
func (s *Extender) Finish() uint64 {
	for m := s.top; m > 0; m-- {
		s.drain(m, 1)
	}
	return s.found
}

// drain sweeps level m until it has fewer than least states. It leaves every lower level with fewer
// than StatesPerSweep.
func (s *Extender) drain(m, least int) {
	for s.lengths[m] >= least && s.stop.KeepGoing() {
		states, lower := StatesPerSweep, m-1
		if m == ForkLevel && s.secondTag != 0 {
			states, lower = StatesPerSweep/2, 1 // each may have two children
		}
		from, to := max(s.lengths[m]-states, 0)&^(maxLanes-1), s.lengths[m]
		var sum uint64
		switch {
		case m == 1 && s.tallying:
			s.lengths[1] = s.Levels.Tally(s.table, from, to)
			s.found += uint64(to - from)
		case m == 1:
			s.lengths[1], sum = s.Levels.LookUp(s.table, from, to)
		case m == 2 && !s.tallying:
			s.lengths[2], s.lengths[1], sum = s.Levels.SweepAndLookUp(s.table, from, to, s.lengths[1])
		case s.secondTag == 0:
			s.lengths[m], s.lengths[m-1] = s.Levels.Sweep(m, from, to, s.lengths[m-1])
		case m == ForkLevel:
			s.lengths[m], s.lengths[1] = s.forking.Fork(s.secondTag, from, to, s.lengths[1])
		default:
			s.lengths[m], s.lengths[m-1] = s.forking.SweepForked(m, from, to, s.lengths[m-1])
		}
		s.Sum.add(sum)
		if s.lengths[lower] >= StatesPerSweep {
			s.drain(lower, StatesPerSweep)
		}
	}
}
