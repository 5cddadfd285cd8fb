package necklace

// weights holds the weight of each of a unit's patterns. A weight is 8 ÷ f, where f symmetries leave
// the pattern unchanged. That is not always whole, so it is stored as 8 × numerator ÷ denominator.
type weights struct {
	numerators  []uint32 // for each Co
	denominator uint32
}

// weightFactor is the torus's 8N² symmetries, divided by the N² cuts that count each solution again.
const weightFactor = 8

// set weighs the patterns of a unit that have those Co. It returns false if every weight is 0.
func (w *weights) set(b *Board, u unit, cos []mask) bool {
	w.numerators, w.denominator = w.numerators[:0], 1
	if b.hasLesserRo(u.re, u.ro) {
		return false
	}
	own, anyWeight := b.key(u.ce), false
	keysDecide := own&symmetricClass == 0 && b.key(u.re) > own && b.key(u.ro) > own && b.facts[u.re].toLeast.size() == 1
	for _, co := range cos {
		fixing := uint32(1)
		if !keysDecide || b.key(co) <= own {
			fixing = uint32(b.fixingSymmetries(pattern{u.ce, u.re, u.ro, co}))
		}
		w.append(fixing)
		anyWeight = anyWeight || fixing > 0
	}
	return anyWeight
}

// append adds the weight of a pattern that so many symmetries leave unchanged, or 0 for none.
func (w *weights) append(fixing uint32) {
	if fixing <= 1 {
		w.numerators = append(w.numerators, fixing*w.denominator)
		return
	}
	if w.denominator%fixing != 0 {
		factor := uint32(2)
		for factor*w.denominator%fixing != 0 {
			factor++
		}
		w.denominator *= factor
		for i := range w.numerators {
			w.numerators[i] *= factor
		}
	}
	w.numerators = append(w.numerators, w.denominator/fixing)
}
