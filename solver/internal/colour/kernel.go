package colour

// A Kernel is the search's inner loops, written for one instruction set.
type Kernel struct {
	Name      string
	newLevels func(b *Board) levels
}

// Kernels lists the kernels that this CPU can run, portable first.
func Kernels() []Kernel {
	return append([]Kernel{{Name: "portable", newLevels: newPortableLevels}}, vectorKernels()...)
}

// levels is a kernel's store of states, with the loops that work on it.
//
// Level m holds the states with m rows to go. Such a state is m+1 masks: the
// columns field, which is the unused odd columns with the seed's tag above
// them, then the open squares of each row. Row m is placed next, and no row is
// without an open square.
//
// The caller keeps the levels' lengths, and leaves room for what a call adds.
type levels interface {
	// aim sets the rows to extend over; level m places the mth.
	aim(rows []int)
	// load appends to the top level, of that length, the states of the seeds
	// that leave every row a square. It returns the new length.
	load(s seeds, length int) int
	// step has each of level m's states from..to give up one square of row m.
	// The states that have another close up, and those of the children that
	// live are appended to level m-1, of length below. It returns the two lengths.
	step(m, from, to, below int) (int, int)
	// tally is the step of level 1, whose children are whole placements: each
	// adds 1 to its entry in the table. It returns the level's length.
	tally(table []uint32, from, to int) int
	// lookUp is like tally, but returns the sum of the entries.
	lookUp(table []uint32, from, to int) (int, uint64)
	// stepAndLookUp is the step of level 2. It may also look up some of the
	// children's placements, which it then takes from them, and returns their sum.
	stepAndLookUp(table []uint32, from, to, below int) (int, int, uint64)
	// weigh sets worth to tally, reversed, times weights, and clears tally.
	// It reports whether any worth is not 0.
	weigh(worth, tally, weights []uint32) bool
	// match works through the runs of picks that begin at from and have those
	// ends. For each, it counts by lane the bits that a pick's parts all have
	// in the table, and sums them over the run.
	match(counts []laneCounts, table []block, picks []pick, from int, ends []uint32)
}

const (
	// batch is how many states a step takes. The busy levels stay in the cache.
	batch = 512
	// maxLanes is the most states in any kernel's vector.
	maxLanes = 32
	// levelRoom holds almost a batch, a batch from above, and the vectors
	// that loops touch past the end. A power of two would crowd a level's masks
	// into the same cache sets, which costs about 20%.
	levelRoom = 2*batch + 7*maxLanes
	// entriesPerSum is how many entries of a table a kernel may add up in 32 bits.
	entriesPerSum = 8
)

// tableIndex is where a table keeps the entry for a columns field. The lowest
// column follows from the number of the others, so leaving it out halves the table.
func tableIndex(columns uint32) uint32 { return columns >> 1 }
