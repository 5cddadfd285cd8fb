package export

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/nqueens-batch/queens/internal/input"
)

// The limits on a line. One that is shorter than longLineBytes cannot break them, or take much memory once it is decoded.
const (
	// maxLineBytes has room for a batch's record with all the boards that a spec may hold.
	maxLineBytes  = 128 << 20
	longLineBytes = 400_000
	maxValueBytes = 24 << 20
	// maxListItems and maxTokens leave out the squares of boards.
	maxListItems = 200_000
	maxTokens    = 5_000_000
)

// checkLongLine holds a line, or the start of one, to the limits. It decodes nothing, and leaves bad syntax to the decoder.
func checkLongLine(text []byte) error {
	if len(text) < longLineBytes {
		return nil
	}
	tokens := jsontext.NewDecoder(bytes.NewBuffer(text), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	for range maxTokens {
		start := tokens.InputOffset()
		token, err := tokens.ReadToken()
		end := tokens.InputOffset()
		if err != nil {
			end = int64(len(text))
		}
		_, items := tokens.StackIndex(tokens.StackDepth())
		switch {
		case end-start > maxValueBytes:
			return fmt.Errorf("it is not JSON, or one of its values is longer than the limit of %s", input.ByteSize(maxValueBytes))
		case err != nil:
			return nil //nolint:nilerr // the text ends here, or its syntax is bad
		case items > maxListItems:
			return fmt.Errorf("its list %s has more than %d items", input.Quote(tokens.StackPointer().Parent().LastToken()), maxListItems)
		case token.Kind() == '[' && isAtSquares(tokens):
			if err := skipSquares(tokens); err != nil {
				return err
			}
		}
	}
	return fmt.Errorf("it has more than %d keys and values", maxTokens)
}

func isAtSquares(tokens *jsontext.Decoder) bool {
	const depth = 5 // the line, its batch, the problems, a problem, and the list
	return tokens.StackDepth() == depth && slices.Contains([]string{"queens", "blocked"}, tokens.StackPointer().LastToken())
}

// skipSquares wants each square to come after the last, as export writes them. So a small compressed file cannot hold very many.
func skipSquares(tokens *jsontext.Decoder) error {
	square, last := [2]int{}, [2]int{math.MinInt}
	for i := 0; tokens.PeekKind() == '0'; i++ {
		number, _ := tokens.ReadValue()               // at the end of the text it is empty, and the loop ends
		square[i%2], _ = strconv.Atoi(string(number)) // the decoder refuses what is not a whole number
		if i%2 == 0 || tokens.PeekKind() != '0' {
			continue // the square is not whole yet, or the text may have been cut in it
		}
		if slices.Compare(square[:], last[:]) <= 0 {
			return fmt.Errorf("the square (%d,%d) of a board is repeated, or out of order", square[0], square[1])
		}
		last = square
	}
	return nil
}
