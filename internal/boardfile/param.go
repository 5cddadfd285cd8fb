package boardfile

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/solver"
)

// paramStart finds the first statement of an Essence' parameter file.
var paramStart = regexp.MustCompile(`(?im)^[ \t]*letting[\s\pZ]+(n|blocks)\b`)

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

func parseParam(text string) (solver.Problem, error) {
	start := paramStart.FindStringIndex(text)[0]
	// Whatever stands above the first statement is a title.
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

// nextToken finds a word or a sign, after any spaces, invisible characters and comments.
var nextToken = regexp.MustCompile(`^(?:[\s\pZ\p{Cf}\x1a]|[$#].*)*(\w+|.|$)`)

func (r *paramReader) advance() {
	found := nextToken.FindStringSubmatch(r.rest)
	r.rest = r.rest[len(found[0]):]
	r.token = strings.ToLower(found[1])
	if r.token != "" {
		r.line += strings.Count(found[0], "\n")
	}
}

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
