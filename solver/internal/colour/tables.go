package colour

import "github.com/nqueens-batch/queens/solver/internal/search"

// tables pass the first colour's counts to the second colour. Each table is made of pages, and a
// page has an entry for each set of unused odd columns.
type tables struct {
	board    *Board
	pageSize int
	sets     int
	// tally has a page for each of the first colour's sets.
	tally []uint32
	// weighted has a page for each pair of sets. An entry is a tally times its pattern's weight, which
	// is what one placement of the second colour adds to the count.
	weighted []uint32

	ce         mask
	blackFirst bool
	// weights is a page of the usual weights. Those of patterns whose keys tie are corrected later.
	weights []uint32
	// untied lists the Co whose key is greater than that of Ce, and tied those whose key is equal.
	untied, tied []mask
}

// newTables makes room for firstSets sets of the first colour, and sets of the second.
func (b *Board) newTables(firstSets, sets int) tables {
	size := int(search.TableIndex(uint32(b.allOdd))) + 1
	return tables{
		board: b, pageSize: size, sets: sets,
		tally: make([]uint32, firstSets*size), weighted: make([]uint32, firstSets*sets*size), weights: make([]uint32, size),
	}
}

func (t *tables) page(table []uint32, i int) []uint32 { return table[i*t.pageSize:][:t.pageSize] }

// weightedPages returns the pages of weighted that belong to the first colour's set i.
func (t *tables) weightedPages(i int) []uint32 {
	return t.weighted[i*t.sets*t.pageSize:][:t.sets*t.pageSize]
}

// prepare sets the tables up for the units with the columns ce. cos is their values of Co.
func (t *tables) prepare(ce mask, cos []mask, blackFirst bool) {
	b := t.board
	t.ce, t.blackFirst = ce, blackFirst
	t.untied, t.tied = t.untied[:0], t.tied[:0]
	clear(t.weights)
	for _, co := range cos {
		switch {
		case b.neverLeast(ce, co):
			continue
		case b.oddTies(ce, co):
			t.tied = append(t.tied, co)
		default:
			t.untied = append(t.untied, co)
		}
		t.weights[t.weightedIndex(co)] = symmetries
	}
}

// chooseFirst reports whether to tally black for patterns like these. If the colours have equally
// many queens, it chooses the one with the more central lines, which has fewer placements. The same
// weights then suit either colour, because each Co's complement has the same size and key.
func (t *tables) chooseFirst(re, ro mask) bool {
	if b := t.board; 2*b.blackQueens(t.ce) == b.n {
		black := b.spread(t.ce.EvenLines()) + b.spread(re.EvenLines()|ro.OddLines())
		white := b.spread((b.allEven ^ t.ce).EvenLines()) + b.spread((b.allEven^re).EvenLines()|(b.allOdd^ro).OddLines())
		t.blackFirst = black < white
	}
	return t.blackFirst
}

// weightedIndex is the entry for the columns that the second colour leaves unused, given Co.
func (t *tables) weightedIndex(co mask) uint32 {
	if !t.blackFirst {
		co ^= t.board.allOdd
	}
	return search.TableIndex(uint32(co))
}

// applyWeights fills the page of weighted for the first colour's set i and the second's set j, and
// clears the tally of set i. It returns false only if the whole page is 0.
func (t *tables) applyWeights(kernel search.Levels, i, j int, first, second prefixSet) bool {
	weighted := t.page(t.weightedPages(i), j)
	if !kernel.ApplyWeights(weighted, t.page(t.tally, i), t.weights) {
		return false
	}
	p := pattern{ce: t.ce, re: first.lines, ro: second.lines}
	if !t.blackFirst {
		p.re, p.ro = p.ro, p.re
	}
	for _, p.co = range t.tied {
		if entry := &weighted[t.weightedIndex(p.co)]; *entry != 0 {
			*entry = *entry / symmetries * t.board.weight(p)
		}
	}
	if first.ties || second.ties {
		tiedImages := t.board.tiedImages(p.ce, p.re, p.ro)
		for _, co := range t.untied {
			entry := &weighted[t.weightedIndex(co)]
			*entry = *entry / symmetries * tiedImages.weight(co)
		}
	}
	return true
}

// fits reports whether every entry of the tally is within the limit, and whether they add up to
// found, which shows that none has wrapped round.
func (t *tables) fits(found uint64, limit uint32) bool {
	for _, entry := range t.tally {
		if entry > limit {
			return false
		}
		found -= uint64(entry)
	}
	return found == 0
}
