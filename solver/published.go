package solver

import (
	"errors"
	"fmt"
	"math/big"
)

// publishedCounts is sequence A000170 of the On-Line Encyclopedia of Integer
// Sequences (https://oeis.org/A000170), indexed by N.
var publishedCounts = [...]int64{
	1:  1,
	2:  0,
	3:  0,
	4:  2,
	5:  10,
	6:  4,
	7:  40,
	8:  92,
	9:  352,
	10: 724,
	11: 2680,
	12: 14200,
	13: 73712,
	14: 365596,
	15: 2279184,
	16: 14772512,
	17: 95815104,
	18: 666090624,
	19: 4968057848,
	20: 39029188884,
	21: 314666222712,
	22: 2691008701644,
	23: 24233937684440,
	24: 227514171973736,
	25: 2207893435808352,
	26: 22317699616364044,
	27: 234907967154122528,
}

// Published returns the problem's published number of solutions. There is one for each empty board
// up to N = 27. It is for checking answers, and no method uses it.
func Published(p Problem) (*big.Int, bool) {
	if !p.Empty() || p.N < 1 || p.N >= len(publishedCounts) {
		return nil, false
	}
	return big.NewInt(publishedCounts[p.N]), true
}

// CheckCount says why no count of the problem can be that number, from what is published or proved. It is nil if nothing rules it out.
func CheckCount(p Problem, count *big.Int) error {
	const largestFactorial = 1000
	published, known := Published(p)
	switch {
	case known && count.Cmp(published) != 0:
		return fmt.Errorf("the published count is %s", published)
	case !p.Empty() || p.N < alwaysSolvableFrom:
		return nil
	case count.Sign() == 0:
		return errors.New("every empty board from N = 4 has a solution")
	case count.Bit(0) == 1:
		return errors.New("solutions come in mirrored pairs, so their number is even")
	case count.Cmp(new(big.Int).MulRange(1, int64(min(p.N, largestFactorial)))) >= 0:
		return errors.New("there are fewer solutions than N!")
	default:
		return nil
	}
}
