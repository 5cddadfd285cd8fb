// Package testenv gives tests real Postgres and Redis servers, started by the code of local mode.
// It also gives them standbys of Postgres, and PgBouncer. Only tests use it.
//
// A package's tests share one lazily started server of each kind:
//
//	func TestMain(m *testing.M) { testenv.Main(m) }
//
// or, with testscript:
//
//	func TestMain(m *testing.M) {
//		local.RunSupervisorIfAsked()
//		testscript.Main(testenv.Wrap(m), commands)
//	}
//
// On Linux no server or file outlives the test binary, even if that is killed.
package testenv

import (
	"context"
	"net"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/nqueens-batch/queens/internal/local"
)

// waitLimit limits every wait. It is long enough for a busy machine under -race.
const waitLimit = time.Minute

// Main runs a package's tests, stops its shared servers and exits. It also lets the test binary act
// as local mode's supervisor.
func Main(m *testing.M) {
	local.RunSupervisorIfAsked()
	os.Exit(Wrap(m).Run())
}

// A Suite is a package's tests together with their shared servers.
type Suite struct{ m *testing.M }

// Wrap returns what to hand to testscript.Main in place of m.
func Wrap(m *testing.M) Suite { return Suite{m} }

// Run runs the tests, stops the shared servers and returns the exit status.
func (s Suite) Run() int {
	defer sharedPostgres.remove()
	defer sharedRedis.remove()
	return s.m.Run()
}

// Eventually polls cond until it holds, and fails the test if that takes too
// long. what completes the sentence "gave up waiting for".
func Eventually(t testing.TB, what string, cond func() bool) {
	t.Helper()
	deadline := time.Now().Add(waitLimit)
	for pause := time.Millisecond; !cond(); pause = min(2*pause, 25*time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s after %v", what, waitLimit)
		}
		time.Sleep(pause)
	}
}

// Home returns an empty folder for local mode. The test's clean-up waits for
// the servers in it to stop, so its clients must have ended by then.
func Home(t testing.TB) string {
	t.Helper()
	home, remove, err := tempFolder()
	must(t, err)
	t.Cleanup(func() {
		defer remove()
		ctx, cancel := context.WithTimeout(context.Background(), waitLimit)
		defer cancel()
		if err := local.AwaitStop(ctx, home); err != nil {
			t.Errorf("the local servers in %s still run: %v", home, err)
		}
	})
	return home
}

// LocalEnv returns NAME=value pairs with which a process in a bare environment,
// such as testscript's, runs local mode in a new Home.
func LocalEnv(t testing.TB) []string {
	t.Helper()
	postgres, err := local.FindPostgres(t.Context())
	must(t, err)
	redis, err := local.FindRedis(t.Context())
	must(t, err)
	return []string{
		"QUEENS_HOME=" + Home(t),
		local.SearchPathVariable + "=" + postgres + string(filepath.ListSeparator) + filepath.Dir(redis),
		local.LingerVariable + "=500ms",
	}
}

// FreePort returns a loopback TCP port that is free at the moment.
func FreePort(t testing.TB) string {
	t.Helper()
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	must(t, err)
	defer listener.Close()
	_, port, err := net.SplitHostPort(listener.Addr().String())
	must(t, err)
	return port
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
