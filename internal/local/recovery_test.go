package local_test

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"github.com/redis/go-redis/v9"

	"github.com/nqueens-batch/queens/internal/local"
	"github.com/nqueens-batch/queens/internal/testenv"
)

func redisClient(t *testing.T, servers *local.Servers) *redis.Client {
	t.Helper()
	options, err := redis.ParseURL(servers.RedisURL())
	must(t, err)
	client := redis.NewClient(options)
	t.Cleanup(func() { _ = client.Close() })
	return client
}

func scanPid(t *testing.T, text string) int {
	t.Helper()
	var pid int
	if _, err := fmt.Sscan(text, &pid); err != nil || pid <= 1 {
		t.Fatalf("no process id in %q", text)
	}
	return pid
}

func redisPid(t *testing.T, servers *local.Servers) int {
	t.Helper()
	return scanPid(t, redisClient(t, servers).InfoMap(t.Context(), "server").Item("Server", "process_id"))
}

func postgresPid(t *testing.T, servers *local.Servers) int {
	t.Helper()
	return scanPid(t, query(t, servers, "SELECT pg_read_file('postmaster.pid')"))
}

func supervisorPid(t *testing.T, servers *local.Servers) int {
	t.Helper()
	if runtime.GOOS != "linux" {
		t.Skip("needs /proc")
	}
	return scanPid(t, status(redisPid(t, servers), "PPid"))
}

// status returns the rest of a process's status file, from one field on.
func status(pid int, field string) string {
	text, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	_, rest, _ := strings.Cut(string(text), "\n"+field+":\t")
	return rest
}

func alive(pid int) bool {
	state := status(pid, "State")
	return state != "" && state[0] != 'Z'
}

func TestAClientGetsItsServersBack(t *testing.T) {
	t.Parallel()
	servers := connect(t, testenv.Home(t))
	use := func() error { return visit(t.Context(), servers.DatabaseURL(), servers.RedisURL()) }
	must(t, use())
	visits := 1

	victims := map[string]func(*testing.T, *local.Servers) int{
		"supervisor": supervisorPid, "postgres": postgresPid, "redis": redisPid,
	}
	for name, victim := range victims {
		t.Run("kill -9 "+name, func(t *testing.T) {
			old := []int{supervisorPid(t, servers), postgresPid(t, servers), redisPid(t, servers)}
			must(t, syscall.Kill(victim(t, servers), syscall.SIGKILL))
			for _, pid := range old {
				testenv.Eventually(t, "the old processes to end", func() bool { return !alive(pid) })
			}
			testenv.Eventually(t, "new servers at the old addresses", func() bool { return use() == nil })
			visits++
			wantVisits(t, servers, visits)
		})
	}
}

func TestStaleFilesDoNotStopAStart(t *testing.T) {
	t.Parallel()
	home := testenv.Home(t)
	write := func(name, text string) {
		path := filepath.Join(home, "servers", name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o700))
		must(t, os.WriteFile(path, []byte(text), 0o600))
	}
	write("pg/data.new/PG_VERSION", "left by an interrupted initdb")
	succeed(t, client(t, nil, home))
	must(t, local.AwaitStop(t.Context(), home))

	// The id of a live process, as after a restart of the machine.
	reused := fmt.Sprintln(os.Getpid())
	write("pg/data/postmaster.pid", reused)
	write("pg/.s.PGSQL.5432.lock", reused)
	write("pg/.s.PGSQL.5432", "")
	write("redis/r.sock", "")
	wantVisits(t, connect(t, home), 1)
}

func TestServersStopAfterTheirLastClient(t *testing.T) {
	t.Parallel()
	home := testenv.Home(t)
	first, second := connect(t, home), connect(t, home)
	pids := []int{supervisorPid(t, first), postgresPid(t, first), redisPid(t, first)}

	must(t, first.Close())
	succeed(t, client(t, nil, home))
	if got := supervisorPid(t, second); got != pids[0] {
		t.Errorf("the supervisor changed from %d to %d under a client", pids[0], got)
	}
	must(t, second.Close())
	for _, pid := range pids {
		testenv.Eventually(t, "the supervisor and servers to end", func() bool { return !alive(pid) })
	}
}
