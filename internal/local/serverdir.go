package local

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"time"
)

// The layout of a home. Everything is inside serversFolder, which only its owner can enter, so the
// permissions of the home itself do not matter. Other releases of queens may be using the same
// home, so these names must not change.
const (
	serversFolder = "servers"

	clientsLock    = "clients.lock"
	supervisorLock = "keeper.lock"
	logFile        = "log"
	postgresFolder = "pg"
	redisFolder    = "redis"
)

const (
	// maxSocketPath is the limit of macOS; that of Linux is 107.
	maxSocketPath = 103

	// oldServerTimeout limits the wait for the last processes of an earlier server to end.
	oldServerTimeout = 30 * time.Second
)

// plainPath matches paths that need no quoting in a URL or a Postgres setting.
var plainPath = regexp.MustCompile(`^[\w./-]+$`)

// A ServerDir is the private folder of one Postgres and one Redis. The supervisor and tests start
// servers in it. Everything else uses Connect.
type ServerDir struct {
	dir *os.File
	// socketRoot is a path to dir that is short enough for a socket and needs no quoting.
	socketRoot string
}

// OpenServerDir opens the servers' folder in home, and creates both if necessary. It clears this
// process's PG* environment variables, which would otherwise change the meaning of DatabaseURL.
func OpenServerDir(home string) (*ServerDir, error) {
	serverDir, err := openServerDir(home)
	if err != nil {
		return nil, fmt.Errorf("cannot keep local data in %q: %w: set QUEENS_HOME to a folder of your own", home, err)
	}
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "PG") {
			_ = os.Unsetenv(name)
		}
	}
	return serverDir, nil
}

func openServerDir(home string) (*ServerDir, error) {
	root, err := filepath.Abs(filepath.Join(home, serversFolder))
	if err != nil {
		return nil, err
	}
	if err := makePrivateFolder(root); err != nil {
		return nil, err
	}
	dir, err := os.Open(root)
	if err != nil {
		return nil, err
	}
	serverDir := &ServerDir{dir: dir, socketRoot: root}
	if !plainPath.MatchString(root) || len(serverDir.path(postgresFolder, postgresSocket)) > maxSocketPath {
		serverDir.socketRoot, err = shortAlias(dir)
		if err != nil {
			return nil, errors.Join(err, dir.Close())
		}
	}
	return serverDir, nil
}

// makePrivateFolder makes sure that path is a folder that only this user can enter.
func makePrivateFolder(path string) error {
	if err := os.MkdirAll(path, 0o700); err != nil {
		return err
	}
	var stat syscall.Stat_t
	if err := syscall.Lstat(path, &stat); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	if int(stat.Uid) != os.Geteuid() {
		return fmt.Errorf("%s belongs to another user", path)
	}
	return os.Chmod(path, 0o700)
}

// Close closes the folder, after which its URLs may no longer work.
func (s *ServerDir) Close() error { return s.dir.Close() }

// LogPath returns the file that receives the servers' output.
func (s *ServerDir) LogPath() string { return s.path(logFile) }

func (s *ServerDir) path(names ...string) string {
	return filepath.Join(s.dir.Name(), filepath.Join(names...))
}

func (s *ServerDir) openLog() (*os.File, error) {
	return os.OpenFile(s.LogPath(), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
}

// lockFolder opens and locks a server's folder. The server inherits the lock, so getting it proves
// that every process of the previous server has ended.
func (s *ServerDir) lockFolder(ctx context.Context, name string) (*os.File, error) {
	path := s.path(name)
	if err := os.MkdirAll(path, 0o700); err != nil {
		return nil, err
	}
	dir, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeoutCause(ctx, oldServerTimeout,
		fmt.Errorf("an earlier server still uses %q: stop it (lsof on that folder lists its processes)", path))
	defer cancel()
	if err := poll(ctx, func() (bool, error) { return tryLock(dir, syscall.LOCK_EX) }); err != nil {
		return nil, errors.Join(err, dir.Close())
	}
	return dir, nil
}
