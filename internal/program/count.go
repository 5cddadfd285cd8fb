package program

import (
	"fmt"
	"math/big"
	"regexp"
	"strings"

	"github.com/nqueens-batch/queens/internal/input"
)

var (
	solutionsWord = regexp.MustCompile(`(?i)solution(s|\(s\))|\b[01] solution\b|\bq\(\d+\)`)
	countWord     = regexp.MustCompile(`(?i)\b(total|count|ways|answer|result)\b`)
	// otherCount is a line that counts something else, or holds a board.
	otherCount  = regexp.MustCompile(`(?i)unique|fundamental|node|step|call|iteration|tried|\[ ?\d+[, ]`)
	aTime       = regexp.MustCompile(`(?i)\d+\.\d+(e-?\d+)?|\d+ ?([nuµm]?s|sec|seconds|milliseconds|microseconds)\b|(time|elapsed|took)[^\d,;]*\d+(\.\d+)?`)
	wholeNumber = regexp.MustCompile(`\d{1,3}([,_]\d{3})+\b|\d+`)
	notDigit    = regexp.MustCompile(`\D`)
)

// A countFinder finds the number of solutions that a program states, in words or alone.
type countFinder struct{ sizeMention *regexp.Regexp }

func newCountFinder(n int) countFinder {
	return countFinder{regexp.MustCompile(fmt.Sprintf(`(?i)\b%d ?[x×*] ?%[1]d\b|\b%[1]d[- ]?queens?|\b(n|size|for|of|with)["' =:]*%[1]d\b|\(%[1]d\)`, n))}
}

// numbersIn leaves out times, and mentions of the board's size.
func (f countFinder) numbersIn(line string) []string {
	return wholeNumber.FindAllString(aTime.ReplaceAllString(f.sizeMention.ReplaceAllString(line, ""), ""), 2)
}

// cut returns the stated count or nil, and the output with that line left blank. The count is the one number on a line
// with a word such as "solutions", or else "total". Failing those, it is a number alone on the last line, or the output's only number.
func (f countFinder) cut(output string) (count *big.Int, rest string, err error) {
	// The count is near the start or the end, and the solutions between may be very many.
	const linesSearched = 20
	lines := strings.Split(strings.TrimRight(output, " \r\n"), "\n")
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
			return i == numbered[len(numbered)-1] && strings.TrimSpace(lines[i]) == numbers[i][0]
		},
		func(int) bool {
			return len(numbered) == 1 && len(lines) <= linesSearched && !strings.ContainsAny(output, "[Q♛")
		},
	} {
		for _, i := range numbered {
			if len(numbers[i]) > 1 || otherCount.MatchString(lines[i]) || !states(i) {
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
