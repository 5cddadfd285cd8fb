package worker

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/nqueens-batch/queens/store"
)

// Shards that finish close together share one transaction, and so one wait for the disk. Meanwhile
// their slots start on the next shards.
const (
	maxCommitGroup = 256
	commitSpacing  = 15 * time.Millisecond
	// A slot waits for the commit if the shard's solutions take more bytes than this.
	maxUnawaitedBytes = 64 << 10
)

// A finishedShard is solved but not yet committed. Its lease is still being renewed.
type finishedShard struct {
	shard     *claimedShard
	outcome   store.Outcome
	committed chan struct{}
}

// commitLoop commits finished shards until their channel is closed.
func (w *Worker) commitLoop(ctx context.Context) {
	for first := range w.finished {
		began := time.Now()
		group := []finishedShard{first}
		for len(group) < maxCommitGroup && len(w.finished) > 0 {
			group = append(group, <-w.finished)
		}
		w.commit(ctx, group)
		for _, finished := range group {
			w.tracker.remove(finished.shard)
			close(finished.committed)
		}
		time.Sleep(commitSpacing - time.Since(began))
	}
}

func (w *Worker) commit(ctx context.Context, group []finishedShard) {
	outcomes := make([]store.Outcome, len(group))
	for i, finished := range group {
		outcomes[i] = finished.outcome
	}
	var accepted []store.Ticket
	err := w.retry(ctx, func(ctx context.Context) (err error) {
		accepted, err = w.member.Commit(ctx, outcomes)
		return err
	})
	switch {
	case err == nil:
		for _, finished := range group {
			w.recordCommit(finished, slices.Contains(accepted, finished.outcome.Ticket))
		}
	case ctx.Err() != nil:
		w.Log.Warn("stopping before some finished shards could be committed; they will be solved again", "shards", len(group), "error", err)
	case len(group) == 1:
		w.fail(ctx, group[0].shard.Claim, fmt.Errorf("Postgres refused the shard's result: %w", err))
	default:
		// Commit them one at a time, so that only the outcome that Postgres refuses fails.
		for single := range slices.Chunk(group, 1) {
			w.commit(ctx, single)
		}
	}
}

func (w *Worker) recordCommit(finished finishedShard, accepted bool) {
	outcome, method := finished.outcome, finished.shard.Method
	w.metrics.solvingSeconds.WithLabelValues(string(method)).Add(outcome.CPUSeconds)
	switch {
	case !accepted:
		w.metrics.count(method, "stale")
		w.Log.Info("a finished shard was no longer this worker's", "job", outcome.Job, "shard", outcome.Shard, "dispatch", outcome.Dispatch)
	case outcome.TimedOut:
		w.metrics.count(method, "timeout")
	default:
		w.metrics.count(method, "done")
		w.Log.Debug("shard accepted", "job", outcome.Job, "shard", outcome.Shard, "dispatch", outcome.Dispatch)
	}
}
