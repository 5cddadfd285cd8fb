// Package local runs a private Postgres and Redis on unix sockets, so that queens needs no set-up.
// Only the queens command uses it. Its errors do not say "local mode", because the caller adds
// that.
//
// Every process that uses the servers is a client, and holds a shared lock. The first client starts
// a supervisor: a detached copy of the same program, which runs the servers as its children and
// stops them when no client is left. The operating system releases a lock however its holder ends,
// so a crash leaves nothing stale.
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

	// database is the one that initdb makes. Creating another would slow the first start.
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

// Servers is one client's use of the local servers. They keep running until Close, and if they die
// before that they are restarted at the same addresses.
type Servers struct {
	serverDir    *ServerDir
	lock         *os.File
	stopWatching context.CancelFunc
	watchEnded   chan struct{}
}

// Connect makes this process a client of the servers whose data is in home, and first creates or
// starts them if necessary. It clears this process's PG* environment variables.
func Connect(ctx context.Context, home string) (*Servers, error) {
	if !canSupervise.Load() {
		return nil, errors.New("this program did not call RunSupervisorIfAsked")
	}
	if _, err := lingerFromEnv(); err != nil {
		return nil, err
	}
	serverDir, err := OpenServerDir(home)
	if err != nil {
		return nil, err
	}
	lock, err := join(ctx, serverDir)
	if err != nil {
		return nil, errors.Join(err, serverDir.Close())
	}
	watchCtx, stop := context.WithCancel(context.WithoutCancel(ctx))
	s := &Servers{serverDir: serverDir, lock: lock, stopWatching: stop, watchEnded: make(chan struct{})}
	go s.watch(watchCtx)
	return s, nil
}

// DatabaseURL returns the address of Postgres. Until Close it is also valid in
// the same user's other processes.
func (s *Servers) DatabaseURL() string { return s.serverDir.DatabaseURL(database) }

// LastingDatabaseURL is DatabaseURL for use after Close. It is valid for as long as this Postgres keeps running.
func (s *Servers) LastingDatabaseURL() string {
	dir := *s.serverDir
	if dir.socketRoot != dir.dir.Name() {
		dir.socketRoot = dir.lastingAlias()
	}
	return dir.DatabaseURL(database)
}

// PostgresFolder returns the folder of the programs that came with this Postgres.
func (s *Servers) PostgresFolder(ctx context.Context) (string, error) {
	data := s.serverDir.path(postgresFolder, dataFolder)
	major, err := clusterVersion(data)
	if err != nil {
		return "", err
	}
	folder, err := findPostgres(ctx, nil, major, data)
	if err != nil {
		return "", err
	}
	program, err := filepath.EvalSymlinks(filepath.Join(folder, "postgres"))
	return filepath.Dir(program), err
}

// RedisURL returns the unix:// address of Redis. It is valid for as long as DatabaseURL is.
func (s *Servers) RedisURL() string { return s.serverDir.RedisURL() }

// Close ends this client's use of the servers. They stop soon after their last client closes.
func (s *Servers) Close() error {
	s.stopWatching()
	<-s.watchEnded
	return errors.Join(s.lock.Close(), s.serverDir.Close())
}

// AwaitStop waits until the servers in home have stopped. It may then be copied or removed.
func AwaitStop(ctx context.Context, home string) error {
	lock, err := awaitLock(ctx, filepath.Join(home, serversFolder, supervisorLock), syscall.LOCK_EX)
	if errors.Is(err, os.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	return lock.Close()
}

// join takes the clients' lock, and returns it once both servers answer. It takes the lock first,
// because a supervisor that is stopping holds it until the servers are down.
func join(ctx context.Context, serverDir *ServerDir) (*os.File, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, startTimeout,
		fmt.Errorf("the local servers did not start within %v: see %s", startTimeout, serverDir.LogPath()))
	defer cancel()

	lock, err := awaitLock(ctx, serverDir.path(clientsLock), syscall.LOCK_SH)
	if err != nil {
		return nil, err
	}
	launcher := supervisorLauncher{serverDir: serverDir}
	err = poll(ctx, func() (bool, error) {
		if _, err := launcher.ensure(); err != nil {
			return false, err
		}
		return serverDir.redisAnswers(ctx) && serverDir.postgresAnswers(ctx), nil
	})
	if err != nil {
		return nil, errors.Join(err, lock.Close())
	}
	return lock, nil
}

// watch starts a new supervisor if the old one has ended. While the new ones keep failing, it tries
// less and less often. Each of them writes why it failed to the log.
func (s *Servers) watch(ctx context.Context) {
	defer close(s.watchEnded)
	launcher := supervisorLauncher{serverDir: s.serverDir}
	interval := minWatchInterval
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(interval):
		}
		if unlinked(s.lock) {
			return // The data was deleted, and a restart would silently give an empty database.
		}
		launched, err := launcher.ensure()
		switch {
		case err != nil:
			interval = min(2*interval, maxWatchInterval)
		case !launched:
			interval = minWatchInterval
		}
	}
}
