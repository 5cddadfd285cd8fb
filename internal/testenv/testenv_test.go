package testenv

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
)

func TestMain(m *testing.M) { Main(m) }

func TestEachDatabaseIsNewAndDroppedWithItsTest(t *testing.T) {
	t.Parallel()
	var url string
	for _, name := range []string{"first", "second"} {
		t.Run(name, func(t *testing.T) {
			url = Database(t)
			must(t, execute(url, "CREATE TABLE boards (n int)"))
		})
		if err := execute(url, "SELECT 1"); err == nil {
			t.Errorf("the %s database outlived its test", name)
		}
	}
}

func TestPostgresKeepsItsDataThroughEveryFault(t *testing.T) {
	t.Parallel()
	server := StartPostgres(t)
	must(t, execute(server.URL(), "CREATE TABLE boards (n int)"))

	faults := []struct {
		name        string
		begin, undo func()
	}{
		{"stop", server.Stop, server.Start},
		{"kill", server.Kill, server.Start},
		{"freeze", server.Freeze, server.Thaw},
	}
	for _, fault := range faults {
		t.Run(fault.name, func(t *testing.T) {
			conn, err := pgconn.Connect(t.Context(), server.URL())
			must(t, err)
			defer conn.Close(t.Context())

			fault.begin()
			ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
			defer cancel()
			if conn.Ping(ctx) == nil {
				t.Error("an open connection still answers")
			}
			fault.undo()
			must(t, execute(server.URL(), "SELECT n FROM boards"))
		})
	}
}

func TestNothingOutlivesAKilledTestBinary(t *testing.T) {
	const victimVariable = "TESTENV_VICTIM"
	if os.Getenv(victimVariable) != "" {
		postgres, redis := StartPostgres(t), StartRedis(t)
		postgres.Freeze()
		fmt.Println(postgres.process.Pid(), redis.process.Pid(), postgres.serverDir.LogPath())
		must(t, syscall.Kill(os.Getpid(), syscall.SIGKILL))
	}
	if runtime.GOOS != "linux" {
		t.Skip("needs the parent-death signal")
	}
	t.Parallel()
	victim := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	victim.Env = append(os.Environ(), victimVariable+"=1")
	out, _ := victim.Output()
	var pids [2]int
	var file string
	if _, err := fmt.Sscan(string(out), &pids[0], &pids[1], &file); err != nil {
		t.Fatalf("the victim printed %q", out)
	}
	for _, pid := range pids {
		Eventually(t, "the servers to end", func() bool {
			stat, err := statOf(pid)
			return err != nil || stat.State == "Z"
		})
	}
	Eventually(t, "the files to go", func() bool {
		_, err := os.Stat(file)
		return err != nil
	})
}

func TestAPromotedStandbyHasOnlyWhatItReceived(t *testing.T) {
	t.Parallel()
	primary, standby := StartPostgres(t, "fsync=off"), NewPostgres(t, "fsync=off")
	standby.Follow(primary)
	must(t, execute(primary.URL(), "CREATE TABLE boards AS SELECT 8 AS n"))
	standby.CatchUp()
	standby.Disconnect()
	must(t, execute(primary.URL(), "INSERT INTO boards VALUES (9)"))
	primary.Stop()
	standby.Promote()

	must(t, execute(URLOfAll(t, primary, standby), "INSERT INTO boards VALUES (10)"))
	got, err := queryText(standby.URL(), "SELECT array_agg(n ORDER BY n) FROM boards")
	must(t, err)
	if got != "{8,10}" {
		t.Errorf("the new primary has the boards %s, want {8,10}", got)
	}
}

func TestPgBouncerSharesAServerConnectionBetweenOpenClients(t *testing.T) {
	t.Parallel()
	pooler := StartPgBouncer(t, Database(t), 1)
	first, err := pgconn.Connect(t.Context(), pooler.URL())
	must(t, err)
	defer first.Close(t.Context())
	must(t, first.Exec(t.Context(), "CREATE TEMPORARY TABLE boards (n int)").Close())
	must(t, execute(pooler.URL(), "SELECT n FROM boards"))

	pooler.Reconnect()
	if execute(pooler.URL(), "SELECT n FROM boards") == nil {
		t.Error("the server connection outlived RECONNECT")
	}
}
