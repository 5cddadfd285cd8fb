package store_test

import (
	"context"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/nqueens-batch/queens/internal/testenv"
	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
	"github.com/nqueens-batch/queens/store/storetest"
)

func TestAHostThatVanishesInACommitDoesNotKeepItsBatchLocked(t *testing.T) {
	// Each starts a Postgres, which the sandbox's port 5432 leads to.
	for route, start := range map[string]func(*testing.T) *testenv.PostgresServer{
		"direct": func(t *testing.T) *testenv.PostgresServer {
			t.Helper()
			return testenv.StartPostgres(t, "listen_addresses=127.0.0.1")
		},
		"through the manual's PgBouncer": func(t *testing.T) *testenv.PostgresServer {
			t.Helper()
			manual, err := os.ReadFile("../docs/fleet.md")
			if err != nil {
				t.Fatal(err)
			}
			settings := regexp.MustCompile(`(?m)^tcp_\w+ = \d+$`).FindAllString(string(manual), -1)
			postgres := testenv.StartPostgres(t)
			testenv.StartPgBouncer(t, postgres.URL(), 4, append(settings, "listen_addr = 127.0.0.1")...)
			return postgres
		},
	} {
		t.Run(route, func(t *testing.T) {
			testenv.Isolate(t, func(sandbox testenv.Sandbox) { vanishInACommit(t, sandbox, start(t).URL()) })
		})
	}
}

func vanishInACommit(t *testing.T, sandbox testenv.Sandbox, socketURL string) {
	t.Helper()
	open := func(url string) *fixture {
		f := &fixture{DB: storetest.OpenAt(t, url), t: t}
		_, err := f.Migrate(t.Context())
		f.Check(err)
		f.worker = f.join("a CPU", "a")
		return f
	}
	// The relay holds back the end of the commit, whose first statements have then locked the batch.
	const heldAfter = 200_000
	relay := testenv.StartHoldingRelay(t, "postgres://queens@127.0.0.1:5432/postgres", heldAfter)
	survivor, victim := open(socketURL), open(relay.URL())
	batch := survivor.submit(0, work("a", solver.GoalCount, 8, 2))
	tickets := survivor.dispatch()
	kept, lost := found(survivor.claim(tickets[0]), 46), found(victim.claim(tickets[1]), 46)
	lost.ProgramBuild = strings.Repeat("x", 2*heldAfter)
	go func() { _, _ = victim.worker.Commit(t.Context(), []store.Outcome{lost}) }()
	testenv.Eventually(t, "the commit to lock its batch", func() bool {
		return relay.HasHeld() && survivor.SQL(`SELECT count(*) FROM (SELECT FROM batches FOR SHARE SKIP LOCKED) free`) == "0"
	})

	sandbox.DropPackets()
	vanished := time.Now()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	accepted, err := survivor.worker.Commit(ctx, []store.Outcome{kept})
	survivor.Check(err)
	t.Logf("the batch stayed locked for %.0f s", time.Since(vanished).Seconds())
	want(t, "outcomes accepted", len(accepted), 1)
	want(t, "shards done", survivor.AllJobs(batch)[0].ShardsDone, 1)
}
