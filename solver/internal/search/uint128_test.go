package search

import (
	"math"
	"math/big"
	"testing"
)

func TestUint128Passes64Bits(t *testing.T) {
	var sum Uint128
	for range 5 {
		sum.add(math.MaxUint64)
	}
	want := new(big.Int).Mul(big.NewInt(5), new(big.Int).SetUint64(math.MaxUint64))
	if sum.Big().Cmp(want) != 0 || sum.Float() != 5<<64 {
		t.Errorf("sum = %v, rounded to %g; want %v", sum.Big(), sum.Float(), want)
	}
}
