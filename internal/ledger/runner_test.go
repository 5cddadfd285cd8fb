package ledger

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/nqueens-batch/queens/internal/machine"
	"github.com/nqueens-batch/queens/solver"
)

// A failing slot is on a device that fails.
type failing struct {
	Slot
	before func()
}

func (f failing) Count(context.Context, solver.Method, solver.Task, solver.Shard, solver.Kernel) (Entry, error) {
	f.before()
	return Entry{}, fmt.Errorf("device 1 %w", machine.ErrGPUFailed)
}

// A late slot waits before it counts.
type late struct {
	Slot
	start <-chan struct{}
}

func (l late) Count(ctx context.Context, method solver.Method, task solver.Task, shard solver.Shard, avoid solver.Kernel) (Entry, error) {
	<-l.start
	return l.Slot.Count(ctx, method, task, shard, avoid)
}

func TestAFailedDeviceGivesItsShardToAnother(t *testing.T) {
	taken, othersDone := make(chan struct{}), make(chan struct{})
	var last Progress
	runner := runnerOf(t, 2, func(now Progress) {
		last = now
		if now.ShardsDone == now.Shards-1 {
			close(othersDone)
		}
	})
	runner.Slots[0] = late{runner.Slots[0], taken}
	runner.Slots[1] = failing{runner.Slots[1], func() {
		close(taken)
		<-othersDone
	}}
	finish(t, countOf8(t), runner, 0)
	if want := []string{"device 1 failed, and takes no more work"}; !slices.Equal(last.Failures, want) {
		t.Errorf("the progress shows %q, want %q", last.Failures, want)
	}
}

func TestACountEndsWhenEveryDeviceHasFailed(t *testing.T) {
	count, runner := countOf8(t), runnerOf(t, 1, func(Progress) {})
	runner.Slots[0] = failing{runner.Slots[0], func() {}}
	_, err := count.Run(t.Context(), runner)
	if !strings.HasPrefix(fmt.Sprint(err), "device 1 failed") || fileOf(t, count) != "" {
		t.Errorf("got %v, and the file %q", err, fileOf(t, count))
	}
}

// A caught slot is on a device whose unit the CPU counts differently.
type caught struct{ Slot }

func (c caught) Count(ctx context.Context, method solver.Method, task solver.Task, shard solver.Shard, avoid solver.Kernel) (Entry, error) {
	entry, _ := c.Slot.Count(ctx, method, task, shard, avoid)
	return entry, machine.ErrGPUMiscounted
}

func TestAFailedSpotCheckStaysInTheFile(t *testing.T) {
	count, runner := countOf8(t), runnerOf(t, 1, func(Progress) {})
	if _, err := count.Run(t.Context(), Runner{Slots: []Slot{caught{runner.Slots[0]}}, Show: runner.Show}); !errors.Is(err, machine.ErrGPUMiscounted) {
		t.Fatalf("got %v", err)
	}
	if _, err := count.Run(t.Context(), runner); !strings.Contains(fmt.Sprint(err), "disputed") {
		t.Errorf("going on gave %v", err)
	}
}
