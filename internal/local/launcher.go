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

// maxLogSize is the size past which a new keeper starts a new log.
const maxLogSize = 1 << 20

// A keeperLauncher starts a keeper for a site that has none.
type keeperLauncher struct {
	site *Site
	// outcome delivers the end of the keeper last launched, and is nil once it has.
	outcome chan error
}

// ensure launches a keeper unless one is running, and reports whether it did.
// If the keeper that it launched before has failed, it returns why instead.
func (l *keeperLauncher) ensure() (launched bool, err error) {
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
	lock, err := openLock(l.site.path(keeperLock))
	if err != nil {
		return false, err
	}
	// Closing leaves the lock with the keeper; unlocking would take it away.
	defer lock.Close()
	if free, err := tryLock(lock, syscall.LOCK_EX); !free {
		return false, err
	}
	if err := l.launch(lock); err != nil {
		return false, fmt.Errorf("start the local servers: %w", err)
	}
	return true, nil
}

func (l *keeperLauncher) launch(lock *os.File) error {
	program, err := os.Executable()
	if err != nil {
		return err
	}
	logPath := l.site.LogPath()
	if info, err := os.Stat(logPath); err == nil && info.Size() > maxLogSize {
		if err := os.Rename(logPath, logPath+".old"); err != nil {
			return err
		}
	}
	log, err := l.site.openLog()
	if err != nil {
		return err
	}
	defer log.Close()
	failures, keeperEnd, err := os.Pipe()
	if err != nil {
		return err
	}
	defer keeperEnd.Close()

	home := filepath.Dir(l.site.path())
	cmd := exec.Command(program, keeperCommand, home) //nolint:noctx // The keeper outlives this process.
	// Never this process's own output: a reader of that would wait for the keeper too.
	cmd.Stdout, cmd.Stderr = log, log
	cmd.ExtraFiles = []*os.File{lock, keeperEnd}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := cmd.Start(); err != nil {
		return errors.Join(err, failures.Close())
	}

	outcome := make(chan error, 1)
	l.outcome = outcome
	go func() {
		defer failures.Close()
		reason, _ := io.ReadAll(failures)
		switch err := cmd.Wait(); {
		case len(reason) > 0:
			outcome <- errors.New(string(reason))
		case err != nil:
			outcome <- fmt.Errorf("the keeper of the local servers ended (%w): see %s", err, logPath)
		default:
			outcome <- nil
		}
	}()
	return nil
}
