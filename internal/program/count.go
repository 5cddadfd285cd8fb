package program

import (
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/nqueens-batch/queens/internal/input"
)

var (
	solutionsWord = regexp.MustCompile(`(?i)solution(s|\(s\))|\b[01] solution\b|\bq\(\d+\)`)
	countWord     = regexp.MustCompile(`(?i)\b(total|count|ways|answer|result)\b`)
	// otherCount is a clause that counts something else.
	otherCount = regexp.MustCompile(`(?i)unique|fundamental|node|step|call|iteration|tried`)
	clauseEnd  = regexp.MustCompile(`, |[;()]`)
	aList      = regexp.MustCompile(`\[ ?\d+[, ]`)
	aTime      = regexp.MustCompile(`(?i)\d+(:\d\d)+(\.\d+)?|(\d+[hm])*\d+\.\d+(e-?\d+)?|(\d+[hm])*\d+ ?([nuµm]?s|sec|seconds|milliseconds|microseconds)\b|` +
		`(time|elapsed|took)[^\d,;]*\d+(\.\d+)?`)
	wholeNumber = regexp.MustCompile(`\d{1,3}([,_]\d{3})+\b|\d+`)
	// beforeSolutions is the count in "Time for 92 solutions: 0.5".
	beforeSolutions = regexp.MustCompile(`(?i)(?:^|\s)(\d[\d,_]*) solutions?\b`)
	// gridRow is a line such as 0100.
	gridRow        = regexp.MustCompile(`^\s*(0*10*|[01]{8,})\s*$`)
	notDigit       = regexp.MustCompile(`\D`)
	terminalColour = regexp.MustCompile(`\x1b\[[\d;]*m`)
)

// A countFinder finds the number of solutions that a program states, in words or alone.
type countFinder struct {
	sizeMention *regexp.Regexp
	// onlyCount is a whole output such as "8: 92" or "92.0".
	onlyCount *regexp.Regexp
	size      string
}

func newCountFinder(n int) countFinder {
	return countFinder{
		regexp.MustCompile(fmt.Sprintf(`(?i)\b%d ?[x×*] ?%[1]d\b|\b%[1]d[- ]?queens?|\b(n|size|for|of|with)["' =:]*%[1]d\b|\(%[1]d\)`, n)),
		regexp.MustCompile(fmt.Sprintf(`^\s*(?:%d(?:[:,]?\s+|:))?(\d+)(?:\.0+)?\s*$`, n)),
		strconv.Itoa(n),
	}
}

// numbersIn leaves out times, counts of other things, and mentions of the board's size.
func (f countFinder) numbersIn(line string) []string {
	clauses := clauseEnd.Split(f.sizeMention.ReplaceAllString(terminalColour.ReplaceAllString(line, ""), ""), -1)
	line = strings.Join(slices.DeleteFunc(clauses, otherCount.MatchString), "; ")
	if found := beforeSolutions.FindStringSubmatch(line); found != nil {
		return found[1:]
	}
	return wholeNumber.FindAllString(aTime.ReplaceAllString(line, ""), 2)
}

// cut returns the stated count or nil, and the output with that line left blank. The count is the one number on a line
// with a word such as "solutions", or else "total". Failing those, it is a number alone on the last line, or the output's only number.
func (f countFinder) cut(output string) (count *big.Int, rest string, err error) {
	// The count is near the start or the end, and the solutions between may be very many.
	const linesSearched, fewLines = 20, 3
	lines := strings.Split(strings.TrimRight(f.onlyCount.ReplaceAllString(output, "$1"), " \r\n"), "\n")
	numbers, numbered := make(map[int][]string), []int(nil)
	for i, line := range lines {
		if (i < linesSearched || i >= len(lines)-linesSearched) && len(line) < 1000 {
			numbers[i] = f.numbersIn(line)
		}
		if len(numbers[i]) > 0 {
			numbered = append(numbered, i)
		}
	}
	for _, states := range []func(i int) bool{
		func(i int) bool { return solutionsWord.MatchString(lines[i]) },
		func(i int) bool { return countWord.MatchString(lines[i]) && i == numbered[len(numbered)-1] },
		func(i int) bool {
			isAlone := strings.TrimSpace(terminalColour.ReplaceAllString(lines[i], "")) == numbers[i][0]
			if len(lines) <= fewLines { // too few for a board, so that any such number is a count or the size
				return isAlone && (numbers[i][0] != f.size || i == numbered[len(numbered)-1])
			}
			endsGrid := i > 0 && strconv.Itoa(len(numbers[i][0])) == f.size && gridRow.MatchString(lines[i]) && gridRow.MatchString(lines[i-1])
			return isAlone && i == numbered[len(numbered)-1] && i >= len(lines)-fewLines && !endsGrid
		},
		func(int) bool {
			return len(numbered) == 1 && len(lines) <= linesSearched && !strings.ContainsAny(output, "[Q♛")
		},
	} {
		for _, i := range numbered {
			if len(numbers[i]) > 1 || aList.MatchString(lines[i]) || !states(i) {
				continue
			}
			stated, _ := new(big.Int).SetString(notDigit.ReplaceAllString(numbers[i][0], ""), 10)
			if count != nil && count.Cmp(stated) != 0 {
				return nil, "", fmt.Errorf("it printed two counts, %s and %s: print just one, and anything else to standard error", count, input.Quote(lines[i]))
			}
			count, lines[i] = stated, ""
		}
		if count != nil {
			break
		}
	}
	return count, strings.Join(lines, "\n"), nil
}
