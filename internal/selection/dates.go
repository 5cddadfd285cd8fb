package selection

import (
	"regexp"
	"strconv"
	"strings"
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

// momentLayouts are each way to write a day, followed by a time in that layout and perhaps a zone.
func momentLayouts(clock string) []string {
	var layouts []string
	for _, day := range dayLayouts {
		for _, zone := range []string{"", "Z07:00", "Z0700", "Z07", " Z07:00", " Z0700", " Z07", " MST"} {
			layouts = append(layouts, day+" "+clock+zone, day+"T"+clock+zone)
		}
	}
	return layouts
}

// A period is what a date stands for. "Since" takes its start and "until" its end, so both include what they name.
type period struct {
	start, end time.Time
	// lacksYear is set for a day such as "1 March". It is taken for the latest such day that has begun.
	lacksYear bool
}

// endAfter is the period's end, for a filter that starts at since. A day with no year is moved a year on if the filter would
// otherwise be empty, and then ends this year or soon after it starts. It is also moved if it is still to come this
// month, unless the filter starts in that month of last year.
func (p period) endAfter(since, now time.Time) time.Time {
	const monthsAtMost = 6
	later, wasLastYear := p.start.AddDate(1, 0, 1), p.start.Year() < now.Year()
	isEmpty := !since.Before(p.end) && (wasLastYear || later.Before(since.AddDate(0, monthsAtMost, 0)))
	isThisMonth := wasLastYear && p.start.Month() == now.Month() && since.Before(p.start.AddDate(0, 0, 1-p.start.Day()))
	if p.lacksYear && (isEmpty || isThisMonth) {
		return later
	}
	return p.end
}

// parsePeriod reads a date as people type one, in now's time zone.
func parsePeriod(text string, now time.Time) (period, error) {
	words := strings.Join(strings.Fields(strings.ReplaceAll(text, ",", " ")), " ")
	span := strings.TrimSuffix(strings.ToLower(words), " ago")
	if parts := monthsOrMinutes.FindStringSubmatch(span); parts != nil {
		return period{}, input.Errorf("%.40q could be minutes or months: write %.10smin or %.10[2]smo", text, parts[1])
	}
	if at, ok := parseAgo(span, now); ok {
		return period{start: at, end: at}, nil
	}
	today := time.Date(now.Year(), now.Month(), now.Day(), 0, 0, 0, 0, now.Location())
	words = yearFirst.ReplaceAllString(ordinal.ReplaceAllString(strings.ToUpper(words), "$1"), "$1-$2-$3")
	switch words {
	case "NOW":
		return period{start: now, end: now}, nil
	case "TODAY":
		return wholeDay(today), nil
	case "YESTERDAY":
		return wholeDay(today.AddDate(0, 0, -1)), nil
	}
	in := func(layouts ...string) (time.Time, bool) {
		for _, layout := range layouts {
			at, err := time.ParseInLocation(layout, words, now.Location())
			// Go reads the name of any other zone as if it were UTC.
			if err == nil && (!strings.HasSuffix(layout, "MST") || at.Location() == now.Location() || at.Location() == time.UTC) {
				return at, true
			}
		}
		return time.Time{}, false
	}
	if at, ok := in(momentLayouts("15:04")...); ok {
		return period{start: at, end: at.Add(time.Minute)}, nil
	}
	if at, ok := in(momentLayouts("15:04:05")...); ok {
		return period{start: at, end: at.Truncate(time.Second).Add(time.Second)}, nil
	}
	if day, ok := in(dayLayouts...); ok {
		return wholeDay(day), nil
	}
	if day, ok := in("2 Jan", "2 January", "Jan 2", "January 2"); ok {
		day = time.Date(now.Year(), day.Month(), day.Day(), 0, 0, 0, 0, now.Location())
		if day.After(now) {
			day = day.AddDate(-1, 0, 0)
		}
		return period{day, day.AddDate(0, 0, 1), true}, nil
	}
	if month, ok := in("2006-1", "Jan 2006", "January 2006"); ok {
		return period{start: month, end: month.AddDate(0, 1, 0)}, nil
	}
	return period{}, input.Errorf("%.40q is not a clear date: write 2026-03-01, \"2026-03-01 14:30\", \"1 March\", yesterday or 7d", text)
}

func wholeDay(start time.Time) period { return period{start: start, end: start.AddDate(0, 0, 1)} }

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
