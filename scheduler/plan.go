package scheduler

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"

	"github.com/nqueens-batch/queens/internal/spec"
	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

const (
	maxShardsPerBatch = 5_000_000
	// A count predicted to take this many times its timeout will never finish.
	neverFinishesFactor = 100
)

// ErrTooManyShards means that a request is past the limit of one batch.
var ErrTooManyShards = fmt.Errorf("that makes more than %d shards, the most that a batch holds: use fewer sizes, methods or repeats", maxShardsPerBatch)

// PlanBatch cuts a request into jobs and shards, ready to be stored.
func PlanBatch(request spec.Request) (store.Submission, error) {
	asked, err := json.Marshal(request.Spec)
	if err != nil {
		return store.Submission{}, fmt.Errorf("encode the spec: %w", err)
	}
	submission := store.Submission{
		Spec:      asked,
		Label:     request.Spec.Label,
		Key:       request.Spec.Key,
		Priority:  request.Spec.Priority,
		Pool:      store.Pool(request.Pool),
		Exclusive: request.Spec.Exclusive,
		Timeout:   request.Timeout,
		Repeat:    request.Repeat,
	}
	total := 0
	for _, job := range request.Jobs {
		shards := planShards(job, request)
		total += len(shards) * request.Repeat
		if total > maxShardsPerBatch {
			return store.Submission{}, ErrTooManyShards
		}
		submission.Work = append(submission.Work,
			store.Work{Board: job.Name, Method: job.Method.Describe().Name, Task: job.Task, Shards: shards})
	}
	return submission, nil
}

// planShards shuffles a job's shards, which makes the finished ones a fair
// sample of the rest: of their cost, and of their solutions.
func planShards(job spec.JobSpec, request spec.Request) []solver.Shard {
	timeout := request.Timeout
	plainCount := job.Task.Goal == solver.GoalCount && !job.Task.Unique
	if plainCount && timeout > 0 && job.Method.Cost(job.Task) > neverFinishesFactor*timeout.Seconds() {
		return job.Method.Split(job.Task, 1)
	}
	shards := solver.Plan(job.Method, job.Task)
	// Repeats fill the slots by themselves, and a job of one shard has one host to its time.
	const longestWholeRepeat = 3 // seconds
	if request.Repeat > 1 && job.Method.Cost(job.Task) < longestWholeRepeat {
		own := len(store.Work{Shards: shards}.OwnShards())
		return append(job.Method.Split(job.Task, 1), shards[own:]...)
	}
	rand.Shuffle(len(store.Work{Shards: shards}.OwnShards()), func(i, j int) { shards[i], shards[j] = shards[j], shards[i] })
	return shards
}
