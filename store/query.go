package store

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgtype"
)

// A QueryColumn is a column of the result of [Store.Query].
type QueryColumn struct {
	Name    string
	Numeric bool
}

// A QueryCell is one value in the result of [Store.Query].
type QueryCell struct {
	// Text is the value as psql prints it. It is empty for NULL.
	Text string
	// JSON has a string for a numeric, since most JSON readers round numbers past 2^53.
	JSON json.RawMessage
}

// A QueryError is the refusal of a user's query.
type QueryError struct{ text string }

func (e *QueryError) Error() string { return e.text }

const mayOnlyRead = "the query may only read: "

func explainRefusal(refusal *pgconn.PgError) *QueryError {
	switch {
	case refusal.Code == codeReadOnly:
		return &QueryError{mayOnlyRead + refusal.Message}
	case refusal.Routine == "exec_parse_message":
		return &QueryError{"give one statement, with no other after its semicolon"}
	case refusal.Hint != "":
		return &QueryError{refusal.Message + ". " + refusal.Hint}
	default:
		return &QueryError{refusal.Message}
	}
}

// Query runs one statement of a user's, in a transaction that is read-only and is never committed. It calls
// start once the columns are known, and then visit for each row.
func (s *Store) Query(ctx context.Context, query string, start func([]QueryColumn), visit func([]QueryCell) error) error {
	ctx, abandon := context.WithCancel(ctx)
	defer abandon()
	var visitErr error
	err := s.transact(ctx, "run the query", beginSnapshot+`; `+asReader, func(conn *pgx.Conn) (*pgx.Batch, error) {
		if err := checkOnlyReads(ctx, conn, query); err != nil {
			return nil, err
		}
		// This mode takes only one statement, and gives every value as text.
		rows, _ := conn.Query(ctx, query, pgx.QueryExecModeExec) // the rows have its error too
		defer rows.Close()
		more := rows.Next()
		if rows.Err() == nil {
			start(columnsOf(rows.FieldDescriptions()))
		}
		for ; more; more = rows.Next() {
			visitErr = visit(cellsOf(rows))
			if visitErr != nil {
				abandon() // or pgx would read all the other rows first
				return nil, visitErr
			}
		}
		return pipeline(`ROLLBACK`), rows.Err()
	})
	// A query with a parameter such as $1 gives codeProtocol.
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok && (refusal.Code[:2] == "25" || refusal.Code == codeProtocol || !Unavailable(err)) {
		return explainRefusal(refusal)
	}
	return cmp.Or(visitErr, err)
}

var numberTypes = []uint32{pgtype.Int2OID, pgtype.Int4OID, pgtype.Int8OID, pgtype.Float4OID, pgtype.Float8OID}

func columnsOf(fields []pgconn.FieldDescription) []QueryColumn {
	columns := make([]QueryColumn, len(fields))
	for i, field := range fields {
		columns[i] = QueryColumn{field.Name, field.DataTypeOID == pgtype.NumericOID || slices.Contains(numberTypes, field.DataTypeOID)}
	}
	return columns
}

func cellsOf(rows pgx.Rows) []QueryCell {
	var cells []QueryCell
	for i, text := range rows.RawValues() {
		cells = append(cells, QueryCell{string(text), valueAsJSON(rows.Conn().TypeMap(), rows.FieldDescriptions()[i].DataTypeOID, text)})
	}
	return cells
}
