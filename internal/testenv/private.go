package testenv

import (
	"slices"
	"strconv"
	"syscall"
	"testing"
)

// A PostgresServer is a server of one test's own, on a unix socket.
type PostgresServer struct {
	private
	// While the server is a standby, it receives the changes of primary through replication.
	primary     *PostgresServer
	replication *Relay
}

// StartPostgres starts a durable Postgres with the given "name=value" settings.
// It is removed with the test.
func StartPostgres(t testing.TB, settings ...string) *PostgresServer {
	t.Helper()
	p := NewPostgres(t, settings...)
	p.Start()
	return p
}

// NewPostgres is like [StartPostgres], but the server only has its address, where nothing answers
// until Start or Follow is called.
func NewPostgres(t testing.TB, settings ...string) *PostgresServer {
	t.Helper()
	return &PostgresServer{private: newPrivate(t, postgresLauncher(slices.Concat(replicationSettings, settings)...))}
}

// URL returns the address of the server's one database.
func (p *PostgresServer) URL() string { return p.serverDir.DatabaseURL(firstDatabase) }

// A RedisServer is a server of one test's own, on a unix socket.
type RedisServer struct{ private }

// StartRedis starts a Redis with the given extra arguments, such as
// "--maxmemory", "1mb". It is removed with the test.
func StartRedis(t testing.TB, args ...string) *RedisServer {
	t.Helper()
	r := &RedisServer{newPrivate(t, redisLauncher(args...))}
	r.Start()
	return r
}

// URL returns the server's address, with no user name or password.
func (r *RedisServer) URL() string { return r.serverDir.RedisURL() }

// private is a server of one test's own, with the faults that the test can cause. Each method does
// nothing if the server is already in that state. Call them from one goroutine.
type private struct {
	*server
	t testing.TB
}

func newPrivate(t testing.TB, launch launcher) private {
	t.Helper()
	s, err := newStoppedServer(launch)
	must(t, err)
	t.Cleanup(s.remove)
	return private{s, t}
}

// Start starts the server. After a stop, it has the same address and the same data.
func (p private) Start() {
	p.t.Helper()
	must(p.t, p.start())
}

// Kill ends every process of the server with SIGKILL.
func (p private) Kill() {
	p.t.Helper()
	if p.process == nil {
		return
	}
	p.Freeze()
	for _, pid := range p.frozen {
		_ = syscall.Kill(pid, syscall.SIGKILL)
	}
	p.Stop()
}

// Freeze suspends every process of the server: connections stay open, and
// nothing answers.
func (p private) Freeze() {
	p.t.Helper()
	if p.process == nil || p.frozen != nil {
		return
	}
	// The parent goes first, so that it starts no child after they are listed.
	parent := p.process.Pid()
	p.suspend(parent)
	p.suspend(childrenOf(parent)...)
}

func (p private) suspend(pids ...int) {
	p.t.Helper()
	if len(pids) == 0 {
		return
	}
	args := make([]string, len(pids))
	for i, pid := range pids {
		args[i] = strconv.Itoa(pid)
	}
	resume, err := deferScript(`kill -CONT "$@"`, args...)
	must(p.t, err)
	p.resumers = append(p.resumers, resume)
	p.frozen = append(p.frozen, pids...)
	for _, pid := range pids {
		_ = syscall.Kill(pid, syscall.SIGSTOP) // A child may have ended meanwhile.
		AwaitFrozen(p.t, pid)
	}
}
