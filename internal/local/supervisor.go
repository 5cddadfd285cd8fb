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

// supervisorCommand is the first argument of a supervisor process. It must not change, because an
// upgrade can replace the program while one of its clients is still running.
const supervisorCommand = "local-keeper"

// LingerVariable names the environment variable that says how long the servers
// keep running after their last client has gone.
const LingerVariable = "QUEENS_LINGER"

const (
	defaultLinger      = 3 * time.Second
	clientPollInterval = 50 * time.Millisecond

	// A supervisor inherits two descriptors: supervisorLock, which is already locked, and a pipe on
	// which it tells the client that started it why it failed.
	supervisorLockFD = 3
	failureFD        = 4
)

// canSupervise records that a copy of this program would act on supervisorCommand.
var canSupervise atomic.Bool

// RunSupervisorIfAsked runs the supervisor and exits, if this process was started as one. Otherwise
// it returns. A program that uses Connect must call it before anything else.
func RunSupervisorIfAsked() {
	if len(os.Args) < 2 || os.Args[1] != supervisorCommand {
		canSupervise.Store(true)
		return
	}
	var stat syscall.Stat_t
	if len(os.Args) != 3 || syscall.Fstat(failureFD, &stat) != nil || stat.Mode&syscall.S_IFMT != syscall.S_IFIFO {
		fmt.Fprintf(os.Stderr, "queens: %s is not for direct use: any other command starts the local servers\n", supervisorCommand)
		os.Exit(2)
	}
	syscall.CloseOnExec(supervisorLockFD)
	syscall.CloseOnExec(failureFD)

	if err := supervise(os.Args[2]); err != nil {
		fmt.Fprintf(os.Stderr, "%s supervisor: %v\n", time.Now().UTC().Format(time.DateTime), err)
		_, _ = syscall.Write(failureFD, []byte(err.Error())) // That client may have gone.
		os.Exit(1)
	}
	os.Exit(0)
}

// supervise runs the servers until they have no clients, one of them dies, or it is told to stop.
func supervise(home string) error {
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()

	linger, err := lingerFromEnv()
	if err != nil {
		return err
	}
	serverDir, err := OpenServerDir(home)
	if err != nil {
		return err
	}
	defer serverDir.Close()
	clients, err := openLock(serverDir.path(clientsLock))
	if err != nil {
		return err
	}
	defer clients.Close()
	// This is released before the clients' lock, so a client that waited can start a new supervisor.
	defer syscall.Close(supervisorLockFD)

	redis, err := serverDir.StartRedis(ctx)
	if err != nil {
		return err
	}
	defer redis.Stop()
	postgres, err := serverDir.StartPostgres(ctx, PostgresOptions{})
	if err != nil {
		return err
	}
	defer postgres.Stop()
	// Leave the client's working folder. It was needed until now for a relative search path.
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
		unused, err := tryLock(clients, syscall.LOCK_EX)
		switch {
		case err != nil:
			return err
		case !unused:
			lastUsed = time.Now()
		case time.Since(lastUsed) >= linger:
			return nil // The lock stays held, so new clients wait until the servers are down.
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
