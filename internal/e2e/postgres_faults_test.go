package e2e

import (
	"github.com/nqueens-batch/queens/internal/testenv"
)

// otherConnections picks from pg_stat_activity the database's connections that are not the test's own.
const otherConnections = `datname = current_database() AND backend_type = 'client backend' AND application_name <> '` + testApplication + `'`

// cutConnections ends every connection of the command, or of its pooler, to the database.
func (in *installation) cutConnections() {
	in.t.Helper()
	in.exec(`SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE ` + otherConnections)
}

// setDatabaseDefault changes a setting for the connections that are opened from now on.
func (in *installation) setDatabaseDefault(setting, to string) {
	in.t.Helper()
	in.exec(value[string](in, `SELECT format('ALTER DATABASE %I SET %I = %L', current_database(), $1::text, $2::text)`, setting, to))
}

// makeReadOnly does what a managed Postgres does when its disk is nearly full. A connection that is
// opened meanwhile stays read-only even after undo. So undo tells the pooler, if there is one, to
// replace its connections, as an operator must.
func (in *installation) makeReadOnly(pooler *testenv.PgBouncer) (undo func()) {
	in.t.Helper()
	in.setDatabaseDefault("default_transaction_read_only", "on")
	in.cutConnections()
	return func() {
		in.setDatabaseDefault("default_transaction_read_only", "off")
		if pooler != nil {
			pooler.Reconnect()
		}
	}
}
