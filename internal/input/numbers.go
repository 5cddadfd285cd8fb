package input

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"
)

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
	compact := afterUnit.ReplaceAllString(afterDigits.ReplaceAllString(Fold(text), "$1$2"), "$1$2")
	if bareNumber.MatchString(compact) {
		return 0, Errorf("%s has no unit: write a duration such as 30s, 5m, 2h or 1d", Quote(text))
	}
	if parts := leadingDays.FindStringSubmatch(compact); parts != nil { // Go knows hours, but not days
		days, _ := strconv.ParseFloat(parts[1], 64)
		compact = strconv.FormatFloat(24*days, 'f', 12, 64) + "h" + parts[2]
	}
	duration, err := time.ParseDuration(compact)
	if err != nil {
		return 0, Errorf("%s is not a duration under 292 years: write one such as 30s, 5m, 1h30m or 2d", Quote(text))
	}
	if duration <= 0 {
		return 0, Errorf("%s is not above zero: write a positive duration such as 30s", Quote(text))
	}
	return duration, nil
}

// ParsePercent reads "10%" as 0.1. It insists on the %, since a bare 0.1 could mean a tenth or a thousandth.
func ParsePercent(text string) (float64, error) {
	number, hasSign := strings.CutSuffix(strings.TrimSpace(text), "%")
	percent, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	if err != nil || !hasSign || percent < 0 || math.IsNaN(percent) || math.IsInf(percent, 0) {
		return 0, Errorf("%s is not a percentage: write a number and %%, such as 10%%", Quote(text))
	}
	return percent / 100, nil
}
