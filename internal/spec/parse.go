package spec

import (
	"encoding/json"
	"errors"
	"io"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"github.com/nqueens-batch/queens/solver"
)

// MaxBytes is the size of the largest spec.
const MaxBytes = 16 << 20

// Parse reads a spec in YAML or JSON, with the keys that a Spec is stored
// under. It opens no file; the name is for its messages. Every error is an *Error.
func Parse(r io.Reader, name string) (Spec, error) {
	text, err := readText(r, name, MaxBytes)
	if err != nil {
		return Spec{}, err
	}
	var s Spec
	root, err := parseDocument(text)
	if err == nil {
		err = decodeMapping(root, reflect.ValueOf(&s).Elem())
	}
	if err != nil {
		return Spec{}, inFile(name, err)
	}
	return s, nil
}

// Override returns the spec with the values that were typed under the keys
// that are given. Typed boards replace its sizes, and typed sizes its boards.
func (s Spec) Override(typed Spec, given func(key string) bool) Spec {
	if len(typed.Boards) > 0 {
		s.Sizes, s.Queens, s.Blocked, s.Boards = "", "", "", typed.Boards
	} else if typed.Sizes != "" {
		s.Boards = nil
	}
	into := reflect.ValueOf(&s).Elem()
	for i, key := range keysOf(into.Type()) {
		if given(key) {
			into.Field(i).Set(reflect.ValueOf(typed).Field(i))
		}
	}
	return s
}

func parseDocument(text string) (*yaml.Node, error) {
	if at := strings.IndexRune(text, utf8.RuneError); at >= 0 {
		return nil, atLine(1+strings.Count(text[:at], "\n"), "a character cannot be read: save the file as UTF-8")
	}
	if json.Valid([]byte(text)) {
		text = jsonAsYAML(text)
	}
	decoder := yaml.NewDecoder(strings.NewReader(text))
	var root *yaml.Node
	for {
		var document yaml.Node
		switch err := decoder.Decode(&document); {
		case errors.Is(err, io.EOF) && root == nil:
			return nil, errors.New("the spec is empty: it needs at least n or boards")
		case errors.Is(err, io.EOF):
			return root, nil
		case err != nil:
			return nil, syntaxError(err)
		case isNull(document.Content[0]):
		case root != nil:
			return nil, atLine(document.Line, "a second spec begins here: keep one in a file")
		default:
			root = document.Content[0]
		}
	}
}

var (
	jsonString = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)
	yamlFault  = regexp.MustCompile(`(?s)^yaml: (?:line (\d+): )?(.*)`)
)

// jsonAsYAML rewrites, line for line, the little of JSON that the YAML library
// refuses: tabs, and escapes such as surrogate pairs.
func jsonAsYAML(text string) string {
	return jsonString.ReplaceAllStringFunc(strings.ReplaceAll(text, "\t", " "), func(literal string) string {
		var value string
		if json.Unmarshal([]byte(literal), &value) != nil {
			return literal
		}
		return strconv.Quote(value)
	})
}

func syntaxError(err error) error {
	fault := yamlFault.FindStringSubmatch(err.Error())
	if fault == nil {
		return err
	}
	line, _ := strconv.Atoi(fault[1])
	return atLine(line, "this is not YAML or JSON: %s", shorten(fault[2], maxText))
}

func isNull(node *yaml.Node) bool { return node.ShortTag() == "!!null" }

// keysOf lists the key of each of a struct's fields.
func keysOf(fields reflect.Type) []string {
	var keys []string
	for field := range fields.Fields() {
		key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		keys = append(keys, key)
	}
	return keys
}

func decodeMapping(node *yaml.Node, into reflect.Value) error {
	keys := keysOf(into.Type())
	if node.Kind != yaml.MappingNode {
		return atLine(node.Line, "expected keys with values, such as %q", keys[0]+": ...")
	}
	seen := make([]bool, len(keys))
	for pair := range slices.Chunk(node.Content, 2) {
		key, value := pair[0], pair[1]
		index := slices.Index(keys, fold(key.Value))
		if index < 0 {
			return atLine(key.Line, "%w", unknownWord("key", key.Value, keys))
		}
		if seen[index] {
			return atLine(key.Line, "%s is given twice: keep one", keys[index])
		}
		seen[index] = true
		if err := decodeValue(keys[index], value, into.Field(index)); err != nil {
			return err
		}
		// The earlier values have passed, so a fault is in this one.
		if s, isSpec := into.Interface().(Spec); isSpec {
			if err := s.checkValue(keys[index]); err != nil {
				return atLine(key.Line, "%w", err)
			}
		}
	}
	return nil
}

// checkValue finds what is wrong with one value, whatever flags may add to the spec.
func (s Spec) checkValue(key string) error {
	var err error
	switch {
	case key == "n" && s.Sizes != "":
		_, err = ParseSizes(s.Sizes)
	case key == "queens":
		_, err = parseSquares(key, s.Queens)
	case key == "blocked":
		_, err = parseSquares(key, s.Blocked)
	case key == "boards" && len(s.Boards) > 0:
		_, err = Spec{Boards: s.Boards}.Problems()
	case key == "methods":
		_, err = parseChoice(s.Methods, solver.Methods())
	case key == "goal":
		_, err = ParseGoal(s.Goal)
	case key == "limit":
		_, err = Spec{Goal: string(solver.GoalAll), Limit: s.Limit}.task()
	case key == "units":
		_, err = Spec{Units: s.Units}.task()
	default:
		_, err = s.settings()
	}
	return err
}

func decodeValue(key string, node *yaml.Node, into reflect.Value) error {
	if isNull(node) {
		return nil
	}
	var wanted string
	var ok bool
	switch target := into.Addr().Interface().(type) {
	case *[]Board:
		return decodeBoards(node, target)
	case *[]string:
		wanted = "a list of names"
		*target, ok = scalars(node)
	case *string:
		var items []string
		wanted = "text"
		items, ok = scalars(node)
		*target = strings.Join(items, ",")
	case *bool:
		wanted = "true or false"
		ok = node.Decode(target) == nil
	default:
		wanted = "a whole number"
		number, err := parseDigits(node.Value)
		into.SetInt(number)
		ok = err == nil && node.Kind == yaml.ScalarNode
	}
	if !ok {
		return atLine(node.Line, "%s must be %s", key, wanted)
	}
	return nil
}

// scalars flattens a value or nested lists of them, so that [[4, 4], [5, 2]]
// reads as the flag would. It follows no alias, and so cannot be made to swell.
func scalars(node *yaml.Node) ([]string, bool) {
	if node.Kind != yaml.SequenceNode {
		return []string{node.Value}, node.Kind == yaml.ScalarNode
	}
	var all []string
	for _, item := range node.Content {
		some, ok := scalars(item)
		if !ok {
			return nil, false
		}
		all = append(all, some...)
	}
	return all, true
}

func decodeBoards(node *yaml.Node, boards *[]Board) error {
	notMapping := func(item *yaml.Node) bool { return item.Kind != yaml.MappingNode }
	if node.Kind != yaml.SequenceNode || slices.ContainsFunc(node.Content, notMapping) {
		return atLine(node.Line, "boards must be a list, each with a name and its text: a spec names no files, so use --board for those")
	}
	*boards = make([]Board, len(node.Content))
	for i, item := range node.Content {
		if err := decodeMapping(item, reflect.ValueOf(&(*boards)[i]).Elem()); err != nil {
			return err
		}
	}
	return nil
}
