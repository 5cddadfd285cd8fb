package local_test

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/nqueens-batch/queens/internal/local"
	"github.com/nqueens-batch/queens/internal/testenv"
)

// client returns a command that runs runClient with extra environment variables.
func client(t *testing.T, env []string, args ...string) *exec.Cmd {
	t.Helper()
	program, err := os.Executable()
	must(t, err)
	cmd := exec.CommandContext(t.Context(), program, append([]string{clientCommand}, args...)...)
	cmd.Env = append(os.Environ(), env...)
	return cmd
}

func succeed(t *testing.T, cmd *exec.Cmd) {
	t.Helper()
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Errorf("client: %v: %s", err, out)
	}
}

func TestSimultaneousFirstStartsShareOneDatabase(t *testing.T) {
	t.Parallel()
	const loops, rounds = 8, 3
	home := testenv.Home(t)
	var clients sync.WaitGroup
	for range loops {
		clients.Go(func() {
			// With no lingering, later rounds also meet supervisors that are stopping.
			for range rounds {
				succeed(t, client(t, nil, home))
			}
		})
	}
	clients.Wait()
	must(t, local.AwaitStop(t.Context(), home))

	servers := connect(t, home)
	wantVisits(t, servers, loops*rounds)
	const settings = `SELECT concat_ws(' ', current_setting('fsync'), current_setting('synchronous_commit'),
		current_setting('server_encoding'), 'tcp:' || current_setting('listen_addresses'))`
	if got, want := query(t, servers, settings), "on on UTF8 tcp:"; got != want {
		t.Errorf("settings are %q, want %q", got, want)
	}
}

func TestAwkwardHomeAndEnvironment(t *testing.T) {
	t.Parallel()
	parent := testenv.Home(t)
	relative := filepath.Join("my data, 100% 'mine'?", strings.Repeat("long", 40))
	home := filepath.Join(parent, relative)
	must(t, os.MkdirAll(home, 0o755))
	must(t, os.Chmod(home, 0o755))
	t.Cleanup(func() { must(t, local.AwaitStop(context.Background(), home)) })

	first := client(t, []string{
		"PGPORT=1", "PGUSER=stranger", "PGSERVICE=missing", "PGSSLMODE=require", "PGDATA=/nowhere",
		"PGOPTIONS=-c default_transaction_read_only=on", "LC_ALL=xx_XX",
	}, relative)
	first.Dir = parent
	succeed(t, first)

	servers := connect(t, home)
	succeed(t, client(t, nil, servers.DatabaseURL(), servers.RedisURL()))
	wantVisits(t, servers, 2)

	for path, want := range map[string]os.FileMode{home: 0o755, filepath.Join(home, "servers"): 0o700} {
		info, err := os.Stat(path)
		must(t, err)
		if got := info.Mode().Perm(); got != want {
			t.Errorf("%s has mode %v, want %v", path, got, want)
		}
	}
}

func TestServersLingerForTheNextCommand(t *testing.T) {
	t.Parallel()
	home := testenv.Home(t)
	succeed(t, client(t, []string{local.LingerVariable + "=1h"}, home))
	// Meanwhile servers that do not linger have time to start and stop.
	hasty := testenv.Home(t)
	succeed(t, client(t, nil, hasty))
	must(t, local.AwaitStop(t.Context(), hasty))

	servers := connect(t, home)
	if got, err := redisClient(t, servers).Get(t.Context(), "visits").Result(); got != "1" {
		t.Errorf("Redis, which keeps nothing on disk, has %q visits (%v): it was restarted", got, err)
	}

	// Deleting the data ends even a supervisor that has clients and an hour to go.
	supervisor := supervisorPid(t, servers)
	must(t, os.Rename(filepath.Join(home, "servers"), filepath.Join(home, "deleted")))
	must(t, os.Remove(filepath.Join(home, "deleted", "clients.lock")))
	testenv.Eventually(t, "the supervisor to end", func() bool { return !alive(supervisor) })
}

func TestRefusalsAreOneLineAndLoseNothing(t *testing.T) {
	t.Parallel()
	redis, err := local.FindRedis(t.Context())
	must(t, err)
	onlyRedis := t.TempDir()
	must(t, os.Symlink(redis, filepath.Join(onlyRedis, filepath.Base(redis))))
	oldRedis := t.TempDir()
	must(t, os.WriteFile(filepath.Join(oldRedis, "redis-server"), []byte("#!/bin/sh\necho Redis server v=6.0.16\n"), 0o755))

	tests := []struct {
		name  string
		env   string
		files map[string]string
		want  []string
	}{
		{name: "no servers", env: "QUEENS_SERVER_PATH=" + t.TempDir(), want: []string{"Redis 6.2 or newer was not found", "make bootstrap"}},
		{name: "old Redis", env: "QUEENS_SERVER_PATH=" + oldRedis, want: []string{"Redis 6.2 or newer"}},
		{name: "no Postgres", env: "QUEENS_SERVER_PATH=" + onlyRedis, want: []string{"Postgres 14 or newer was not found", "make bootstrap"}},
		{name: "a program that cannot supervise", env: noSupervisorVariable + "=1", want: []string{"did not call RunSupervisorIfAsked"}},
		{name: "bad linger", env: "QUEENS_LINGER=soon", want: []string{"QUEENS_LINGER", "30s"}},
		{
			name:  "another major version",
			files: map[string]string{"servers/pg/data/PG_VERSION": "99\n"},
			want:  []string{"pg/data", "made by Postgres 99", "to keep your data", "aside"},
		},
		{
			name: "data and no Postgres at all", env: "QUEENS_SERVER_PATH=" + onlyRedis,
			files: map[string]string{"servers/pg/data/PG_VERSION": "15\n"},
			want:  []string{"made by Postgres 15", "to keep your data, install that very version"},
		},
		{
			name:  "no version file",
			files: map[string]string{"servers/pg/data/base": "precious"},
			want:  []string{"pg/data", "PG_VERSION", "aside"},
		},
		{name: "a file in the way", files: map[string]string{"servers": "precious"}, want: []string{"QUEENS_HOME"}},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			home := t.TempDir()
			for name, text := range tt.files {
				path := filepath.Join(home, name)
				must(t, os.MkdirAll(filepath.Dir(path), 0o700))
				must(t, os.WriteFile(path, []byte(text), 0o600))
			}
			_ = os.Chown(filepath.Join(home, "servers/pg/data"), 65534, 65534) // Root's Postgres is not root.

			out, err := client(t, strings.Fields(tt.env), home).CombinedOutput()
			if err == nil {
				t.Fatal("the client started")
			}
			wantOneLine(t, string(out), tt.want...)
			for name, want := range tt.files {
				if got, err := os.ReadFile(filepath.Join(home, name)); string(got) != want {
					t.Errorf("%s now holds %q (%v)", name, got, err)
				}
			}
		})
	}
}

func TestAServerThatCannotStartGivesItsReason(t *testing.T) {
	t.Parallel()
	home := testenv.Home(t)
	succeed(t, client(t, nil, home))
	must(t, local.AwaitStop(t.Context(), home))
	must(t, os.WriteFile(filepath.Join(home, "servers/pg/data/postgresql.conf"), []byte("nonsense = 1\n"), 0o600))

	_, err := local.Connect(t.Context(), home)
	if err == nil {
		t.Fatal("connected")
	}
	wantOneLine(t, err.Error(), "postgres stopped", "postgresql.conf", filepath.Join(home, "servers/log"))
}
