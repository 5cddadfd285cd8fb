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
