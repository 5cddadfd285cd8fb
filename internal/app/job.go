package app

import (
	"github.com/nqueens-batch/queens/internal/report"
	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

// A JobStatus is a job in the form that programs rely on.
type JobStatus struct {
	ID        store.JobID     `json:"id"`
	Problem   store.ProblemID `json:"problem"`
	N         int             `json:"n"`
	Board     string          `json:"board,omitempty"`
	Method    solver.Name     `json:"method"`
	Goal      solver.Goal     `json:"goal"`
	Repeat    int             `json:"repeat"`
	Units     string          `json:"units,omitempty"`
	Limit     int64           `json:"limit,omitempty"`
	Seed      int64           `json:"seed,omitempty"`
	RecountOf store.JobID     `json:"recount_of,omitempty"`
	State     store.JobState  `json:"state"`
	Paused    bool            `json:"paused,omitempty"`
	Reason    string          `json:"reason,omitempty"`
	Error     string          `json:"error,omitempty"`

	Solutions store.Count `json:"solutions"`
	Subtotal  store.Count `json:"subtotal,omitzero"`
	CutShort  bool        `json:"cut_short,omitempty"`
	Unique    store.Count `json:"unique,omitzero"`
	Check     store.Check `json:"check"`
	Dispute   string      `json:"-"`
	Examined  store.Count `json:"examined"`

	Shards         int                      `json:"shards"`
	ShardsDone     int                      `json:"shards_done"`
	CPUSeconds     float64                  `json:"cpu_seconds"`
	WallSeconds    float64                  `json:"wall_seconds"`
	ElapsedSeconds float64                  `json:"elapsed_seconds"`
	TimeoutSeconds float64                  `json:"timeout_seconds,omitempty"`
	Loops          int                      `json:"loops"`
	Phases         map[solver.Phase]float64 `json:"phases,omitempty"`
	Conditions     *Conditions              `json:"conditions,omitempty"`
}

// Conditions are what a job's timing depends on.
type Conditions struct {
	Host string `json:"host"`
	store.Environment
	Kernel solver.Kernel `json:"kernel,omitempty"`
	// Beside is the most other shards that ran on the machine with one of the job's.
	Beside int `json:"beside"`
	// Mixed is set if some shard ran on another CPU, kernel or build than the first.
	Mixed bool `json:"mixed"`
	// Program is set if the method is a user's own program, whose time includes its start-up.
	Program bool `json:"program,omitempty"`
}

func statusOf(job store.Job) JobStatus {
	status := JobStatus{
		ID: job.ID, Problem: job.Problem, N: job.N, Board: job.Board, Method: job.Method, Goal: job.Goal,
		Repeat: job.Repeat, Units: report.UnitsOf(job), Limit: job.Limit, Seed: job.Seed,
		RecountOf: job.RecountOf, State: job.State, Paused: job.Paused,
		Solutions: job.Solutions, Subtotal: job.PartialCount(), CutShort: job.CutShort, Unique: job.Unique,
		Check: job.Check, Dispute: report.Dispute(job), Examined: job.Examined,
		Shards: job.Shards, ShardsDone: job.ShardsDone,
		CPUSeconds: job.CPUSeconds, WallSeconds: job.WallSeconds, ElapsedSeconds: job.ElapsedSeconds,
		TimeoutSeconds: job.TimeoutSeconds, Loops: job.Loops, Phases: job.Phases,
	}
	if job.State == store.JobFailed {
		status.Error = job.Cause
	} else {
		status.Reason = job.Cause
	}
	if report.HostOf(job) != "" {
		status.Conditions = &Conditions{
			Host: report.HostOf(job), Environment: job.Environment, Kernel: job.Kernel,
			Beside: job.Beside, Mixed: job.Mixed, Program: job.Program,
		}
	}
	return status
}
