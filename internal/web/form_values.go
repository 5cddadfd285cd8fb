package web

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"net/url"
	"strconv"
	"strings"

	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/internal/spec"
)

// specOf reads what the form sent.
func specOf(form url.Values) (asked spec.Spec, err error) {
	for _, field := range asked.Fields() {
		text := strings.TrimSpace(form.Get(field.Name))
		switch target := field.Value.Addr().Interface().(type) {
		case *string:
			*target = text
		case *bool:
			*target = form.Has(field.Name)
		case *[]string:
			*target = form[field.Name]
		case *[]spec.Board:
			*target = boardsOf(form)
		default:
			number, err := strconv.ParseInt(cmp.Or(text, "0"), 10, 64)
			if err != nil {
				return asked, input.Errorf("%.40q is not a whole number: write one in %s, or leave it empty", text, input.Flag("--"+field.Name))
			}
			field.Value.SetInt(number)
		}
	}
	for i, board := range asked.Boards {
		if board.Name == "" {
			asked.Boards[i].Name = nameAfterContent(board.Text)
		}
	}
	return asked, nil
}

// nameAfterContent tells unnamed boards apart. The same marks get the same name.
func nameAfterContent(grid string) string {
	return fmt.Sprintf("drawn-%.2x", sha256.Sum256([]byte(strings.Join(strings.Fields(grid), ""))))
}

// boardsOf leaves out the boards in which nothing is drawn.
func boardsOf(form url.Values) (boards []spec.Board) {
	names := form[boardNameField]
	for i, text := range form[boardField] {
		board := spec.Board{Text: text}
		if i < len(names) {
			board.Name = strings.TrimSpace(names[i])
		}
		if !isBlank(text) {
			boards = append(boards, board)
		}
	}
	return boards
}

// valuesOf fills the form in. It undoes [specOf].
func valuesOf(asked spec.Spec) url.Values {
	form := url.Values{}
	asked.Goal = input.Fold(asked.Goal)
	for _, field := range asked.Fields() {
		if field.Value.IsZero() {
			continue
		}
		switch value := field.Value.Interface().(type) {
		case bool:
			form.Set(field.Name, ticked)
		case []string:
			form[field.Name] = strings.Fields(strings.ReplaceAll(strings.Join(value, " "), ",", " "))
		case []spec.Board:
			for _, board := range value {
				form.Add(boardField, board.Text)
				form.Add(boardNameField, board.Name)
			}
		default:
			form.Set(field.Name, fmt.Sprint(value))
		}
	}
	return form
}
