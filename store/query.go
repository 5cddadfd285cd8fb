package store

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"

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

// A QueryError is Postgres's refusal of a user's query.
type QueryError struct{ cause *pgconn.PgError }

func (e *QueryError) Error() string {
	switch {
	case e.cause.Code == codeReadOnly:
		return "the query may only read: " + e.cause.Message
	case e.cause.Routine == "exec_parse_message":
		return "give one statement, with no other after its semicolon"
	case e.cause.Hint != "":
		return e.cause.Message + ". " + e.cause.Hint
	default:
		return e.cause.Message
	}
}

// Query runs one statement of a user's, in a transaction that is read-only and is never committed. It calls
// start once the columns are known, and then visit for each row.
func (s *Store) Query(ctx context.Context, query string, start func([]QueryColumn), visit func([]QueryCell) error) error {
	ctx, abandon := context.WithCancel(ctx)
	defer abandon()
	var visitErr error
	err := s.transact(ctx, "run the query", beginSnapshot, func(conn *pgx.Conn) (*pgx.Batch, error) {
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
		if rows.Err() == nil && strings.HasPrefix(rows.CommandTag().String(), "COPY") { // pgx has dropped its data
			return nil, &pgconn.PgError{Code: codeUnsupported, Message: "COPY prints nothing here: give its SELECT, with --format csv"}
		}
		return pipeline(`ROLLBACK`), rows.Err()
	})
	// A query with a parameter such as $1 gives codeProtocol.
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok && (refusal.Code[:2] == "25" || refusal.Code == codeProtocol || !Unavailable(err)) {
		return &QueryError{refusal}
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

// valueAsJSON gives a string for any value that JSON has no exact form for.
func valueAsJSON(types *pgtype.Map, oid uint32, text []byte) json.RawMessage {
	decoded := []uint32{pgtype.BoolOID, pgtype.TimestamptzOID, pgtype.Int2ArrayOID, pgtype.Int4ArrayOID, pgtype.Int8ArrayOID, pgtype.TextArrayOID}
	switch {
	case text == nil:
		return json.RawMessage("null")
	case (oid == pgtype.JSONOID || oid == pgtype.JSONBOID || slices.Contains(numberTypes, oid)) && json.Valid(text):
		return slices.Clone(text)
	case slices.Contains(decoded, oid):
		var value any // pgx chooses its type
		if types.Scan(oid, pgtype.TextFormatCode, text, &value) == nil {
			if encoded, err := json.Marshal(value); err == nil {
				return encoded
			}
		}
	}
	encoded, _ := json.Marshal(string(text)) // a string never fails
	return encoded
}
