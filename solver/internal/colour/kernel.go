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

// levels holds a search's states in a kernel's own layout, and has the loops that work on them.
//
// Level m holds the states that have m rows left to fill. Such a state is m+1 masks. The first is
// the columns field: the unused odd columns, with the prefix's tag in the bits above them. The
// others are the open squares of rows 1 to m, and none of them is empty. Row m is filled next.
//
// The caller keeps track of each level's length, and leaves room for what a call adds.
type levels interface {
	// setRows sets the rows to fill. Level m fills rows[m-1].
	setRows(rows []int)
	// load turns prefixes into states and appends them to the top level, which has that length. It
	// drops a state if one of its rows has no open square. It returns the new length.
	load(s prefixes, length int) int
	// step takes the lowest open square of row m from each of level m's states from..to, and makes a
	// child with a queen there. States with squares left stay, moved together. Children with an open
	// square in every row are appended to level m-1, whose length is below. It returns both new
	// lengths.
	step(m, from, to, below int) (int, int)
	// tally is step for level 1, whose children are complete placements. Each adds 1 to its entry in
	// the table. It returns the level's new length.
	tally(table []uint32, from, to int) int
	// lookUp is like tally, but leaves the entries unchanged and returns their sum.
	lookUp(table []uint32, from, to int) (int, uint64)
	// stepAndLookUp is step for level 2. It may also look up some of the children's placements at
	// once. It removes those from the children, and returns the sum of their entries.
	stepAndLookUp(table []uint32, from, to, below int) (int, int, uint64)
	// applyWeights multiplies tally, read backwards, by weights, stores that in weighted, and clears
	// tally. It reports whether any product is above 0.
	applyWeights(weighted, tally, weights []uint32) bool
	// match takes the buckets of suffixes that start at from and have those ends. For each bucket it
	// counts, lane by lane, the pairs of a suffix and a prefix that do not attack each other.
	match(counts []laneCounts, table []block, suffixes []suffix, from int, ends []uint32)
}

const (
	// statesPerStep is small enough for the busiest levels to stay in the cache.
	statesPerStep = 512
	// maxLanes is the most states in any kernel's vector.
	maxLanes = 32
	// levelCapacity has room for almost a step's states, the children of one step, and the vectors
	// that loops touch past the end. It is not a power of two, because that would put all of a level's
	// masks in the same cache sets, which costs about 20%.
	levelCapacity = 2*statesPerStep + 7*maxLanes
	// entriesPerSum is how many entries of a table a kernel may add up in 32 bits.
	entriesPerSum = 8
)

// tableIndex is where a table keeps the entry for a columns field. The lowest
// column follows from the number of the others, so leaving it out halves the table.
func tableIndex(columns uint32) uint32 { return columns >> 1 }
