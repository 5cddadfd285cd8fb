package app

import (
	"fmt"
	"strings"

	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/scheduler"
	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

// Progress is how far a batch has come.
type Progress struct {
	Jobs       int   `json:"jobs"`
	JobsEnded  int   `json:"jobs_ended"`
	Shards     int64 `json:"shards"`
	ShardsDone int64 `json:"shards_done"`
	Running    int   `json:"shards_running"`
	// Programs are the user's own that are running.
	Programs []solver.Name `json:"programs_running,omitempty"`
	// Failures names the devices that have dropped out of a count with no server.
	Failures []string `json:"-"`
	// Share is the fraction of the predicted work that is done, from 0 to 1.
	Share           float64 `json:"share"`
	ShardsPerSecond float64 `json:"shards_per_second"`
	// SecondsLeft is absent if nothing moves, or a cost is unknown.
	SecondsLeft float64 `json:"seconds_left,omitempty"`
	// Estimate is the count that the one open job is expected to reach.
	Estimate float64 `json:"estimate,omitempty"`
	// Stalled says why nothing moves, and what would help.
	Stalled []string `json:"stalled,omitempty"`
	// WaitingForSlot is set while the pool's workers are at work, but not on this batch.
	WaitingForSlot bool `json:"waiting_for_slot,omitempty"`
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
	if len(p.Programs) > 0 {
		parts = append(parts, "running "+render.Join(p.Programs, " and "))
	}
	if p.WaitingForSlot {
		parts = append(parts, "waiting for a free slot")
	}
	if p.SecondsLeft > 0 {
		parts = append(parts, render.Seconds(p.SecondsLeft)+" left")
	}
	if p.Estimate > 0 {
		parts = append(parts, fmt.Sprintf("about %.3g solutions expected", p.Estimate))
	}
	return strings.Join(parts, ", ")
}

func progressOf(batch store.Batch, remaining []store.Remaining, fleet fleetState) Progress {
	progress := Progress{Jobs: batch.Jobs, JobsEnded: batch.Jobs, Shards: batch.Shards, ShardsDone: batch.ShardsDone, Share: 1}
	if batch.State == store.BatchCancelled || batch.State == store.BatchFailed {
		progress.Share = float64(batch.ShardsDone) / float64(batch.Shards)
	}
	if batch.State.Ended() {
		return progress
	}
	progress.Unattended = fleet.isUnattended(batch.Pool)
	methods := render.Map(remaining, func(work store.Remaining) solver.Name { return work.Method })
	group := store.BatchGroup{First: batch.ID, State: batch.State, Pool: batch.Pool, Methods: methods}
	progress.Stalled = fleet.stalls(group)

	var left store.Remaining
	for _, work := range remaining {
		overhead := float64(work.Shards) * scheduler.ShardOverheadSeconds
		if work.Running > 0 && !isBuiltIn(work.Method) {
			progress.Programs = append(progress.Programs, work.Method)
		}
		left.Jobs += work.Jobs
		left.Running += work.Running
		left.Shards += work.Shards
		left.Cost += work.Cost + overhead
		left.Seconds += work.Seconds + overhead
		left.Unpredictable = left.Unpredictable || work.Unpredictable
	}
	progress.JobsEnded, progress.Running = batch.Jobs-left.Jobs, left.Running
	progress.Share = max(0, 1-left.Cost/(batch.Cost+float64(batch.Shards)*scheduler.ShardOverheadSeconds))
	if left.Jobs == 1 {
		progress.Estimate = remaining[0].Estimate
	}
	// Between two short shards a batch has none running, but has just had one finish.
	const pauseBetweenShards = 2
	switch {
	case len(progress.Stalled) > 0:
	case left.Running == 0 && (batch.ShardsDone == 0 || batch.SecondsSinceCommit > pauseBetweenShards):
		progress.WaitingForSlot = true
	default:
		progress.ShardsPerSecond = batch.ShardsPerSecond
		slots := min(float64(fleet.slots(batch.Pool))/float64(1+batch.Rivals), float64(left.Shards))
		if slots > 0 && !left.Unpredictable {
			progress.SecondsLeft = left.Seconds / slots
		}
	}
	return progress
}
