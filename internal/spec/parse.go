package spec

import (
	"io"
	"reflect"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/solver"
)

// MaxBytes is the size of the largest spec.
const MaxBytes = 16 << 20

// Parse reads a spec in YAML or JSON, with the keys that a Spec is stored
// under. It opens no file; the name is for its messages. Every error is an [*input.Error].
func Parse(r io.Reader, name string, methods Methods) (Spec, error) {
	text, err := input.ReadText(r, name, MaxBytes)
	if err != nil {
		return Spec{}, err
	}
	var s Spec
	root, err := parseDocument(text)
	if err == nil {
		err = decodeMapping(root, s.Fields(), func(key string) error { return s.checkValue(key, methods) })
	}
	if err != nil {
		return Spec{}, input.InFile(name, err)
	}
	return s, nil
}

func isNull(node *yaml.Node) bool { return node.ShortTag() == "!!null" }

// decodeMapping fills a struct's fields. After each one it calls check, to learn of a bad value while its line is known.
func decodeMapping(node *yaml.Node, fields []Field, check func(key string) error) error {
	var keys, seen []string
	for _, field := range fields {
		keys = append(keys, field.Key)
	}
	if node.Kind != yaml.MappingNode {
		return input.AtLine(node.Line, "expected keys with values, such as %q, with an ordinary space after the colon", keys[0]+": ...")
	}
	for pair := range slices.Chunk(node.Content, 2) {
		line := pair[0].Line
		key, err := input.ParseWord("key", pair[0].Value, keys)
		if err != nil {
			return input.AtLine(line, "%w", err)
		}
		if slices.Contains(seen, key) {
			return input.AtLine(line, "%s is given twice: keep one", key)
		}
		seen = append(seen, key)
		if err := decodeValue(key, pair[1], fields[slices.Index(keys, key)].Value); err != nil {
			return err
		}
		if err := check(key); err != nil {
			return input.AtLine(line, "%w", err)
		}
	}
	return nil
}

// checkValue finds what is wrong with one value, whatever flags may add to the spec.
func (s Spec) checkValue(key string, methods Methods) error {
	err := s.checkLengths()
	switch {
	case err != nil:
	case key == "n" && s.Sizes != "":
		_, err = ParseSizes(s.Sizes)
	case key == "queens":
		_, err = parseSquares(key, s.Queens)
	case key == "blocked":
		_, err = parseSquares(key, s.Blocked)
	case key == "boards" && len(s.Boards) > 0:
		_, err = Spec{Boards: s.Boards}.Problems()
	case key == "methods":
		_, err = parseChoice(s.Methods, methods)
	case key == "goal":
		_, err = ParseGoal(s.Goal)
	case key == "limit":
		_, err = Spec{Goal: string(solver.GoalAll), Limit: s.Limit}.task()
	case key == "part":
		_, err = Spec{Part: s.Part}.part(solver.GoalCount)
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
		*target, ok = appendScalars(nil, node)
	case *string:
		var items []string
		wanted = "text"
		items, ok = appendScalars(nil, node)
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
		return input.AtLine(node.Line, "%s must be %s", key, wanted)
	}
	return nil
}

// appendScalars flattens a value or nested lists of them, so that [[4, 4], [5, 2]]
// reads as the flag would. It follows no alias, so a small file cannot expand into a huge one.
func appendScalars(all []string, node *yaml.Node) (_ []string, ok bool) {
	if node.Kind != yaml.SequenceNode {
		return append(all, node.Value), node.Kind == yaml.ScalarNode
	}
	for _, item := range node.Content {
		all, ok = appendScalars(all, item)
		if !ok {
			return nil, false
		}
	}
	return all, true
}

func decodeBoards(node *yaml.Node, boards *[]Board) error {
	notMapping := func(item *yaml.Node) bool { return item.Kind != yaml.MappingNode }
	if node.Kind != yaml.SequenceNode || slices.ContainsFunc(node.Content, notMapping) {
		return input.AtLine(node.Line, "boards must be a list, each with a name and its text: "+
			"a spec names no files, so use %s for those", boardFlag)
	}
	*boards = make([]Board, len(node.Content))
	for i, item := range node.Content {
		if err := decodeMapping(item, fieldsOf(reflect.ValueOf(&(*boards)[i]).Elem()), func(string) error { return nil }); err != nil {
			return err
		}
	}
	return nil
}
