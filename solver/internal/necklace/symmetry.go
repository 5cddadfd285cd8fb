package necklace

import (
	"cmp"
	"math/bits"
)

// A pattern names the even columns, even rows, odd rows and odd columns that hold black queens.
// White queens hold all the others.
type pattern struct {
	ce, re, ro, co mask
}

// A move is a symmetry that acts on the rows alone or the columns alone, and keeps even lines even.
// Moves below half rotate both masks by that much. The others first reflect the lines about line 0.
type move int

// moves is a set of moves: bit i is move i.
type moves uint32

func (set moves) first() move { return move(bits.TrailingZeros32(uint32(set))) }

func (set moves) size() int { return bits.OnesCount32(uint32(set)) }

func (b *Board) moveOdd(m mask, by move) mask {
	if int(by) < b.half {
		return b.rotate(m, int(by))
	}
	return b.rotate(m.Reversed(b.half), int(by)-b.half)
}

func (b *Board) moveEven(m mask, by move) mask {
	if int(by) < b.half {
		return b.moveOdd(m, by)
	}
	// The reflection sends bit i of an odd mask to -i-1, but of an even mask to -i.
	return b.rotate(b.moveOdd(m, by), b.half-1)
}

// A key puts the classes of masks in order. Its low 16 bits are the class's representative.
type key uint32

// symmetricClass is set in the key of a class that has fewer than 4 × half masks.
const symmetricClass key = 1 << 16

type maskFacts struct {
	key key
	// least is the least mask that a move makes of this one, and toLeast the moves that do so.
	least   mask
	toLeast moves
}

func (b *Board) key(m mask) key { return b.facts[m].key }

func (b *Board) listFacts() {
	b.facts = make([]maskFacts, int(b.all)+1)
	// Masks are visited in ascending order, so one that no move has reached yet is a least one.
	for least := range b.facts {
		if b.facts[least].toLeast != 0 {
			continue
		}
		for by := range move(b.n) {
			// A reflection undoes itself.
			back := by
			if int(by) < b.half {
				back = move((b.half - int(by)) % b.half)
			}
			facts := &b.facts[b.moveEven(mask(least), by)]
			facts.least = mask(least)
			facts.toLeast |= 1 << back
		}
	}
	for m := range b.facts {
		own, complement := &b.facts[m], b.facts[b.all^mask(m)]
		switch surplus := 2*mask(m).Size() - b.half; {
		case surplus > 0:
			own.key = key(own.least)
		case surplus < 0:
			own.key = key(complement.least)
		default:
			own.key = key(min(own.least, complement.least))
		}
		if own.toLeast.size() > 1 || own.least == complement.least {
			own.key |= symmetricClass
		}
	}
}

func (p pattern) transposed() pattern { return pattern{p.re, p.ce, p.co, p.ro} }

// slidByOneRow moves every queen up one row, which swaps the colours.
func (b *Board) slidByOneRow(p pattern) pattern {
	return pattern{b.all ^ p.ce, b.all ^ p.ro, b.rotate(b.all^p.re, 1), b.all ^ p.co}
}

// fixingSymmetries is the number of the torus's symmetries that leave p unchanged if p is its own
// least image, and otherwise 0. p's Ce, Re and Ro must be a unit's.
func (b *Board) fixingSymmetries(p pattern) int {
	fixing := 0
	// Every symmetry is one of these eight, then a move of the rows and a move of the columns.
	image := p
	for range 4 {
		for _, start := range [...]pattern{image, image.transposed()} {
			count, hasLesser := b.compareMoved(start, p)
			if hasLesser {
				return 0
			}
			fixing += count
		}
		image = b.slidByOneRow(image).transposed()
	}
	return fixing
}

// compareMoved looks at the patterns that moves make of start. It returns how many of the moves give
// p, or that one of them gives a lesser image than p.
func (b *Board) compareMoved(start, p pattern) (equal int, hasLesser bool) {
	columns, rows := &b.facts[start.ce], &b.facts[start.re]
	switch {
	case columns.least != p.ce:
		return 0, columns.key < b.key(p.ce)
	case rows.least != p.re:
		return 0, rows.least < p.re
	}
	for rowMoves := rows.toLeast; rowMoves != 0; rowMoves &= rowMoves - 1 {
		ro := b.moveOdd(start.ro, rowMoves.first())
		for columnMoves := columns.toLeast; columnMoves != 0 && ro <= p.ro; columnMoves &= columnMoves - 1 {
			switch cmp.Or(cmp.Compare(ro, p.ro), cmp.Compare(b.moveOdd(start.co, columnMoves.first()), p.co)) {
			case -1:
				return 0, true
			case 0:
				equal++
			}
		}
	}
	return equal, false
}

// hasLesserRo reports whether a move that leaves a unit's Re unchanged makes its Ro less. None of
// that unit's patterns is then a least image.
func (b *Board) hasLesserRo(re, ro mask) bool {
	for set := b.facts[re].toLeast; set != 0; set &= set - 1 {
		if b.moveOdd(ro, set.first()) < ro {
			return true
		}
	}
	return false
}
