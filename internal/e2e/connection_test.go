package e2e

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/nqueens-batch/queens/internal/e2e/rig"
	"github.com/nqueens-batch/queens/internal/testenv"
	"github.com/nqueens-batch/queens/store"
)

func TestEveryCommandWorksWithEachFormOfURL(t *testing.T) {
	t.Parallel()
	// To save time, each of pgx's query modes shares a case with another setting.
	const mode = "default_query_exec_mode="
	for name, url := range map[string]func(*installation) string{
		"one connection, cache_statement": func(in *installation) string {
			return in.databaseURL + "&pool_max_conns=1&" + mode + "cache_statement"
		},
		"other pool settings, cache_describe": func(in *installation) string {
			return in.databaseURL + "&pool_min_conns=2&pool_min_idle_conns=1&pool_max_conn_lifetime=1s&pool_max_conn_lifetime_jitter=1s" +
				"&pool_max_conn_idle_time=1s&pool_health_check_period=200ms&" + mode + "cache_describe"
		},
		"keys and values, describe_exec": func(in *installation) string {
			a := testenv.AddressOf(in.t, in.databaseURL)
			return fmt.Sprintf("host=%s port=%d user=%s dbname=%s password='not://a url' pool_max_conns=2 %sdescribe_exec",
				a.Folder, a.Port, a.User, a.Database, mode)
		},
		"a dead host first, exec": func(in *installation) string {
			dead, alive := testenv.StartRelay(in.t, testenv.NewPostgres(in.t).URL()), testenv.StartRelay(in.t, in.databaseURL)
			return strings.Replace(alive.URL(), "@", "@"+dead.HostAndPort()+",", 1) + "&" + mode + "exec"
		},
		"PgBouncer": func(in *installation) string { return testenv.StartPgBouncer(in.t, in.databaseURL, 3).URL() },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			in := install(t, setup{unmigrated: true})
			in.withDatabaseURL(url(in)).runEveryCommand()
		})
	}
	t.Run("a standby first, simple_protocol", func(t *testing.T) {
		t.Parallel()
		primary, standby := testenv.StartPostgres(t, "fsync=off"), testenv.NewPostgres(t, "fsync=off")
		standby.Follow(primary)
		in := install(t, setup{postgres: primary, unmigrated: true})
		in.withDatabaseURL(testenv.URLOfAll(t, standby, primary) + "&" + mode + "simple_protocol").runEveryCommand()
	})
}

func TestEveryCommandWorksWithEachDefaultIsolation(t *testing.T) {
	t.Parallel()
	for _, isolation := range []string{"repeatable read", "serializable"} {
		t.Run(isolation, func(t *testing.T) {
			t.Parallel()
			in := install(t, setup{unmigrated: true})
			in.setDatabaseDefault("default_transaction_isolation", isolation)
			in.runEveryCommand()
		})
	}
}

// runEveryCommand migrates an empty database, and then runs each command that uses it.
func (in *installation) runEveryCommand() {
	t := in.t
	t.Helper()
	in.migrateFourTimesAtOnce()
	in = in.audited().withShardTime(time.Millisecond)
	run := func(line string, args ...any) string {
		t.Helper()
		return in.run(strings.Fields(fmt.Sprintf(line, args...))...)
	}
	wantOutput := func(words, line string, args ...any) {
		t.Helper()
		if output := run(line, args...); !strings.Contains(output, words) {
			t.Errorf("`queens %s` did not print %q:\n%s", fmt.Sprintf(line, args...), words, output)
		}
	}

	// With no fleet yet, the batch cannot end while it is controlled.
	all := in.submit("-n", "8", "-m", rig.Paced, "--goal", "all", "--key", "first", "--label", "it's")
	for _, command := range []string{"pause", "resume", "cancel", "retry"} {
		run("%s %d", command, all)
	}
	wantOutput("1", "schedule add --cron @yearly -n 8")
	wantOutput("@yearly", "schedule list")

	// The commits of these workers compete for the rows of the same jobs and batches.
	up := in.startRole("up", "--slots", "2", "--listen", "127.0.0.1:0")
	fleet := []*process{up, in.scheduler(), in.worker(2), in.worker(2)}
	count := in.submit("-n", "9", "-m", rig.Paced, "--unique")
	wantOutput("352", "wait %d", count)
	in.wantExact(all)
	in.wantExact(count)
	in.exec(`UPDATE schedules SET next_at = now()`)
	in.await("the schedule to fire", `SELECT last_batch IS NOT NULL FROM schedules`)
	run("schedule remove 1")

	wantOutput("724", "run -n 10 -m bitboard --slots 1 --label run")
	allJob := value[store.JobID](in, `SELECT job FROM results WHERE batch = $1`, all)
	countJob := value[store.JobID](in, `SELECT job FROM results WHERE label = 'run'`)
	run("recount %d --pool default", countJob)
	wantOutput("724", "ledger %d --format json", countJob)
	again := strings.TrimSpace(run("rerun %d", count))
	wantOutput("352", "wait %s", again)
	wantOutput(rig.Paced, "status")
	wantOutput("352", "status %d", count)
	wantOutput(arg(int64(up.pid())), "workers")
	wantOutput(rig.Paced, "report --label it's")
	wantOutput(rig.Paced, "compare %d %s", count, again)
	wantOutput(rig.Paced, "history -n 9 -m %s", rig.Paced)
	solutions := filepath.Join(t.TempDir(), "solutions.txt")
	must(t, os.WriteFile(solutions, []byte(run("solutions %d --format list", allJob)), 0o600))
	wantOutput("92", "verify %s", solutions)
	in.start("doctor").wantExit(0)

	serve := in.start("serve", "--listen", "127.0.0.1:0")
	serve.awaitPage("/batches/"+arg(count), http.StatusOK, "352")
	up.awaitPage("/jobs/"+arg(allJob), http.StatusOK, "92")
	must(t, post(t.Context(), serve.url("/api/v1/batches"), "{n: 6, queens: [[1, 2]], blocked: [[2, 2]]}"))
	run("delete %d --yes", all)

	fleet = append(fleet, serve)
	wantRunning(fleet...)
	wantNoErrorLogged(fleet...)
	for _, p := range fleet {
		p.signal(syscall.SIGTERM)
	}
	for _, p := range fleet {
		p.wantExit(0)
	}
}
