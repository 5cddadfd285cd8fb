package compat

import (
	"cmp"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A reading says which facts to take from an answer. It is a probe's first word,
// and the package's comment describes each.
type reading string

const (
	readValues reading = "values"
	readTypes  reading = "types"
	readStatus reading = "status"
	readWords  reading = "words"
)

// proseFields hold text for people, which any release may reword.
var proseFields = []string{"detail", "examines", "flaws", "new", "old", "reasons", "scope", "stalled", "summary", "warnings", "what"}

// addOutput adds the facts in what a command printed or a server sent.
func (f facts) addOutput(how reading, output string, isCSV bool) {
	var document any
	decoder := json.NewDecoder(strings.NewReader(output))
	decoder.UseNumber()
	isJSON := strings.IndexAny(output, "{[") == 0 && decoder.Decode(&document) == nil
	switch {
	case how == readStatus:
	case how == readWords:
		f.addCompletions(output)
	case isJSON:
		f.addJSON(how, "", "", document)
	case isCSV:
		rows, _ := csv.NewReader(strings.NewReader(output)).ReadAll() // a broken table gives no facts
		f.addTable(how, rows)
	case how == readValues:
		for line := range strings.Lines(output) {
			f.add("lines", strconv.Quote(rounded(line)))
		}
	}
}

// addJSON adds the facts about the field or list item at a place.
func (f facts) addJSON(how reading, place, name string, value any) {
	if _, isObject := value.(map[string]any); !isObject && slices.Contains(proseFields, strings.TrimPrefix(name, ".")) {
		how = readTypes
	}
	var kind, text string
	switch value := value.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			f.addJSON(how, place+name, "."+key, value[key])
		}
		return
	case []any:
		kind, text = "list", fmt.Sprintf("<list of %d>", len(value))
		for i, item := range value {
			index := "[]"
			if how == readValues {
				index = fmt.Sprintf("[%d]", i)
			}
			f.addJSON(how, place, name+index, item)
		}
	case json.Number:
		kind, text = "number", rounded(value.String())
	case string:
		kind, text = "string", strconv.Quote(value)
	case bool:
		kind, text = "boolean", strconv.FormatBool(value)
	default:
		kind, text = "null", "null"
	}
	if how == readTypes {
		text = "<" + kind + ">"
	}
	f.add(cmp.Or(place, "."), strings.TrimPrefix(name, ".")+"="+text)
}

// addTable adds each column's position, and its cells. The first row is the header.
func (f facts) addTable(how reading, rows [][]string) {
	if len(rows) == 0 {
		return
	}
	for i, column := range rows[0] {
		f.add("columns", fmt.Sprintf("%d=%s", i+1, column))
	}
	if how == readTypes {
		return
	}
	f.add("rows", fmt.Sprintf("count=%d", len(rows)-1))
	for r, row := range rows[1:] {
		for i, cell := range row {
			name, _, _ := strings.Cut(rows[0][i], " ") // an SQL column's type follows its name
			f.add(fmt.Sprintf("row %03d", r+1), name+"="+rounded(cell))
		}
	}
}

var fraction = regexp.MustCompile(`\d+\.\d+(e[-+]\d+)?`)

// rounded cuts each long fraction to ten digits, since the last few differ between processors.
func rounded(text string) string {
	const digits = 10
	return fraction.ReplaceAllStringFunc(text, func(written string) string {
		if len(written) <= digits {
			return written
		}
		number, _ := strconv.ParseFloat(written, 64) // the pattern admits only numbers
		return strconv.FormatFloat(number, 'g', digits, 64)
	})
}

// addCompletions adds the words that the command offers to a shell: commands,
// flags, or a flag's choices. A shorthand comes straight after its long name.
func (f facts) addCompletions(output string) {
	var previous string
	for line := range strings.Lines(output) {
		word, _, _ := strings.Cut(strings.TrimSpace(line), "\t")
		switch {
		case strings.HasPrefix(word, ":"): // an instruction to the shell
		case len(word) == 2 && word[0] == '-':
			f.add("words", word+"="+previous)
		default:
			f.add("words", word)
		}
		previous = word
	}
}
