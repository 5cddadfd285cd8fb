package e2e

import (
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/nqueens-batch/queens/internal/e2e/rig"
	"github.com/nqueens-batch/queens/internal/testenv"
)

func TestWorkersCommitWhatTheyFinishedWhilePostgresWasAway(t *testing.T) {
	t.Parallel()
	const lease = 4 * time.Second
	in := install(t, setup{postgres: testenv.StartPostgres(t), lease: lease}).audited()
	in.scheduler()
	in.worker(2)
	// One server serves every case, since making one is slow.
	for i, outage := range []struct {
		name   string
		inject func()
	}{{"restarted", in.postgres.Stop}, {"crashed", in.postgres.Kill}, {"frozen", in.postgres.Freeze}} {
		t.Logf("Postgres is %s", outage.name)
		shards := 4 + i
		batch := in.submitRigged(rig.Gated, shards, time.Second)
		waiter := in.start("wait", arg(batch)).awaitLog("shards")
		in.awaitShards(batch, 2, "running")
		in.exec(`CHECKPOINT`) // a crash may forget the claims of its last moment

		outage.inject()
		in.openGate(shards)
		time.Sleep(lease + lease/2)
		in.postgres.Thaw()
		in.postgres.Start()
		in.wantExact(batch)
		in.wantStarts(batch, shards)
		waiter.wantExit(0)
	}
}

func TestAFrozenPostgresIsNamedAndKeepsNobodyFromStopping(t *testing.T) {
	t.Parallel()
	in := install(t, setup{postgres: testenv.StartPostgres(t), lease: shortLease}).audited()
	scheduler, worker := in.scheduler(), in.worker(2)
	batch := in.submitRigged(rig.Gated, 4, time.Second)
	in.awaitShards(batch, 2, "running")
	waiter := in.start("wait", arg(batch)).awaitLog("shards")

	in.postgres.Freeze()
	status := in.start("status")
	worker.signal(syscall.SIGTERM)
	scheduler.signal(syscall.SIGTERM)
	told := time.Now()
	scheduler.wantExit(0)
	worker.wantExit(0)
	if took := time.Since(told); took > 20*time.Second {
		t.Errorf("stopping took %s", took)
	}
	status.wantExit(3, "Postgres")
	waiter.awaitLog("Postgres cannot be reached")

	in.postgres.Thaw()
	in.openGate(4)
	in.scheduler()
	in.worker(2)
	in.wantExact(batch)
	waiter.wantExit(0)
}

func TestConnectionsMayBeCutAtAnyMoment(t *testing.T) {
	t.Parallel()
	in := install(t, setup{lease: shortLease}).audited().withShardTime(50 * time.Millisecond)
	in.scheduler()
	in.worker(3)
	batch := in.submit("-n", "9,10", "-m", rig.Paced, "--goal", "all")
	for done := 2; done < 40; done = in.shardsIn(batch, "done") + 2 {
		in.awaitShards(batch, done, "done")
		in.cutConnections()
	}
	in.wantExact(batch)
}

func TestProcessesThatTheDatabaseHasForgottenRegisterAgain(t *testing.T) {
	t.Parallel()
	in := install(t, setup{lease: shortLease}).audited()
	scheduler, worker := in.scheduler(), in.worker(1)
	in.exec(`DELETE FROM processes`) // as a restore from an older backup does
	in.awaitRegistered(scheduler, worker)
	in.wantExact(in.submit("-n", "8"))
	wantRunning(scheduler, worker)
}

func TestTheFleetGoesOnAfterTheDatabaseWasReadOnly(t *testing.T) {
	t.Parallel()
	for name, pooled := range map[string]bool{"directly": false, "through PgBouncer": true} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			in := install(t, setup{lease: shortLease}).audited()
			var pooler *testenv.PgBouncer
			if pooled {
				pooler = testenv.StartPgBouncer(t, in.databaseURL, 5)
				in = in.withDatabaseURL(pooler.URL())
			}
			scheduler, worker := in.scheduler(), in.worker(2)
			batch := in.submitRigged(rig.Gated, 6, time.Second)
			waiter := in.start("wait", arg(batch)).awaitLog("shards")
			in.awaitShards(batch, 2, "running")

			makeWritable := in.makeReadOnly(pooler)
			in.openGate(6)
			in.await("heartbeats to have failed for a whole lease", `SELECT bool_and(alive_until < now()) FROM processes`)
			makeWritable()
			in.wantExact(batch)
			waiter.wantExit(0)
			wantRunning(scheduler, worker)
		})
	}
}

func TestAnOldSchemaIsRefusedUntilMigrated(t *testing.T) {
	t.Parallel()
	in := install(t, setup{unmigrated: true})
	in.wantRefusal("run `queens migrate`")
	if tables := column[string](in, `SELECT tablename FROM pg_tables WHERE schemaname = 'public'`); len(tables) > 0 {
		t.Errorf("the refusals left the tables %v", tables)
	}

	in.migrateFourTimesAtOnce()
	in.run("run", "-n", "8")

	in.exec(`DELETE FROM queens_migrations WHERE version_id = (SELECT max(version_id) FROM queens_migrations)`)
	in.wantRefusal("run `queens migrate`")
}

// migrateFourTimesAtOnce checks that every `migrate` succeeds, and that no migration is applied twice.
func (in *installation) migrateFourTimesAtOnce() {
	in.t.Helper()
	var migrations []*process
	for range 4 {
		migrations = append(migrations, in.start("migrate"))
	}
	for _, migration := range migrations {
		migration.wantExit(0)
	}
	if twice := column[int](in, `SELECT version_id FROM queens_migrations GROUP BY 1 HAVING count(*) > 1`); len(twice) > 0 {
		in.t.Errorf("the migrations %v were applied twice", twice)
	}
}

func TestASchemaThatLeavesTheBinaryBehindStopsIt(t *testing.T) {
	t.Parallel()
	in := install(t, setup{lease: shortLease})
	scheduler, worker := in.scheduler(), in.worker(2)
	batch := in.submitRigged(rig.Gated, 4, time.Second)
	in.awaitShards(batch, 2, "running")

	in.exec(`INSERT INTO queens_migrations (version_id, is_applied) VALUES (999, true); UPDATE installation SET oldest_compatible = 999`)
	scheduler.wantExit(3, "upgrade queens")
	worker.wantExit(3, "upgrade queens")
	if held := in.shardsIn(batch, "running"); held > 0 {
		t.Errorf("the worker left %d shards to their leases", held)
	}
	in.wantRefusal("upgrade queens")
	in.start("migrate").wantExit(3, "upgrade queens")
	if batches := value[int](in, `SELECT count(*) FROM batches`); batches != 1 {
		t.Errorf("there are %d batches, want the first alone", batches)
	}
}

// wantRefusal checks that each kind of command stops at the schema.
func (in *installation) wantRefusal(words string) {
	in.t.Helper()
	for _, command := range []string{"submit -n 8", "status", "scheduler", "worker"} {
		in.start(strings.Fields(command)...).wantExit(3, words)
	}
}

func TestAddedColumnsDoNotStopAnOlderFleet(t *testing.T) {
	t.Parallel()
	in := install(t, setup{lease: shortLease}).withShardTime(100 * time.Millisecond)
	tables := column[string](in, `SELECT tablename FROM pg_tables WHERE schemaname = 'public'`)
	scheduler, worker := in.audited().scheduler(), in.worker(2)
	batch := in.submit("-n", "8", "-m", rig.Paced, "--goal", "all")
	waiter := in.start("wait", arg(batch))
	in.awaitShards(batch, 4, "done")

	for _, table := range tables {
		in.exec(`ALTER TABLE ` + table + ` ADD COLUMN added_later integer NOT NULL DEFAULT 0`)
	}
	in.exec(`INSERT INTO queens_migrations (version_id, is_applied) VALUES (999, true)`)
	in.wantExact(batch)
	waiter.wantExit(0)
	in.wantExact(in.submit("-n", "8"))
	for _, p := range []*process{scheduler, worker} {
		if strings.Contains(p.log.String(), "SQLSTATE") {
			t.Errorf("Postgres refused a statement of %s", p)
		}
	}
}
