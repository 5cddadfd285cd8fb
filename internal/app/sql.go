package app

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/internal/local"
	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/store"
)

// OpenForSQL is [Open] for a user's own queries. It does not check a server's schema, so it works with a role that may read only the views.
func OpenForSQL(ctx context.Context, config Config) (*App, error) {
	if config.Servers.DatabaseURL == "" {
		return Open(ctx, config)
	}
	return connect(ctx, config)
}

// WriteQuery runs one read-only query, and streams its rows as a table, CSV or JSON. It returns their number.
func (a *App) WriteQuery(ctx context.Context, w io.Writer, query string, format render.Format) (rows int64, err error) {
	if strings.Trim(query, "; \t\r\n") == "" {
		return 0, input.Errorf("the query is empty: write one such as \"SELECT * FROM results\"")
	}
	var out render.Stream[[]store.QueryCell]
	begin := func(columns []store.QueryColumn) { out = streamRows(w, format, columns) }
	err = a.store.Query(ctx, query, begin, func(row []store.QueryCell) error {
		rows++
		return out.Write(row)
	})
	if refusal, refused := errors.AsType[*store.QueryError](err); refused {
		return rows, input.Errorf("%w", refusal)
	}
	if err != nil {
		return rows, err
	}
	return rows, out.Close()
}

func streamRows(w io.Writer, format render.Format, columns []store.QueryColumn) render.Stream[[]store.QueryCell] {
	var fields []render.Field[[]store.QueryCell]
	for i, column := range columns {
		fields = append(fields, render.Field[[]store.QueryCell]{
			Column: render.Column{Title: column.Name, Numeric: column.Numeric, ShownIfEmpty: true},
			Cell:   func(row []store.QueryCell) string { return row[i].Text },
		})
	}
	switch format {
	case render.FormatCSV:
		return render.StreamCSV(w, fields)
	case render.FormatJSON:
		objects, keys := render.StreamJSON[json.RawMessage](w), keysOf(columns)
		return render.Stream[[]store.QueryCell]{Close: objects.Close, Write: func(row []store.QueryCell) error {
			members := make([][]byte, len(row))
			for i, cell := range row {
				members[i] = fmt.Appendf(nil, "%s:%s", keys[i], cell.JSON)
			}
			return objects.Write(fmt.Appendf(nil, "{%s}", bytes.Join(members, []byte(","))))
		}}
	default:
		tabulate := func(page [][]store.QueryCell) render.Table { return render.Tabulate(page, fields) }
		return render.StreamTables(w, format, tabulate)
	}
}

// keysOf gives each column a different key in JSON, by numbering those that share a name.
func keysOf(columns []store.QueryColumn) (keys []json.RawMessage) {
	used := map[string]bool{}
	for _, column := range columns {
		name := column.Name
		for number := 2; used[name]; number++ {
			name = fmt.Sprint(column.Name, "_", number)
		}
		used[name] = true
		key, _ := json.Marshal(name) // a string never fails
		keys = append(keys, key)
	}
	return keys
}

// IsLocal reports whether the servers are local mode's.
func (a *App) IsLocal() bool { return a.local != nil }

// ClientURL returns the database's URL for other programs.
func (a *App) ClientURL(withPassword bool) string {
	url := a.databaseURL
	if a.local != nil {
		url = a.local.LastingDatabaseURL()
	}
	secret, public := store.ClientURL(url)
	if withPassword {
		return secret
	}
	return public
}

// Psql returns the command that opens psql on the database. The password is in its environment, where `ps` does not show it.
func (a *App) Psql(ctx context.Context) (*exec.Cmd, error) {
	program, err := a.findPsql(ctx)
	if err != nil {
		return nil, input.Errorf("psql was not found: install Postgres's client, or give a query with -c")
	}
	psql := exec.CommandContext(ctx, program, "--dbname", a.ClientURL(false))
	if password := store.PasswordOf(a.databaseURL); password != "" {
		psql.Env = append(os.Environ(), "PGPASSWORD="+password)
	}
	return psql, nil
}

// findPsql prefers the one that came with local mode's Postgres, since an older one may not understand that server.
func (a *App) findPsql(ctx context.Context) (string, error) {
	if a.local != nil {
		if program, err := psqlIn(a.local.PostgresFolder(ctx)); err == nil {
			return program, nil
		}
	}
	if program, err := exec.LookPath("psql"); err == nil {
		return program, nil
	}
	return psqlIn(local.FindPostgres(ctx))
}

func psqlIn(folder string, err error) (string, error) {
	if err != nil {
		return "", err
	}
	return exec.LookPath(filepath.Join(folder, "psql"))
}
