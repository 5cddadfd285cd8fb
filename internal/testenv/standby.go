package testenv

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/nqueens-batch/queens/internal/local"
)

// replicationSettings let a standby carry on at once after its primary has restarted.
var replicationSettings = []string{"wal_keep_size=256MB", "wal_retrieve_retry_interval=100ms"}

// dataFolder is where local mode keeps the cluster of the Postgres at an address.
func dataFolder(address Address) string { return filepath.Join(address.Folder, "data") }

// Follow replaces the server's data with a copy of primary's, and starts the server as a
// streaming standby of primary. The server keeps its address.
func (p *PostgresServer) Follow(primary *PostgresServer) {
	t := p.t
	t.Helper()
	p.Disconnect()
	p.Kill()
	own, source := AddressOf(t, p.URL()), AddressOf(t, primary.URL())
	data := dataFolder(own)
	must(t, errors.Join(os.RemoveAll(data), os.MkdirAll(own.Folder, 0o700)))
	programs, err := local.FindPostgres(t.Context())
	must(t, err)
	// That folder may hold links to only some of Postgres's programs.
	postgres, err := filepath.EvalSymlinks(filepath.Join(programs, "postgres"))
	must(t, err)
	output, err := exec.CommandContext(t.Context(), filepath.Join(filepath.Dir(postgres), "pg_basebackup"), "--dbname", primary.URL(),
		"--pgdata", data, "--checkpoint=fast", "--wal-method=fetch", "--no-sync", "--no-manifest").CombinedOutput()
	if err != nil {
		t.Fatalf("pg_basebackup: %v\n%s", err, output)
	}

	// The standby reaches its primary through a relay, whose socket is beside the standby's own.
	relay := own
	relay.Port++
	p.primary, p.replication = primary, startRelay(t, "unix", relay.socket(), source, math.MaxInt64)
	connection := fmt.Sprintf("primary_conninfo = 'host=%s port=%d user=%s'\n", pathInChild(own.Folder, 0), relay.Port, source.User)
	must(t, errors.Join(
		os.Chmod(relay.socket(), 0o666), // its folder is private
		os.WriteFile(filepath.Join(data, "postgresql.auto.conf"), []byte(connection), 0o600),
		os.WriteFile(filepath.Join(data, "standby.signal"), nil, 0o600),
	))
	user, err := userOf(source)
	must(t, err)
	if user != nil {
		must(t, filepath.WalkDir(data, func(path string, _ fs.DirEntry, err error) error {
			return errors.Join(err, os.Lchown(path, int(user.Uid), int(user.Gid)))
		}))
	}
	p.Start()
}

// CatchUp waits until the standby has all that its primary has committed so far.
func (p *PostgresServer) CatchUp() {
	p.t.Helper()
	// A primary sends only what it has flushed, and this statement's commit flushes all before it.
	position, err := queryText(p.primary.URL(), `SELECT pg_logical_emit_message(true, 'testenv', '')`)
	must(p.t, err)
	Eventually(p.t, "the standby to catch up", func() bool {
		reached, err := queryText(p.URL(), `SELECT pg_last_wal_replay_lsn() >= '`+position+`'`)
		must(p.t, err)
		return reached == "t"
	})
}

// Disconnect makes the standby lag: it receives nothing more from its primary.
func (p *PostgresServer) Disconnect() {
	if p.replication != nil {
		p.replication.Close()
		p.primary, p.replication = nil, nil
	}
}

// Promote makes the standby a primary, with what it has received. Stop the old primary first.
func (p *PostgresServer) Promote() {
	p.t.Helper()
	p.Disconnect()
	must(p.t, execute(p.URL(), `SELECT pg_promote(wait => false)`))
	Eventually(p.t, "the standby to become a primary", func() bool {
		standby, err := queryText(p.URL(), `SELECT pg_is_in_recovery()`)
		must(p.t, err)
		return standby == "f"
	})
}
