package spec

import (
	"encoding/json"
	"errors"
	"io"
	"regexp"
	"slices"
	"sort"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/nqueens-batch/queens/internal/input"
)

// A slip is a usual mistake that one line shows by itself.
type slip struct {
	pattern *regexp.Regexp
	cause   string
}

var foreignComment = regexp.MustCompile(`(^|\s)(//|/\*)`)

// slips end with one that matches any line.
var slips = []slip{
	{regexp.MustCompile(`^ *\t`), "it is indented with a tab: indent with spaces"},
	{foreignComment, "it has a // or /* comment: remove it, or in YAML start it with #"},
	{regexp.MustCompile(`^\s*[\w-]+:?[^\PZ ]`), "it has a space of a special kind, as pasted from a web page: type an ordinary space there"},
	{regexp.MustCompile(`^\s*\w+ *=`), "it has = after its key: write a colon and a space, as in n: 8"},
	{regexp.MustCompile(`^\s*\w+:\S`), "it has no space after the colon: write one, as in n: 8"},
	{regexp.MustCompile(`^[^"'#]*("[^"]*|'[^']*)$`), "a quote is never closed: close it"},
	{regexp.MustCompile(`^[^"'#]*(\[[^\]]*|\{[^}]*)$`), "a bracket is never closed, or a comma is missing inside it"},
	{regexp.MustCompile(`^\s*\w+: +([^"'#\[{].*:( |$)|[*&@%!` + "`" + `])`), "its value has a colon or starts with a special character: put the value in quotes"},
	{regexp.MustCompile(`^ +\S`), "it is indented unlike the lines before it: start every key of the spec in the first column"},
	{regexp.MustCompile(``), "it is not a key with a value: write one such as n: 8, or start a comment with #"},
}

// syntaxError finds the line and the cause of a mistake in text that is neither YAML nor JSON.
// The YAML library names the line at which it gave up, which is often a later one.
func syntaxError(text string) error {
	lines := strings.Split(text, "\n")
	if start := strings.TrimSpace(text); strings.HasPrefix(start, "{") && strings.Contains(start, `":`) {
		return jsonSyntaxError(text, lines)
	}
	isSound := func(count int) bool { return isMapping(strings.Join(lines[:count], "\n")) }
	// The mistake follows the longest start of the file that is sound. A list or a quote that spans lines makes a start look unsound for a while.
	// A large file gets less patience, so that it is refused quickly.
	longestValue := min(50, 1+(1<<20)/len(text))
	bad := sort.Search(len(lines), func(i int) bool {
		for count := i + 1; count <= min(i+longestValue, len(lines)); count++ {
			if isSound(count) {
				return false
			}
		}
		return true
	})
	bad = min(bad, len(lines)-1)
	at := slices.IndexFunc(slips, func(s slip) bool { return s.pattern.MatchString(lines[bad]) })
	return input.AtLine(bad+1, "this is not YAML or JSON, because %s", slips[at].cause)
}

// isMapping reports whether the text is YAML that holds only keys with values, or nothing.
func isMapping(text string) bool {
	for decoder := yaml.NewDecoder(strings.NewReader(text)); ; {
		var document yaml.Node
		if err := decoder.Decode(&document); err != nil {
			return errors.Is(err, io.EOF)
		}
		if root := document.Content[0]; root.Kind != yaml.MappingNode && !isNull(root) {
			return false
		}
	}
}

func jsonSyntaxError(text string, lines []string) error {
	var whole json.RawMessage
	at := len(text)
	if mistake, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(text), &whole)); ok {
		at = int(mistake.Offset)
	}
	line := strings.Count(strings.TrimRight(text[:at], " \n"), "\n")
	switch {
	case foreignComment.MatchString(lines[line]):
		return input.AtLine(line+1, "this is not JSON, because it has a comment: remove it")
	case strings.TrimSpace(text[at:]) == "" && !strings.HasSuffix(strings.TrimSpace(text), "}"):
		return input.AtLine(line+1, "the JSON ends too soon: close its quotes and brackets")
	default:
		return input.AtLine(line+1, "this is not JSON: look for a missing or spare comma, colon, quote or bracket at or just before %s", input.Quote(strings.TrimSpace(lines[line])))
	}
}
