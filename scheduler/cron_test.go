package scheduler

import (
	"slices"
	"strings"
	"testing"
	"time"
)

func TestNextFiring(t *testing.T) {
	now := time.Date(2026, 7, 1, 12, 0, 0, 0, time.FixedZone("far east", 13*3600))
	for expression, want := range map[string]string{
		"0 3 * * *":                      "2026-07-01T03:00:00Z",
		"CRON_TZ=Europe/Oslo 30 6 * * *": "2026-07-01T04:30:00Z",
		"@every 6h":                      "2026-07-01T05:00:00Z",
	} {
		if next, err := NextFiring(expression, now); err != nil || next.UTC().Format(time.RFC3339) != want {
			t.Errorf("%q next fires at %v (%v), want %s", expression, next, err, want)
		}
	}
}

func TestFiringsWhenTheClocksChange(t *testing.T) {
	// Each case gives a start and then the firings that follow it, as the zone's clocks show them.
	for name, c := range map[string]struct{ zone, fields, times string }{
		"a skipped time":          {"Europe/Oslo", "30 2 28 3 *", "2026-07-01T00:00+02:00 2027-03-28T03:00+02:00 2028-03-28T02:30+02:00"},
		"several skipped times":   {"Europe/Oslo", "0,30 2,3 * * *", "2027-03-28T00:00+01:00 2027-03-28T03:00+02:00 2027-03-28T03:30+02:00"},
		"a repeated time":         {"Europe/Oslo", "30 2 * * *", "2027-10-31T00:00+02:00 2027-10-31T02:30+02:00 2027-11-01T02:30+01:00"},
		"from the repeated hour":  {"Europe/Oslo", "30 2 * * *", "2027-10-31T02:10+01:00 2027-11-01T02:30+01:00"},
		"after the repeated hour": {"Europe/Oslo", "0 3 * * *", "2027-10-31T00:00+02:00 2027-10-31T03:00+01:00"},
		"every other hour":        {"Europe/Oslo", "0 */2 * * *", "2027-10-31T01:00+02:00 2027-10-31T02:00+02:00 2027-10-31T04:00+01:00"},
		"every hour, forward":     {"Europe/Oslo", "30 * * * *", "2027-03-28T01:00+01:00 2027-03-28T01:30+01:00 2027-03-28T03:30+02:00"},
		"every hour, back":        {"Europe/Oslo", "*/30 * * * *", "2027-10-31T02:10+02:00 2027-10-31T02:30+02:00 2027-10-31T02:00+01:00 2027-10-31T02:30+01:00"},
		"half an hour skipped":    {"Australia/Lord_Howe", "15 2 * * *", "2025-10-05T00:00+10:30 2025-10-05T02:30+11:00 2025-10-06T02:15+11:00"},
		"half an hour repeated":   {"Australia/Lord_Howe", "45 1 * * *", "2025-04-06T00:00+11:00 2025-04-06T01:45+11:00 2025-04-07T01:45+10:30"},
		"midnight skipped":        {"America/Santiago", "@daily", "2025-09-06T12:00-04:00 2025-09-07T01:00-03:00 2025-09-08T00:00-03:00"},
		"midnight repeated":       {"America/Havana", "@daily", "2025-11-01T12:00-04:00 2025-11-02T00:00-04:00 2025-11-03T00:00-05:00"},
		"back across midnight":    {"America/Santiago", "30 23 * * SAT", "2025-04-05T12:00-03:00 2025-04-05T23:30-03:00 2025-04-12T23:30-04:00"},
		"a whole day skipped":     {"Pacific/Apia", "0 12 * * *", "2011-12-29T13:00-10:00 2011-12-31T00:00+14:00 2011-12-31T12:00+14:00"},
		"the end of a leap year":  {"Europe/Oslo", "0 12 * * *", "2040-12-30T13:00+01:00 2040-12-31T12:00+01:00 2041-01-01T12:00+01:00"},
	} {
		t.Run(name, func(t *testing.T) {
			var now time.Time
			for i, text := range strings.Fields(c.times) {
				want, err := time.Parse("2006-01-02T15:04Z07:00", text)
				if err != nil {
					t.Fatal(err)
				}
				if next, err := NextFiring("CRON_TZ="+c.zone+" "+c.fields, now); i > 0 && (err != nil || !next.Equal(want)) {
					t.Errorf("after %v it fires at %v (%v), want %v", now, next.In(want.Location()), err, want)
				}
				now = want
			}
		})
	}
}

func TestSevenIsSunday(t *testing.T) {
	monday := time.Date(2026, 6, 1, 0, 0, 0, 0, time.UTC)
	for field, want := range map[string]string{
		"7": "Sun", "1,7": "Mon Sun", "5-7": "Fri Sat Sun", "7-7": "Sun", "7/2": "Sun", "0-7": "Mon Tue Wed Thu Fri Sat Sun",
		"1-7/2": "Mon Wed Fri Sun", "2-7/2": "Tue Thu Sat", "1,6-7": "Mon Sat Sun", "SAT-7": "Sat Sun", "fri-sun": "Fri Sat Sun",
		"sun-sun": "Sun", "*/7": "Sun", "1-5/7": "Mon", "1/2": "Mon Wed Fri",
	} {
		var days []string
		for now := monday; ; {
			next, err := NextFiring("CRON_TZ=UTC 7 7 * * "+field, now)
			if err != nil {
				t.Errorf("%s: %v", field, err)
			}
			if now = next; err != nil || now.After(monday.AddDate(0, 0, 7)) {
				break
			}
			days = append(days, now.Format("Mon"))
		}
		if !slices.Equal(days, strings.Fields(want)) {
			t.Errorf("%s fires on %v, want %s", field, days, want)
		}
	}
	for _, field := range []string{"8", "17", "5-8", "8-7", "7-3", "5-7/0", "x-7", "-7"} {
		if _, err := NextFiring("0 3 * * "+field, monday); err == nil {
			t.Errorf("%s is accepted", field)
		}
	}
}

func TestOnlyANewScheduleMustMeanWhatItSeemsTo(t *testing.T) {
	now := time.Date(2026, 6, 1, 0, 0, 0, 0, time.UTC)
	for expression, want := range map[string]string{
		"*/90 * * * *": "@every 90m", "0 */48 * * *": "48 hours", "0 0 1,2-9/45 * *": "45 days", "0 0 1 */18 *": "18 months",
		"TZ=UTC 0 0 * * 1-7/14": "14 days of the week", "@every 0s": "less than a second",
		"CRON_TZ=Local 0 3 * * *": "no fixed zone", "TZ=Local @daily": "no fixed zone", "CRON_TZ= 0 3 * * *": "no fixed zone",
		"0 16 */2 * SAT": "both of its day fields", "0 16 13 * */2": "both of its day fields", "0 16 1,* * SAT": "both of its day fields",

		"*/60 */24 * */12 */7": "", "0 16 */2 * *": "", "0 16 1-31/2 * SAT": "", "0 3 ? * MON": "", "0 3 */1 * 1": "",
		"CRON_TZ=Europe/Oslo @daily": "", "CRON_TZ=UTC @every 90m": "",
	} {
		_, err := FirstFiring(expression, now)
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives the error %v, want %q", expression, err, want)
		}
		if _, err := NextFiring(expression, now); err != nil {
			t.Errorf("a stored schedule no longer fires: %v", err)
		}
	}
}
