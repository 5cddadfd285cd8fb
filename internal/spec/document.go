package spec

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
	"go.yaml.in/yaml/v3"

	"github.com/nqueens-batch/queens/internal/input"
)

// maxItems bounds the entries of a spec's lists and mappings, since each takes hundreds of bytes once it is parsed.
const maxItems = 100_000

var errTooManyItems = fmt.Errorf("the spec has more than %d keys and items: write sizes as ranges, such as 4-12, or split it between batches", maxItems)

// parseDocument reads the syntax of a spec, in JSON or YAML.
func parseDocument(text string) (*yaml.Node, error) {
	if at := strings.IndexRune(text, utf8.RuneError); at >= 0 {
		return nil, input.AtLine(1+strings.Count(text[:at], "\n"), "a character cannot be read: save the file as UTF-8")
	}
	if json.Valid([]byte(text)) {
		return parseJSON(text)
	}
	roots, err := parseBoundedYAML(text)
	switch {
	case err != nil && jsonStart.MatchString(text):
		mistake, _ := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(text), new(any))) // it is not valid
		before := strings.TrimSpace(text[:mistake.Offset])
		return nil, input.AtLine(1+strings.Count(before, "\n"), "this is not JSON: %w", mistake)
	case err != nil:
		return nil, err
	case len(roots) == 0:
		return nil, errors.New("the spec is empty: it needs at least n or boards")
	case len(roots) > 1:
		return nil, input.AtLine(roots[1].Line, "a second spec begins here: keep one in a file")
	default:
		return roots[0], nil
	}
}

var jsonStart = regexp.MustCompile(`^\s*\{\s*"`)

// parseJSON reads valid JSON. The YAML library refuses parts of that, such as tabs and surrogate pairs.
func parseJSON(text string) (*yaml.Node, error) {
	tokens := jsontext.NewDecoder(strings.NewReader(text), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	document := &yaml.Node{}
	open := []*yaml.Node{document}
	line, counted := 1, 0
	for nodes := 0; nodes <= maxItems; {
		token, err := tokens.ReadToken()
		if errors.Is(err, io.EOF) {
			return document.Content[0], nil
		}
		if err != nil {
			return nil, err
		}
		end := int(tokens.InputOffset())
		line += strings.Count(text[counted:end], "\n")
		counted = end
		node := &yaml.Node{Kind: yaml.ScalarNode, Value: token.String(), Line: line}
		parent := open[len(open)-1]
		switch token.Kind() {
		case '}', ']':
			open = open[:len(open)-1]
			continue
		case '{':
			node.Kind = yaml.MappingNode
			open = append(open, node)
		case '[':
			node.Kind = yaml.SequenceNode
			open = append(open, node)
		case '"':
			node.Style = yaml.DoubleQuotedStyle
		}
		parent.Content = append(parent.Content, node)
		nodes++
	}
	return nil, input.AtLine(line, "%w", errTooManyItems)
}

// parseYAML returns the documents that are not empty.
func parseYAML(text string) (roots []*yaml.Node, err error) {
	decoder := yaml.NewDecoder(strings.NewReader(text))
	for {
		var document yaml.Node
		err := decoder.Decode(&document)
		if errors.Is(err, io.EOF) {
			return roots, nil
		}
		if err != nil {
			return nil, err
		}
		if !isNull(document.Content[0]) {
			roots = append(roots, document.Content[0])
		}
	}
}

// syntaxError names the line of a mistake. The YAML library may give up a line or two after it, or one
// before it, so in a short text this looks there for the last line above which the text is sound.
func syntaxError(text string, err error) error {
	const longestSearched = 64 << 10
	gaveUpAt := 1
	_, _ = fmt.Sscanf(err.Error(), "yaml: line %d:", &gaveUpAt) // it does not name the first line
	cause := input.Shorten(strings.TrimPrefix(err.Error(), fmt.Sprintf("yaml: line %d: ", gaveUpAt)), 200)
	var lines []string
	if len(text) <= longestSearched {
		lines = strings.Split(text, "\n")
	}
	for line := min(gaveUpAt+1, len(lines)); line >= max(gaveUpAt-2, 1); line-- {
		above, unsound := parseYAML(strings.Join(lines[:line-1], "\n"))
		if unsound == nil && (len(above) == 0 || above[0].Kind == yaml.MappingNode) {
			return input.AtLine(line, "%s is not YAML or JSON: %s", input.Quote(lines[line-1]), cause)
		}
	}
	return input.AtLine(gaveUpAt, "this is not YAML or JSON: %s", cause)
}
