package report

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
)

func active(r rune) bool {
	return (r < ' ' || r > '~') && unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// Printable spells out the characters that could drive a terminal or reorder a line.
func Printable(text string) string {
	if !strings.ContainsFunc(text, active) {
		return strings.ToValidUTF8(text, "\uFFFD")
	}
	var safe strings.Builder
	for _, r := range text {
		if active(r) {
			safe.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			safe.WriteRune(r)
		}
	}
	return safe.String()
}

// Seconds words a span of time to three figures, in the unit that suits it.
func Seconds(seconds float64) string {
	const minute, hour, day, year = 60, 3600, 86400, 365.25 * 86400
	units := []struct {
		name        string
		size, below float64
	}{
		{"ns", 1e-9, 999.5e-9},
		{"µs", 1e-6, 999.5e-6},
		{"ms", 1e-3, 0.9995},
		{"s", 1, 2 * minute},
		{"min", minute, 2 * hour},
		{"h", hour, 2 * day},
		{"days", day, 2 * year},
	}
	if seconds == 0 {
		return "0 s"
	}
	for _, unit := range units {
		if math.Abs(seconds) < unit.below {
			return fmt.Sprintf("%.3g %s", seconds/unit.size, unit.name)
		}
	}
	if years := seconds / year; years >= 100 && years < 1e6 {
		return fmt.Sprintf("%.0f years", years)
	}
	return fmt.Sprintf("%.3g years", seconds/year)
}
