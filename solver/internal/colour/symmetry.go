package colour

// symmetries is the number of ways to turn or mirror a board.
const symmetries = 8

// A pattern names the even columns, even rows, odd rows and odd columns that
// hold black queens. White queens hold all the others.
type pattern struct {
	ce, re, ro, co mask
}

func (p pattern) transposed() pattern { return pattern{p.re, p.ce, p.co, p.ro} }

// rank orders the patterns whose Ce have the same key.
func (p pattern) rank() uint64 {
	return uint64(p.ce)<<48 | uint64(p.re)<<32 | uint64(p.ro)<<16 | uint64(p.co)
}

// flipped turns the board upside down, which on an even board swaps the colours.
func (b *Board) flipped(p pattern) pattern {
	if b.n%2 == 1 {
		return pattern{p.ce, p.re.reversed(b.even), p.ro.reversed(b.odd), p.co}
	}
	all := b.allEven
	return pattern{all ^ p.ce, all ^ p.ro.reversed(b.odd), all ^ p.re.reversed(b.even), all ^ p.co}
}

// key is the least mask that mirroring, and on an even board swapping the
// colours, can make of m.
func (b *Board) key(m mask) mask {
	mirror := m.reversed(b.even)
	if b.n%2 == 1 {
		return min(m, mirror)
	}
	return min(m, mirror, b.allEven^m, b.allEven^mirror)
}

// weight is the number of p's distinct images if p is the least of them, else 0.
func (b *Board) weight(p pattern) uint32 {
	key, rank := b.key(p.ce), p.rank()
	same := uint32(0)
	for range symmetries / 2 {
		flipped := b.flipped(p)
		p = flipped.transposed()
		for _, image := range [...]pattern{flipped, p} {
			switch imageKey := b.key(image.ce); {
			case imageKey > key:
			case imageKey < key || image.rank() < rank:
				return 0
			case image.rank() == rank:
				same++
			}
		}
	}
	return symmetries / same
}

// outranked reports whether every pattern with these even columns, and with
// odd as its Ro or Co, has a lesser image. Only an even board has symmetries
// that take odd lines to even ones.
func (b *Board) outranked(ce, odd mask) bool {
	return b.n%2 == 0 && b.key(odd) < b.key(ce)
}

// oddTies reports whether a pattern with odd as its Ro or Co has an image that
// the keys alone cannot put in order.
func (b *Board) oddTies(ce, odd mask) bool {
	return b.n%2 == 0 && b.key(odd) == b.key(ce)
}

// unitTies is oddTies for all the patterns of a unit.
func (b *Board) unitTies(ce, re mask) bool {
	return b.key(re) == b.key(ce) || b.n%2 == 1 && (ce == ce.reversed(b.even) || re == re.reversed(b.even))
}
