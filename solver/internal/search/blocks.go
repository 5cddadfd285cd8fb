package search

// BlockBytes is the size of a [Block].
const BlockBytes = 64

// A Block has one bit for each of 512 prefixes. It is divided into lanes of 16 bits.
type Block [BlockBytes / 8]uint64

// LaneCounts is a 16-bit count for each lane of a block, low byte first.
type LaneCounts [BlockBytes]byte

// A Suffix is one colour's queens on the odd columns. Its lowest 16 bits are the columns. Each
// further 16 bits are the byte offset of one of its segments in a table with a block for each segment.
// That allows 1,024 segments, and three pairs of rows have at most 720.
type Suffix uint64

// SegmentShift is the lowest bit of segment i in a suffix.
func SegmentShift(i int) int { return 16 * (i + 1) }

func (p Suffix) segment(i int) int { return int(uint16(p>>SegmentShift(i))) / BlockBytes }
