package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

const oldestPostgres = 14

// A Grade is how a check came out.
type Grade string

// The grades.
const (
	GradeOK      Grade = "ok"
	GradeWarning Grade = "warning"
	GradeFailed  Grade = "failed"
)

// A Finding is one check. The detail of a bad one says how to mend it.
type Finding struct {
	Check  string `json:"check"`
	Grade  Grade  `json:"grade"`
	Detail string `json:"detail"`
}

// A Diagnosis is all that [Doctor] found.
type Diagnosis struct {
	Findings []Finding `json:"checks"`
	// Failure is the first failed check's error.
	Failure error `json:"-"`
}

func (d *Diagnosis) note(check string, grade Grade, format string, args ...any) {
	d.Findings = append(d.Findings, Finding{check, grade, fmt.Sprintf(format, args...)})
}

// passed notes a check that holds unless it gave an error.
func (d *Diagnosis) passed(check string, err error, format string, args ...any) bool {
	if err != nil {
		d.note(check, GradeFailed, "%s", err)
		d.Failure = cmp.Or(d.Failure, err)
		return false
	}
	d.note(check, GradeOK, format, args...)
	return true
}

// Doctor checks the machine, the servers, the schema and the fleet.
func Doctor(ctx context.Context, config Config) Diagnosis {
	var d Diagnosis
	var selfTest error
	for _, kernel := range solver.Kernels() {
		selfTest = cmp.Or(selfTest, solver.Prove(ctx, kernel))
	}
	d.passed("kernels", selfTest, "%v count known units rightly on %s", solver.Kernels(), identity().CPU)

	mode := "servers named by " + DatabaseVariable + " and " + RedisVariable
	if home, _ := config.Servers.home(); config.Servers.DatabaseURL == "" {
		mode = "local mode, in " + home
	}
	if !d.passed("settings", config.Servers.check(), "%s", mode) {
		return d
	}
	a, err := connect(ctx, config)
	if err != nil {
		d.passed("postgres", err, "")
		a = &App{redisURL: config.Servers.RedisURL, log: config.Log}
		if a.redisURL != "" {
			a.examineRedis(ctx, &d)
		}
		return d
	}
	defer a.Close()
	a.examinePostgres(ctx, &d)
	usable := d.passed("schema", a.checkSchema(ctx), "this binary, of version %d, can work with it", store.SchemaVersion())
	a.examineRedis(ctx, &d)
	if usable {
		a.examineFleet(ctx, &d)
	}
	return d
}

func (a *App) examinePostgres(ctx context.Context, d *Diagnosis) {
	server, err := a.store.Server(ctx)
	switch {
	case err != nil:
	case server.VersionNumber < oldestPostgres*10000:
		err = &ServerError{fmt.Errorf("Postgres %s is too old: upgrade to %d or later", server.Version, oldestPostgres)}
	case server.ReadOnly:
		err = &ServerError{errors.New("Postgres is read-only: point " + DatabaseVariable + " at the primary")}
	}
	if !d.passed("postgres", err, "version %s, %d of %d connections in use", server.Version, server.Connections, server.MaxConnections) {
		return
	}
	if !server.Fsync || server.SynchronousCommit == "off" {
		d.note("durability", GradeWarning, "a crash of Postgres could lose accepted batches: set fsync = on and synchronous_commit = on")
	}
	if !server.Autovacuum {
		d.note("vacuum", GradeWarning, "the tables will swell and slow down: set autovacuum = on")
	}
	if server.Connections*10 > server.MaxConnections*8 {
		d.note("connections", GradeWarning, "few are left: raise max_connections, or run fewer workers with more slots each")
	}
}

func (a *App) examineRedis(ctx context.Context, d *Diagnosis) {
	broker, version, err := a.openBroker(ctx)
	if err == nil {
		defer broker.Close()
		if err = broker.Probe(ctx); err != nil {
			err = &ServerError{err}
		}
	}
	d.passed("redis", err, "version %s, takes writes, evicts nothing", version)
}

func (a *App) examineFleet(ctx context.Context, d *Diagnosis) {
	fleet, err := a.Fleet(ctx)
	if !d.passed("fleet", err, "schedulers alive: %d; workers alive: %d", len(fleet.Schedulers), len(fleet.Workers)) {
		return
	}
	builds := map[string]bool{}
	for _, worker := range fleet.Workers {
		builds[worker.Build] = true
		if worker.Trouble != "" {
			d.note("worker", GradeWarning, "%s (pid %d): %s", worker.Host, worker.PID, worker.Trouble)
		}
	}
	if len(builds) > 1 {
		d.note("builds", GradeWarning, "workers run %d builds, so jobs that they share are timed as mixed: upgrade them all", len(builds))
	}
	unfinished, err := a.Summaries(ctx, 0)
	if err != nil {
		d.passed("batches", err, "")
	}
	for _, batch := range unfinished {
		for _, reason := range batch.Progress.Stalled {
			d.note(fmt.Sprintf("batch %d", batch.Batch), GradeWarning, "%s", reason)
		}
	}
}
