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
	// blockColumns is the size of a block of solutions, unless one alone is larger.
	blockColumns = 1 << 18
	// A shard's solutions wait in memory for its commit.
	maxShardBytes = 1 << 30
)

// A sink verifies, digests and packs a shard's solutions. It does so a block
// at a time with the stopwatch stopped, since none of that is solving.
type sink struct {
	shard    *heldShard
	stop     context.CancelCauseFunc
	verifier *solver.Verifier
	pending  []int32

	count  int64
	digest uint64
	blocks []store.Block
	bytes  int
	err    error
}

func newSink(shard *heldShard, stop context.CancelCauseFunc) *sink {
	return &sink{shard: shard, stop: stop}
}

func (s *sink) take(solution solver.Solution) {
	if len(solution) != s.shard.Task.Problem.N {
		s.reject(fmt.Errorf("%s gave a solution of %d queens", s.shard.Method, len(solution)))
		return
	}
	if len(s.pending)+len(solution) > blockColumns {
		s.shard.watch.stop()
		defer s.shard.watch.start()
		s.flush()
	}
	s.pending = append(s.pending, solution...)
}

func (s *sink) flush() {
	defer func() { s.pending = s.pending[:0] }()
	if len(s.pending) == 0 || s.err != nil {
		return
	}
	task := s.shard.Task
	if s.verifier == nil {
		s.verifier = solver.NewVerifier(task.Problem)
	}
	for solution := range slices.Chunk(s.pending, task.Problem.N) {
		if err := s.verifier.Verify(solution); err != nil {
			s.reject(fmt.Errorf("%s gave an invalid solution: %w", s.shard.Method, err))
			return
		}
		s.count++
		if task.Goal == solver.GoalAll {
			s.digest += hash(solution)
		}
	}
	if s.shard.KeepsSolutions {
		block := store.Pack(task.Problem.N, s.pending)
		s.blocks = append(s.blocks, block)
		if s.bytes += block.Bytes(); s.bytes > maxShardBytes {
			s.reject(fmt.Errorf("one shard's solutions pass %d MiB: lower --limit", maxShardBytes>>20))
		}
	}
}

func (s *sink) reject(err error) {
	s.err = err
	s.stop(err)
}

// finish deals with the last solutions, and checks them against the method's own count.
func (s *sink) finish(claimed *big.Int) error {
	s.flush()
	switch {
	case s.err != nil:
		return s.err
	case claimed == nil:
		return errors.New("the method gave no count")
	case s.shard.Task.Goal != solver.GoalCount && s.shard.Piece.Turn == "" && claimed.Cmp(big.NewInt(s.count)) != 0:
		return fmt.Errorf("%s counted %s solutions but gave %d", s.shard.Method, claimed, s.count)
	}
	return nil
}

// hash is FNV-1a over the columns, then SplitMix64's finaliser, so that a sum
// of hashes tells sets of solutions apart. Stored digests depend on it.
func hash(solution solver.Solution) uint64 {
	h := uint64(14695981039346656037)
	for _, column := range solution {
		h = (h ^ uint64(column)) * 1099511628211
	}
	h = (h ^ h>>30) * 0xbf58476d1ce4e5b9
	h = (h ^ h>>27) * 0x94d049bb133111eb
	return h ^ h>>31
}
