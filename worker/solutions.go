package worker

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

const (
	// blockColumns is the most numbers in a block of solutions, unless one solution has more.
	blockColumns = 1 << 18
	// maxShardBytes limits a shard's solutions, which stay in memory until its commit.
	maxShardBytes = 1 << 30
)

// A solutionBuffer receives a shard's solutions, and verifies, hashes and packs them a block at a
// time. It stops the stopwatch while it does so, because none of that is solving.
type solutionBuffer struct {
	shard    *claimedShard
	stop     context.CancelCauseFunc
	verifier *solver.Verifier
	pending  []int32

	count  int64
	digest uint64
	blocks []store.Block
	bytes  int
	err    error
}

func (b *solutionBuffer) add(solution solver.Solution) {
	if len(solution) != b.shard.Task.Problem.N {
		b.reject(fmt.Errorf("%s gave a solution of %d queens for N = %d", b.shard.Method, len(solution), b.shard.Task.Problem.N))
		return
	}
	if len(b.pending)+len(solution) > blockColumns {
		b.shard.watch.stop()
		defer b.shard.watch.start()
		b.flush()
	}
	if len(solution) > blockColumns {
		b.addBlock(solution) // a huge board is not copied
	} else {
		b.pending = append(b.pending, solution...)
	}
}

func (b *solutionBuffer) flush() {
	b.addBlock(b.pending)
	b.pending = b.pending[:0]
}

// addBlock takes solutions that lie back to back.
func (b *solutionBuffer) addBlock(columns []int32) {
	if len(columns) == 0 || b.err != nil {
		return
	}
	task := b.shard.Task
	if b.verifier == nil {
		b.verifier = solver.NewVerifier(task.Problem)
	}
	for solution := range slices.Chunk(columns, task.Problem.N) {
		if err := b.verifier.Verify(solution); err != nil {
			b.reject(fmt.Errorf("%s gave an invalid solution: %w", b.shard.Method, err))
			return
		}
		b.count++
		if task.Goal == solver.GoalAll {
			b.digest += store.Hash(solution)
		}
	}
	if b.shard.KeepsSolutions {
		block := store.Pack(task.Problem.N, columns)
		b.blocks = append(b.blocks, block)
		b.bytes += block.Bytes()
		if b.bytes > maxShardBytes {
			b.reject(fmt.Errorf("the solutions of one shard take more than %d MiB: give the batch a limit on its solutions", maxShardBytes>>20))
		}
	}
}

func (b *solutionBuffer) reject(err error) {
	b.err = err
	b.stop(err)
}

// finish flushes the last solutions, and checks their number against the method's own count.
func (b *solutionBuffer) finish(counted *big.Int) error {
	b.flush()
	switch {
	case b.err != nil:
		return b.err
	case counted == nil:
		return errors.New("the method gave no count")
	case b.shard.Task.Goal != solver.GoalCount && b.shard.Piece.Turn == "" && counted.Cmp(big.NewInt(b.count)) != 0:
		return fmt.Errorf("%s counted %s solutions but gave %d", b.shard.Method, counted, b.count)
	}
	return nil
}
