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

// The layout of a home. All is inside siteFolder, which only its owner can
// enter, so the mode of the home itself does not matter.
const (
	siteFolder = "servers"

	clientsLock    = "clients.lock"
	keeperLock     = "keeper.lock"
	logFile        = "log"
	postgresFolder = "pg"
	redisFolder    = "redis"
)

const (
	// maxSocketPath is the limit of macOS; that of Linux is 107.
	maxSocketPath = 103

	// handoverTimeout bounds the wait for the last processes of an earlier server.
	handoverTimeout = 30 * time.Second
)

// plainPath matches paths that need no quoting in a URL or a Postgres setting.
var plainPath = regexp.MustCompile(`^[\w./-]+$`)

// A Site is the private folder of one Postgres and one Redis. The keeper and
// tests start servers in it; everything else uses Connect.
type Site struct {
	dir *os.File
	// socketRoot is a short and plain path to dir.
	socketRoot string
}

// OpenSite opens the site in home, creating both if need be. It clears this
// process's PG* environment variables, which would otherwise alter the meaning
// of DatabaseURL.
func OpenSite(home string) (*Site, error) {
	site, err := openSite(home)
	if err != nil {
		return nil, fmt.Errorf("cannot keep local data in %q: %w: set QUEENS_HOME to a folder of your own", home, err)
	}
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "PG") {
			_ = os.Unsetenv(name)
		}
	}
	return site, nil
}

func openSite(home string) (*Site, error) {
	root, err := filepath.Abs(filepath.Join(home, siteFolder))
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
	site := &Site{dir: dir, socketRoot: root}
	if !plainPath.MatchString(root) || len(site.path(postgresFolder, postgresSocket)) > maxSocketPath {
		if site.socketRoot, err = shortAlias(dir); err != nil {
			return nil, errors.Join(err, dir.Close())
		}
	}
	return site, nil
}

// makePrivateFolder leaves at path a folder that only this user can enter.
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

// Close releases the site, after which its URLs may no longer work.
func (s *Site) Close() error { return s.dir.Close() }

// LogPath returns the file that receives the servers' output.
func (s *Site) LogPath() string { return s.path(logFile) }

func (s *Site) path(names ...string) string {
	return filepath.Join(s.dir.Name(), filepath.Join(names...))
}

func (s *Site) openLog() (*os.File, error) {
	return os.OpenFile(s.LogPath(), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
}

// claimFolder opens and locks a server's folder. The server inherits the lock,
// so getting it proves that every process of the previous server has gone.
func (s *Site) claimFolder(ctx context.Context, name string) (*os.File, error) {
	path := s.path(name)
	if err := os.MkdirAll(path, 0o700); err != nil {
		return nil, err
	}
	dir, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeoutCause(ctx, handoverTimeout,
		fmt.Errorf("an earlier server still uses %q: stop it (lsof on that folder lists its processes)", path))
	defer cancel()
	if err := poll(ctx, func() (bool, error) { return tryLock(dir, syscall.LOCK_EX) }); err != nil {
		return nil, errors.Join(err, dir.Close())
	}
	return dir, nil
}
