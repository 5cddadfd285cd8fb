package app

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/internal/spec"
	"github.com/nqueens-batch/queens/scheduler"
	"github.com/nqueens-batch/queens/store"
)

// Progress is how far a batch has come.
type Progress struct {
	Jobs       int   `json:"jobs"`
	JobsEnded  int   `json:"jobs_ended"`
	Shards     int64 `json:"shards"`
	ShardsDone int64 `json:"shards_done"`
	Running    int   `json:"shards_running"`
	// Share is the part of the predicted work that is done, from 0 to 1.
	Share           float64 `json:"share"`
	ShardsPerSecond float64 `json:"shards_per_second"`
	// SecondsLeft is absent if nothing moves, or a cost is unknown.
	SecondsLeft float64 `json:"seconds_left,omitempty"`
	// Estimate is the count that the one open job is expected to reach.
	Estimate float64 `json:"estimate,omitempty"`
	// Stalled says why nothing moves, and what would help.
	Stalled []string `json:"stalled,omitempty"`
	// Unattended is set for an unfinished batch in a private pool that no process is working on.
	Unattended bool `json:"-"`
}

// Percent is the share of an unfinished batch that is done. It stops at 99.
func (p Progress) Percent() int { return min(int(100*p.Share), 99) }

// String gives the progress in one line, without the reasons for a stall.
func (p Progress) String() string {
	parts := []string{fmt.Sprintf("%d/%d shards", p.ShardsDone, p.Shards)}
	if p.Jobs > 1 && int64(p.Jobs) != p.Shards {
		parts = append(parts, fmt.Sprintf("%d/%d jobs", p.JobsEnded, p.Jobs))
	}
	switch rate := p.ShardsPerSecond; {
	case rate >= 100:
		parts = append(parts, fmt.Sprintf("%.0f/s", rate))
	case rate >= 0.001:
		parts = append(parts, fmt.Sprintf("%.3g/s", rate))
	}
	if p.SecondsLeft > 0 {
		parts = append(parts, render.Seconds(p.SecondsLeft)+" left")
	}
	if p.Estimate > 0 {
		parts = append(parts, fmt.Sprintf("about %.3g solutions expected", p.Estimate))
	}
	return strings.Join(parts, ", ")
}

func (a *App) progress(ctx context.Context, batch store.Batch) (Progress, error) {
	progress := Progress{Jobs: batch.Jobs, JobsEnded: batch.Jobs, Shards: batch.Shards, ShardsDone: batch.ShardsDone, Share: 1}
	if batch.State == store.BatchCancelled || batch.State == store.BatchFailed {
		progress.Share = float64(batch.ShardsDone) / float64(batch.Shards)
	}
	if batch.State.Ended() {
		return progress, nil
	}
	remaining, err := a.store.Remaining(ctx, batch.ID)
	if err != nil {
		return progress, err
	}
	processes, err := a.store.Processes(ctx)
	if err != nil {
		return progress, err
	}
	progress.Unattended = batch.Pool.Private() && slotsOf(batch.Pool, processes) == 0
	progress.Stalled = stalls(batch, progress.Unattended, remaining, processes)

	var left store.Remaining
	for _, part := range remaining {
		overhead := float64(part.Shards) * scheduler.ShardOverheadSeconds
		left.Jobs += part.Jobs
		left.Running += part.Running
		left.Shards += part.Shards
		left.Cost += part.Cost + overhead
		left.Seconds += part.Seconds + overhead
		left.Unpredictable = left.Unpredictable || part.Unpredictable
	}
	progress.JobsEnded, progress.Running = batch.Jobs-left.Jobs, left.Running
	progress.Share = max(0, 1-left.Cost/(batch.Cost+float64(batch.Shards)*scheduler.ShardOverheadSeconds))
	if left.Jobs == 1 {
		progress.Estimate = remaining[0].Estimate
	}
	if len(progress.Stalled) == 0 {
		progress.ShardsPerSecond = batch.ShardsPerSecond
		slots := min(float64(slotsOf(batch.Pool, processes))/float64(1+batch.Rivals), float64(left.Shards))
		if slots > 0 && !left.Unpredictable {
			progress.SecondsLeft = left.Seconds / slots
		}
	}
	return progress, nil
}

func slotsOf(pool store.Pool, processes []store.Process) int {
	slots := 0
	for _, process := range processes {
		if process.Pool == pool {
			slots += process.Slots
		}
	}
	return slots
}

// stalls says what keeps an unfinished batch, or some method in it, from moving.
func stalls(batch store.Batch, unattended bool, remaining []store.Remaining, processes []store.Process) []string {
	if batch.State == store.BatchPaused {
		return []string{fmt.Sprintf("it is paused: `queens resume %d` continues it", batch.ID)}
	}
	var schedulers, workers []store.Process
	for _, process := range processes {
		switch {
		case process.Role == store.RoleWorker && process.Pool == batch.Pool:
			workers = append(workers, process)
		case process.Role == store.RoleScheduler && (process.Pool == batch.Pool || process.Pool == "" && !batch.Pool.Private()):
			schedulers = append(schedulers, process)
		}
	}
	if unattended {
		return []string{fmt.Sprintf("no process is working on it: `queens resume %d` continues it", batch.ID)}
	}

	var reasons []string
	check := func(able []store.Process, ifNone string) {
		reason := ifNone
		for _, process := range able {
			if process.Trouble == "" {
				return
			}
			reason = process.Trouble
		}
		if !slices.Contains(reasons, reason) {
			reasons = append(reasons, reason)
		}
	}
	check(schedulers, "no scheduler is running: start `queens scheduler`")
	command := "queens worker"
	if batch.Pool != spec.DefaultPool {
		command += " --pool " + string(batch.Pool)
	}
	for _, part := range remaining {
		ifNone := fmt.Sprintf("no worker in pool %s has the method %s: start `%s --methods %[2]s`", batch.Pool, part.Method, command)
		if len(workers) == 0 {
			ifNone = fmt.Sprintf("no worker is running in pool %s: start `%s`", batch.Pool, command)
		}
		check(slices.DeleteFunc(slices.Clone(workers), func(w store.Process) bool { return !slices.Contains(w.Methods, part.Method) }), ifNone)
	}
	return reasons
}
