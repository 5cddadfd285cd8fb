package solver

import (
	"context"
	"errors"
	"math/big"
	"time"
)

// A Method is one algorithm. Every function but Solve depends only on its arguments, so that every
// machine makes the same plan for a task. Call a method through [Supports], [Plan] and [Run], which
// apply the rules that all methods share.
type Method interface {
	Describe() Description
	// Accepts returns an error if the method cannot solve the task's problem.
	Accepts(task Task) error
	// Cost predicts the CPU time of the whole task in seconds, roughly.
	// It is 0 if that is unknown.
	Cost(task Task) float64
	// Split cuts the task into about that many shards of similar cost, or exactly one if asked for
	// one. The shards are in ascending order, and cover each unit once.
	Split(task Task, shards int) []Shard
	// Solve works on the calling goroutine. If ctx ends, it returns ctx's error within 100 ms.
	Solve(ctx context.Context, task Task, units Range, opts Options) (Result, error)
}

// A Name identifies a method.
type Name string

// A Description says what a method is and what it can do.
type Description struct {
	Name    Name
	Summary string
	Goals   []Goal
	// Examines names what [Result.Examined] counts, such as "squares tried".
	// It is empty if the method does not count its work.
	Examines string
	// PublicUnits is set if the method's units are a stable format, which
	// [Task.Units] may select from. [EstimateCount] takes such a method.
	PublicUnits bool
	// Seeded is set if the method draws at random, from [Task.Seed].
	Seeded bool
	// External is set if Solve runs another program, and fills in [Result.External]. [Fastest] never chooses such a method.
	External bool
}

// Options are the settings of one solve. The zero value is ready to use.
type Options struct {
	// Kernel is the instruction set for methods that have a choice.
	// Empty means the fastest on this CPU.
	Kernel Kernel
	// Device, if set, counts in place of the CPU. The method and task must pass [SupportsDevice].
	Device Device
	// Emit receives each solution of GoalAll and GoalFirst, in the method's
	// order. It must not change the solution, whose memory is reused once Emit returns.
	Emit func(Solution)
	// Clock times the phases of a solve. Nil means the wall clock.
	Clock func() time.Duration
}

// A Phase is a stage of a solve that is timed separately.
type Phase string

// A Result is what one shard found.
type Result struct {
	// Solutions is the number of solutions that the shard found. Their sum over the shards that have
	// no [Shard.Turn] is the task's count. [Combine] adds them up.
	Solutions *big.Int
	// Examined is the work done, in the method's own terms, or nil.
	Examined *big.Int
	// CutShort is set if [Task.Limit] stopped the search.
	CutShort bool
	// Phases holds the time of each stage, for methods that have stages.
	Phases map[Phase]time.Duration
	// Kernel is the kernel that ran, for methods that have a choice. It is set even if the solve was
	// stopped, so that a timeout can be recorded with its kernel.
	Kernel Kernel
	// OnDevice is set if [Options.Device] counted the shard.
	OnDevice *DeviceCount
	// External is set, even if the solve was stopped, by a method that ran another program.
	External *ExternalRun
}

// An ExternalRun describes another program's run. The caller cannot measure its times, since its own clocks miss that program.
type ExternalRun struct {
	CPU, Wall time.Duration
	// Build changes whenever the program does. It is empty if that cannot be told.
	Build string
}

// ErrGaveUp means that a search ended with neither a solution nor a proof that there is none. Trying again gives the same.
var ErrGaveUp = errors.New("the search gave up")
