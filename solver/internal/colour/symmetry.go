package colour

import (
	"math/bits"

	"github.com/nqueens-batch/queens/solver/internal/search"
)

// symmetries is the number of rotations and reflections of a square.
const symmetries = 8

// A pattern names the even columns, even rows, odd rows and odd columns that
// hold black queens. White queens hold all the others.
type pattern struct {
	ce, re, ro, co mask
}

// A packed pattern has Ce in its highest 16 bits, then Re, Ro and Co. Two patterns whose Ce have
// the same key can therefore be compared as numbers.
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

// key is the least of m and its mirror image, and on an even board also of their complements.
func (b *Board) key(m mask) mask { return b.keys[m] }

func (b *Board) listKeys() {
	b.keys = make([]mask, int(b.allEven)+1)
	for i := range b.keys {
		m, mirror := mask(i), mask(i).Reversed(b.even)
		b.keys[i] = min(m, mirror)
		if b.n%2 == 0 {
			b.keys[i] = min(m, mirror, b.allEven^m, b.allEven^mirror)
		}
	}
}

// images lists the pattern that each symmetry turns p into. It reaches them all by alternately
// transposing the board and turning it upside down.
func (b *Board) images(p pattern) (images [symmetries]packed) {
	image := pack(p.ce, p.re, p.ro, p.co)
	// The mirror images of the masks are moved along with them, so each is computed only once.
	mirrors := pack(p.ce.Reversed(b.even), p.re.Reversed(b.even), p.ro.Reversed(b.odd), p.co.Reversed(b.odd))
	all := pack(b.allEven, b.allEven, b.allOdd, b.allOdd)
	for i := 0; i < symmetries; i += 2 {
		images[i] = image
		image, mirrors = image.transposed(), mirrors.transposed()
		images[i+1] = image
		change := (image ^ mirrors) & packedRows
		image, mirrors = image^change, mirrors^change
		if b.n%2 == 0 {
			// On an even board, upside down also swaps the colours, and the even rows with the odd.
			image, mirrors = all^image.rowsSwapped(), all^mirrors.rowsSwapped()
		}
	}
	return images
}

// weightOf is the weight of a pattern, given how many symmetries leave it the same. hasLesser is 1
// if one of its images is less than it, else 0.
func weightOf(same, hasLesser int) uint32 {
	return uint32(symmetries>>bits.TrailingZeros(uint(same))) * uint32(1-hasLesser)
}

// weight is the number of p's distinct images if p is the least of them, else 0.
func (b *Board) weight(p pattern) uint32 {
	images, key := b.images(p), b.key(p.ce)
	same, hasLesser := 0, 0
	for _, image := range &images {
		imageKey := b.key(image.ce())
		hasLesser |= search.OneIf(imageKey < key) | search.OneIf(imageKey == key)&search.OneIf(image < images[0])
		same += search.OneIf(image == images[0])
	}
	return weightOf(same, hasLesser)
}

// tiedImages gives the weights of patterns that differ only in Co, much faster than [Board.weight].
// It holds the images whose key equals the pattern's own for every Co. It is valid only if
// neverLeast is false for Ro and Co, and the key of Co differs from that of Ce.
type tiedImages struct {
	odd    int
	own    packed
	images [symmetries]tiedImage
	count  int
}

// A tiedImage is an image of the pattern with an empty Co, and where Co's bits go in that image.
type tiedImage struct {
	image    packed
	shift    int
	mirrored bool
}

func (b *Board) tiedImages(ce, re, ro mask) tiedImages {
	without, with := b.images(pattern{ce, re, ro, 0}), b.images(pattern{ce, re, ro, 1})
	r := tiedImages{odd: b.odd, own: without[0]}
	for i := 1; i < symmetries; i++ {
		change := without[i] ^ with[i]
		if change.ce() == 0 && b.key(without[i].ce()) == b.key(ce) {
			at := bits.TrailingZeros64(uint64(change))
			r.images[r.count] = tiedImage{without[i], at &^ (search.MaxLines - 1), at%search.MaxLines != 0}
			r.count++
		}
	}
	return r
}

func (r *tiedImages) weight(co mask) uint32 {
	own, same, hasLesser := r.own|packed(co), 1, 0
	for _, tiedImage := range r.images[:r.count] {
		moved := co
		if tiedImage.mirrored {
			moved = co.Reversed(r.odd)
		}
		image := tiedImage.image ^ packed(moved)<<(tiedImage.shift&63)
		hasLesser |= search.OneIf(image < own)
		same += search.OneIf(image == own)
	}
	return weightOf(same, hasLesser)
}

// neverLeast reports whether every pattern with these even columns, and with odd as its Ro or Co,
// has a lesser image and so no weight. Only an even board has symmetries that turn odd lines into
// even ones.
func (b *Board) neverLeast(ce, odd mask) bool {
	return b.n%2 == 0 && b.key(odd) < b.key(ce)
}

// oddTies reports whether a pattern with odd as its Ro or Co has an image that
// the keys alone cannot put in order.
func (b *Board) oddTies(ce, odd mask) bool {
	return b.n%2 == 0 && b.key(odd) == b.key(ce)
}

// unitTies is oddTies for all the patterns of a unit.
func (b *Board) unitTies(ce, re mask) bool {
	return b.key(re) == b.key(ce) || b.n%2 == 1 && (ce == ce.Reversed(b.even) || re == re.Reversed(b.even))
}
