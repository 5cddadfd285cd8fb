package spec_test

import (
	"bytes"
	"encoding/json"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/nqueens-batch/queens/internal/input/inputtest"
	"github.com/nqueens-batch/queens/internal/spec"
	"github.com/nqueens-batch/queens/solver"
)

func TestParse(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		text string
		want spec.Spec
	}{
		"YAML":    {"n: 8\nmethods: all\nrepeat: 5\nyes: yes\nlabel: 007\npool:\n", spec.Spec{Sizes: "8", Methods: []string{"all"}, Repeat: 5, Yes: true, Label: "007"}},
		"lists":   {"---\nN: [4-6, 8]\nqueens: [[4, 4], [5, 2]]\nlimit: 1_000\n---\n", spec.Spec{Sizes: "4-6,8", Queens: "4,4,5,2", Limit: 1000}},
		"boards":  {"boards:\n  - name: one\n    text: |-\n      #.\n      ..\n", spec.Spec{Boards: []spec.Board{{Name: "one", Text: "#.\n.."}}}},
		"JSON":    {`{"n": 8, "methods": ["permute", "bitboard"], "seed": 9007199254740993}`, spec.Spec{Sizes: "8", Methods: []string{"permute", "bitboard"}, Seed: 9007199254740993}},
		"escapes": {"{\n\t\"label\":\t\"\\ud83d\\udc51\\/\"\n}", spec.Spec{Label: "👑/"}},
	} {
		for form, save := range inputtest.SavedForms {
			if name == "escapes" && form == "comment" || name == "boards" && (form == "trailing spaces" || form == "blank lines") {
				continue // one is no longer JSON, and the others change the text
			}
			t.Run(name+"/"+form, func(t *testing.T) {
				t.Parallel()
				got, err := spec.Parse(strings.NewReader(save(test.text)), "s", solver.Methods())
				if diff := cmp.Diff(test.want, got); err != nil || diff != "" {
					t.Error(err, diff)
				}
			})
		}
	}
}

var brokenSpecs = []struct{ text, want string }{
	{"# nothing\n", "s.yaml: the spec is empty"},
	{"n: 8\nmethod: all\n", `s.yaml, line 2: unknown key "method" (did you mean methods?)`},
	{"{\n\t\"n\": 8,\n\t\"colour\": 1\n}", `line 3: unknown key "colour"`},
	{"boards:\n  - name: a\n    path: board.txt\n", `line 3: unknown key "path": use name or text`},
	{"boards: [board.txt]\n", "a spec names no files"},
	{"n: 8\nn: 9\n", "line 2: n is given twice"},
	{"n: 8\nrepeat: 1.5\n", "line 2: repeat must be a whole number"},
	{"yes: perhaps\n", "line 1: yes must be true or false"},
	{"n: &a [1, 2]\nlabel: [*a, *a]\n", "line 2: label must be text"},
	{"n: 8\n\tgoal: all\n", "line 2: \"\\tgoal: all\" is not YAML or JSON: found a tab"},
	{"// sizes\n{\n  \"n\": 6\n}\n", "line 1: \"// sizes\" is not YAML"},
	{"n:\u00a06\ngoal: count\n", "line 1: \"n:\\u00a06\" is not YAML"},
	{"n: 6\ngoal:count\nrepeat: 2\n", "line 2: \"goal:count\" is not YAML"},
	{"n: [4,\n  5]\nlabel: \"open\ngoal: all\n", "line 3: \"label: "},
	{"n: [4, 5\ngoal: all\nrepeat: 2\n", "line 1: \"n: [4, 5\" is not YAML"},
	{"n: 6\nlabel: try: two\n", "line 2: \"label: try: two\" is not YAML"},
	{"n: 6\n goal: all\n", "line 2: \" goal: all\" is not YAML"},
	{"{\n\"n\": 6,\n\"goal\": \"all\"\n\"repeat\": 2\n}\n", "line 4: this is not JSON"},
	{"{\n\"n\": 6,\n\"goal\": \"all\"\n", "line 3: this is not JSON: unexpected end"},
	{"n: 8\n---\nn: 9\n", "line 3: a second spec"},
	{"n: 8\nlabel: caf\xe9\n", "line 2: a character cannot be read"},
	{"n: 8\ntimeout: 30\n", `s.yaml, line 2: timeout: "30" has no unit`},
	{"n: 8\ngoal: most\n", `s.yaml, line 2: unknown goal`},
	{"n: 8\nmethods: [bitbord]\n", `s.yaml, line 2: unknown method`},
	{"n: 8\nqueens: 4\n", `s.yaml, line 2: cannot read`},
	{"n: 8\npriority: 5000\n", `s.yaml, line 2: priority 5000`},
	{"n: 8\nlimit: -1\n", `s.yaml, line 2: limit`},
	{"goal: all\n\nn: many\n", `s.yaml, line 3: `},
	{"boards: [{name: a, text: Q.}]\n", `s.yaml, line 1: a, line 1: the board has 1 of its 2 rows`},
	{"-n 8", "line 1: expected keys with values"},
}

func TestParseRefuses(t *testing.T) {
	t.Parallel()
	for _, test := range brokenSpecs {
		t.Run(test.want, func(t *testing.T) {
			t.Parallel()
			_, err := spec.Parse(strings.NewReader(test.text), "s.yaml", solver.Methods())
			inputtest.CheckRefusal(t, err, test.want)
		})
	}
	_, err := spec.ReadFile("-", endless{}, solver.Methods())
	inputtest.CheckRefusal(t, err, "larger than the limit of 16 MiB")
}

func TestAStoredSpecReadsBack(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		want := spec.Spec{
			Sizes: "4-8", Queens: "1,2", Blocked: "2,2", Methods: []string{"all"}, Goal: "all", Timeout: "1m", Units: "1-2", Pool: "p",
			Label: rapid.StringN(0, 200, -1).Filter(func(s string) bool { return !strings.ContainsRune(s, 0) }).Draw(t, "label"),
			Seed:  rapid.Int64().Draw(t, "seed"), Priority: rapid.IntRange(-1000, 1000).Draw(t, "priority"), Yes: rapid.Bool().Draw(t, "yes"),
			Boards: []spec.Board{{Name: "b", Text: cleanGrid}},
		}
		stored, err := json.Marshal(want)
		if err != nil {
			t.Fatal(err)
		}
		got, err := spec.Parse(bytes.NewReader(bytes.ReplaceAll(stored, []byte("\uFFFD"), []byte(`\ufffd`))), "s", solver.Methods())
		if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); err != nil || diff != "" {
			t.Fatal(err, diff)
		}
	})
}

func TestExamplesResolve(t *testing.T) {
	t.Parallel()
	files, _ := filepath.Glob("../../examples/*.*")
	files = slices.DeleteFunc(files, func(name string) bool { return filepath.Ext(name) == ".py" })
	boards, err := spec.ReadBoards([]string{"../../examples/boards"}, nil)
	if err != nil || len(files) == 0 {
		t.Fatalf("%d spec files, and %v", len(files), err)
	}
	specs := []spec.Spec{{Boards: boards}}
	for _, file := range files {
		s, err := spec.ReadFile(file, nil, solver.Methods())
		if err != nil {
			t.Fatal(err)
		}
		specs = append(specs, s)
	}
	for _, s := range specs {
		if _, err := s.Resolve(solver.Methods()); err != nil {
			t.Error(err)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("n: [4-6, 8]\nboards: [{name: a, text: Q}]\n")
	f.Add(`{"n": [4, "6"], "yes": true, "label": null, "boards": [{"text": "Q"}]}`)
	for _, test := range brokenSpecs {
		f.Add(test.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		s, err := spec.Parse(strings.NewReader(text), "s", solver.Methods())
		if err == nil {
			_, err = s.Problems()
		}
		if err != nil {
			inputtest.CheckRefusal(t, err, "")
		}
	})
}

// The tests of the flags and of the form compare what they read with this file.
func TestASpecFileCanSetEveryField(t *testing.T) {
	t.Parallel()
	s, err := spec.ReadFile("testdata/every-field.yaml", nil, solver.Methods())
	if err != nil {
		t.Fatal(err)
	}
	for field, value := range reflect.ValueOf(s).Fields() {
		if value.IsZero() {
			t.Errorf("every-field.yaml does not set %s", field.Name)
		}
	}
}

func TestASpecFileIsCheckedAgainstTheMethodsGiven(t *testing.T) {
	t.Parallel()
	if _, err := spec.Parse(strings.NewReader("methods: guesser"), "s", stubs); err != nil {
		t.Error(err)
	}
}
