package store

import (
	"encoding/json"
	"slices"
	"time"

	"github.com/jackc/pgx/v5/pgtype"
)

// elementTypes are those of the arrays that become lists.
var elementTypes = map[uint32]uint32{
	pgtype.Int2ArrayOID: pgtype.Int2OID, pgtype.Int4ArrayOID: pgtype.Int4OID, pgtype.Int8ArrayOID: pgtype.Int8OID, pgtype.TextArrayOID: pgtype.TextOID,
}

// valueAsJSON gives a string for any value that JSON has no exact form for.
func valueAsJSON(types *pgtype.Map, oid uint32, text []byte) json.RawMessage {
	encoded, err := json.Marshal(decodeValue(types, oid, text))
	if err != nil { // a date before the year 0 or after 9999
		encoded, _ = json.Marshal(string(text))
	}
	return encoded
}

func decodeValue(types *pgtype.Map, oid uint32, text []byte) any {
	switch {
	case text == nil:
		return nil
	case (oid == pgtype.JSONOID || oid == pgtype.JSONBOID || slices.Contains(numberTypes, oid)) && json.Valid(text):
		return json.RawMessage(text)
	case oid == pgtype.BoolOID:
		return string(text) == "t"
	case oid == pgtype.TimestamptzOID:
		var at time.Time
		if err := types.Scan(oid, pgtype.TextFormatCode, text, &at); err == nil {
			return at
		}
	case elementTypes[oid] != 0:
		var array pgtype.Array[*string]
		if err := types.Scan(pgtype.TextArrayOID, pgtype.TextFormatCode, text, &array); err == nil {
			return decodeArray(types, elementTypes[oid], array)
		}
	}
	return string(text)
}

// decodeArray gives lists within lists, one level for each dimension.
func decodeArray(types *pgtype.Map, elementType uint32, array pgtype.Array[*string]) []any {
	items := make([]any, len(array.Elements))
	for i, element := range array.Elements {
		if element != nil {
			items[i] = decodeValue(types, elementType, []byte(*element))
		}
	}
	for level := len(array.Dims) - 1; level > 0; level-- {
		var lists []any
		for list := range slices.Chunk(items, int(array.Dims[level].Length)) {
			lists = append(lists, list)
		}
		items = lists
	}
	return items
}
