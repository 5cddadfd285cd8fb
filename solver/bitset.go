package solver

type bitSet []uint64

// add puts i in the set. It returns 0 unless i was already there.
func (b bitSet) add(i int) uint64 {
	word, bit := &b[i>>6], uint64(1)<<(i&63)
	was := *word & bit
	*word |= bit
	return was
}

func (b bitSet) has(i int) bool { return b[i>>6]&(1<<(i&63)) != 0 }

func (b bitSet) flip(i int) { b[i>>6] ^= 1 << (i & 63) }
