package spec

import (
	"strings"

	"go.yaml.in/yaml/v3"
)

// The YAML library builds a whole document before it returns, and has no limit. So the signs that can start an item or
// a comment are counted first. Boards are full of such signs, so there they are swapped for characters that Unicode
// has not assigned. Whatever is wrongly taken for a board can then make no items either.
var (
	hideSigns    = strings.NewReplacer(",", "\u0378", "[", "\u0379", "#", "\u0380")
	restoreSigns = strings.NewReplacer("\u0378", ",", "\u0379", "[", "\u0380", "#")
)

// parseBoundedYAML is [parseYAML] for a text that may have too many items.
func parseBoundedYAML(text string) ([]*yaml.Node, error) {
	mustHide := countSigns(text) > maxItems
	if mustHide {
		text = hideSignsInBoards(text)
		if countSigns(text) > maxItems {
			return nil, errTooManyItems
		}
	}
	roots, err := parseYAML(text)
	if err != nil {
		return nil, syntaxError(text, err)
	}
	if mustHide {
		restoreSignsIn(roots)
	}
	return roots, nil
}

func countSigns(text string) (signs int) {
	for i := range len(text) {
		switch text[i] {
		case ',', '[', '{', ':', '?', '#', '%':
			signs++
		case '-':
			if next := text[min(i+1, len(text)-1)]; next <= ' ' || next > '~' {
				signs++
			}
		}
	}
	return signs
}

// hideSignsInBoards takes for a board what follows the key "text", up to a line that is indented no deeper than that key.
func hideSignsInBoards(text string) string {
	const outside = -1
	var hidden strings.Builder
	hidden.Grow(len(text))
	keyIndent := outside
	for line := range strings.Lines(text) {
		content := strings.TrimLeft(line, " ")
		if content != "\n" && len(line)-len(content) <= keyIndent {
			keyIndent = outside
		}
		isBoard := keyIndent != outside
		entry := strings.TrimLeft(content, "- ")
		if value, isKey := strings.CutPrefix(entry, "text:"); isKey && !isBoard {
			keyIndent = len(line) - len(entry)
			isBoard = strings.IndexAny(strings.TrimLeft(value, " "), `"'`) == 0
		}
		if isBoard {
			_, _ = hideSigns.WriteString(&hidden, line) // a Builder never fails
		} else {
			hidden.WriteString(line)
		}
	}
	return hidden.String()
}

func restoreSignsIn(nodes []*yaml.Node) {
	for _, node := range nodes {
		node.Value = restoreSigns.Replace(node.Value)
		restoreSignsIn(node.Content)
	}
}
