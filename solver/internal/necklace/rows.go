package necklace

// rowCuts are the row cuts at which a colour is searched: one before each of its rows. Each is named
// by that row.
type rowCuts struct {
	n              int
	prefix, suffix lines
	// A pair is the cut before a row of the suffix, and the colour's next cut. Only that one row moves
	// between them, so one forked search serves both. firsts and seconds are the two cuts of each pair.
	firsts, seconds lines
}

func (r *rowCuts) all() lines { return r.prefix | r.suffix }

func (r *rowCuts) has(row int) bool { return r.all().Has(row) }

// previous returns the colour's nearest row before the given one, round the torus.
func (r *rowCuts) previous(row int) int {
	for {
		row = (row + r.n - 1) % r.n
		if r.has(row) {
			return row
		}
	}
}

// pair makes as many pairs as it can, going backwards once round the torus from start.
func (r *rowCuts) pair(start int) {
	for second, first := start, r.previous(start); first != start; second, first = first, r.previous(first) {
		if r.suffix.Has(first) && !r.firsts.Has(second) {
			r.firsts, r.seconds = r.firsts|1<<first, r.seconds|1<<second
		}
	}
}

// served is the number of the torus's row cuts that get their placements from the search at that row.
func (r *rowCuts) served(row int) int {
	if r.seconds.Has(row) {
		return r.gap(row) + r.gap(r.previous(row))
	}
	if r.firsts.Has(row) {
		return r.served(r.atOrAfter(row + 1))
	}
	return r.gap(row)
}

// gap is the distance from the previous row.
func (r *rowCuts) gap(row int) int { return (row - r.previous(row) + r.n) % r.n }

// atOrAfter returns the colour's first row from the given one on, round the torus.
func (r *rowCuts) atOrAfter(row int) int {
	for !r.has(row % r.n) {
		row++
	}
	return row % r.n
}
