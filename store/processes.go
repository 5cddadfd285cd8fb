package store

import (
	"cmp"
	"context"
	"time"

	"github.com/nqueens-batch/queens/solver"
)

// A ProcessID identifies a scheduler or worker, from its start to its exit.
type ProcessID int64

// A Role is what a process does.
type Role string

// The roles.
const (
	RoleScheduler Role = "scheduler"
	RoleWorker    Role = "worker"
)

// An Environment is the hardware and software that a timing depends on.
type Environment struct {
	CPU       string `json:"cpu"`
	Cores     int    `json:"cores"`
	OS        string `json:"os"`
	Build     string `json:"build"`
	GoVersion string `json:"go_version"`
}

// An Identity says where a process runs.
type Identity struct {
	Host string `json:"host"`
	PID  int    `json:"pid"`
	Environment
}

// A Registration is what a process says of itself as it starts.
type Registration struct {
	Role Role `json:"role"`
	Identity
	// Name is what its owner calls a worker, or empty.
	Name string `json:"name,omitempty"`
	// Pool is empty for a scheduler that serves every shared pool.
	Pool    Pool          `json:"pool"`
	Methods []solver.Name `json:"methods"`
	Slots   int           `json:"slots"`
	Kernel  solver.Kernel `json:"kernel"`
}

// NameOrHost is what to call the process.
func (r Registration) NameOrHost() string { return cmp.Or(r.Name, r.Host) }

// A Process is a live scheduler or worker.
type Process struct {
	ID ProcessID `json:"id"`
	Registration
	Finished
	// Trouble is why it cannot work, if it cannot: Redis fails, or Postgres refuses its writes.
	Trouble   string    `json:"trouble,omitempty"`
	StartedAt time.Time `json:"started_at"`
	SeenAt    time.Time `json:"seen_at"`
}

// alive holds for a process p that has been heard from within its lease.
const alive = `NOT p.gone AND p.alive_until > now()`

// Processes lists the live schedulers and workers.
func (s *Store) Processes(ctx context.Context) ([]Process, error) {
	return list[Process](ctx, s, "list processes", `
		SELECT p.id, p.role, p.host, coalesce(p.name, '') AS name, p.pid, e.cpu, e.cores, e.os, e.build, e.go_version,
			p.pool, p.methods, p.slots, p.kernel, p.trouble, p.started_at, p.seen_at,
			coalesce(t.shards, 0) AS shards, coalesce(t.cpu_seconds, 0) AS cpu_seconds
		FROM processes p JOIN environments e ON e.id = p.environment_id LEFT JOIN worker_totals t ON t.worker_id = p.id
		WHERE `+alive+` ORDER BY p.id`)
}

// An Activity is a shard that a worker is running.
type Activity struct {
	Worker  ProcessID   `json:"-"`
	Batch   BatchID     `json:"batch"`
	Job     JobID       `json:"job"`
	Shard   int32       `json:"shard"`
	N       int         `json:"n"`
	Method  solver.Name `json:"method"`
	Seconds float64     `json:"seconds"`
}

// Activities lists the running shards, oldest first.
func (s *Store) Activities(ctx context.Context) ([]Activity, error) {
	return list[Activity](ctx, s, "list running shards", `
		SELECT s.worker_id AS worker, j.batch_id AS batch, j.id AS job, s.number AS shard, p.n, j.method,
			extract(epoch FROM now() - s.started_at)::float8 AS seconds
		FROM shards s JOIN jobs j ON j.id = s.job_id JOIN problems p ON p.id = j.problem_id
		WHERE s.state = 'running' ORDER BY s.started_at`)
}
