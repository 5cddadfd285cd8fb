package render

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"io"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	jsonv1 "github.com/go-json-experiment/json/v1"
)

// JSONIndent is the indent of JSON that people may read.
const JSONIndent = "  "

// A safeJSON escapes the characters that JSON allows but that could control a terminal. A write must end with a token.
type safeJSON struct{ io.Writer }

func (w safeJSON) Write(encoded []byte) (int, error) {
	escaped := escape(string(encoded), func(r rune) string {
		if r < ' ' { // it lies between tokens
			return string(r)
		}
		return fmt.Sprintf(`\u%04x`, r)
	})
	if _, err := io.WriteString(w.Writer, escaped); err != nil {
		return 0, err
	}
	return len(encoded), nil
}

// WriteJSON writes a value and a line end. With no indent, the value takes one line.
func WriteJSON[Value any](w io.Writer, value Value, indent string) error {
	encoder := json.NewEncoder(safeJSON{w})
	encoder.SetIndent("", indent)
	return encoder.Encode(value)
}

// StreamJSON writes an array, with a line for each item.
func StreamJSON[Item any](w io.Writer) Stream[Item] {
	before, end := "[\n", "[]\n"
	return Stream[Item]{
		Write: func(item Item) error {
			encoded, err := json.Marshal(item)
			if err != nil {
				return err
			}
			_, err = fmt.Fprintf(safeJSON{w}, "%s%s", before, encoded)
			before, end = ",\n", "\n]\n"
			return err
		},
		Close: func() error {
			_, err := io.WriteString(w, end)
			return err
		},
	}
}

// WriteJSONAround writes an object as [WriteJSON] does, with the items that fill gives in place of the []Item
// under that key. The fields after that key are read once fill has returned, so they may sum up the items.
func WriteJSONAround[Object, Item any](
	w io.Writer, object *Object, indent, key string, fill func(add func(Item) error) error,
) error {
	// The result of fill is kept, since the encoder would reword an error.
	fillErr := fmt.Errorf("%T has no %T under the key %q", object, []Item{}, key)
	writeItems := func(encoder *jsontext.Encoder, _ []Item) error {
		if encoder.StackPointer() != jsontext.Pointer("/"+key) {
			return jsonv2.SkipFunc
		}
		if err := encoder.WriteToken(jsontext.BeginArray); err != nil {
			return err
		}
		fillErr = fill(func(item Item) error { return jsonv2.MarshalEncode(encoder, &item) })
		if fillErr != nil {
			return fillErr
		}
		return encoder.WriteToken(jsontext.EndArray)
	}
	options := []jsontext.Options{jsonv1.DefaultOptionsV1(), jsonv2.WithMarshalers(jsonv2.MarshalToFunc(writeItems))}
	if indent != "" {
		options = append(options, jsontext.WithIndent(indent))
	}
	out := bufio.NewWriter(w)
	err := jsonv2.MarshalEncode(jsontext.NewEncoder(safeJSON{out}, options...), object)
	if fillErr != nil || err != nil {
		return cmp.Or(fillErr, err)
	}
	return out.Flush()
}
