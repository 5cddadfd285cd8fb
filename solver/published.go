package solver

import "math/big"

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
