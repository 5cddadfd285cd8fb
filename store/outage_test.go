package store_test

import (
	"io"
	"io/fs"
	"log/slog"
	"net"
	"strings"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/nqueens-batch/queens/store"
)

func TestEachOutageIsLoggedUnlessPostgresKeepsComingAndGoing(t *testing.T) {
	var log strings.Builder
	outages := store.OutageLog{Log: slog.New(slog.NewTextHandler(&log, nil))}
	fail := func(times int) {
		for range times {
			outages.Note(io.EOF)
			outages.Note(io.EOF)
			outages.Note(nil)
		}
	}
	lines := func() [2]int {
		return [2]int{strings.Count(log.String(), "failed"), strings.Count(log.String(), "answers again")}
	}
	fail(2)
	want(t, "lines for the starts and ends of two outages", lines(), [2]int{2, 2})
	fail(100)
	want(t, "lines for a hundred more", lines(), [2]int{5, 5})
}

func TestASystemErrorIsAnOutageOnlyIfItCameFromTheNetwork(t *testing.T) {
	want(t, "a refused connection", store.Unavailable(&net.OpError{Op: "dial", Err: syscall.ECONNREFUSED}), true)
	want(t, "a full local disk", store.Unavailable(&fs.PathError{Op: "write", Err: syscall.ENOSPC}), false)
}

func TestURLsThatPgxAcceptsAreAccepted(t *testing.T) {
	for _, url := range []string{
		"postgres://me:1#x?y@host/db", "postgres://me@one:1,two,[::1]:3/db", "postgres://%2Ftmp%2Fa,%2Ftmp%2Fb/db",
		"postgres://host:5432/db?user=me@example.org", "host=one,two password=a://b@c/d pool_max_conns=1",
	} {
		if err := store.CheckURL(url); err != nil {
			t.Errorf("%s: %v", url, err)
		}
	}
}

func TestAMissingCertificateIsNamed(t *testing.T) {
	err := store.CheckURL("postgres://me:secret@host/db?sslmode=verify-full&sslrootcert=/no/such.crt")
	if err == nil || !strings.Contains(err.Error(), "/no/such.crt") || strings.Contains(err.Error(), "secret") {
		t.Errorf("got %v", err)
	}
}

func TestAHeartbeatThatGetsThroughAFullDiskDoesNotEndTheOutage(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var log strings.Builder
		outages := store.OutageLog{Log: slog.New(slog.NewTextHandler(&log, nil))}
		for range 10 {
			outages.Note(&pgconn.PgError{Code: "53100"})
			time.Sleep(time.Second)
			outages.Note(nil)
		}
		want(t, "lines while the disk is full", strings.Count(log.String(), "\n"), 1)
		time.Sleep(5 * time.Second)
		outages.Note(nil)
		want(t, "lines for its end", strings.Count(log.String(), "answers again"), 1)
	})
}
