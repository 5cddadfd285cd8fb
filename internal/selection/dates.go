package selection

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/nqueens-batch/queens/internal/input"
)

var (
	ago = regexp.MustCompile(`^(\d{1,4}|an? |last ) ?(y|yrs?|years?|mo|months?|w|weeks?|days?|hours?|mins?|minutes?)$`)
	// monthsOrMinutes could be either.
	monthsOrMinutes = regexp.MustCompile(`^(\d+) ?m$`)
	ordinal         = regexp.MustCompile(`(\d)(?:ST|ND|RD|TH)\b`)
	// yearFirst finds 2026/3/1 and 2026.3.1. With the year last, day and month could be either way round.
	yearFirst = regexp.MustCompile(`^(\d{4})[/.](\d{1,2})[/.](\d{1,2})`)
)

var dayLayouts = []string{"2006-1-2", "20060102", "2 Jan 2006", "2 January 2006", "Jan 2 2006", "January 2 2006"}

// momentLayouts are each way to write a day, followed by each way to write a time.
var momentLayouts = sync.OnceValue(func() []string {
	var layouts []string
	for _, day := range dayLayouts {
		for _, clock := range []string{" 15:04", " 15:04:05", "T15:04", "T15:04:05"} {
			for _, zone := range []string{"", "Z07:00", "Z0700", "Z07", " Z07:00", " Z0700"} {
				layouts = append(layouts, day+clock+zone)
			}
		}
	}
	return layouts
})

// parsePeriod reads a date as people type one, in now's time zone, and returns the period that it stands for.
// "Since" takes its start and "until" its end, so both include the day that they name.
func parsePeriod(text string, now time.Time) (start, end time.Time, err error) {
	words := strings.Join(strings.Fields(strings.ReplaceAll(text, ",", " ")), " ")
	span := strings.TrimSuffix(strings.ToLower(words), " ago")
	if parts := monthsOrMinutes.FindStringSubmatch(span); parts != nil {
		return start, end, input.Errorf("%.40q could be minutes or months: write %.10smin or %.10[2]smo", text, parts[1])
	}
	if at, ok := parseAgo(span, now); ok {
		return at, at, nil
	}
	today := time.Date(now.Year(), now.Month(), now.Day(), 0, 0, 0, 0, now.Location())
	words = yearFirst.ReplaceAllString(ordinal.ReplaceAllString(strings.ToUpper(words), "$1"), "$1-$2-$3")
	switch words {
	case "NOW":
		return now, now, nil
	case "TODAY":
		return today, today.AddDate(0, 0, 1), nil
	case "YESTERDAY":
		return today.AddDate(0, 0, -1), today, nil
	}
	in := func(layouts ...string) (time.Time, bool) {
		for _, layout := range layouts {
			if at, err := time.ParseInLocation(layout, words, now.Location()); err == nil {
				return at, true
			}
		}
		return time.Time{}, false
	}
	if at, ok := in(momentLayouts()...); ok {
		return at, at, nil
	}
	if day, ok := in(dayLayouts...); ok {
		return day, day.AddDate(0, 0, 1), nil
	}
	if day, ok := in("2 Jan", "2 January", "Jan 2", "January 2"); ok {
		day = time.Date(now.Year(), day.Month(), day.Day(), 0, 0, 0, 0, now.Location())
		if day.After(now) {
			day = day.AddDate(-1, 0, 0)
		}
		return day, day.AddDate(0, 0, 1), nil
	}
	if month, ok := in("2006-1", "Jan 2006", "January 2006"); ok {
		return month, month.AddDate(0, 1, 0), nil
	}
	return start, end, input.Errorf("%.40q is not a clear date: write 2026-03-01, \"2026-03-01 14:30\", \"1 March\", yesterday or 7d", text)
}

// parseAgo goes back from now by a span of time, with its unit in short or in full.
func parseAgo(text string, now time.Time) (time.Time, bool) {
	if parts := ago.FindStringSubmatch(text); parts != nil {
		number, err := strconv.Atoi(parts[1])
		if err != nil {
			number = 1 // "a week" or "last week"
		}
		switch unit := parts[2]; {
		case unit[0] == 'y':
			return monthsBefore(now, 12*number), true
		case strings.HasPrefix(unit, "mo"):
			return monthsBefore(now, number), true
		case unit[0] == 'w':
			text = strconv.Itoa(7*number) + "d"
		default:
			text = strconv.Itoa(number) + unit[:1]
		}
	}
	span, err := input.ParseDuration(text)
	return now.Add(-span), err == nil
}

// monthsBefore stops at the end of a month that is too short for now's day.
func monthsBefore(now time.Time, months int) time.Time {
	at := now.AddDate(0, -months, 0)
	if at.Day() != now.Day() {
		return at.AddDate(0, 0, -at.Day())
	}
	return at
}
