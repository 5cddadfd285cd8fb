package boardfile

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/solver"
)

// findFirstStatement returns where the line starts that has the first statement of an Essence' parameter file.
func findFirstStatement(text string) (start int, found bool) {
	const keyword = "letting"
	for line := range strings.Lines(text) {
		words := strings.TrimLeft(line, " \t")
		if len(words) >= len(keyword) && strings.EqualFold(words[:len(keyword)], keyword) {
			r := paramReader{rest: text[start:]}
			r.advance()
			if r.accept(keyword) && (r.token == "n" || r.token == "blocks") {
				return start, true
			}
		}
		start += len(line)
	}
	return 0, false
}

// A paramReader reads CSPLib's blocked queens (problem 080):
//
//	letting n = 4
//	letting blocks = [[1,1], [2,3],]
//
// Once it has an error, it reads no further.
type paramReader struct {
	rest string
	// token is the next one in lower case, or empty at the end.
	token string
	line  int
	err   error

	problem solver.Problem
	// lines holds the line of each blocked square.
	lines []int
}

// parseParam begins at the first statement. Whatever stands above that is a title.
func parseParam(text string, start int) (solver.Problem, error) {
	r := paramReader{rest: text[start:], line: 1 + strings.Count(text[:start], "\n")}
	r.advance()
	r.statements()
	if r.err != nil {
		return solver.Problem{}, r.err
	}
	for i := range r.problem.Blocked {
		if err := (solver.Problem{N: r.problem.N, Blocked: r.problem.Blocked[i : i+1]}).Validate(); err != nil {
			return solver.Problem{}, input.AtLine(r.lines[i], "%w", err)
		}
	}
	return r.problem, nil
}

func (r *paramReader) statements() {
	missing := map[string]func(){"n": r.size, "blocks": r.blocks}
	for r.err == nil && len(missing) > 0 {
		r.expect("letting")
		value := missing[r.token]
		if value == nil {
			r.fail("expected n and blocks, once each, but found %s: for anything else, %w", input.Quote(r.token), errUnreadForm)
			return
		}
		delete(missing, r.token)
		r.advance()
		if !r.accept("be") {
			r.expect("=")
		}
		value()
	}
	if r.token != "" {
		r.unexpected("the end of the file")
	}
}

func (r *paramReader) size() {
	line := r.line
	r.problem.N = r.number()
	if r.err == nil && (r.problem.N < 1 || r.problem.N > maxBoardN) {
		r.err = input.AtLine(line, "n is %d, and a board file may have 1 to %d", r.problem.N, maxBoardN)
	}
}

func (r *paramReader) blocks() {
	// Lists that grew to a million squares would leave several times their size behind.
	most := len(r.rest) / len("[1,1],")
	r.problem.Blocked, r.lines = make([]solver.Square, 0, most), make([]int, 0, most)
	r.expect("[")
	for r.err == nil && !r.accept("]") {
		r.lines = append(r.lines, r.line)
		r.expect("[")
		row := r.number()
		r.expect(",")
		r.problem.Blocked = append(r.problem.Blocked, solver.Square{Row: row, Col: r.number()})
		r.expect("]")
		if r.token != "]" {
			r.expect(",")
		}
	}
}

// advance finds a word or a sign, after any padding and comments. A regular expression would take seconds on a large file.
func (r *paramReader) advance() {
	rest := strings.TrimLeftFunc(r.rest, isPadding)
	for strings.HasPrefix(rest, "$") || strings.HasPrefix(rest, "#") {
		_, rest, _ = strings.Cut(rest, "\n")
		rest = strings.TrimLeftFunc(rest, isPadding)
	}
	if rest != "" {
		r.line += strings.Count(r.rest[:len(r.rest)-len(rest)], "\n")
	}
	length := len(rest) - len(strings.TrimLeftFunc(rest, isInWord))
	if length == 0 {
		_, length = utf8.DecodeRuneInString(rest)
	}
	r.token, r.rest = strings.ToLower(rest[:length]), rest[length:]
}

func isInWord(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

func (r *paramReader) accept(token string) bool {
	found := r.err == nil && r.token == token
	if found {
		r.advance()
	}
	return found
}

func (r *paramReader) expect(token string) {
	if !r.accept(token) {
		r.unexpected(input.Quote(token))
	}
}

func (r *paramReader) number() int {
	number, err := strconv.Atoi(r.token)
	if err != nil {
		r.unexpected("a whole number")
	}
	r.accept(r.token)
	return number
}

func (r *paramReader) unexpected(wanted string) {
	if r.token == "" {
		r.fail("the file ends too soon: expected %s", wanted)
	}
	r.fail("expected %s, but found %s", wanted, input.Quote(r.token))
}

func (r *paramReader) fail(format string, args ...any) {
	if r.err == nil {
		r.err = input.AtLine(r.line, format, args...)
	}
}
