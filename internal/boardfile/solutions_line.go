package boardfile

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
)

const openers, closers, labelEnds = "[({", "])}", ":="

// rewrites turn other notations into those that the rest of the reader knows. To save time, each is tried only on a line with one of its hints.
var rewrites = []struct {
	hints, replacement string
	pattern            *regexp.Regexp
}{
	{"\x1b", "", regexp.MustCompile(`\x1b\[[\d;]*m`)},                                                       // terminal colours
	{":", "", regexp.MustCompile(`^\[?(\d{4}[-/]\d\d[-/]\d\d.)?\d\d:\d\d:\d\d[.,\d]*\]?`)},                  // the time in a log
	{".)]", "$1", regexp.MustCompile(`^(?:\d+[.)]|\[\d+\]|\(\d+\))\s+([^\d\s[]|\[.[^\]]|\d+(?:[^.\d]|$))`)}, // 1. 2 4 1 3
	{";", "$1 next:", regexp.MustCompile(`((?:\d+ ){3}\d+) ?;`)},                                            // 2 4 1 3; 3 1 4 2
	{"wW", "$1$2,$3", regexp.MustCompile(`(?i)([({])\W?row\W+(\d+)\W+col(?:umn)?\W+(\d+)`)},                 // {"row": 1, "col": 2}
	{"wW", "($1,$2)", regexp.MustCompile(`(?i)\brow\W+(\d+)\W+col(?:umn)?\W+(\d+)`)},                        // row 1, column 2
	{"{", "$1($2,$3)", regexp.MustCompile(`([{,] ?)["']?\pL?(\d+)["']?: ?(\d+)`)},                           // {0: 1, 1: 3}
}

var (
	sameMarks    = strings.NewReplacer("│", "|", "┃", "|", "║", "|", "♛", "Q", "♕", "Q", "👑", "Q", "True", "*", "False", ".", "true", "*", "false", ".")
	boxedMarks   = regexp.MustCompile(`^(\[([^\[\]]| . )\] ?){4,}$`)
	boxEdge      = regexp.MustCompile(`\] ?\[|\[|\]`)
	chessSquares = regexp.MustCompile(`(?i)^([a-m]\d\d?\b[ ,;]*)+$|(\b[a-z]\d\d?\b[ ,;'"]*){4,}`)
	chessSquare  = regexp.MustCompile(`(?i)[a-z]\d+`)
	comment      = regexp.MustCompile(`(^|\s)(#+\s|#+$|//).*`)
	// A CSV header names an index and then columns, or else only columns, as in row_1.
	indexHeader   = regexp.MustCompile(`(?i)^"?(|index|id|number|solution|unnamed: 0)"?(([,;\t] ?"?\pL[\w ]*"?){4,}$|[,;\t]\W*0\W+1\W+2\W+3\b)`)
	columnsHeader = regexp.MustCompile(`(?i)^("?(row|col|column|queen|[cqrx])[ _]?\d+"?([,;\t] ?|$)){4,}$`)
	// label is the words, the quoted key or the serial number that end the text before a colon.
	label = regexp.MustCompile(`[\pL#][^,;]*$|["']\d+["']\s*$|^\W*\d+\s*$`)
	// A number among words is no solution, unless it stands as in "Solution 1: 1". Nor is one such as 14,200.
	announcedNumber = regexp.MustCompile(`(?i)^solution\W*\d+\W*:\s*\d+$`)
	groupedNumber   = regexp.MustCompile(`^\s*\d{1,3}(,\d{3})+\s*$`)
)

func (r *SolutionReader) readLine(line string) {
	if r.count+r.depth+r.counting.Line == 0 && (indexHeader.MatchString(line) || columnsHeader.MatchString(line)) {
		r.hasIndex, r.Skipped = indexHeader.MatchString(line), r.Skipped+1
		r.namedColumns = len(strings.FieldsFunc(r.withoutIndex(line), func(c rune) bool { return strings.ContainsRune(",;\t", c) }))
		return
	}
	line = plainNotation(r.withoutIndex(line))
	r.inCSV = r.depth == 0 && strings.ContainsAny(line, ",;\t") && !strings.ContainsAny(line, openers+labelEnds)
	switch {
	case strings.TrimFunc(line, isFiller) == "" && (len(r.rows) == 0 || r.gridIsComplete() || len(marksOf(line)) != len(r.rows[0].marks)):
		r.emitGridIfComplete()
		r.endSquares()
	case !strings.ContainsAny(line, openers+closers) && (r.readRows(line) || r.readRows(cutComment(line))):
	case strings.ContainsAny(line, "#/"):
		r.readParts(comment.ReplaceAllString(line, ""))
	default:
		r.readParts(line)
	}
}

func (r *SolutionReader) withoutIndex(line string) string {
	if !r.hasIndex || isComment(line) {
		return line
	}
	return line[strings.IndexAny(line, ",;\t")+1:]
}

func plainNotation(line string) string {
	line = sameMarks.Replace(line)
	for _, rewrite := range rewrites {
		if strings.ContainsAny(line, rewrite.hints) {
			line = rewrite.pattern.ReplaceAllString(line, rewrite.replacement)
		}
	}
	if strings.HasPrefix(line, "[") && boxedMarks.MatchString(line) {
		line = boxEdge.ReplaceAllString(line, "|")
	}
	if !strings.ContainsFunc(line, unicode.IsLetter) || !strings.ContainsFunc(line, unicode.IsDigit) {
		return line
	}
	asPair := func(s string) string { return fmt.Sprintf("(%s,%d)", s[1:], unicode.ToLower(rune(s[0]))-'a'+1) }
	return chessSquares.ReplaceAllStringFunc(line, func(squares string) string { return chessSquare.ReplaceAllStringFunc(squares, asPair) })
}

// readParts reads the text between a line's brackets and labels. Numbers stand together
// up to a bracket or a label, or up to the end of the line if no bracket is open.
func (r *SolutionReader) readParts(line string) {
	hasWords, squaresBefore := !onlyNumbers(fieldKinds(line)), len(r.squares)
	isTitle := hasWords && !strings.HasSuffix(line, "[")
	for rest, before := line+"\n", byte(0); rest != ""; {
		at := strings.IndexAny(rest, openers+closers+labelEnds+"\n")
		text, end, rowsBefore := rest[:at], rest[at], r.rowsRead
		opens, closes := strings.Count(openers, string(end)), strings.Count(closers, string(end))
		if strings.IndexByte(labelEnds, end) >= 0 && !strings.Contains(fieldKinds(label.FindString(text)), "nn") {
			text = label.ReplaceAllString(text, "")
		}
		switch kinds := fieldKinds(text); {
		case kinds == "":
		case (closes > 0 || end == '\n') && r.readRows(strings.Trim(text, ", ")):
			isTitle = false
		case !onlyNumbers(kinds):
			r.checkIsTitle(text, kinds)
		case !hasWords || len(r.numbers) > 0 || before == '[' || announcedNumber.MatchString(line) || kinds != "n" && !groupedNumber.MatchString(text):
			r.readNumbers(text)
			isTitle = false
		}
		if closes > 0 && len(r.numbers) == 0 && r.rowsRead != rowsBefore+1 { // the bracket round a whole board
			r.endGrid()
			r.endSquares()
		} else if len(r.numbers) > 0 && (end != '\n' || r.depth == 0) {
			r.endNumbers(end)
		}
		rest, before, r.depth = rest[at+1:], end, max(r.depth+opens-closes, 0)
	}
	if isTitle {
		r.Skipped++
		r.endGrid()
	}
	if r.depth == 0 && (isTitle || len(r.squares) > squaresBefore+1) {
		r.endSquares()
	}
}
