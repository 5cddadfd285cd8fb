package search

// A Kernel is the search's inner loops, written for one instruction set.
type Kernel struct {
	Name string
	// NewLevels makes room for searches of up to that many rows.
	NewLevels func(maxRows int) Levels
}

// Kernels lists the kernels that this CPU can run, portable first.
func Kernels() []Kernel {
	return append([]Kernel{{Name: "portable", NewLevels: newPortableLevels}}, vectorKernels()...)
}

// Levels holds a search's states in a kernel's own layout, and has the loops that work on them.
//
// Level m holds the states that have m rows left to fill. Such a state is m+1 masks. The first is
// the columns field: the unused odd columns, with the prefix's tag in the bits above them. The
// others are the open squares of rows 1 to m, and none of them is empty. Row m is filled next.
//
// The caller keeps track of each level's length, and leaves room for what a call adds.
type Levels interface {
	// SetRows sets the rows to fill, and their odd columns. Level m fills rows[m-1].
	SetRows(rows []int, columns Columns)
	// Load turns prefixes into states and appends them to the top level, which has that length. It
	// makes the change to each prefix first, and drops a state if one of its rows has no open square. It
	// returns the new length.
	Load(s Prefixes, change *Change, length int) int
	// Sweep takes the lowest open square of row m from each of level m's states from..to, and makes a
	// child with a queen there. States with squares left stay, moved together. Children with an open
	// square in every row are appended to level m-1, whose length is below. It returns both new
	// lengths.
	Sweep(m, from, to, below int) (int, int)
	// Tally is Sweep for level 1, whose children are complete placements. Each adds 1 to its entry in
	// the table. It returns the level's new length.
	Tally(table []uint32, from, to int) int
	// LookUp is like Tally, but leaves the entries unchanged and returns their sum.
	LookUp(table []uint32, from, to int) (int, uint64)
	// SweepAndLookUp is Sweep for level 2. It may also look up some of the children's placements at
	// once. It removes those from the children, and returns the sum of their entries.
	SweepAndLookUp(table []uint32, from, to, below int) (int, int, uint64)
	// ApplyWeights multiplies tally, read backwards, by weights, stores that in weighted, and clears
	// tally. It reports whether any product is above 0.
	ApplyWeights(weighted, tally, weights []uint32) bool
	// Match takes the buckets of suffixes that start at from and have those ends. For each bucket it
	// counts, lane by lane, the pairs of a suffix and a prefix that do not attack each other.
	Match(counts []LaneCounts, table []Block, suffixes []Suffix, from int, ends []uint32)
}

// Columns are the odd columns of a search.
type Columns struct {
	Count int
	// MaxWidth is the most neighbouring columns that a suffix may cover. Below Count, it lets one search
	// serve several boards that overlap.
	MaxWidth int
}

// ForkingLevels can also make a forked search, which does the work of two searches that differ only
// in their last row. Rows 1 and 2 are the two last rows, and a placement has a queen in just one of
// them. The vector kernels can fork.
type ForkingLevels interface {
	// LoadForked and SweepForked are Load and Sweep, but keep a state as long as one of rows 1 and 2 has
	// an open square. SweepForked is for the levels above [ForkLevel].
	LoadForked(s Prefixes, change *Change, length int) int
	SweepForked(m, from, to, below int) (int, int)
	// Fork is Sweep for [ForkLevel], but appends up to two children for each state to level 1: one with
	// row 1, and one with row 2 and with secondTag added to its columns field.
	Fork(secondTag uint32, from, to, below int) (int, int)
}

const (
	// ForkLevel is the fewest rows in a forked search.
	ForkLevel = 3
	// MaxForkedRows is the most rows in a forked search.
	MaxForkedRows = 12
	// StatesPerSweep is small enough for the busiest levels to stay in the cache.
	StatesPerSweep = 512
	// maxLanes is the most states in any kernel's vector.
	maxLanes = 32
	// levelCapacity has room for almost a sweep's states, the children of one sweep, and the vectors
	// that loops touch past the end. It is not a power of two, because that would put all of a level's
	// masks in the same cache sets, which costs about 20%.
	levelCapacity = 2*StatesPerSweep + 7*maxLanes
	// EntriesPerSum is how many entries of a table a kernel may add up in 32 bits.
	EntriesPerSum = 8
)

// TableIndex is where a table keeps the entry for a columns field. The lowest
// column follows from the number of the others, so leaving it out halves the table.
func TableIndex(columns uint32) uint32 { return columns >> 1 }
