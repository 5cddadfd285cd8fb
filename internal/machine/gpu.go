package machine

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math/big"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/nqueens-batch/queens/solver"
)

// ErrGPUFailed means that a device counts no more. Another may count the shard.
var ErrGPUFailed = errors.New("failed, and takes no more work")

// ErrGPUMiscounted means that the CPU disagrees with a device. The result that comes with it is disputed.
var ErrGPUMiscounted = errors.New("trust none of that device's lines: take them out of the ledger, and count their units elsewhere")

// checkShare is about how much of a device's time one CPU core spends on recounting its units.
const checkShare = 0.01

// A GPU is an OpenCL device that has passed its self-test. Any number of goroutines may share it.
type GPU struct {
	Info   DeviceInfo
	Device solver.Device
	// Slots is how many shards keep it busy.
	Slots int

	mutex   sync.Mutex
	failure error
	// checkSeconds is the CPU time that is due for recounts. It is negative after a long one.
	checkSeconds float64
}

// Count counts a shard. Now and then it recounts one of the shard's units on the CPU, and returns an error if that differs.
func (g *GPU) Count(ctx context.Context, method solver.Method, task solver.Task, shard solver.Shard) (solver.Result, error) {
	if err := g.fail(nil); err != nil {
		return solver.Result{}, err
	}
	result, err := solver.Run(ctx, method, task, shard, solver.Options{Device: g.Device})
	if ctx.Err() != nil {
		return solver.Result{}, context.Cause(ctx)
	}
	// If it has failed for another slot meanwhile, this result is not to be trusted either.
	if err := g.fail(err); err != nil {
		return solver.Result{}, err
	}
	if result.OnDevice == nil {
		return result, nil
	}
	return result, g.spotCheck(ctx, method, task, result.OnDevice)
}

// fail records the device's first error, if there is one, and returns it from then on.
func (g *GPU) fail(err error) error {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	if g.failure == nil && err != nil {
		g.failure = fmt.Errorf("%s %w: %w", g.Info, ErrGPUFailed, err)
	}
	return g.failure
}

func (g *GPU) spotCheck(ctx context.Context, method solver.Method, task solver.Task, counted *solver.DeviceCount) error {
	units := slices.Collect(maps.Keys(counted.Subtotals))
	if len(units) == 0 {
		return nil
	}
	unit := units[rand.IntN(len(units))]
	task.Units = &solver.Range{First: unit, Last: unit}
	if !g.checkIsDue(counted.Time.Seconds(), method.Cost(task)) {
		return nil
	}
	recount, err := solver.Run(ctx, method, task, solver.Shard{Range: *task.Units}, solver.Options{})
	if err != nil {
		return err
	}
	return g.compare(unit, counted.Subtotals[unit], recount.Solutions)
}

// checkIsDue reports whether there is time for a recount of that cost, after so much more counting. The first is always due.
func (g *GPU) checkIsDue(deviceSeconds, cost float64) bool {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	g.checkSeconds += checkShare * deviceSeconds
	if g.checkSeconds < 0 {
		return false
	}
	g.checkSeconds -= cost
	return true
}

func (g *GPU) compare(unit int64, own, cpu *big.Int) error {
	if own.Cmp(cpu) == 0 {
		return nil
	}
	err := fmt.Errorf("%s counted %d for unit %d, but the CPU counts %d", g.Info, own, unit, cpu)
	_ = g.fail(err) // so that its other slots write no more lines
	return fmt.Errorf("%w: %w", err, ErrGPUMiscounted)
}
