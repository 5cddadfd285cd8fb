package program

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"
	"go.yaml.in/yaml/v3"

	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/internal/verify"
	"github.com/nqueens-batch/queens/solver"
)

const (
	maxFileBytes = 256 << 10
	// maxExpandedBytes bounds a file once each alias is written out.
	maxExpandedBytes = 2 * maxFileBytes
)

// A Definition is what a user says of a program.
type Definition struct {
	Name    string `yaml:"-"`
	Command string `yaml:"command"`
	// Dir is where it runs. It is empty for the working folder.
	Dir string `yaml:"dir"`
	// Files are patterns of more files that its build depends on.
	Files []string `yaml:"files"`
	// Count is a pattern whose one group picks the count out of its output.
	Count string       `yaml:"count"`
	As    verify.Shape `yaml:"as"`
}

// ParseFlag reads NAME=COMMAND.
func ParseFlag(text string) (Definition, error) {
	name, command, hasName := strings.Cut(text, "=")
	if !hasName || strings.TrimSpace(command) == "" {
		return Definition{}, errors.New("write a name, = and a command, such as 'mine=python3 queens.py'")
	}
	return Definition{Name: name, Command: command}, nil
}

// ReadFile reads a YAML map from names to definitions. Their folders start from the file's own.
func ReadFile(path string) ([]Definition, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, input.CannotRead(path, err)
	}
	defer file.Close()
	text, err := input.ReadText(file, path, maxFileBytes)
	if err != nil {
		return nil, err
	}
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(text), &document); err != nil {
		return nil, input.InFile(path, fmt.Errorf("%w; a pattern needs single quotes", err))
	}
	if len(document.Content) == 0 || document.Content[0].Kind != yaml.MappingNode || len(document.Content[0].Content) == 0 {
		return nil, input.InFile(path, errors.New("it names no program: write one as mine: {command: python3 queens.py}"))
	}
	if expandsTooFar(&document) {
		return nil, input.InFile(path, fmt.Errorf("its aliases make it larger than the limit of %s", input.ByteSize(maxExpandedBytes)))
	}
	var definitions []Definition
	for pair := range slices.Chunk(document.Content[0].Content, 2) {
		definition := Definition{Name: pair[0].Value}
		if err := definition.decode(pair[1]); err != nil {
			return nil, input.InFile(path, input.AtLine(pair[0].Line, "%s: %w", input.DisplayName(definition.Name), err))
		}
		if !filepath.IsAbs(definition.Dir) {
			definition.Dir = filepath.Join(filepath.Dir(path), definition.Dir)
		}
		definitions = append(definitions, definition)
	}
	return definitions, nil
}

func expandsTooFar(document *yaml.Node) bool {
	size := 0
	for waiting := []*yaml.Node{document}; len(waiting) > 0 && size <= maxExpandedBytes; waiting = waiting[1:] {
		node := cmp.Or(waiting[0].Alias, waiting[0])
		size += len(node.Value) + len(node.Content)
		waiting = append(waiting, node.Content...)
	}
	return size > maxExpandedBytes
}

// decode also takes a command alone, and one pattern in place of a list of files.
func (d *Definition) decode(node *yaml.Node) error {
	if node.Kind != yaml.MappingNode {
		return node.Decode(&d.Command)
	}
	for pair := range slices.Chunk(node.Content, 2) {
		key, err := input.ParseWord("key", pair[0].Value, []string{"command", "dir", "files", "count", "as"})
		if err != nil {
			return err
		}
		pair[0].Value = key
		if value := *pair[1]; key == "files" && value.Kind == yaml.ScalarNode {
			*pair[1] = yaml.Node{Kind: yaml.SequenceNode, Content: []*yaml.Node{&value}}
		}
	}
	return node.Decode(d)
}

var quoted = regexp.MustCompile(`'[^']*'|"(?:[^"\\]|\\.)*"|\\.`)

// Method checks the definition, and makes a method of it.
func (d Definition) Method() (solver.Method, error) {
	m := &method{External: solver.External(input.Fold(d.Name)), dir: d.Dir, files: d.Files, count: d.Count}
	var err error
	m.command, err = shellquote.Split(d.Command)
	if err != nil || strings.ContainsAny(quoted.ReplaceAllString(d.Command, ""), "|&;<>") {
		return nil, errors.New(`the command has an unclosed quote, or needs a shell, and none is used: ` +
			`for a pipe or the like, write sh -c "..."`)
	}
	if len(m.command) == 0 {
		return nil, errors.New("it has no command")
	}
	// In a file, one program that was never built must not keep the others from running. Its jobs fail.
	isFlag := d.Dir == ""
	if _, err := m.executable(); err != nil && isFlag && !strings.Contains(m.command[0], sizeWord) {
		return nil, fmt.Errorf("cannot run %s (%w): name a program on the PATH or a path such as ./solve, "+
			"and put a script's interpreter before it", input.Quote(m.command[0]), errors.Unwrap(err))
	}
	if pattern, err := m.countPattern(1); err != nil || pattern != nil && pattern.NumSubexp() != 1 {
		return nil, fmt.Errorf(`the count %s is not a regular expression with one group: write one such as 'found (\d+)'`,
			input.Quote(d.Count))
	}
	if d.As != "" {
		m.shape, err = input.ParseWord("shape", string(d.As), verify.Shapes)
	}
	return m, err
}
