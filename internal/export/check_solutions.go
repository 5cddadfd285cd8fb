package export

import (
	"fmt"
	"slices"

	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

// A solutionChecker verifies the solutions of one job.
type solutionChecker struct {
	problem  solver.Problem
	verifier *solver.Verifier
	// unfinished is the start of a solution whose end is in a later record.
	unfinished []int32
	// taken has a bit for each column that extend has added to it.
	taken  []byte
	digest uint64
	// hashes has each solution's hash, in the list that its lowest bits choose. Many short lists grow with less waste than a long one.
	hashes map[uint8][]uint64
	count  int64
}

// add returns the solutions that these columns complete.
func (c *solutionChecker) add(columns []int32) ([]int32, error) {
	n := c.problem.N
	if c.verifier == nil {
		c.verifier, c.hashes = solver.NewVerifier(c.problem), map[uint8][]uint64{}
	}
	if len(c.unfinished)+len(columns) < n {
		return nil, c.extend(columns)
	}
	columns, c.taken = append(c.unfinished, columns...), nil
	whole := columns[:len(columns)/n*n]
	c.unfinished = slices.Clone(columns[len(whole):])
	for solution := range slices.Chunk(whole, n) {
		c.count++
		if err := c.verifier.Verify(solution); err != nil {
			return nil, fmt.Errorf("its solution %d is invalid: %w", c.count, err)
		}
		hash := store.Hash(solution)
		c.digest += hash
		c.hashes[uint8(hash)] = append(c.hashes[uint8(hash)], hash)
	}
	return whole, nil
}

// extend adds to a solution that is still not whole. It refuses a repeated column at once, since a huge board takes much memory.
func (c *solutionChecker) extend(columns []int32) error {
	if c.taken == nil {
		c.taken = make([]byte, c.problem.N/8+1)
	}
	for _, column := range columns {
		if column < 1 || int(column) > c.problem.N || c.taken[column/8]&(1<<(column%8)) != 0 {
			return fmt.Errorf("its solution %d is invalid: column %d is off the board, or has two queens", c.count+1, column)
		}
		c.taken[column/8] |= 1 << (column % 8)
	}
	c.unfinished = append(c.unfinished, columns...)
	return nil
}

func (c *solutionChecker) hasRepeats() bool {
	for _, hashes := range c.hashes {
		slices.Sort(hashes)
		if len(slices.Compact(hashes)) < len(hashes) {
			return true
		}
	}
	return false
}
