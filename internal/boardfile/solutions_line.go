package boardfile

import (
	"cmp"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/nqueens-batch/queens/internal/input"
)

const labelEnds = ":="

var (
	// numbering is the "3." or "3)" before an item of a numbered list.
	numbering = regexp.MustCompile(`^\d+[.)]\s`)
	// wordStart is a letter that is no part of a number such as 2e0.
	wordStart     = regexp.MustCompile(`(^|\D)\pL`)
	solutionLabel = regexp.MustCompile(`(?i)^solution\W*\d+\W*$`)
	groupedTotal  = regexp.MustCompile(`^\s*\d{1,3}(,\d{3})+\s*$`)
)

// wordCounts counts the numbers and the other words of some text.
type wordCounts struct {
	numbers, words int
	// letters counts the words of one character, and word is the first of any length.
	letters int
	word    string
	// paired is set if two numbers stand together, and leading if those come first.
	paired, leading bool
}

func countWords(text string) wordCounts {
	var c wordCounts
	afterNumber := false
	for field := range strings.FieldsFuncSeq(text, isListMark) {
		_, isNumber := wholeNumber(field)
		if isNumber {
			c.numbers++
			c.paired = c.paired || afterNumber
			c.leading = c.leading || afterNumber && c.words == 0
		} else {
			c.words++
			c.word = cmp.Or(c.word, field)
		}
		afterNumber = isNumber
		if !isNumber && utf8.RuneCountInString(field) == 1 {
			c.letters++
		}
	}
	return c
}

// isMistypedList reports whether text with words in it looks more like a mistyped list than a title.
func (c wordCounts) isMistypedList() bool {
	const shortestSolution = 4
	mostlyNumbers := c.numbers > c.words+1                                                             // 2 four 1 3
	startsAsList := c.leading                                                                          // 2 4 one three
	holdsList := c.paired && c.numbers >= shortestSolution                                             // the queens are 2 4 1 3
	lettersForDigits := c.numbers > 0 && c.letters == c.words && c.numbers+c.words >= shortestSolution // z 4 l 3
	return mostlyNumbers || startsAsList || holdsList || lettersForDigits
}

// A segment is the text between two brackets or labels.
type segment struct {
	text string
	// after is the bracket or end of a label before it, or 0.
	after byte
	// announced is set after a label such as "Solution 2:".
	announced bool
	// amongWords is set if its line has more than numbers and brackets.
	amongWords bool
}

// readLists reads every list on a line, whatever labels and brackets separate them.
// A list ends with a bracket or a label, or with its line if no bracket is open.
func (c *SolutionReader) readLists(line string) error {
	if c.depth == 0 {
		line = line[len(numbering.FindString(line)):]
	}
	line, _, _ = strings.Cut(line, " # ")
	line, _, _ = strings.Cut(line, " // ")
	p := segment{amongWords: countWords(line).words > 0}
	if c.depth == 0 && !p.amongWords && strings.IndexAny(line, ",;") == 0 {
		return c.emptyColumn()
	}
	skipped := p.amongWords && !strings.Contains(line, "[")
	for rest, more := line, true; more; {
		var end byte
		p.text, more = rest, false
		if at := strings.IndexAny(rest, openers+closers+labelEnds); at >= 0 {
			p.text, end, rest, more = rest[:at], rest[at], rest[at+1:], true
		}
		var label string
		isLabel := strings.IndexByte(labelEnds, end) >= 0
		if isLabel {
			p.text, label = cutLabel(p.text)
		}
		if words := countWords(label); words.paired {
			return c.notAColumn(words.word)
		}
		taken, err := c.readSegment(p, line)
		switch {
		case err != nil:
		case more && !isLabel:
			err = c.readBracket(end)
		case isLabel || c.depth == 0:
			err = c.endList()
		}
		if err != nil {
			return err
		}
		skipped = skipped && !taken
		p.after, p.announced = end, label != "" && solutionLabel.MatchString(label)
	}
	if skipped {
		c.Skipped++
	}
	return nil
}

// cutLabel separates the label that ends some text from the value before it.
func cutLabel(text string) (value, label string) {
	start := strings.LastIndexAny(text, ",;") + 1
	if at := strings.IndexFunc(text[start:], func(r rune) bool { return unicode.IsLetter(r) || r == '#' }); at >= 0 {
		return text[:start+at], text[start+at:]
	}
	if start > 0 && countWords(text[start:]).numbers == 1 && strings.ContainsAny(text[start:], `"'`) {
		return text[:start], text[start:]
	}
	return text, ""
}

// readSegment reports whether the segment was part of a solution. What looks like a
// mistyped one is an error, so that it is not skipped unnoticed.
func (c *SolutionReader) readSegment(p segment, line string) (bool, error) {
	if !p.amongWords {
		return true, c.readNumbers(p.text)
	}
	count := countWords(p.text)
	expected := p.announced || p.after == '['
	gathering := len(c.list.Columns) > 0
	if count.words == 0 {
		// A lone number, as in "Total: 92" or "Solution (3)", is no solution.
		lone := count.numbers == 1 || groupedTotal.MatchString(p.text)
		if count.numbers == 0 || lone && !expected && !gathering && (p.after != '(' || c.depth == 1) {
			return false, nil
		}
		return true, c.readNumbers(p.text)
	}
	if count.numbers == 0 && (c.width > 0 || strings.ContainsFunc(p.text, func(r rune) bool { return cellOf(r) == cellQueen })) {
		rows := quotedRows(p.text)
		for _, cells := range rows {
			if err := c.addRow(cells); err != nil {
				return true, err
			}
		}
		if rows != nil {
			return true, nil
		}
	}
	if err := c.checkNoDrawing(); err != nil {
		return false, err
	}
	// Such as 2.5 or 2-4-1-3, which is a list unless it is one value with a label.
	figures := strings.ContainsFunc(p.text, unicode.IsDigit) && !wordStart.MatchString(p.text) &&
		(expected || count.numbers+count.words > 1 || len(p.text) == len(line))
	if gathering || figures || count.isMistypedList() || expected && count.numbers > 1 {
		return false, c.notAColumn(count.word)
	}
	return false, nil
}

func (c *SolutionReader) notAColumn(word string) error {
	return input.AtLine(c.line, "%s is not a column: write a solution as whole numbers, such as 2 4 1 3, and start a comment with #", input.Quote(word))
}
