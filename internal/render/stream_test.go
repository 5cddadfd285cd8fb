package render_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/nqueens-batch/queens/internal/render"
)

func TestStreamedJSONIsTheSameAsWholeJSON(t *testing.T) {
	type item struct {
		Name  string `json:"name"`
		Sizes []int  `json:"sizes"`
	}
	type object struct {
		Label string `json:"label"`
		Items []item `json:"items"`
		Count int    `json:"count"`
	}
	const awkward = "\"items\": [] \"items\":[]\n\u202e"
	for _, indent := range []string{"", render.JSONIndent} {
		for _, items := range [][]item{{}, {{awkward, []int{1, 2}}, {"b", nil}}} {
			var whole, streamed strings.Builder
			around := object{Label: awkward, Items: []item{}}
			err := errors.Join(
				render.WriteJSON(&whole, object{awkward, items, len(items)}, indent),
				render.WriteJSONAround(&streamed, &around, indent, "items", func(add func(item) error) (err error) {
					for _, one := range items {
						around.Count++
						err = errors.Join(err, add(one))
					}
					return err
				}))
			if diff := cmp.Diff(whole.String(), streamed.String()); err != nil || diff != "" {
				t.Error(err, diff)
			}
		}
	}
}

func TestAStreamGivesBackTheErrorThatEndedIt(t *testing.T) {
	var out strings.Builder
	want := errors.New("the source failed")
	object := map[string][]int{"items": {}}
	err := render.WriteJSONAround(&out, &object, "", "items", func(add func(int) error) error {
		return errors.Join(add(1), want)
	})
	if err == nil || err.Error() != want.Error() || out.Len() > 0 {
		t.Errorf("got %v after %q", err, out.String())
	}
}

func TestUsersTextStaysText(t *testing.T) {
	const text = "a|b \\| <i>*[x]*\n\u202e\x7f"
	var out strings.Builder
	table := render.Table{Columns: []render.Column{{Title: "t"}}, Rows: [][]string{{text}}}
	err := errors.Join(
		render.WriteSections(&out, render.FormatMarkdown, render.Section{Table: table, Notes: []string{text}}),
		render.WriteJSON(&out, []string{text}, render.JSONIndent))
	const escaped = `a\|b \\\| \<i\>\*\[x\]\*\\n\\u202e\\x7f`
	want := "| t |\n| --- |\n| " + escaped + " |\n\n" + escaped + "  \n" +
		"[\n  " + `"a|b \\| \u003ci\u003e*[x]*\n\u202e\u007f"` + "\n]\n"
	if diff := cmp.Diff(want, out.String()); err != nil || diff != "" {
		t.Error(err, diff)
	}
}
