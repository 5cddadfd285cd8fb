package spec

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/nqueens-batch/queens/solver"
)

// DefaultPool is the pool of a batch or worker that names none.
const DefaultPool = "default"

var poolName = regexp.MustCompile(`^[a-z0-9._-]{1,63}$`)

// ParsePool returns a pool's name in lower case. No name means [DefaultPool].
func ParsePool(text string) (string, error) {
	if text == "" {
		return DefaultPool, nil
	}
	pool := fold(text)
	if !poolName.MatchString(pool) {
		return "", Errorf("%s cannot name a pool: use 1 to 63 letters a to z, digits, '.', '_' or '-'", quote(text))
	}
	return pool, nil
}

// ParseGoal reads a goal. No goal means a count.
func ParseGoal(text string) (solver.Goal, error) {
	if text == "" {
		return solver.GoalCount, nil
	}
	goals := []solver.Goal{solver.GoalCount, solver.GoalAll, solver.GoalFirst}
	goal := solver.Goal(fold(text))
	if !slices.Contains(goals, goal) {
		return "", unknownWord("goal", text, goals)
	}
	return goal, nil
}

var (
	bareNumber  = regexp.MustCompile(`^\d+(?:\.\d+)?$`)
	leadingDays = regexp.MustCompile(`^(\d+(?:\.\d+)?)d(\d.*)?$`)
	// afterDigits and afterUnit find spaces that cannot change the meaning.
	afterDigits = regexp.MustCompile(`(\d)[\s\pZ]+(\pL)`)
	afterUnit   = regexp.MustCompile(`(\pL)[\s\pZ]+(\d)`)
)

// ParseDuration reads a positive duration as Go writes it ("90s", "1h30m"),
// perhaps after a number of days ("2d", "1d12h").
func ParseDuration(text string) (time.Duration, error) {
	compact := afterUnit.ReplaceAllString(afterDigits.ReplaceAllString(fold(text), "$1$2"), "$1$2")
	if bareNumber.MatchString(compact) {
		return 0, Errorf("%s has no unit: write a duration such as 30s, 5m, 2h or 1d", quote(text))
	}
	duration, ok := parseWithDays(compact)
	if !ok {
		return 0, Errorf("%s is not a duration under 292 years: write one such as 30s, 5m, 1h30m or 2d", quote(text))
	}
	if duration <= 0 {
		return 0, Errorf("%s is no time at all: write a positive duration such as 30s", quote(text))
	}
	return duration, nil
}

func parseWithDays(text string) (time.Duration, bool) {
	parts := leadingDays.FindStringSubmatch(text)
	if parts != nil {
		// Go adds up repeated units, and so checks the sum for overflow.
		text = strings.Repeat(parts[1]+"h", 24) + parts[2]
	}
	duration, err := time.ParseDuration(text)
	return duration, err == nil
}

func fold(text string) string {
	return strings.ToLower(strings.TrimSpace(text))
}
