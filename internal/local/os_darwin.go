package local

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"syscall"
)

const (
	stateFolder        = "Library/Application Support"
	installHint        = "brew install postgresql@17 redis"
	installVersionHint = `"brew install postgresql@%d"`
)

// shortAlias returns a link to dir from a private folder in /tmp.
func shortAlias(dir *os.File) (string, error) {
	folder := fmt.Sprintf("/tmp/queens-%d", os.Geteuid())
	if err := makePrivateFolder(folder); err != nil {
		return "", err
	}
	digest := sha256.Sum256([]byte(dir.Name()))
	link := fmt.Sprintf("%s/%x", folder, digest[:8])
	if err := os.Symlink(dir.Name(), link); err != nil && !errors.Is(err, os.ErrExist) {
		return "", err
	}
	return link, nil
}

// lastingAlias is the usual alias, since a link outlasts this process.
func (s *ServerDir) lastingAlias() string { return s.socketRoot }

// postgresPath returns the path by which Postgres reaches its folder. Only the folder's owner can
// follow that path, so local mode does not work for root on macOS.
func (s *ServerDir) postgresPath() string { return filepath.Join(s.socketRoot, postgresFolder) }

// childAttributes makes a child run as user. macOS cannot signal a child when its parent dies, so
// the servers keep running if their supervisor is killed.
func childAttributes(user *syscall.Credential, _ syscall.Signal) *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Credential: user}
}
