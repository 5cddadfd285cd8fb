// Package local runs a private Postgres and Redis on unix sockets, so that
// queens needs no set-up. It serves the queens command alone.
//
// Every process that uses the servers is a client and holds a shared lock. The
// first client starts a keeper, a detached copy of the same program, which runs
// the servers as its children and stops them once no client is left. The kernel
// releases locks however their holders end, so no state can go stale.
package local

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"syscall"
	"time"
)

const (
	// startTimeout leaves room for Postgres to recover from a crash on a slow disk.
	startTimeout = 2 * time.Minute

	minWatchInterval = 250 * time.Millisecond
	maxWatchInterval = 10 * time.Second

	// database is the one that initdb makes; a second would slow the first start.
	database = "postgres"
)

// DefaultHome returns the folder "queens" in the user's state folder.
func DefaultHome() (string, error) {
	if state := os.Getenv("XDG_STATE_HOME"); filepath.IsAbs(state) {
		return filepath.Join(state, "queens"), nil
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return "", fmt.Errorf("no folder for local data (%w): set QUEENS_HOME", err)
	}
	return filepath.Join(home, stateFolder, "queens"), nil
}

// Servers is one client's hold on the local servers. They run until Close, and
// come back at the same addresses if they die before it.
type Servers struct {
	site         *Site
	hold         *os.File
	stopWatching context.CancelFunc
	watchEnded   chan struct{}
}

// Connect joins the servers whose data is in home, first creating or starting
// them if need be. It clears this process's PG* environment variables.
func Connect(ctx context.Context, home string) (*Servers, error) {
	if !canBeKeeper.Load() {
		return nil, errors.New("local mode: this program did not call RunKeeperIfAsked")
	}
	if _, err := lingerFromEnv(); err != nil {
		return nil, err
	}
	site, err := OpenSite(home)
	if err != nil {
		return nil, err
	}
	hold, err := join(ctx, site)
	if err != nil {
		return nil, errors.Join(err, site.Close())
	}
	watchCtx, stop := context.WithCancel(context.WithoutCancel(ctx))
	s := &Servers{site: site, hold: hold, stopWatching: stop, watchEnded: make(chan struct{})}
	go s.watch(watchCtx)
	return s, nil
}

// DatabaseURL returns the address of Postgres. Until Close it is also valid in
// the same user's other processes.
func (s *Servers) DatabaseURL() string { return s.site.DatabaseURL(database) }

// RedisURL returns the unix:// address of Redis, valid as DatabaseURL is.
func (s *Servers) RedisURL() string { return s.site.RedisURL() }

// Close lets go of the servers. They stop soon after their last client has.
func (s *Servers) Close() error {
	s.stopWatching()
	<-s.watchEnded
	return errors.Join(s.hold.Close(), s.site.Close())
}

// AwaitStop waits until the keeper of home, if it has one, has stopped its
// servers and gone, after which the folder may be copied or removed.
func AwaitStop(ctx context.Context, home string) error {
	lock, err := awaitLock(ctx, filepath.Join(home, siteFolder, keeperLock), syscall.LOCK_EX)
	if errors.Is(err, os.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	return lock.Close()
}

// join returns the client's lock once both servers answer. The lock comes
// first: a keeper that has begun to stop holds it until the servers are down.
func join(ctx context.Context, site *Site) (*os.File, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, startTimeout,
		fmt.Errorf("the local servers did not start within %v: see %s", startTimeout, site.LogPath()))
	defer cancel()

	hold, err := awaitLock(ctx, site.path(clientsLock), syscall.LOCK_SH)
	if err != nil {
		return nil, err
	}
	launcher := keeperLauncher{site: site}
	err = poll(ctx, func() (bool, error) {
		if _, err := launcher.ensure(); err != nil {
			return false, err
		}
		return site.redisAnswers(ctx) && site.postgresAnswers(ctx), nil
	})
	if err != nil {
		return nil, errors.Join(err, hold.Close())
	}
	return hold, nil
}

// watch replaces a keeper that has gone, less and less often while the
// replacements keep failing. Each of those leaves its reason in the log.
func (s *Servers) watch(ctx context.Context) {
	defer close(s.watchEnded)
	launcher := keeperLauncher{site: s.site}
	interval := minWatchInterval
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(interval):
		}
		if unlinked(s.hold) {
			return // The data was deleted; an empty database is no substitute.
		}
		switch launched, err := launcher.ensure(); {
		case err != nil:
			interval = min(2*interval, maxWatchInterval)
		case !launched:
			interval = minWatchInterval
		}
	}
}
