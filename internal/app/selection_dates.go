package app

import (
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/nqueens-batch/queens/internal/spec"
)

// A period is the stretch that a date stands for: "since" takes its start and
// "until" its end, so both include the day that they name.
type period struct{ start, end time.Time }

var (
	ago     = regexp.MustCompile(`^(\d{1,5}) ?(w|weeks?|days?|hours?|min|minutes?)$`)
	ordinal = regexp.MustCompile(`(\d)(?:ST|ND|RD|TH)\b`)
	// yearFirst finds 2026/3/1 and 2026.3.1. With the year last, day and month could be either way round.
	yearFirst = regexp.MustCompile(`^(\d{4})[/.](\d{1,2})[/.](\d{1,2})`)
)

// parsePeriod reads a date as people type one, in now's time zone.
func parsePeriod(text string, now time.Time) (period, error) {
	words := strings.Join(strings.Fields(strings.ReplaceAll(text, ",", " ")), " ")
	if span, ok := parseAgo(strings.TrimSuffix(strings.ToLower(words), " ago")); ok {
		return period{now.Add(-span), now.Add(-span)}, nil
	}
	today := time.Date(now.Year(), now.Month(), now.Day(), 0, 0, 0, 0, now.Location())
	words = yearFirst.ReplaceAllString(ordinal.ReplaceAllString(strings.ToUpper(words), "$1"), "$1-$2-$3")
	switch words {
	case "NOW":
		return period{now, now}, nil
	case "TODAY":
		return dayFrom(today), nil
	case "YESTERDAY":
		return dayFrom(today.AddDate(0, 0, -1)), nil
	}
	in := func(layouts ...string) (time.Time, bool) {
		for _, layout := range layouts {
			if at, err := time.ParseInLocation(layout, words, now.Location()); err == nil {
				return at, true
			}
		}
		return time.Time{}, false
	}
	if at, ok := in(time.RFC3339, "2006-1-2 15:04:05Z07:00", "2006-1-2 15:04:05Z07",
		"2006-1-2T15:04:05", "2006-1-2 15:04:05", "2006-1-2T15:04", "2006-1-2 15:04"); ok {
		return period{at, at}, nil
	}
	if day, ok := in("2006-1-2", "20060102", "2 Jan 2006", "2 January 2006", "Jan 2 2006", "January 2 2006"); ok {
		return dayFrom(day), nil
	}
	if day, ok := in("2 Jan", "2 January", "Jan 2", "January 2"); ok {
		if day = time.Date(now.Year(), day.Month(), day.Day(), 0, 0, 0, 0, now.Location()); day.After(now) {
			day = day.AddDate(-1, 0, 0)
		}
		return dayFrom(day), nil
	}
	if month, ok := in("2006-1", "Jan 2006", "January 2006"); ok {
		return period{month, month.AddDate(0, 1, 0)}, nil
	}
	return period{}, spec.Errorf("%.40q is not a clear date: write 2026-03-01, \"2026-03-01 14:30\", \"1 March\", yesterday or 7d", text)
}

func dayFrom(midnight time.Time) period { return period{midnight, midnight.AddDate(0, 0, 1)} }

// parseAgo reads a span of time, with its unit in short or in full.
func parseAgo(text string) (time.Duration, bool) {
	if parts := ago.FindStringSubmatch(text); parts != nil {
		text = parts[1] + parts[2][:1]
		if weeks, _ := strconv.Atoi(parts[1]); parts[2][0] == 'w' {
			text = strconv.Itoa(7*weeks) + "d"
		}
	}
	span, err := spec.ParseDuration(text)
	return span, err == nil
}
