package testenv

import (
	"context"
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
		begin, mend func()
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
			fault.mend()
			must(t, execute(server.URL(), "SELECT n FROM boards"))
		})
	}
}
