package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/nqueens-batch/queens/internal/local"
	"github.com/nqueens-batch/queens/internal/machine"
	"github.com/nqueens-batch/queens/internal/queue"
	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

// A Grade is how a check came out.
type Grade string

// The grades.
const (
	GradeOK      Grade = "ok"
	GradeWarning Grade = "warning"
	GradeFailed  Grade = "failed"
)

// A Finding is one check. The detail of a bad one says how to fix it.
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

// check notes a check that holds unless it gave an error.
func (d *Diagnosis) check(check string, err error, format string, args ...any) {
	if err != nil {
		d.fail(check, err)
		return
	}
	d.note(check, GradeOK, format, args...)
}

func (d *Diagnosis) fail(check string, err error) {
	d.note(check, GradeFailed, "%s", err)
	d.Failure = cmp.Or(d.Failure, err)
}

// Doctor checks the machine, the servers, the schema and the fleet.
func Doctor(ctx context.Context, config Config) Diagnosis {
	var d Diagnosis
	err := machine.SelfTest(ctx, solver.Kernels())
	d.check("kernels", err, "%s pass the self-test on %s", render.Join(solver.Kernels(), ", "), machine.This().CPU)
	diagnoseDevices(&d)

	mode := "servers named by " + DatabaseVariable + " and " + RedisVariable
	if config.Servers.DatabaseURL == "" {
		home, _ := config.Servers.home()
		mode = "local mode, in " + home
	}
	err = config.Servers.check()
	d.check("settings", err, "%s", mode)
	if err != nil {
		return d
	}
	a, err := connect(ctx, config)
	if err != nil {
		d.fail("postgres", err)
		a = &App{redisURL: config.Servers.RedisURL, log: config.Log}
		if a.redisURL != "" {
			a.diagnoseRedis(ctx, &d)
		}
		return d
	}
	defer a.Close()
	a.diagnosePostgres(ctx, &d)
	err = a.checkSchema(ctx)
	d.check("schema", err, "this binary knows schema version %d, and can use the database", store.SchemaVersion())
	a.diagnoseRedis(ctx, &d)
	if err == nil {
		// A role that may only read is refused too, but that is no fault of the server.
		if why := a.whyNoWrites(ctx); why != "" {
			d.fail("writes", &ServerError{errors.New(why)})
		}
		a.diagnoseFleet(ctx, &d)
	}
	return d
}

func (a *App) diagnosePostgres(ctx context.Context, d *Diagnosis) {
	server, err := a.store.Server(ctx)
	switch {
	case err != nil:
	case server.VersionNumber < local.OldestPostgres*10000:
		err = &ServerError{fmt.Errorf("Postgres %s is too old: upgrade to %d or later", server.Version, local.OldestPostgres)}
	case server.ReadOnly:
		err = &ServerError{errors.New("Postgres is read-only: point " + DatabaseVariable + " at the primary")}
	}
	d.check("postgres", err, "version %s, %d of %d connections in use", server.Version, server.Connections, server.MaxConnections)
	if err != nil {
		return
	}
	if !server.Fsync || server.SynchronousCommit == "off" {
		d.note("durability", GradeWarning, "a crash of Postgres could lose accepted batches: set fsync = on and synchronous_commit = on")
	}
	if !server.Autovacuum {
		d.note("vacuum", GradeWarning, "the tables will fill with dead rows and slow down: set autovacuum = on")
	}
	if server.Connections*10 > server.MaxConnections*8 {
		d.note("connections", GradeWarning, "few connections are left: raise max_connections, or run fewer workers with more slots each")
	}
}

func (a *App) diagnoseRedis(ctx context.Context, d *Diagnosis) {
	broker, version, err := a.openBroker(ctx)
	if err == nil {
		defer broker.Close()
		err = broker.Probe(ctx)
		if err != nil {
			err = &ServerError{err}
		}
	}
	d.check("redis", err, "version %s, accepts writes, evicts no keys", version)
	if broker != nil {
		diagnoseSentinels(broker.AskSentinels(ctx), d)
	}
}

func diagnoseSentinels(replies []queue.SentinelReply, d *Diagnosis) {
	for _, reply := range replies {
		if reply.Err != nil {
			d.note("sentinel", GradeWarning, "%s", reply.Err)
		} else {
			d.note("sentinel", GradeOK, "%s names the master %s", reply.Sentinel, reply.Master)
		}
	}
}

func (a *App) diagnoseFleet(ctx context.Context, d *Diagnosis) {
	fleet, err := a.Fleet(ctx)
	d.check("fleet", err, "schedulers alive: %d; workers alive: %d", len(fleet.Schedulers), len(fleet.Workers))
	if err != nil {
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
		d.note("builds", GradeWarning, "the workers run %d different builds, so a job that they share cannot be compared with others: give them all one build", len(builds))
	}
	a.diagnoseBatches(ctx, d)
}

// diagnoseBatches gives one warning for all the batches that are held up in the same way.
func (a *App) diagnoseBatches(ctx context.Context, d *Diagnosis) {
	const mostGroups = 20
	groups, err := a.store.UnfinishedBatches(ctx)
	if err != nil {
		d.fail("batches", err)
		return
	}
	fleet, err := a.readFleetState(ctx)
	if err != nil {
		d.fail("batches", err)
		return
	}
	named, unnamed := 0, 0
	for _, group := range groups {
		reasons := fleet.stalls(group)
		switch {
		case len(reasons) == 0:
		case named == mostGroups:
			unnamed += group.Batches
		default:
			named++
			for _, reason := range reasons {
				if group.Batches > 1 {
					reason += fmt.Sprintf(" (the same holds up %d more)", group.Batches-1)
				}
				d.note(fmt.Sprintf("batch %d", group.First), GradeWarning, "%s", reason)
			}
		}
	}
	if unnamed > 0 {
		d.note("batches", GradeWarning, "%d more are held up: `queens status` says why", unnamed)
	}
}
