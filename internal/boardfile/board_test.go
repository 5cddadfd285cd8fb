package boardfile_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/nqueens-batch/queens/internal/boardfile"
	"github.com/nqueens-batch/queens/internal/input/inputtest"
	"github.com/nqueens-batch/queens/solver"
)

const (
	cleanGrid  = ". Q . .\nx . . .\n. . . #\n. . . .\n"
	cleanParam = "letting n = 4\nletting blocks = [[2,1],\n[3,4],\n]"
)

func describe(p solver.Problem) string { return fmt.Sprint(p.N, p.Queens, p.Blocked) }

func TestBoardsAsPeopleSaveThem(t *testing.T) {
	t.Parallel()
	const grid, param = "4 [(1,2)] [(2,1) (3,4)]", "4 [] [(2,1) (3,4)]"
	for name, test := range map[string]struct{ text, want string }{
		"grid":              {cleanGrid, grid},
		"no spaces":         {".q..\nX...\n...x\n....\n", grid},
		"title":             {"Puzzle 7, by Caf\xe9 Q.\nn = 4\n-------\n\n" + cleanGrid + "# the end\n", grid},
		"banner":            {"##########\n#\n# Q1\n##########\n" + cleanGrid, grid},
		"other marks":       {"_Q__\n*___\n___*\n____\n", grid},
		"decorated":         {"*****\n" + cleanGrid + "________\n", grid},
		"double spaced":     {strings.ReplaceAll(cleanGrid, "\n", "\n\n"), grid},
		"spreadsheet":       {strings.ReplaceAll(cleanGrid, " ", ";"), grid},
		"pasted":            {strings.ReplaceAll(cleanGrid, " ", "\u00a0\t\u200b"), grid},
		"blank cells":       {",Q,,\nx,,,\n,,,#\n,,,\n", grid},
		"blank tabs":        {"\tQ\t\t\nx\t\t\t\n\t\t\t#\n\t\t\t\n", grid},
		"blank bars":        {"| |Q| | |\n|x| | | |\n| | | |#|\n| | | | |\n", grid},
		"corners":           {"x,,,x\n,,,\n,,,\nx,,,x\n", "4 [] [(1,1) (1,4) (4,1) (4,4)]"},
		"spare tabs":        {"\t.\tQ\t.\t.\t\n\tx\t.\t.\t.\n.\t.\t.\t#\n\t\n.\t.\t.\t.\n", grid},
		"row comments":      {". Q . .  # the given one\nx . . . // a wall\n. . . # # x marks one\n. . . .\n", grid},
		"row like comment":  {"# .\n# #\n", "2 [] [(1,1) (2,1) (2,2)]"},
		"param":             {cleanParam, param},
		"param, in full":    {"language ESSENCE' 1.0\n$ two\nletting blocks be [ [3, 4], $ here\n[2,1], [2,1] ]\nLETTING N be 4\n", param},
		"param, titled":     {"Letting the queens loose\n# letting n = 9\n\t" + cleanParam + " # the end", param},
		"param, none block": {"letting n = 3 letting blocks = []", "3 [] []"},
	} {
		for form, save := range inputtest.SavedForms {
			t.Run(name+"/"+form, func(t *testing.T) {
				t.Parallel()
				got, err := boardfile.Parse("b", save(test.text))
				if err != nil || describe(got) != test.want {
					t.Errorf("got %s, %v; want %s", describe(got), err, test.want)
				}
			})
		}
	}
}

var brokenBoards = []struct{ text, want string }{
	{"", "b.txt: there is no board in it"},
	{",,Q,,,\n", "line 1: the board has 1 of its 6 rows"},
	{"\t\tQ\t\t\n", "line 1: the board has 1 of its 5 rows"},
	{"....\n. Q . . given\n....\n....\n", `line 2: "g" is not a square`},
	{". Q . # the given one\n....\n....\n....\n", "line 2: this row is 4 wide, but the first is 3"},
	{"% from a course\nboard(5).\nblock(1,2).\n", "lists of numbers are not read): draw"},
	{"n = 6;\nrow = [1,5];\n", "MiniZinc data"},
	{"2\n3 3\n4 1\n", "lists of numbers"},
	{"letting n = 8\nletting init = [[3, 3]]\n", "line 2: expected n and blocks, once each, but found \"init\": for anything else, draw"},
	{"just words\n", "there is no board"},
	{"PK\x03\x04\x00\x00", "b.txt: this is not plain text"},
	{"....\n...\n....\n....\n", "b.txt, line 2: this row is 3 wide, but the first is 4"},
	{".....\n....\n....\n....\n", "line 2: this row is 4 wide, but the first is 5"},
	{"....\n....\n....\n", "line 3: the board has 3 of its 4 rows"},
	{"..\n..\n\n..\n..\n", "line 4: this is row 3 of a board that is 2 wide"},
	{"####\n" + cleanGrid, "line 5: this is row 5"},
	{"....\n.o..\n....\n....\n", `line 2: "o" is not a square`},
	{".\x1b..\n....\n....\n....\n", `line 1: "\x1b" is not a square`},
	{"....\n# o . .\n....\n....\n", `line 2: "o" is not a square`},
	{"1 . Q\n2 . .\n", "use Q for a queen"},
	{cleanGrid + "see also\n", `line 5: "s" is not a square`},
	{"title\nQ...\n....\n..Q.\n....\n", "line 4: the queens at (1,1) and (3,3) attack each other"},
	{strings.Repeat(".", 1001), "at most 1000"},
	{"title\n" + strings.Repeat(",", 64<<10+1), "line 2: a grid may have at most 100000 lines, of up to 64 KiB each"},
	{strings.Repeat("\n", 100_000) + cleanGrid, "line 100001: a grid may have at most"},
	{"letting n = 4\nletting blocks = [[1,1],\n[0,2]]", "line 3: the blocked square (0,2) is off the board: rows and columns run from 1 to 4"},
	{"letting n = 4\nletting blocks = [[1,1],\n[2,", "line 3: the file ends too soon"},
	{"letting n = 4\nletting blocks = [[1,1,1]]", `line 2: expected "]", but found ","`},
	{"letting n = 4\nletting n = 5", "line 2: expected n and blocks, once each"},
	{"letting n = 4\n", `expected "letting"`},
	{"letting n = 99999999\nletting blocks = []", "line 1: n is 99999999, and a board file may have 1 to 1000"},
	{cleanParam + "\nletting init = []", "line 5: expected the end of the file"},
	{"n =  10\nnumdiags =  1\ndiags =  [[4, 1]]", "there is no board in it"},
}

func TestBrokenBoards(t *testing.T) {
	t.Parallel()
	for _, test := range brokenBoards {
		t.Run(test.want, func(t *testing.T) {
			t.Parallel()
			_, err := boardfile.Parse("b.txt", test.text)
			inputtest.CheckRefusal(t, err, test.want)
		})
	}
}

func TestAnyBoardSurvivesBeingWritten(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		want := solver.Problem{N: rapid.IntRange(1, 12).Draw(t, "n")}
		gap := rapid.SampledFrom([]string{"", " ", "\t"}).Draw(t, "gap")
		grid, param := "", fmt.Sprintf("letting n = %d\nletting blocks = [", want.N)
		for row := 1; row <= want.N; row++ {
			for col := 1; col <= want.N; col++ {
				mark := rapid.SampledFrom([]string{".", "x", "#"}).Draw(t, "square")
				if grid += mark + gap; mark != "." {
					want.Blocked = append(want.Blocked, solver.Square{Row: row, Col: col})
					param += fmt.Sprintf("[%d,%s%d],\n", row, gap, col)
				}
			}
			grid = strings.TrimSuffix(grid, "\t") + "\n"
		}
		for _, text := range []string{grid, param + "]"} {
			for form, save := range inputtest.SavedForms {
				if got, err := boardfile.Parse("b", save(text)); err != nil || !cmp.Equal(got, want) {
					t.Fatalf("%s, %q: got %v, %v", form, text, got, err)
				}
			}
		}
	})
}

func FuzzBoard(f *testing.F) {
	f.Add(cleanGrid)
	f.Add(inputtest.SavedForms["Notepad UTF-16"](cleanParam))
	for _, test := range brokenBoards {
		f.Add(test.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		problem, err := boardfile.Parse("b", text)
		if err != nil {
			inputtest.CheckRefusal(t, err, "b")
		} else if err := problem.Validate(); err != nil {
			t.Error(err)
		}
	})
}
