// Package rig holds methods that misbehave to order. It serves the tests of the
// queens command alone, which build it into a binary of their own.
package rig

import (
	"context"
	"errors"
	"math/big"
	"os"
	"path/filepath"
	"strconv"
	"syscall"
	"time"

	"github.com/nqueens-batch/queens/solver"
)

// The methods. But for Paced and GatedSearch, each makes N shards that share the count [Total].
const (
	Sleep = "sleep" // sleeps for the shard time
	Burn  = "burn"  // keeps a CPU busy for the shard time
	Gated = "gated" // sleeps until its gate opens
	Panic = "panic" // panics in its first unit until its gate opens
	Kill  = "kill"  // kills its worker in its first unit until its gate opens
	Paced = "paced" // solves as bitboard does, after a sleep of the shard time

	GatedSearch = "gatedsearch" // solves as bitboard does, once its gate opens
)

const (
	// ShardTimeVariable holds the shard time, as a duration. The methods accept a
	// batch only where it is set. Paced reads it again in the worker.
	ShardTimeVariable = "RIG_SHARD_TIME"
	// GatesVariable names a folder. A file in it named N opens the gate for that N.
	GatesVariable = "RIG_GATES"
)

// Methods lists the rigged methods.
func Methods() []solver.Method {
	bitboard, _ := solver.Find(solver.Methods(), "bitboard")
	return []solver.Method{
		rigged{Sleep, func(ctx context.Context, s shard) error { return sleep(ctx, s.time) }},
		rigged{Burn, burn},
		rigged{Gated, awaitGate},
		rigged{Panic, poisoned(func() { panic("rigged to panic") })},
		rigged{Kill, poisoned(func() {
			_ = syscall.Kill(os.Getpid(), syscall.SIGKILL)
			select {}
		})},
		delayed{bitboard, Paced, pacedShards, func(ctx context.Context, s shard) error { return sleep(ctx, s.time) }},
		delayed{bitboard, GatedSearch, GatedSearchShards, awaitGate},
	}
}

// Total is the count that a job of size n must come to: the published one,
// where there is one.
func Total(n int) *big.Int {
	if published, known := solver.Published(solver.Problem{N: n}); known {
		return published
	}
	return big.NewInt(int64(n) * 1000)
}

func shardTime() time.Duration {
	span, _ := time.ParseDuration(os.Getenv(ShardTimeVariable))
	return span
}

func acceptIfAsked() error {
	if shardTime() <= 0 {
		return errors.New("a rigged method needs " + ShardTimeVariable)
	}
	return nil
}

// A shard is one of a job's n.
type shard struct {
	n, index int64
	time     time.Duration
}

func (s shard) gateIsOpen() bool {
	_, err := os.Stat(filepath.Join(os.Getenv(GatesVariable), strconv.FormatInt(s.n, 10)))
	return err == nil
}

// A rigged method's units are nanoseconds, so that each shard carries its own time.
type rigged struct {
	name solver.Name
	act  func(context.Context, shard) error
}

func (m rigged) Describe() solver.Description {
	return solver.Description{Name: m.name, Summary: "rigged for tests", Goals: []solver.Goal{solver.GoalCount}}
}

func (rigged) Accepts(solver.Task) error { return acceptIfAsked() }

func (rigged) Cost(task solver.Task) float64 { return float64(task.Problem.N) * shardTime().Seconds() }

func (rigged) Split(task solver.Task, _ int) []solver.Shard {
	span := shardTime()
	shards := make([]solver.Shard, task.Problem.N)
	for i := range shards {
		first := int64(i) * int64(span)
		shards[i] = solver.Shard{Range: solver.Range{First: first, Last: first + int64(span) - 1}, Cost: span.Seconds()}
	}
	return shards
}

func (m rigged) Solve(ctx context.Context, task solver.Task, units solver.Range, _ solver.Options) (solver.Result, error) {
	size := units.Last - units.First + 1
	s := shard{n: int64(task.Problem.N), index: units.First / size, time: time.Duration(size)}
	if err := m.act(ctx, s); err != nil {
		return solver.Result{}, err
	}
	share, rest := new(big.Int).QuoRem(Total(task.Problem.N), big.NewInt(s.n), new(big.Int))
	if s.index < rest.Int64() {
		share.Add(share, big.NewInt(1))
	}
	return solver.Result{Solutions: share}, nil
}

func sleep(ctx context.Context, span time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(span):
		return nil
	}
}

func burn(ctx context.Context, s shard) error {
	for began := time.Now(); time.Since(began) < s.time; {
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	return nil
}

func awaitGate(ctx context.Context, s shard) error {
	for !s.gateIsOpen() {
		if err := sleep(ctx, 20*time.Millisecond); err != nil {
			return err
		}
	}
	return nil
}

// poisoned sleeps first, so that the poison finds other shards beside it.
func poisoned(poison func()) func(context.Context, shard) error {
	return func(ctx context.Context, s shard) error {
		err := sleep(ctx, s.time)
		if err == nil && s.index == 0 && !s.gateIsOpen() {
			poison()
		}
		return err
	}
}

// A delayed method finds real solutions, but each of its shards first waits, at no cost in CPU time.
type delayed struct {
	solver.Method
	name   solver.Name
	shards int
	wait   func(context.Context, shard) error
}

const (
	pacedShards = 48
	// GatedSearchShards is the number of shards in a job of GatedSearch.
	GatedSearchShards = 4
)

func (m delayed) Describe() solver.Description {
	about := m.Method.Describe()
	about.Name = m.name
	return about
}

func (m delayed) Accepts(task solver.Task) error {
	return errors.Join(acceptIfAsked(), m.Method.Accepts(task))
}

// Cost includes the wait, so that a batch that names no method never gets this one.
func (m delayed) Cost(task solver.Task) float64 {
	return m.Method.Cost(task) + float64(m.shards)*shardTime().Seconds()
}

func (m delayed) Split(task solver.Task, _ int) []solver.Shard {
	shards := m.Method.Split(task, m.shards)
	for i := range shards {
		shards[i].Cost += shardTime().Seconds()
	}
	return shards
}

func (m delayed) Solve(ctx context.Context, task solver.Task, units solver.Range, opts solver.Options) (solver.Result, error) {
	if err := m.wait(ctx, shard{n: int64(task.Problem.N), time: shardTime()}); err != nil {
		return solver.Result{}, err
	}
	return m.Method.Solve(ctx, task, units, opts)
}
