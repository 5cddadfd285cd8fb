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
	digest     uint64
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
	columns = append(c.unfinished, columns...)
	if len(columns) < n {
		c.unfinished = columns
		return nil, nil
	}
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

func (c *solutionChecker) hasRepeats() bool {
	for _, hashes := range c.hashes {
		slices.Sort(hashes)
		if len(slices.Compact(hashes)) < len(hashes) {
			return true
		}
	}
	return false
}
