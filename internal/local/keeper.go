package local

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"sync/atomic"
	"syscall"
	"time"
)

// keeperCommand is the first argument of a keeper process.
const keeperCommand = "local-keeper"

// LingerVariable names the environment variable that says how long the servers
// keep running after their last client has gone.
const LingerVariable = "QUEENS_LINGER"

const (
	defaultLinger      = 3 * time.Second
	clientPollInterval = 50 * time.Millisecond

	// A keeper inherits keeperLock, already locked, and a pipe on which to tell
	// the client that started it why it failed.
	keeperLockFD = 3
	failureFD    = 4
)

// canBeKeeper records that a copy of this program would act on keeperCommand.
var canBeKeeper atomic.Bool

// RunKeeperIfAsked runs the keeper and exits if this process was started as
// one, and otherwise returns. A program that uses Connect calls it first of all.
func RunKeeperIfAsked() {
	if len(os.Args) < 2 || os.Args[1] != keeperCommand {
		canBeKeeper.Store(true)
		return
	}
	var stat syscall.Stat_t
	if len(os.Args) != 3 || syscall.Fstat(failureFD, &stat) != nil || stat.Mode&syscall.S_IFMT != syscall.S_IFIFO {
		fmt.Fprintf(os.Stderr, "queens: %s is not for direct use: any other command starts the local servers\n", keeperCommand)
		os.Exit(2)
	}
	syscall.CloseOnExec(keeperLockFD)
	syscall.CloseOnExec(failureFD)

	if err := keep(os.Args[2]); err != nil {
		fmt.Fprintf(os.Stderr, "%s keeper: %v\n", time.Now().UTC().Format(time.DateTime), err)
		_, _ = syscall.Write(failureFD, []byte(err.Error())) // That client may have gone.
		os.Exit(1)
	}
	os.Exit(0)
}

// keep runs the servers until they have no clients, one of them dies, or the
// keeper is told to stop.
func keep(home string) error {
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()

	linger, err := lingerFromEnv()
	if err != nil {
		return err
	}
	site, err := OpenSite(home)
	if err != nil {
		return err
	}
	defer site.Close()
	clients, err := openLock(site.path(clientsLock))
	if err != nil {
		return err
	}
	defer clients.Close()
	// Released before the clients' lock, so a client that waited finds it free.
	defer syscall.Close(keeperLockFD)

	redis, err := site.StartRedis(ctx)
	if err != nil {
		return err
	}
	defer redis.Stop()
	postgres, err := site.StartPostgres(ctx, PostgresOptions{})
	if err != nil {
		return err
	}
	defer postgres.Stop()
	// The search path, which may be relative, was the last use of the client's folder.
	if err := os.Chdir("/"); err != nil {
		return err
	}

	lastUsed := time.Now()
	for !unlinked(clients) {
		select {
		case <-ctx.Done():
			return nil
		case <-redis.exited:
			return redis.exitError()
		case <-postgres.exited:
			return postgres.exitError()
		case <-time.After(clientPollInterval):
		}
		switch unused, err := tryLock(clients, syscall.LOCK_EX); {
		case err != nil:
			return err
		case !unused:
			lastUsed = time.Now()
		case time.Since(lastUsed) >= linger:
			return nil // Keeping the lock makes late clients wait for the next keeper.
		default:
			if _, err := tryLock(clients, syscall.LOCK_UN); err != nil {
				return err
			}
		}
	}
	return errors.New("the local data was deleted while in use")
}

func lingerFromEnv() (time.Duration, error) {
	text := os.Getenv(LingerVariable)
	if text == "" {
		return defaultLinger, nil
	}
	linger, err := time.ParseDuration(text)
	if err != nil || linger < 0 {
		return 0, fmt.Errorf("%s is %q: use a duration such as 0s, 30s or 10m", LingerVariable, text)
	}
	return linger, nil
}
