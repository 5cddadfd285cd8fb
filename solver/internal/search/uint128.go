package search

import (
	"math/big"
	"math/bits"
)

// A Uint128 is a sum that may pass 64 bits. An addition raises its high word by at most 1, so it
// would take centuries to overflow.
type Uint128 struct {
	high, low uint64
}

func (t *Uint128) add(x uint64) {
	var carry uint64
	t.low, carry = bits.Add64(t.low, x, 0)
	t.high += carry
}

// Big returns the sum exactly.
func (t *Uint128) Big() *big.Int {
	sum := new(big.Int).SetUint64(t.high)
	return sum.Lsh(sum, 64).Add(sum, new(big.Int).SetUint64(t.low))
}

// Float returns the sum, rounded.
func (t *Uint128) Float() float64 { return float64(t.high)*(1<<64) + float64(t.low) }
