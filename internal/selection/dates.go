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
)

var dayLayouts = []string{"2006-1-2", "2006/1/2", "20060102", "2 Jan 2006", "2 January 2006", "Jan 2 2006", "January 2 2006"}

// A period is what a date stands for. "Since" takes its start and "until" its end, so both include what they name.
type period struct {
	start, end time.Time
	// lacksYear is set for a day such as "1 March". It is taken for the latest such day that has begun.
	lacksYear bool
}

// endAfter is the period's end, for a filter that starts at since. A day with no year is
// the coming one if that lies in this month, or if the past one ended before since.
func (p period) endAfter(since, now time.Time) time.Time {
	comesThisMonth := p.start.Month() == now.Month() && p.start.Year() < now.Year()
	if p.lacksYear && (comesThisMonth || !since.Before(p.end)) {
		return p.end.AddDate(1, 0, 0)
	}
	return p.end
}

// parsePeriod reads a date in now's time zone.
func parsePeriod(text string, now time.Time) (period, error) {
	words := strings.Join(strings.Fields(strings.ReplaceAll(strings.ToUpper(text), ",", " ")), " ")
	age := strings.TrimSuffix(strings.ToLower(words), " ago")
	if parts := monthsOrMinutes.FindStringSubmatch(age); parts != nil {
		return period{}, input.Errorf("%.40q could be minutes or months: write %.10smin or %.10[2]smo", text, parts[1])
	}
	if at, ok := parseAgo(age, now); ok {
		return period{start: at, end: at}, nil
	}
	today := time.Date(now.Year(), now.Month(), now.Day(), 0, 0, 0, 0, now.Location())
	switch words {
	case "NOW":
		return period{start: now, end: now}, nil
	case "TODAY":
		return wholeDay(today), nil
	case "YESTERDAY":
		return wholeDay(today.AddDate(0, 0, -1)), nil
	case "THIS WEEK":
		monday := today.AddDate(0, 0, -(int(today.Weekday())+6)%7)
		return period{start: monday, end: monday.AddDate(0, 0, 7)}, nil
	case "THIS MONTH":
		words = now.Format("2006-1")
	}
	if at, ok := parseIn(now.Location(), words, withZones("2006-1-2 15:04", "2006-1-2T15:04")...); ok {
		return period{start: at, end: at.Add(time.Minute)}, nil
	}
	if at, ok := parseIn(now.Location(), words, withZones("2006-1-2 15:04:05", "2006-1-2T15:04:05")...); ok {
		return period{start: at, end: at.Truncate(time.Second).Add(time.Second)}, nil
	}
	if day, ok := parseIn(now.Location(), words, dayLayouts...); ok {
		return wholeDay(day), nil
	}
	if day, ok := parseIn(now.Location(), words, "2 Jan", "2 January", "Jan 2", "January 2"); ok {
		day = time.Date(now.Year(), day.Month(), day.Day(), 0, 0, 0, 0, now.Location())
		if day.After(now) {
			day = day.AddDate(-1, 0, 0)
		}
		return period{day, day.AddDate(0, 0, 1), true}, nil
	}
	if month, ok := parseIn(now.Location(), words, "2006-1", "Jan 2006", "January 2006"); ok {
		return period{start: month, end: month.AddDate(0, 1, 0)}, nil
	}
	return period{}, input.Errorf(`%.40q is not a clear date: write 2026-03-01, "2026-03-01 14:30", "1 March", yesterday or 7d`, text)
}

func withZones(layouts ...string) (zoned []string) {
	for _, zone := range []string{"", "Z07:00", "Z0700", "Z07", " Z07:00", " Z0700", " MST"} {
		for _, layout := range layouts {
			zoned = append(zoned, layout+zone)
		}
	}
	return zoned
}

func parseIn(zone *time.Location, text string, layouts ...string) (time.Time, bool) {
	for _, layout := range layouts {
		at, err := time.ParseInLocation(layout, text, zone)
		// Go reads the name of any other zone as if it were UTC.
		namesOtherZone := strings.HasSuffix(layout, "MST") && at.Location() != zone && at.Location() != time.UTC
		if err == nil && !namesOtherZone {
			return at, true
		}
	}
	return time.Time{}, false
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
