package colour

// tables carry the first colour's counts over to the second. Each is made of
// pages, and a page has an entry for each set of unused odd columns.
type tables struct {
	board    *Board
	pageSize int
	sets     int
	// tally has a page for each of the first colour's sets.
	tally []uint32
	// worth has a page for each pair of sets: what a placement of the second
	// colour adds to the count.
	worth []uint32

	ce         mask
	blackFirst bool
	// weights is a page of weights that are right unless keys tie.
	weights []uint32
	// plain lists the Co whose key is greater than Ce's, and tying those where it ties.
	plain, tying []mask
}

// newTables makes room for that many sets of the first colour and of the second.
func (b *Board) newTables(firstSets, sets int) tables {
	size := int(tableIndex(uint32(b.allOdd))) + 1
	return tables{
		board: b, pageSize: size, sets: sets,
		tally: make([]uint32, firstSets*size), worth: make([]uint32, firstSets*sets*size), weights: make([]uint32, size),
	}
}

func (t *tables) page(table []uint32, i int) []uint32 { return table[i*t.pageSize:][:t.pageSize] }

// worthOf is the pages that go with the first colour's set i.
func (t *tables) worthOf(i int) []uint32 { return t.worth[i*t.sets*t.pageSize:][:t.sets*t.pageSize] }

// prepare turns to the units with the columns ce, whose sets Co are given.
func (t *tables) prepare(ce mask, cos []mask, blackFirst bool) {
	b := t.board
	t.ce, t.blackFirst = ce, blackFirst
	t.plain, t.tying = t.plain[:0], t.tying[:0]
	clear(t.weights)
	for _, co := range cos {
		switch {
		case b.outranked(ce, co):
			continue
		case b.oddTies(ce, co):
			t.tying = append(t.tying, co)
		default:
			t.plain = append(t.plain, co)
		}
		t.weights[t.worthIndex(co)] = symmetries
	}
}

// chooseFirst reports whether black is the colour to tally for patterns like
// these. Between colours with as many queens it picks the one with the more
// central lines, which has fewer placements. The weights serve either colour
// then, since each Co's complement has the same size and key.
func (t *tables) chooseFirst(re, ro mask) bool {
	if b := t.board; 2*b.blackQueens(t.ce) == b.n {
		black := b.spread(t.ce.evenRows()) + b.spread(re.evenRows()|ro.oddRows())
		white := b.spread((b.allEven ^ t.ce).evenRows()) + b.spread((b.allEven^re).evenRows()|(b.allOdd^ro).oddRows())
		t.blackFirst = black < white
	}
	return t.blackFirst
}

// worthIndex is the index of the columns that the second colour leaves unused.
func (t *tables) worthIndex(co mask) uint32 {
	if !t.blackFirst {
		co ^= t.board.allOdd
	}
	return tableIndex(uint32(co))
}

// weigh moves the tally of the first colour's set i, extended over the rows of
// the second's set j, to their page of worth. If it returns false, that is all 0.
func (t *tables) weigh(kernel levels, i, j int, first, second seedSet) bool {
	worth := t.page(t.worthOf(i), j)
	if !kernel.weigh(worth, t.page(t.tally, i), t.weights) {
		return false
	}
	p := pattern{ce: t.ce, re: first.lines, ro: second.lines}
	if !t.blackFirst {
		p.re, p.ro = p.ro, p.re
	}
	for _, p.co = range t.tying {
		if entry := &worth[t.worthIndex(p.co)]; *entry != 0 {
			*entry = *entry / symmetries * t.board.weight(p)
		}
	}
	if first.ties || second.ties {
		rivals := t.board.rivals(p.ce, p.re, p.ro)
		for _, co := range t.plain {
			entry := &worth[t.worthIndex(co)]
			*entry = *entry / symmetries * rivals.weight(co)
		}
	}
	return true
}

// fits reports whether the tally holds all the placements found, so that no
// entry has wrapped round, and whether each entry is within the limit.
func (t *tables) fits(found uint64, limit uint32) bool {
	for _, entry := range t.tally {
		if entry > limit {
			return false
		}
		found -= uint64(entry)
	}
	return found == 0
}
