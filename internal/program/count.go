package program

import (
	"fmt"
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

var (
	// prompt is a request for N. Nothing echoes what is typed, so the answer may follow it on the same line.
	prompt = regexp.MustCompile(`(?im)^.*?\b(enter|input|type|give|choose|specify|how many)\b(\([^)\n]*\)|[^(\n])*?([:?>=]|\.\.\.) ?`)
	// barePrompt names N and no more. It is a prompt unless N follows it.
	barePrompt     = regexp.MustCompile(`(?i)\A\s*(n|(board )?size|(number|no\.?) of queens)( \(n\))? ?[:?>=] *(\d*)`)
	terminalColour = regexp.MustCompile(`\x1b\[[\d;]*m`)

	number     = regexp.MustCompile(`\d{1,3}(?:[,_]\d{3})+\b(?:\.\d+)?|\d+(?:\.\d+)?`)
	loneNumber = regexp.MustCompile(`^(0|[1-9][\d,_]*)(\.0+)?$`)
	aTime      = regexp.MustCompile(`(?i)\d+(:\d\d)+(\.\d+)?|(\d+[hm])*\d+(\.\d+)?(e-?\d+)? ?([nuµm]?s|m?secs?|(milli|micro|nano)?seconds?)\b`)

	// A label is what stands before a number and ends in a sign, or else the words after it.
	labelBefore = regexp.MustCompile(`(?i)([^,;|]*\pL[^,;|]*)([:=>]|\b(is|are|was)\b|\s-\s)[\s"']*$|\b(solutions( found)?|count|total|time|elapsed|took)\s+$`)
	labelAfter  = regexp.MustCompile(`^\s+(\pL{3}[\pL\s]*)`)
	// ofSolutions is a label that names solutions, and bareCount one that names nothing else that could be counted.
	ofSolutions = regexp.MustCompile(`(?i)solution(s|\(s\)|[ _]?count)|^(\w+ )?solution\b[^:=]*$`)
	bareCount   = regexp.MustCompile(`(?i)^\W*((the|final|found|number|for|of|is|in|queens?)\W+)*(count|total)(\W+(count|found|number|for|is))*\W*$`)
	// unit is a word after a number that is not the start of the next label.
	unit = regexp.MustCompile(`(?i)^\s+(\pL{4,})\s*($|[^\pL:=\s])`)
	// timeLabel ends the line above a number that is a time.
	timeLabel = regexp.MustCompile(`(?i)\b(time|elapsed|ms|seconds)\b.*:\s*\z`)
	// otherThan finds solutions that are not all those which the program found.
	otherThan = regexp.MustCompile(`(?i)uniq|fundamental|symmetr|expect|want|should|known|correct|invalid|error|missing|candidate|tested|tried|reject|target|limit|max|least|first|so far|partial|\bper\b|\btime\b.*[:=]`)
)

// withoutPrompts leaves every line in its place.
func withoutPrompts(output string, n int) string {
	output = prompt.ReplaceAllString(output, "")
	if at := barePrompt.FindStringSubmatchIndex(output); at != nil && output[at[len(at)-2]:at[1]] != strconv.Itoa(n) {
		return output[at[len(at)-2]:]
	}
	return output
}

// cutLoneCount takes a number that is alone on the last line out of the output. A row of a grid, such as 1000, is none.
func cutLoneCount(output string, n int) (count *big.Int, rest string) {
	trimmed := strings.TrimRightFunc(output, unicode.IsSpace)
	start := strings.LastIndexByte(trimmed, '\n') + 1
	last := strings.TrimSpace(trimmed[start:])
	isGridRow := n > 1 && len(last) == n && strings.Trim(last, "01") == ""
	above := trimmed[strings.LastIndexByte(trimmed[:max(start-1, 0)], '\n')+1 : start]
	if isGridRow || timeLabel.MatchString(above) || !loneNumber.MatchString(last) || number.FindString(last) != last || wholeNumber(last) == nil {
		return nil, output
	}
	return wholeNumber(last), trimmed[:start]
}

// cutPickedCount takes every match of the pattern out of the output. The count is the group of the last.
func cutPickedCount(output string, pattern *regexp.Regexp) (count *big.Int, rest string) {
	var kept strings.Builder
	done := 0
	for _, at := range pattern.FindAllStringSubmatchIndex(output, -1) {
		kept.WriteString(output[done:at[0]] + strings.Repeat("\n", strings.Count(output[at[0]:at[1]], "\n")))
		count, done = wholeNumber(strings.TrimSpace(output[max(at[2], 0):max(at[3], 0)])), at[1]
	}
	return count, kept.String() + output[done:]
}

// wholeNumber is nil for a fraction, and for a number too long to be a count.
func wholeNumber(text string) *big.Int {
	const mostDigits = 1000
	whole, fraction, _ := strings.Cut(strings.NewReplacer(",", "", "_", "").Replace(text), ".")
	if strings.Trim(fraction, "0") != "" || len(whole) > mostDigits || strings.HasPrefix(whole, "-") {
		return nil
	}
	count, _ := new(big.Int).SetString(whole, 10)
	return count
}

// mentionsOf finds N where it is named as the board's size.
func mentionsOf(n int) *regexp.Regexp {
	return regexp.MustCompile(fmt.Sprintf(`(?i)\b%d ?(x|×|\*|by) ?%[1]d\b|\b%[1]d[- ]?queens?|\b(n|size|for)["' =:]*%[1]d\b|\(%[1]d\)`, n))
}

// labelledCounts returns a line's numbers that are labelled as solutions, a count or a total. The line is
// clear if each of its other numbers is N, a time, or has a label of its own.
func labelledCounts(line string, size *regexp.Regexp) (counts []*big.Int, isClear bool) {
	line = aTime.ReplaceAllString(size.ReplaceAllString(line, ""), "")
	between := number.Split(line, -1)
	for i, figure := range number.FindAllString(line, -1) {
		before := between[i][strings.LastIndexAny(between[i], ",;|")+1:]
		label := labelBefore.FindString(before)
		after := labelAfter.FindStringSubmatch(between[i+1])
		if after != nil && (label == "" || ofSolutions.MatchString(after[1]) && !ofSolutions.MatchString(label)) {
			label = after[1]
		}
		if label == "" {
			return nil, false
		}
		isCount := ofSolutions.MatchString(label) || bareCount.MatchString(label) && !unit.MatchString(between[i+1])
		if count := wholeNumber(figure); count != nil && isCount && !otherThan.MatchString(before+label) {
			counts = append(counts, count)
		}
	}
	return counts, true
}
