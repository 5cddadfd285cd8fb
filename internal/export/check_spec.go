package export

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/nqueens-batch/queens/internal/input"
)

// checkSpec accepts a spec that Postgres can store, and gives back at about the same length. A recount has none.
func checkSpec(spec []byte) error {
	const deepest, longestNumber = 10, 30
	tokens := jsontext.NewDecoder(bytes.NewBuffer(spec))
	if spec != nil && tokens.PeekKind() != '{' && tokens.PeekKind() != 'n' {
		return errors.New("the batch's spec is not a JSON object")
	}
	for {
		token, err := tokens.ReadToken()
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return fmt.Errorf("the batch's spec cannot be stored: %s", printableCause(err))
		case tokens.StackDepth() > deepest:
			return fmt.Errorf("the batch's spec is nested more than %d deep", deepest)
		case token.Kind() == '0' && (len(token.String()) > longestNumber || strings.ContainsAny(token.String(), "eE")):
			return fmt.Errorf("the batch's spec has the number %s, which is too long or has an exponent", input.Quote(token.String()))
		}
	}
}
