package store

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"
)

// A cursor reads a query's rows a page at a time, so that one transaction can read several queries side by side.
type cursor[Row any] struct {
	conn  *pgx.Conn
	fetch string
	page  []Row
	ended bool
}

const rowsInPage = 2000

// declare queues the statement that opens a cursor. Its rows are scanned by the names of Row's fields.
func declare[Row any](conn *pgx.Conn, statements *pgx.Batch, name, query string, args ...any) *cursor[Row] {
	statements.Queue(`DECLARE `+name+` NO SCROLL CURSOR FOR `+query, args...)
	return &cursor[Row]{conn: conn, fetch: fmt.Sprintf(`FETCH %d FROM %s`, rowsInPage, name)}
}

// takeWhile visits the next rows, until they end or one is not wanted. That one stays for the next call.
func (c *cursor[Row]) takeWhile(ctx context.Context, wanted func(*Row) bool, visit func(*Row) error) error {
	for {
		if len(c.page) == 0 && !c.ended {
			rows, _ := c.conn.Query(ctx, c.fetch) // the rows have its error too
			page, err := pgx.CollectRows(rows, pgx.RowToStructByName[Row])
			if err != nil {
				return err
			}
			c.page, c.ended = page, len(page) < rowsInPage
		}
		if len(c.page) == 0 || !wanted(&c.page[0]) {
			return nil
		}
		if err := visit(&c.page[0]); err != nil {
			return err
		}
		c.page = c.page[1:]
	}
}
