package store

import (
	"context"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5"
)

// asReader makes a superuser give up every right but reading, for the rest of the transaction.
const asReader = `SELECT set_config('role', 'pg_read_all_data', true) WHERE current_setting('is_superuser')::boolean`

// selectSideEffect finds a function that the query $1 names and that may change something. Postgres marks those
// as volatile, along with a few that only give another result each time. One word in single quotes is no name.
const selectSideEffect = `
	SELECT coalesce(min(proname::text), '') FROM pg_proc
	WHERE proname = ANY (regexp_split_to_array(lower($1), '''\w+''|\W')::name[]) AND provolatile = 'v' AND NOT 'internal'::regtype = ANY (proargtypes)
		AND proname !~ '^(random|random_normal|gen_random_uuid|clock_timestamp|timeofday|pg_sleep|pg_is_in_recovery|pg_blocking_pids|pg_\w+_size)$'`

// checkOnlyReads refuses, without running it, what a read-only transaction would allow: a statement
// such as COPY or DO, and a function that acts outside the tables, such as one that ends a session.
func checkOnlyReads(ctx context.Context, conn *pgx.Conn, query string) error {
	described, err := conn.PgConn().Prepare(ctx, "", query, nil)
	if err != nil {
		return err
	}
	if len(described.Fields) == 0 {
		return notOnlyReading("it gives no columns. In place of COPY, give its SELECT, with --format csv")
	}
	if strings.Contains(strings.ToLower(query), `u&"`) {
		return notOnlyReading(`a name written as U&"..." cannot be checked`)
	}
	var function string
	if err := conn.QueryRow(ctx, selectSideEffect, pgx.QueryExecModeExec, query).Scan(&function); err != nil {
		return err
	}
	if function != "" {
		return notOnlyReading(fmt.Sprintf("the function %s may have side effects. `queens sql` alone opens psql", function))
	}
	return nil
}

func notOnlyReading(why string) error { return &QueryError{mayOnlyRead + why} }
