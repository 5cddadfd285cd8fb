package spec_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/nqueens-batch/queens/internal/input/inputtest"
	"github.com/nqueens-batch/queens/internal/spec"
	"github.com/nqueens-batch/queens/solver"
)

func programNames(count int) (names []string) {
	for i := range count {
		names = append(names, fmt.Sprint("p", i))
	}
	return names
}

func TestALongListIsRefused(t *testing.T) {
	t.Parallel()
	many := func(item string) string { return strings.Repeat(item, 150_000) }
	const tooMany = "more than 100000 keys and items"
	for name, test := range map[string]struct{ text, want string }{
		"flow":            {"n: [" + many("8,") + "8]", tooMany},
		"block":           {"n:\n" + many("- 8\n"), tooMany},
		"keys":            {many("?\n"), tooMany},
		"documents":       {many("---\n"), tooMany},
		"comments":        {many("#\n\n"), tooMany},
		"JSON":            {`{"n": [` + many("8,") + "8]}", tooMany},
		"posing as board": {"n: [\"\ntext: |\n \"," + many("8,") + "8]", "not YAML"},
		"text":            {`{"n": "` + many("8,") + `8"}`, "n is longer than the limit of 256 KiB"},
		"squares":         {`{"queens": "` + many("  ") + `"}`, "queens is longer than the limit"},
		"methods":         {"methods: [" + strings.Join(programNames(1001), ",") + "]", "more than 1000 methods"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			_, err := spec.Parse(strings.NewReader(test.text), "s", solver.Methods())
			inputtest.CheckRefusal(t, err, test.want)
		})
	}
	_, err := spec.Spec{Sizes: "1-10000", Methods: programNames(1000)}.Resolve(solver.Methods())
	inputtest.CheckRefusal(t, err, "that makes 10000000 jobs")
}

func TestASpecHoldsThousandsOfBoardsInAnyForm(t *testing.T) {
	t.Parallel()
	var boards []spec.Board
	quoted := bytes.NewBufferString("boards:\n")
	for i := range 3000 {
		text := []string{
			strings.Repeat("#,,#,,#,,#,\n", 8), "$ a: b\n\nletting n = 8\nletting blocks = [" + strings.Repeat("[1,2], ", 20) + "]\n",
		}[i%2]
		boards = append(boards, spec.Board{Name: fmt.Sprint("a, #", i), Text: text})
		fmt.Fprintf(quoted, "- text: %q\n  name: %q # a comment\n", text, boards[i].Name)
	}
	asYAML, _ := yaml.Marshal(map[string][]spec.Board{"boards": boards})
	asJSON, _ := json.MarshalIndent(spec.Spec{Boards: boards}, "", "\t")
	for form, text := range map[string]string{"blocks": string(asYAML), "quoted": quoted.String(), "JSON": string(asJSON)} {
		got, err := spec.Parse(strings.NewReader(text), "s", solver.Methods())
		if err != nil || !reflect.DeepEqual(got.Boards, boards) {
			t.Errorf("%s: the boards read differently (%v)", form, err)
		}
	}
}
