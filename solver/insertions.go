package solver

import "math"

// maxUnitLength is the longest permutation whose number fits an int64.
const maxUnitLength = 20

// permutationUnits numbers the permutations of N in insertion order. Above maxUnitLength, a unit is
// all the permutations that are made by insertion into one permutation of that length.
func permutationUnits(n int) Range {
	count := int64(1)
	for k := 2; k <= min(n, maxUnitLength); k++ {
		count *= int64(k)
	}
	return Range{First: 0, Last: count - 1}
}

// insertions generates permutations in insertion order: for each permutation
// of 1 to k − 1 in turn, k goes in at each place from the front to the back.
type insertions struct {
	n int
	// places[k] is where k goes into the permutation of 1 to k − 1.
	places [permuteMaxN + 1]byte
	// shorter[k] is the current permutation of 1 to k, for each k below n.
	shorter [permuteMaxN][permuteMaxN]byte
	// left is the number of permutations to come, capped at a number too large ever to be reached.
	left int64
}

func newInsertions(n int, units Range) *insertions {
	g := &insertions{n: n, left: units.Length()}
	for k, number := min(n, maxUnitLength), units.First; k >= 1; k-- {
		g.places[k] = byte(number % int64(k))
		number /= int64(k)
	}
	for k := int64(maxUnitLength + 1); k <= int64(n); k++ {
		g.left = min(g.left, math.MaxInt64/k) * k
	}
	g.rebuildShorter(1)
	return g
}

// nextBlock returns up to count permutations, end to end. It reuses the
// buffer if that is large enough.
func (g *insertions) nextBlock(buffer []byte, count int) []byte {
	n := g.n
	count = int(min(int64(count), g.left))
	g.left -= int64(count)
	if cap(buffer) < count*n {
		buffer = make([]byte, count*n)
	}
	block := buffer[:count*n]
	for rest := block; len(rest) > 0; rest = rest[n:] {
		insertAt(rest[:n], g.shorter[n-1][:n-1], int(g.places[n]))
		g.advance()
	}
	return block
}

// advance moves to the next permutation. The place of the largest number changes most often.
func (g *insertions) advance() {
	k := g.n
	for ; k > 1 && int(g.places[k]) == k-1; k-- {
		g.places[k] = 0
	}
	if k > 1 {
		g.places[k]++
		g.rebuildShorter(k)
	}
}

// rebuildShorter recomputes the shorter permutations from that length up.
func (g *insertions) rebuildShorter(length int) {
	for k := length; k < g.n; k++ {
		insertAt(g.shorter[k][:k], g.shorter[k-1][:k-1], int(g.places[k]))
	}
}

// insertAt fills longer with a copy of shorter that has the next number inserted at that place.
func insertAt(longer, shorter []byte, place int) {
	copy(longer, shorter[:place])
	longer[place] = byte(len(longer))
	copy(longer[place+1:], shorter[place:])
}
