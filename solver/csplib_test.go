package solver_test

import (
	"encoding/csv"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/nqueens-batch/queens/internal/boardfile"
	"github.com/nqueens-batch/queens/internal/spec"
	"github.com/nqueens-batch/queens/solver"
)

// An instance is a board from CSPLib (https://www.csplib.org, problems 079 and
// 080) with its published verdict.
type instance struct {
	name     string
	problem  solver.Problem
	solvable bool
	// publishedSeconds is how long the published solver took.
	publishedSeconds float64
	// solutions is the count, or "-" where none is known.
	solutions string
}

// csplibInstances reads one of the sets that verdicts.tsv lists, or skips the test.
func csplibInstances(tb testing.TB, set string) []instance {
	tb.Helper()
	folder := os.Getenv("QUEENS_CSPLIB")
	if folder == "" {
		tb.Skip("this needs CSPLib's boards: name their folder in QUEENS_CSPLIB")
	}
	file, err := os.Open(filepath.Join(folder, "verdicts.tsv"))
	must(tb, err)
	defer file.Close()
	table := csv.NewReader(file)
	table.Comma = '\t'
	rows, err := table.ReadAll()
	must(tb, err)

	var instances []instance
	for _, row := range rows[1:] {
		field := func(title string) string { return row[slices.Index(rows[0], title)] }
		if !strings.HasPrefix(field("file"), set+"/") {
			continue
		}
		content, err := os.ReadFile(filepath.Join(folder, field("file")))
		must(tb, err)
		board := spec.Board{Name: filepath.Base(field("file")), Text: string(content)}
		if used, err := strconv.Atoi(field("diagonals_used")); err == nil {
			board.Text = drawDiagonals(board.Text, used)
		}
		problem, err := boardfile.Parse(board.Name, board.Text)
		must(tb, err)
		if got := strconv.Itoa(len(problem.Blocked)); got != field("blocked_squares") {
			tb.Fatalf("%s has %s blocked squares, want %s", board.Name, got, field("blocked_squares"))
		}
		seconds, err := strconv.ParseFloat(field("published_seconds"), 64)
		must(tb, err)
		instances = append(instances, instance{board.Name, problem, field("verdict") == "sat", seconds, field("solutions")})
	}
	if len(instances) == 0 {
		tb.Fatalf("%s lists no %s boards", file.Name(), set)
	}
	return instances
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// drawDiagonals makes a grid of an excluded-diagonals file, whose numbers are
// N, how many diagonals it has, and then each one's 0-based offset and direction.
func drawDiagonals(text string, used int) string {
	var numbers []int
	for _, digits := range regexp.MustCompile(`\d+`).FindAllString(text, -1) {
		number, _ := strconv.Atoi(digits)
		numbers = append(numbers, number)
	}
	n := numbers[0]
	var grid strings.Builder
	for row := range n {
		for col := range n {
			mark, offsets := '.', [...]int{row - col + n - 1, row + col}
			for diagonal := range slices.Chunk(numbers[2:][:2*used], 2) {
				if offsets[diagonal[1]] == diagonal[0] {
					mark = 'x'
				}
			}
			grid.WriteRune(mark)
		}
		grid.WriteByte('\n')
	}
	return grid.String()
}

func (i instance) checkVerdict(tb testing.TB) {
	tb.Helper()
	got := solvePlanned(tb, "propagate", solver.Task{Problem: i.problem, Goal: solver.GoalFirst})
	if (len(got.Boards) == 1) != i.solvable {
		tb.Errorf("%s: found %v, but solvable is %t", i.name, got.Boards, i.solvable)
	}
	for _, board := range got.Boards {
		must(tb, solver.NewVerifier(i.problem).Verify(board))
	}
}

// The slower boards are left to the benchmarks.
func TestCSPLibQuickBoards(t *testing.T) {
	t.Parallel()
	for set, quick := range map[string]float64{"blocked": 1, "diagonals": 0.1} {
		for _, board := range csplibInstances(t, set) {
			if board.publishedSeconds > quick {
				continue
			}
			t.Run(board.name, func(t *testing.T) {
				t.Parallel()
				board.checkVerdict(t)
				if board.problem.N == 28 || board.problem.N <= 14 {
					count := solvePlanned(t, "propagate", solver.Task{Problem: board.problem, Goal: solver.GoalCount}).Solutions
					if strconv.FormatInt(count, 10) != board.solutions {
						t.Errorf("%d solutions, want %s", count, board.solutions)
					}
				}
			})
		}
	}
}
