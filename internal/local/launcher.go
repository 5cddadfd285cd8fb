package local

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
)

// maxLogSize is the size above which a new supervisor starts a new log.
const maxLogSize = 1 << 20

// A supervisorLauncher starts a supervisor when none is running.
type supervisorLauncher struct {
	serverDir *ServerDir
	// outcome receives how the last supervisor that was launched ended. It is nil once that is read.
	outcome chan error
}

// ensure launches a supervisor unless one is running, and reports whether it did. If the one that
// it launched before has failed, it returns that error instead.
func (l *supervisorLauncher) ensure() (launched bool, err error) {
	if l.outcome != nil {
		select {
		case err := <-l.outcome:
			l.outcome = nil
			if err != nil {
				return false, err
			}
		default:
			return false, nil
		}
	}
	lock, err := openLock(l.serverDir.path(supervisorLock))
	if err != nil {
		return false, err
	}
	// Close the file but do not unlock it: the supervisor inherits the same lock.
	defer lock.Close()
	free, err := tryLock(lock, syscall.LOCK_EX)
	if !free {
		return false, err
	}
	if err := l.launch(lock); err != nil {
		return false, fmt.Errorf("start the supervisor of Postgres and Redis: %w", err)
	}
	return true, nil
}

func (l *supervisorLauncher) launch(lock *os.File) error {
	program, err := os.Executable()
	if err != nil {
		return err
	}
	logPath := l.serverDir.LogPath()
	if info, err := os.Stat(logPath); err == nil && info.Size() > maxLogSize {
		if err := os.Rename(logPath, logPath+".old"); err != nil {
			return err
		}
	}
	log, err := l.serverDir.openLog()
	if err != nil {
		return err
	}
	defer log.Close()
	failures, supervisorEnd, err := os.Pipe()
	if err != nil {
		return err
	}
	defer supervisorEnd.Close()

	home := filepath.Dir(l.serverDir.path())
	cmd := exec.Command(program, supervisorCommand, home) //nolint:noctx // The supervisor outlives this process.
	// Not this process's own output, or whoever reads that would wait for the supervisor to end too.
	cmd.Stdout, cmd.Stderr = log, log
	cmd.ExtraFiles = []*os.File{lock, supervisorEnd}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := cmd.Start(); err != nil {
		return errors.Join(err, failures.Close())
	}

	outcome := make(chan error, 1)
	l.outcome = outcome
	go func() {
		defer failures.Close()
		reason, _ := io.ReadAll(failures)
		err := cmd.Wait()
		switch {
		case len(reason) > 0:
			outcome <- errors.New(string(reason))
		case err != nil:
			outcome <- fmt.Errorf("the supervisor of Postgres and Redis ended (%w): see %s", err, logPath)
		default:
			outcome <- nil
		}
	}()
	return nil
}
