package testenv

import (
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
)

var (
	sharedPostgres = shared{launch: postgresLauncher("fsync=off", "synchronous_commit=off", "full_page_writes=off")}
	sharedRedis    = shared{launch: redisLauncher()}

	databaseCount atomic.Int64
)

// Database returns the URL of a new, empty database on the package's shared
// Postgres, which is not durable. The database is dropped with the test.
func Database(t testing.TB) string {
	t.Helper()
	serverDir := sharedPostgres.get(t).serverDir
	name := fmt.Sprintf("test_%d", databaseCount.Add(1))
	must(t, execute(serverDir.DatabaseURL(firstDatabase), "CREATE DATABASE "+name))
	t.Cleanup(func() {
		if err := execute(serverDir.DatabaseURL(firstDatabase), "DROP DATABASE "+name+" WITH (FORCE)"); err != nil {
			t.Errorf("drop database %s: %v", name, err)
		}
	})
	return serverDir.DatabaseURL(name)
}

// Redis returns the URL of the package's shared Redis. Each test must use its own installation id.
// A test that flushes or reconfigures Redis must use StartRedis instead.
func Redis(t testing.TB) string {
	t.Helper()
	return sharedRedis.get(t).serverDir.RedisURL()
}

// A shared server starts on first use and lasts until the tests have run.
type shared struct {
	launch launcher
	once   sync.Once
	server *server
	err    error
}

func (s *shared) get(t testing.TB) *server {
	t.Helper()
	s.once.Do(func() { s.server, s.err = newServer(s.launch) })
	must(t, s.err)
	return s.server
}

func (s *shared) remove() {
	if s.server != nil {
		s.server.remove()
	}
}
