package colour

import "math/bits"

// symmetries is the number of ways to turn or mirror a board.
const symmetries = 8

// A pattern names the even columns, even rows, odd rows and odd columns that
// hold black queens. White queens hold all the others.
type pattern struct {
	ce, re, ro, co mask
}

// A packed pattern has Ce in its highest 16 bits, then Re, Ro and Co, so those
// whose Ce have the same key compare as numbers.
type packed uint64

const (
	packedRo   packed = 0x0000_0000_ffff_0000
	packedRows packed = 0x0000_ffff_ffff_0000
	packedReCo packed = 0x0000_ffff_0000_ffff
)

func pack(ce, re, ro, co mask) packed {
	return packed(ce)<<48 | packed(re)<<32 | packed(ro)<<16 | packed(co)
}

func (p packed) ce() mask { return mask(p >> 48) }

func (p packed) transposed() packed { return p&packedReCo<<16 | p>>16&packedReCo }

func (p packed) rowsSwapped() packed { return p&^packedRows | p&packedRo<<16 | p>>16&packedRo }

// key is the least mask that mirroring, and on an even board swapping the
// colours, can make of m.
func (b *Board) key(m mask) mask { return b.keys[m] }

func (b *Board) listKeys() {
	b.keys = make([]mask, int(b.allEven)+1)
	for i := range b.keys {
		m, mirror := mask(i), mask(i).reversed(b.even)
		b.keys[i] = min(m, mirror)
		if b.n%2 == 0 {
			b.keys[i] = min(m, mirror, b.allEven^m, b.allEven^mirror)
		}
	}
}

// images lists what each symmetry makes of p, by transposing the board and
// turning it upside down in turn.
func (b *Board) images(p pattern) (images [symmetries]packed) {
	image := pack(p.ce, p.re, p.ro, p.co)
	// A mask's mirror image travels with it, so each is worked out once.
	mirrors := pack(p.ce.reversed(b.even), p.re.reversed(b.even), p.ro.reversed(b.odd), p.co.reversed(b.odd))
	all := pack(b.allEven, b.allEven, b.allOdd, b.allOdd)
	for i := 0; i < symmetries; i += 2 {
		images[i] = image
		image, mirrors = image.transposed(), mirrors.transposed()
		images[i+1] = image
		change := (image ^ mirrors) & packedRows
		image, mirrors = image^change, mirrors^change
		if b.n%2 == 0 {
			// On an even board that also swaps the colours and the kinds of row.
			image, mirrors = all^image.rowsSwapped(), all^mirrors.rowsSwapped()
		}
	}
	return images
}

// weightOf is the weight of a pattern that so many symmetries leave unchanged,
// given 1 if it has a lesser image.
func weightOf(same, beaten int) uint32 {
	return uint32(symmetries>>bits.TrailingZeros(uint(same))) * uint32(1-beaten)
}

// weight is the number of p's distinct images if p is the least of them, else 0.
func (b *Board) weight(p pattern) uint32 {
	images, key := b.images(p), b.key(p.ce)
	same, beaten := 0, 0
	for _, image := range &images {
		imageKey := b.key(image.ce())
		beaten |= oneIf(imageKey < key) | oneIf(imageKey == key)&oneIf(image < images[0])
		same += oneIf(image == images[0])
	}
	return weightOf(same, beaten)
}

// rivals weighs patterns that differ only in Co, much faster than one by one.
// It holds those of their images whose key ties with theirs whatever Co is, so
// it serves only where no mask is outranked and the key of Co does not tie.
type rivals struct {
	odd    int
	own    packed
	images [symmetries]rival
	count  int
}

// A rival is an image as it is for an empty Co, and how Co enters it.
type rival struct {
	image    packed
	shift    int
	mirrored bool
}

func (b *Board) rivals(ce, re, ro mask) rivals {
	without, with := b.images(pattern{ce, re, ro, 0}), b.images(pattern{ce, re, ro, 1})
	r := rivals{odd: b.odd, own: without[0]}
	for i := 1; i < symmetries; i++ {
		change := without[i] ^ with[i]
		if change.ce() == 0 && b.key(without[i].ce()) == b.key(ce) {
			at := bits.TrailingZeros64(uint64(change))
			r.images[r.count] = rival{without[i], at &^ (maxLines - 1), at%maxLines != 0}
			r.count++
		}
	}
	return r
}

func (r *rivals) weight(co mask) uint32 {
	own, same, beaten := r.own|packed(co), 1, 0
	for _, rival := range r.images[:r.count] {
		moved := co
		if rival.mirrored {
			moved = co.reversed(r.odd)
		}
		image := rival.image ^ packed(moved)<<(rival.shift&63)
		beaten |= oneIf(image < own)
		same += oneIf(image == own)
	}
	return weightOf(same, beaten)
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
