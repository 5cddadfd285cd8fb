package render

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

// isControl reports whether a character could control a terminal or reorder a line.
func isControl(r rune) bool {
	return (r < ' ' || r > '~') && unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// escape replaces each control character by its spelling.
func escape(text string, spell func(rune) string) string {
	var safe strings.Builder
	for {
		at := strings.IndexFunc(text, isControl)
		if at < 0 {
			return safe.String() + text
		}
		r, size := utf8.DecodeRuneInString(text[at:])
		safe.WriteString(text[:at])
		safe.WriteString(spell(r))
		text = text[at+size:]
	}
}

// Printable spells out the characters that could control a terminal or reorder a line.
func Printable(text string) string {
	valid := strings.ToValidUTF8(text, "\uFFFD")
	return escape(valid, func(r rune) string { return strings.Trim(strconv.QuoteRuneToASCII(r), "'") })
}

// Join is [strings.Join] for any type of word.
func Join[Word ~string](words []Word, separator string) string {
	return strings.Join(Map(words, func(word Word) string { return string(word) }), separator)
}

// Aside puts a remark in brackets after a space, or returns nothing if there is no remark.
func Aside(remark string) string {
	if remark == "" {
		return ""
	}
	return " (" + remark + ")"
}

// Int writes a whole number.
func Int[Number ~int | ~int32 | ~int64](number Number) string {
	return strconv.FormatInt(int64(number), 10)
}

// Counted writes "1 run" or "2 runs".
func Counted[Number ~int | ~int64](number Number, noun string) string {
	switch {
	case number == 1:
		return "1 " + noun
	case strings.HasSuffix(noun, "ch"):
		return fmt.Sprintf("%d %ses", number, noun)
	default:
		return fmt.Sprintf("%d %ss", number, noun)
	}
}

// UnlessZero writes a whole number, or nothing for 0.
func UnlessZero[Number ~int | ~int64](number Number) string {
	if number == 0 {
		return ""
	}
	return Int(number)
}

// Minute writes a moment in this process's time zone, and names the zone.
func Minute(at time.Time) string { return at.Local().Format("2006-01-02 15:04 MST") }

// SecondsUnlessZero is [Seconds], or nothing for 0.
func SecondsUnlessZero(seconds float64) string {
	if seconds == 0 {
		return ""
	}
	return Seconds(seconds)
}

// Seconds writes a length of time to three figures, in the unit that suits it.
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
