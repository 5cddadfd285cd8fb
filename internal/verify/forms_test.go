package verify_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/internal/verify"
	"github.com/nqueens-batch/queens/solver"
)

func pick[Item any](random *rand.Rand, items ...Item) Item { return items[random.IntN(len(items))] }

// A form prints a board's queens, which are in the order of their rows.
type form func(n int, queens []solver.Square) string

func listForm(random *rand.Rand) form {
	base, separator := random.IntN(2), pick(random, " ", ", ", ",", "\t", "; ", "  ")
	around := pick(random, "%s", "[%s]", "(%s)", "{ %s },", "Qs = [%s]", "columns: %s")
	return func(_ int, queens []solver.Square) string {
		return fmt.Sprintf(around+"\n", strings.Join(render.Map(queens, func(q solver.Square) string { return fmt.Sprint(q.Col - base) }), separator))
	}
}

func squaresForm(random *rand.Rand) form {
	base, square := random.IntN(2), pick(random, "(%d, %d)", "[%d,%d]", "queen(%d,%d)", "row %d, column %d", "%c%d")
	layout := pick(random, [2]string{" ", "%s\n"}, [2]string{", ", "[%s]\n"}, [2]string{"\n", "%s\n\n"})
	return func(_ int, queens []solver.Square) string {
		return fmt.Sprintf(layout[1], strings.Join(render.Map(queens, func(q solver.Square) string {
			if square == "%c%d" {
				return fmt.Sprintf(square, 'a'+q.Col-1, q.Row)
			}
			return fmt.Sprintf(square, q.Row-base, q.Col-base)
		}), layout[0]))
	}
}

func gridForm(random *rand.Rand) form {
	marks := pick(random, "Q.", "Q_", "Q-", "Q*", "Q0", "Qx", "q.", "10", "1.", "X.", "X-", "xo", "*.", "*-", "#.", "O.", "@+", "♛□■", "👑⬜⬛", "●○")
	layout := pick(random, [2]string{"", "%s"}, [2]string{" ", "%s "}, [2]string{"  ", "  %s"}, [2]string{",", "%s"}, [2]string{"\t", "%s\t"},
		[2]string{" | ", "| %s |"}, [2]string{"│", "│%s│"}, [2]string{", ", "[%s]"}, [2]string{"", `"%s",`})
	queen, open, border := []rune(marks)[0], []rune(marks)[1:], ""
	if strings.ContainsAny(layout[1], "|│") {
		open, border = pick(random, open, []rune{' '}), pick(random, "", "+---", "────")
	}
	return func(n int, queens []solver.Square) string {
		line := strings.Repeat(border, n) + "\n"[:min(len(border), 1)]
		parts := []string{line}
		for row := 1; row <= n; row++ {
			var cells []string
			for col := 1; col <= n; col++ {
				if cells = append(cells, string(open[(row+col)%len(open)])); slices.Contains(queens, solver.Square{Row: row, Col: col}) {
					cells[col-1] = string(queen)
				}
			}
			parts = append(parts, fmt.Sprintf(layout[1], strings.Join(cells, layout[0])), "\n", line)
		}
		return strings.Join(parts, "")
	}
}

func solutionsOf(t *testing.T, n int) (all []solver.Solution) {
	t.Helper()
	task := solver.Task{Problem: solver.Problem{N: n}, Goal: solver.GoalAll, Limit: 200}
	method, _ := solver.Fastest(solver.Methods(), task)
	keep := func(s solver.Solution) { all = append(all, slices.Clone(s)) }
	if _, err := solver.Run(t.Context(), method, task, solver.Plan(method, task)[0], solver.Options{Emit: keep}); err != nil {
		t.Fatal(err)
	}
	return all
}

// Valid boards must be read exactly. A file with a broken board may be refused, but otherwise just that board is invalid.
func TestBoardsInManyForms(t *testing.T) {
	t.Parallel()
	const files, seed = 5000, 1
	solutions, random, refused := map[int][]solver.Solution{}, rand.New(rand.NewPCG(seed, 0)), 0
	for range files {
		n := 4 + random.IntN(10)
		if solutions[n] == nil {
			solutions[n] = solutionsOf(t, n)
		}
		write, brokenAt := pick(random, listForm, squaresForm, gridForm)(random), random.IntN(6)
		title := pick(random, "", "\n", "Solution %d:\n", "#%d\n", "%d-\n", "\n%d\n", "Board %d, after 0.0014 s\n", "=== %d ===\n", "No. %d\n-----\n")
		text, want := pick(random, "", fmt.Sprintf("N = %d\n", n), "Solving the puzzle...\n\n"), []string(nil)
		for number := range 1 + random.IntN(4) {
			solution := pick(random, solutions[n]...)
			var queens []solver.Square
			for row, col := range solution {
				queens = append(queens, solver.Square{Row: row + 1, Col: int(col)})
			}
			if want = append(want, fmt.Sprint(solution)); number == brokenAt {
				row := random.IntN(n - 1)
				queens[row].Col, want[number] = queens[row+1].Col, "invalid"
			}
			text += strings.ReplaceAll(title, "%d", fmt.Sprint(number+1)) + write(n, queens)
		}
		text += pick(random, "", fmt.Sprintf("Total: %d\n", len(want)), fmt.Sprintf("%d solutions in 0.01 s\n", len(want)))
		checker := verify.NewChecker(nil)
		got, err := readSolutions(text, func(s verify.Board) string {
			if checker.Check(s).Invalid != nil {
				return "invalid"
			}
			return columnsOf(s)
		})
		if err != nil && slices.Contains(want, "invalid") {
			refused++
		} else if got != strings.Join(want, " ") {
			t.Fatalf("got %s, %v; want %s from\n%s", got, err, want, text)
		}
	}
	if refused > files/50 {
		t.Errorf("%d of %d files were refused", refused, files)
	}
}

// breakages each spoil a board in one way. By chance it may be a solution still.
var breakages = map[string]func(random *rand.Rand, queens []solver.Square) []solver.Square{
	"two columns swapped": func(random *rand.Rand, queens []solver.Square) []solver.Square {
		a, b := random.IntN(len(queens)), random.IntN(len(queens))
		queens[a].Col, queens[b].Col = queens[b].Col, queens[a].Col
		return queens
	},
	"a queen moved": func(random *rand.Rand, queens []solver.Square) []solver.Square {
		queens[random.IntN(len(queens))].Col = 1 + random.IntN(len(queens))
		return queens
	},
	"a queen missing": func(random *rand.Rand, queens []solver.Square) []solver.Square {
		row := random.IntN(len(queens))
		return slices.Delete(queens, row, row+1)
	},
	"all on the diagonal": func(_ *rand.Rand, queens []solver.Square) []solver.Square {
		for i := range queens {
			queens[i].Col = queens[i].Row
		}
		return queens
	},
}

func TestNoBrokenFilePassesInAnyForm(t *testing.T) {
	t.Parallel()
	solutions, random := map[int][]solver.Solution{}, rand.New(rand.NewPCG(2, 0))
	names := slices.Sorted(maps.Keys(breakages))
	for range 5000 {
		n, name := 4+random.IntN(8), pick(random, names...)
		if solutions[n] == nil {
			solutions[n] = solutionsOf(t, n)
		}
		write, boards := pick(random, listForm, squaresForm, gridForm)(random), 1+random.IntN(3)
		text, brokenAt, isBroken := "", random.IntN(boards), false
		for number := range boards {
			var queens []solver.Square
			for row, col := range pick(random, solutions[n]...) {
				queens = append(queens, solver.Square{Row: row + 1, Col: int(col)})
			}
			if number == brokenAt {
				queens = breakages[name](random, queens)
				isBroken = len(queens) < n || solver.Problem{N: n, Queens: queens}.Validate() != nil
			}
			text += write(n, queens)
		}
		// Without a size, a list that lacks a queen may be a whole solution of a smaller board.
		query := verify.Query{Problem: &solver.Problem{N: n}}
		if name != "a queen missing" && random.IntN(2) == 0 {
			query.Problem = nil
		}
		report, err := verify.File(t.Context(), strings.NewReader(text), "f", query)
		if isBroken && err == nil && report.Err() == nil {
			t.Fatalf("%s, with %+v, passes:\n%s", name, query.Problem, text)
		}
	}
}
