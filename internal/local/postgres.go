package local

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/user"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"github.com/jackc/pgx/v5/pgconn"
)

const (
	postgresRole   = "queens"
	postgresPort   = "5432"
	postgresSocket = ".s.PGSQL." + postgresPort

	dataFolder = "data"
	// newDataFolder holds a cluster until initdb has finished with it.
	newDataFolder = "data.new"
)

var postgresSettings = []string{
	"listen_addresses=",
	"unix_socket_permissions=0700",
	"max_connections=300",
	"log_checkpoints=off",
}

// PostgresOptions adjusts a Postgres for tests. The zero value is local mode's.
type PostgresOptions struct {
	// Settings are "name=value" pairs that override the defaults.
	Settings []string
	// Disposable skips flushing a new cluster to disk.
	Disposable bool
}

// DatabaseURL returns the address of a database in this folder's Postgres.
func (s *ServerDir) DatabaseURL(name string) string {
	return fmt.Sprintf("postgres://%s@/%s?host=%s&port=%s&sslmode=disable",
		postgresRole, name, s.socketRoot+"/"+postgresFolder, postgresPort)
}

// StartPostgres starts Postgres, first creating its cluster if there is none, and waits until it
// accepts connections.
func (s *ServerDir) StartPostgres(ctx context.Context, options PostgresOptions) (*Process, error) {
	folder, err := s.lockFolder(ctx, postgresFolder)
	if err != nil {
		return nil, err
	}
	defer folder.Close()

	data := s.path(postgresFolder, dataFolder)
	major, err := clusterVersion(data)
	if err != nil {
		return nil, err
	}
	owner, err := postgresUser(data)
	if err != nil {
		return nil, err
	}
	bin, err := findPostgres(ctx, owner, major, data)
	if err != nil {
		return nil, err
	}
	if owner != nil {
		if err := folder.Chown(int(owner.Uid), int(owner.Gid)); err != nil {
			return nil, err
		}
	}

	// SIGTERM would make Postgres wait for its clients.
	c := command{workDir: "/", folder: folder, user: owner, stop: syscall.SIGINT}
	if major == anyVersion {
		c.program = filepath.Join(bin, "initdb")
		if err := s.createCluster(ctx, c, options.Disposable); err != nil {
			return nil, err
		}
	}
	if err := s.removeStalePostgresLocks(); err != nil {
		return nil, err
	}

	path := s.postgresPath()
	c.program = filepath.Join(bin, "postgres")
	c.args = []string{"-D", filepath.Join(path, dataFolder), "-k", path, "-p", postgresPort}
	for _, setting := range slices.Concat(postgresSettings, options.Settings) {
		c.args = append(c.args, "-c", setting)
	}
	return s.serve(ctx, c, s.postgresAnswers)
}

// createCluster runs initdb in a temporary folder, so that a half-made cluster is never used.
func (s *ServerDir) createCluster(ctx context.Context, initdb command, disposable bool) error {
	newData := s.path(postgresFolder, newDataFolder)
	if err := os.RemoveAll(newData); err != nil {
		return err
	}
	initdb.args = []string{
		"-D", filepath.Join(s.postgresPath(), newDataFolder),
		"-U", postgresRole, "-A", "trust", "--locale=C", "-E", "UTF8",
	}
	if disposable {
		initdb.args = append(initdb.args, "--no-sync")
	}
	if err := s.run(ctx, initdb); err != nil {
		return err
	}
	if err := os.Rename(newData, s.path(postgresFolder, dataFolder)); err != nil {
		return err
	}
	return initdb.folder.Sync()
}

// removeStalePostgresLocks may be called only with the folder locked. Postgres would refuse to
// start if the pid in these files belonged to a zombie or had been reused.
func (s *ServerDir) removeStalePostgresLocks() error {
	return errors.Join(
		os.RemoveAll(s.path(postgresFolder, dataFolder, "postmaster.pid")),
		os.RemoveAll(s.path(postgresFolder, postgresSocket+".lock")),
	)
}

func (s *ServerDir) postgresAnswers(ctx context.Context) bool {
	conn, err := pgconn.Connect(ctx, s.DatabaseURL(database))
	return err == nil && conn.Close(ctx) == nil
}

// clusterVersion returns the major version of Postgres that made the cluster in
// data, or anyVersion if there is no cluster yet.
func clusterVersion(data string) (int, error) {
	if _, err := os.Lstat(data); errors.Is(err, os.ErrNotExist) {
		return anyVersion, nil
	}
	text, err := os.ReadFile(filepath.Join(data, "PG_VERSION"))
	major, _ := strconv.Atoi(strings.TrimSpace(string(text)))
	if err != nil || major <= 0 {
		return 0, fmt.Errorf("%q has no readable PG_VERSION: restore it from a backup, or move it aside to start with an empty database", data)
	}
	return major, nil
}

// postgresUser returns the user to run Postgres as, or nil to keep the current user. Another user
// is needed only for root, because Postgres refuses to run as root.
func postgresUser(data string) (*syscall.Credential, error) {
	if os.Geteuid() != 0 {
		return nil, nil
	}
	var stat syscall.Stat_t
	if syscall.Stat(data, &stat) == nil {
		if stat.Uid == 0 {
			return nil, fmt.Errorf("%q belongs to root, which Postgres refuses: give it to another user with chown -R", data)
		}
		return &syscall.Credential{Uid: stat.Uid, Gid: stat.Gid}, nil
	}
	for _, name := range []string{"postgres", "nobody"} {
		account, err := user.Lookup(name)
		if err != nil {
			continue
		}
		var c syscall.Credential
		if _, err := fmt.Sscan(account.Uid+" "+account.Gid, &c.Uid, &c.Gid); err == nil {
			return &c, nil
		}
	}
	return nil, errors.New("Postgres cannot run as root: add a user named postgres, or run as an ordinary user")
}
