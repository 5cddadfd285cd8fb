package search

// BlockBytes is the size of a [Block].
const BlockBytes = 64

// A Block has one bit for each of 512 prefixes. It is divided into lanes of 16 bits.
type Block [BlockBytes / 8]uint64

// LaneCounts is a 16-bit count for each lane of a block, low byte first.
type LaneCounts [BlockBytes]byte

// A Suffix is one colour's queens on the odd columns. Its lowest 16 bits are the columns. Each
// further 16 bits are the byte offset of one of its parts in a table with a block for each part.
// That allows 1,024 parts, and three pairs of rows have at most 720.
type Suffix uint64

// PartShift is the lowest bit of part i in a suffix.
func PartShift(i int) int { return 16 * (i + 1) }

func (p Suffix) part(i int) int { return int(uint16(p>>PartShift(i))) / BlockBytes }
