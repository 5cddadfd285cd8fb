package verify_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/iotest"

	"pgregory.net/rapid"

	"github.com/nqueens-batch/queens/internal/input/inputtest"
	"github.com/nqueens-batch/queens/internal/verify"
)

// readSolutions reads a byte at a time, as a pipe may deliver them.
func readSolutions(text string, describe func(verify.Board) string) (string, error) {
	var solutions []string
	for solution, err := range verify.NewReader(iotest.OneByteReader(strings.NewReader(text)), "f").All() {
		if err != nil {
			return "", err
		}
		solutions = append(solutions, describe(solution))
	}
	return strings.Join(solutions, " "), nil
}

func columnsOf(solution verify.Board) string { return fmt.Sprint(solution.Columns) }

func TestSolutionsAsPeopleWriteThem(t *testing.T) {
	t.Parallel()
	for name, text := range map[string]string{
		"spaces":         "2 4 1 3\n3  1\t4 2\n",
		"CSV":            "row 1,row 2,row 3,row 4\n2,4,1,3\n\"3\",\"1\",\"4\",\"2\",,\n",
		"semicolons":     "2;4;1;3\n3; 1; 4; 2\n",
		"0-based":        "[1, 3, 0, 2]\n(2, 0, 3, 1)\n",
		"nested":         "[[2,4,1,3],[3,1,4,2]]\n",
		"wrapped":        "[\n  [2, 4,\n   1, 3],\n  [\n3,\n1,\n4,\n2\n]\n]\n",
		"JSON object":    "{\"job\":3,\"n\":4,\"solutions\":[\n[2,4,1,3],\n[3,1,4,2]\n]}\n",
		"labels":         "4 queens\n-----\nSolution 1: 2 4 1 3\nSolution 2 [3 1 4 2]\nTotal: 2\n",
		"JSON keys":      `{"a":[2,4,1,3],"b":[3,1,4,2]}` + "\n",
		"JSON, n last":   `{"solutions":[[2,4,1,3],[3,1,4,2]],"n":4,"by":"me"}` + "\n",
		"two labels":     "first: [2,4,1,3], second: [3,1,4,2]\nTotal: 14,200\n",
		"numpy":          "[[0 1 0 0]\n [0 0 0 1]\n [1 0 0 0]\n [0 0 1 0]]\n[[0,0,1,0],[1,0,0,0],[0,0,0,1],[0,1,0,0]]\n",
		"strings":        `[[".Q..","...Q","Q...","..Q."],` + "\n" + `['..Q.', 'Q...', '...Q', '.Q..']]` + "\n",
		"blank cells":    ",Q,,\n,,,Q\nQ,,,\n,,Q,\n,,,\n\t\tQ\t\nQ\t\t\t\n\t\t\tQ\n\tQ\t\t\n",
		"pandas":         "0,1,2,3\n2,4,1,3\n3,1,4,2\n",
		"pandas index":   ",0,1,2,3\n0,2,4,1,3\n1,2,0,3,1\n",
		"floats":         "2.0,4.0,1.0,3.0\n#2: 3e+00 1e+00 4e+00 2e+00\n",
		"numbered":       "1. 2 4 1 3 # the first\n2) 3 1 4 2\n",
		"drawn":          "Solution 1\n. Q . .\n. . . Q\nQ . x .\n# . Q .\n\nSolution 2\n..q.\nq...\n...q\n.q..\n",
		"serial lines":   "4\n1\n\n1 3 0 2\n\n2\n\n2 0 3 1\n2\n",
		"serial labels":  "1: 2 4 1 3\n[2] 3 1 4 2\n0.25\n",
		"log":            "2026/01/31 12:30:01 [2 4 1 3]\n[12:30:02] \x1b[1;32m[3 1 4 2]\x1b[0m\n",
		"Prolog":         "   N = 4, Qs = [2,4,1,3]\n;  N = 4, Qs = [3,1,4,2]\n;  false.\n",
		"tuples":         "[(1, 2), (2, 4), (3, 1), (4, 3)]\n{(3,1), (0,2), (2,3), (1,0)}\n",
		"nested pairs":   "[[[0,1],[1,3],[2,0],[3,2]],[[0,2],[1,0],[2,3],[3,1]]]\n",
		"enumerate":      "(0,2) (1,4) (2,1) (3,3)\n(0,3) (1,1) (2,4) (3,2)\n",
		"pair a line":    "1 2\n2 4\n3 1\n4 3\n1 3\n2 1\n3 4\n4 2\n",
		"atoms":          "Answer: 1\nqueen(1,2) queen(2,4) queen(3,1) queen(4,3)\nAnswer: 2\nq(1,3) q(2,1) q(3,4) q(4,2)\nSATISFIABLE\n",
		"chess":          "b1 d2 a3 c4\nSolution 2: ['A2', 'B4', 'C1', 'D3']\n",
		"rows in words":  "Queen 1: row 1, column 2\nRow 2 Col 4\n(row=3, col=1)\nrow 4, col 3\nnext\n" + `[{"row":1,"col":3},{"row":2,"col":1},{"row":3,"col":4},{"row":4,"col":2}]` + "\n",
		"dictionaries":   "{0: 1, 1: 3, 2: 0, 3: 2}\n{'q1': 3, 'q2': 1, 'q3': 4, 'q4': 2}\n",
		"Go strings":     "[[.Q.. ...Q Q... ..Q.] [..Q. Q... ...Q .Q..]]\n",
		"booleans":       "[[False, True, False, False], [False, False, False, True], [True, False, False, False], [False, False, True, False]]\n3 1 4 2\n",
		"characters":     "[' ', 'Q', ' ', ' ']\n[' ', ' ', ' ', 'Q']\n['Q', ' ', ' ', ' ']\n[' ', ' ', 'Q', ' ']\n3 1 4 2\n",
		"boxes":          "[ ][Q][ ][ ]\n[ ][ ][ ][Q]\n[Q][ ][ ][ ]\n[ ][ ][Q][ ]\n[0] [0] [1] [0]\n[1] [0] [0] [0]\n[0] [0] [0] [1]\n[0] [1] [0] [0]\n",
		"other marks":    "1-\n- X - -\n- - - X\nX - - -\n- - X -\n----\n##o#\no###\n###o\n#o##\n====\n",
		"labelled stars": "1 . * . .\n2 . . . *\n3 * . . .\n4 . . * .\n3 1 4 2\n",
		"ruled, with 1":  "+---+---+---+---+\n|   | 1 |   |   |\n+---+---+---+---+\n|   |   |   | 1 |\n| 1 |   |   |   |\n|   |   | 1 |   |\n+---+---+---+---+\n3 1 4 2\n",
		"labelled":       "  1 2 3 4\n1 x Q x x\n2 x x x Q\n3 Q x x x\n4 x x Q x\n  1 2 3 4\n\n4 | . . ♛ . |\n3 | ♛ . . . |\n2 | . . . ♛ |\n1 | . ♛ . . |\n    a b c d\n",
		"wrapped rows":   "[\n  '.Q..', '...Q',\n  'Q...', '..Q.'\n]\n[\n  '. . Q .',\n  'Q . . .', '. . . Q',\n  '. Q . .'\n]\n",
		"wrapped marks":  "[\n[\n\".\",\n\"Q\",\n\".\",\n\".\"\n],\n[\n'.', '.',\n'.', 'Q'\n],\n['Q', '.', '.', '.'],\n['.', '.', 'Q', '.']\n]\n3 1 4 2\n",
		"wrapped pairs":  "[\n  [ 0, 1 ], [ 1, 3 ],\n  [ 2, 0 ], [ 3, 2 ]\n]\n[\n  [ 0, 2 ], [ 1, 0 ], [ 2, 3 ],\n  [ 3, 1 ]\n]\n",
		"wrapped keys":   "[\n{\n\"row\": 0,\n\"col\": 1\n},\n{\n\"row\": 1,\n\"col\": 3\n},\n[2,0],[3,2]\n]\nc1 a2 d3 b4\n",
		"quoted lists":   "{\n\"a\": \"2 4 1 3\",\n\"b\": [\n\"3,1,4,2\"\n]\n}\n",
		"quoted commas":  `["2,4,1,3","3,1,4,2"]` + "\n",
		"quoted 0, 1":    "[\n\"0100\",\n\"0001\",\n\"1000\",\n\"0010\"\n]\n{\n  \"0\": 2,\n  \"1\": 0,\n  \"2\": 3,\n  \"3\": 1\n}\n",
		"drawn in 0, 1":  "0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0\n0010\n1000\n0001\n0100\n",
	} {
		for form, save := range inputtest.SavedForms {
			t.Run(name+"/"+form, func(t *testing.T) {
				t.Parallel()
				if got, err := readSolutions(save(text), columnsOf); err != nil || got != "[2 4 1 3] [3 1 4 2]" {
					t.Errorf("got %s, %v", got, err)
				}
			})
		}
	}
}

func TestSolutionsKeepTheirLineBaseAndFlaw(t *testing.T) {
	t.Parallel()
	got, err := readSolutions("title\r\n0 1 2\r\n\r\n1 1 1\r\n0 2 3\r\nQ.Q\r\n...\r\n.Q.\r\nQ.\r\n..\r\n", func(c verify.Board) string {
		if c.Invalid != nil {
			return fmt.Sprint(c.Line, " ", c.Invalid, ";")
		}
		return fmt.Sprint(c.Line, c.Columns, c.ZeroBased, ";")
	})
	want := "2 [1 2 3] true; 4 [2 2 2] true; 5 [0 2 3] false; 6 the queens at (1,1) and (1,3) attack each other; 9 row 2 has no queen;"
	if err != nil || got != want {
		t.Errorf("got %s, %v; want %s", got, err, want)
	}
}

func TestNoInvalidListIsLost(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"2 4 1 3\nSolution 2: 1 2 3\n":                                  "[2 4 1 3] [1 2 3]",
		`{"a":[1,2,3,4],"b":[2,4,1,3]}`:                                 "[1 2 3 4] [2 4 1 3]",
		"2 4 1 3\nSolution # 2: 1 2 3 4\n":                              "[2 4 1 3] [1 2 3 4]",
		"Row: 1 2 3 4\nCol: 2 4 1 3\n":                                  "[2 4 1 3]",
		"[1,2,3] and [2,4,1,3]":                                         "[1 2 3] [2 4 1 3]",
		"1 1 1 1\n1 1 1 1\n":                                            "[1 1 1 1] [1 1 1 1]",
		"1\n2 4 1 3\n1 3 5 2 4\n":                                       "[2 4 1 3] [1 3 5 2 4]",
		"No. of solutions:\n0\n":                                        "",
		"b1 d2 a3 c4\nc1 a2 d3\n":                                       "[2 4 1 3] [3 1 4 0]",
		"b1 d2 a3 c4\na1 b2 c3 d4 (bad)\n":                              "[2 4 1 3] [1 2 3 4]",
		`[[".Q..","...Q","Q...","..Q."],["....","....","....","...."]]`: "[2 4 1 3] [0 0 0 0]",
		"[0, 1, 2, 3]\n[1, 3, 0, 2]\n":                                  "[1 2 3 4] [2 4 1 3]",
		"0,1,2,3\n":                                                     "[1 2 3 4]",
	} {
		t.Run(text, func(t *testing.T) {
			t.Parallel()
			if got, err := readSolutions(text, columnsOf); err != nil || got != want {
				t.Errorf("got %s, %v; want %s", got, err, want)
			}
		})
	}
}

// brokenSolutions are refused, at the line that is named.
var brokenSolutions = []struct{ text, want string }{
	{"2 4 1 3\n3 l 4 2\n", `f, line 2: "3 l 4 2" is neither a board nor a title`},
	{"l 5 8 6 3 7 2 4\n", `line 1: "l 5 8 6 3 7 2 4" is neither`},
	{"Solution 1: 2 4 I 3\n", `line 1: " 2 4 I 3" is neither`},
	{"2.5 4.5 1.5 3.5\n", `line 1: "2.5 4.5 1.5 3.5" is neither`},
	{"#N/A,4,1,3\n", `line 1: `},
	{"1, #N/A, 5, 2, 4\n", `line 1: `},
	{"2 4 1 3\n2 4 x y\n", `line 2: "2 4 x y" is neither`},
	{"queens\t0, 5, 7, 2, 6, 3, 1, 4\n", "line 1: "},
	{"Q7/5Q2/7Q/2Q5/6Q1/3Q4/1Q6/4Q3\n", "line 1: "},
	{"2 4 1 3\n1234\n", "line 2: \"1234\" may be a board"},
	{"2 4 1 3\n1-2-3-4\n", "line 2: "},
	{"[\n[2,4,1,3],\n... 252 more items\n]", "line 3: "},
	{"2,4,,1,3\n", "line 1: a column is empty"},
	{"2 4 1 3\n,2,4,1,3\n", "line 2: a column is empty"},
	{"1,2 2,4 3,1 4,3\n", "line 1: a column is empty, or separators are mixed"},
	{"1,2;2,4;3,1;4,3\n", "line 1: a column is empty, or separators are mixed"},
	{"0,1,2,3\n1,3,0,2\n", "line 1: this may be a header or a solution"},
	{"2 4 1 99999999999\n", "line 1: "},
	{"2026 12 31\n", "line 1: \"2026 12 31\" cannot be the columns of a board"},
	{"(1,2) (2,4)\n(3,1) (4,3)\n", "line 1: only 2 squares begin here, for a board of 4 rows"},
	{"2 4 1 3\n(1,2) (2,4) (3,1) (4,3)\n", "line 2: the shape changes here from list to squares"},
	{"2 4 1 3\n（1,2） （2,4） （3,1） （4,3）\n", "line 2: the shape changes here from list to squares"},
	{"row_1,row_2,row_3,row_4,row_5\n2,4,1,3,\n", "line 2: this row has 4 columns"},
	{"1,3,5,2,4\n2,4,1,3\n", "line 2: this row has 4 columns"},
	{"2413 3142 2413\n", "cannot be the columns"},
	{" Q\n   Q\nQ\n  Q\n", "line 1: this reads as a board of one square"},
	{"[[2,4,1,3],\n[3,1", "line 2: "},
	{"[[2,4,1,3],\n", "line 1: the file ends inside brackets"},
	{".Q..\n...Q\nQ...\n", "line 1: the board that begins here ends after 3 of its 4 rows"},
	{".Q..\n...Q\nQ.o.\n..Q.\n", `line 1: 'o' may be a queen or an open square`},
	{".Q..\n..Q\n", "line 1: the board that begins here ends after 1 of its 4 rows"},
	{"3,5,2,4,1\n2,4,6,1,3,5\n4,1,5,2,6,3\n", "line 2: this row has 6 columns"},
	{"[1, 3, 0, 2]\n[None, 0, None, 1]\n", `line 2: `},
	{"[1, 3, None, 2]\n", `line 1: `},
	{"[[1,3,0,2],[null,null,null,null]]\n", `line 1: `},
	{". Q . .\n. . . Q\nQ . . .\n. . Q .\n. . . .\n", "line 5: the board that begins here ends after 1 of its 4 rows"},
	{`[[".Q..","...Q","Q..."],["..Q.","..Q.","Q...","...Q",".Q.."]]`, "line 1: the board that begins here ends after 3"},
	{"-1 1 -1 -1\n-1 -1 -1 1\n", "line 1: the board that begins here ends after 2"},
	{"PK\x03\x04\x00\x00", "line 1: this is not plain text"},
}

func TestBrokenSolutions(t *testing.T) {
	t.Parallel()
	for _, test := range brokenSolutions {
		t.Run(test.want, func(t *testing.T) {
			t.Parallel()
			_, err := readSolutions(test.text, columnsOf)
			inputtest.CheckRefusal(t, err, test.want)
		})
	}
}

func TestAnyPermutationReadsBackInEitherBase(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		columns := make([]int, rapid.IntRange(3, 30).Draw(t, "n"))
		for i := range columns {
			columns[i] = i + 1
		}
		columns = rapid.Permutation(columns).Draw(t, "columns")
		shift, words := rapid.IntRange(0, 1).Draw(t, "shift"), make([]string, len(columns))
		for i, column := range columns {
			words[i] = fmt.Sprint(column - shift)
		}
		list := strings.Join(words, rapid.SampledFrom([]string{" ", ",", "; ", "\t"}).Draw(t, "separator"))
		text := fmt.Sprintf(rapid.SampledFrom([]string{"%s", "[%s]", "{ %s },"}).Draw(t, "brackets"), list)
		got, err := readSolutions(text, columnsOf)
		if err != nil || got != fmt.Sprint(columns) {
			t.Fatalf("%q reads as %s, %v", text, got, err)
		}
	})
}

func FuzzSolutions(f *testing.F) {
	f.Add("Solution 1: [1, 3, 0, 2]\r.Q\rQ.\r")
	for _, test := range brokenSolutions {
		f.Add(test.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		_, err := readSolutions(text, func(solution verify.Board) string {
			if len(solution.Columns) == 0 || solution.Line < 1 || solution.Shape == "" {
				t.Errorf("got %+v", solution)
			}
			return ""
		})
		if err != nil {
			inputtest.CheckRefusal(t, err, "f")
		}
	})
}
