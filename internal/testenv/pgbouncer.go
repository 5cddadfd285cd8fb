package testenv

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/nqueens-batch/queens/internal/local"
)

const (
	// If requirePgBouncerVariable is set, a test that needs PgBouncer fails without it, and does not skip.
	requirePgBouncerVariable = "QUEENS_TEST_REQUIRE_PGBOUNCER"
	// adminDatabase is the name under which PgBouncer takes commands.
	adminDatabase = "pgbouncer"
)

// pgBouncerConfig leaves every other setting at its default, but for server_login_retry: by
// default PgBouncer refuses clients for 15 s after it has found Postgres down.
const pgBouncerConfig = `[databases]
* = host=%[1]s port=%[2]d

[pgbouncer]
pool_mode = transaction
default_pool_size = %[3]d
max_client_conn = 1000
server_login_retry = 1

listen_addr =
unix_socket_dir = %[4]s
listen_port = %[5]d
auth_type = trust
auth_file = %[4]s/users.txt
admin_users = %[6]s
log_connections = 0
log_disconnections = 0
`

// A PgBouncer is a pooler of one test's own, in transaction mode, on a unix socket.
type PgBouncer struct {
	private
	program           string
	postgres          Address
	serverConnections int
	settings          []string
}

// findPgBouncer returns the program's path, or "" if it is missing and tests may go without it.
func findPgBouncer(t testing.TB) string {
	t.Helper()
	for _, name := range []string{"pgbouncer", "/usr/sbin/pgbouncer"} {
		if program, err := exec.LookPath(name); err == nil {
			return program
		}
	}
	if os.Getenv(requirePgBouncerVariable) != "" {
		t.Fatalf("PgBouncer is not installed, and %s is set", requirePgBouncerVariable)
	}
	return ""
}

// HasPgBouncer reports whether PgBouncer is installed.
func HasPgBouncer(t testing.TB) bool {
	t.Helper()
	return findPgBouncer(t) != ""
}

// StartPgBouncer starts a pooler that opens at most that many connections to the database at url.
// The settings are more lines for its configuration. It is removed with the test. If PgBouncer is not installed, the test is skipped.
func StartPgBouncer(t testing.TB, url string, serverConnections int, settings ...string) *PgBouncer {
	t.Helper()
	b := &PgBouncer{program: findPgBouncer(t), postgres: AddressOf(t, url), serverConnections: serverConnections, settings: settings}
	if b.program == "" {
		t.Skip(`this test needs PgBouncer: run "apt-get install pgbouncer" or "brew install pgbouncer"`)
	}
	b.private = newPrivate(t, b.launchIn)
	b.Start()
	return b
}

// URL returns the database's address through the pooler.
func (b *PgBouncer) URL() string { return b.serverDir.DatabaseURL(b.postgres.Database) }

// Reconnect makes the pooler replace its connections to Postgres. While it is down, it has none.
func (b *PgBouncer) Reconnect() {
	b.t.Helper()
	if b.process == nil {
		return
	}
	must(b.t, execute(b.serverDir.DatabaseURL(adminDatabase), "RECONNECT"))
}

// SwitchTo restarts the pooler in front of another server.
func (b *PgBouncer) SwitchTo(url string) {
	b.t.Helper()
	b.Stop()
	b.postgres = AddressOf(b.t, url)
	b.Start()
}

func (b *PgBouncer) launchIn(ctx context.Context, serverDir *local.ServerDir) (serverProcess, error) {
	adminURL := serverDir.DatabaseURL(adminDatabase)
	own := AddressOf(b.t, adminURL)
	user, err := userOf(b.postgres)
	if err != nil {
		return nil, err
	}
	ownPath, postgresPath := pathInChild(own.Folder, 0), pathInChild(b.postgres.Folder, 1)
	config := fmt.Sprintf(pgBouncerConfig, postgresPath, b.postgres.Port, b.serverConnections, ownPath, own.Port, own.User)
	config += strings.Join(b.settings, "\n")
	if err := writeFolder(own.Folder, user, map[string]string{"pgbouncer.ini": config, "users.txt": `"` + own.User + `" ""` + "\n"}); err != nil {
		return nil, err
	}

	cmd := exec.Command(b.program, filepath.Join(ownPath, "pgbouncer.ini")) //nolint:noctx // A server outlives the call that starts it.
	cmd.Dir, cmd.SysProcAttr = "/", childAttributes(user)
	for _, path := range []string{own.Folder, b.postgres.Folder} {
		folder, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		defer folder.Close()
		cmd.ExtraFiles = append(cmd.ExtraFiles, folder)
	}
	log, err := os.Create(serverDir.LogPath())
	if err != nil {
		return nil, err
	}
	defer log.Close()
	cmd.Stdout, cmd.Stderr = log, log
	process, err := startPgBouncerProcess(cmd)
	if err != nil {
		return nil, err
	}
	for execute(adminURL, "SHOW VERSION") != nil {
		select {
		case <-time.After(5 * time.Millisecond):
			continue
		case <-process.exited:
		case <-ctx.Done():
			process.Stop()
		}
		said, _ := os.ReadFile(log.Name())
		return nil, fmt.Errorf("PgBouncer did not start:\n%s", said)
	}
	return process, nil
}

// writeFolder replaces a folder with one that holds those files, and gives it to user unless that is nil.
func writeFolder(folder string, user *syscall.Credential, files map[string]string) error {
	err := errors.Join(os.RemoveAll(folder), os.Mkdir(folder, 0o700))
	paths := []string{folder}
	for name, text := range files {
		path := filepath.Join(folder, name)
		err = errors.Join(err, os.WriteFile(path, []byte(text), 0o600))
		paths = append(paths, path)
	}
	if user != nil {
		for _, path := range paths {
			err = errors.Join(err, os.Chown(path, int(user.Uid), int(user.Gid)))
		}
	}
	return err
}

type pgBouncerProcess struct {
	cmd    *exec.Cmd
	exited chan struct{}
}

func startPgBouncerProcess(cmd *exec.Cmd) (pgBouncerProcess, error) {
	p, started := pgBouncerProcess{cmd, make(chan struct{})}, make(chan error)
	go func() {
		// The parent-death signal fires when the starting thread ends.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		defer close(p.exited)
		started <- cmd.Start()
		_ = cmd.Wait()
	}()
	return p, <-started
}

func (p pgBouncerProcess) Pid() int { return p.cmd.Process.Pid }

// Stop kills the pooler, which has no data to save. The signal for a quick stop differs between its versions.
func (p pgBouncerProcess) Stop() {
	_ = p.cmd.Process.Kill()
	<-p.exited
}
