package local_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/redis/go-redis/v9"

	"github.com/nqueens-batch/queens/internal/local"
	"github.com/nqueens-batch/queens/internal/testenv"
)

// clientCommand makes the test binary a client that records one visit.
const clientCommand = "test-client"

// noSupervisorVariable makes that client leave out its call of RunSupervisorIfAsked.
const noSupervisorVariable = "TEST_NO_SUPERVISOR"

func TestMain(m *testing.M) {
	if os.Getenv(noSupervisorVariable) == "" {
		local.RunSupervisorIfAsked() // First, so that a supervisor has its client's setting to linger.
	}
	if len(os.Args) > 1 && os.Args[1] == clientCommand {
		if err := runClient(os.Args[2:]); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
		os.Exit(0)
	}
	_ = os.Setenv(local.LingerVariable, "0s")
	testenv.Main(m)
}

// runClient takes either a home, or a database URL and a Redis URL.
func runClient(args []string) error {
	ctx := context.Background()
	if len(args) == 2 {
		return visit(ctx, args[0], args[1])
	}
	servers, err := local.Connect(ctx, args[0])
	if err != nil {
		return err
	}
	// No Close: the end of the process must be enough.
	return visit(ctx, servers.DatabaseURL(), servers.RedisURL())
}

// visit uses both servers, and adds a row to the table visits.
func visit(ctx context.Context, databaseURL, redisURL string) error {
	options, err := redis.ParseURL(redisURL)
	if err != nil {
		return err
	}
	options.MaxRetries, options.DialerRetries = -1, 1
	client := redis.NewClient(options)
	defer client.Close()
	conn, err := pgx.Connect(ctx, databaseURL)
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	if err := client.Incr(ctx, "visits").Err(); err != nil {
		return err
	}
	_, err = conn.Exec(ctx, `SELECT pg_advisory_xact_lock(1);
		CREATE TABLE IF NOT EXISTS visits (); INSERT INTO visits DEFAULT VALUES`)
	return err
}

func connect(t *testing.T, home string) *local.Servers {
	t.Helper()
	servers, err := local.Connect(t.Context(), home)
	must(t, err)
	t.Cleanup(func() {
		if err := servers.Close(); err != nil && !errors.Is(err, os.ErrClosed) {
			t.Error(err)
		}
	})
	return servers
}

func query(t *testing.T, servers *local.Servers, sql string) string {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), servers.DatabaseURL())
	must(t, err)
	defer conn.Close(t.Context())
	var value string
	must(t, conn.QueryRow(t.Context(), sql).Scan(&value))
	return value
}

func wantVisits(t *testing.T, servers *local.Servers, want int) {
	t.Helper()
	if got := query(t, servers, "SELECT count(*)::text FROM visits"); got != fmt.Sprint(want) {
		t.Errorf("%s visits are stored, want %d", got, want)
	}
}

func wantOneLine(t *testing.T, got string, parts ...string) {
	t.Helper()
	if strings.Contains(strings.TrimSpace(got), "\n") {
		t.Errorf("more than one line: %s", got)
	}
	if strings.Contains(got, "local mode") {
		t.Errorf("the caller adds \"local mode:\", so the user would read it twice: %s", got)
	}
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Errorf("%q is missing from: %s", part, got)
		}
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestDefaultHomeFollowsTheStateFolder(t *testing.T) {
	t.Setenv("HOME", "/home/ada")
	for state, wantParent := range map[string]string{"/state": "/state/", "": "/home/ada/", "relative": "/home/ada/"} {
		t.Run("XDG_STATE_HOME="+state, func(t *testing.T) {
			t.Setenv("XDG_STATE_HOME", state)
			home, err := local.DefaultHome()
			must(t, err)
			if !strings.HasPrefix(home, wantParent) || filepath.Base(home) != "queens" {
				t.Errorf("got %s, want a folder named queens under %s", home, wantParent)
			}
		})
	}
}
