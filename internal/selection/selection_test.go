package selection

import (
	"maps"
	"testing"
	"time"

	"github.com/nqueens-batch/queens/internal/input/inputtest"
	"github.com/nqueens-batch/queens/solver"
)

func TestParseSelection(t *testing.T) {
	for text, want := range map[string]Selection{
		"7":                          {Batch: "7"},
		" 7-9,12 ":                   {Batch: "7-9,12"},
		"label=nightly,build=abc123": {"label": "nightly", "build": "abc123"},
		"n=8,10, M=bitboard,colour":  {Sizes: "8,10", Method: "bitboard,colour"},
		"label==1+1":                 {"label": "=1+1"},
		"since=March 1, 2026":        {"since": "March 1, 2026"},
	} {
		t.Run(text, func(t *testing.T) {
			if got, err := Parse(text); err != nil || !maps.Equal(got, want) {
				t.Errorf("got %+v, %v", got, err)
			}
		})
	}
}

func TestBadSelectionsAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		"":                             "neither a batch id nor a selection",
		"nightly":                      "neither a batch id nor a selection",
		"0":                            "neither a batch id nor a selection",
		"lable=nightly":                `no key "lable"`,
		"label=nightly,build=":         "build= has no value",
		"build=a,build=b":              "given twice",
		"batch=last":                   `batch "last" cannot be read`,
		"n=12-4":                       "runs backwards",
		"method=bitbord":               "did you mean bitboard",
		"label=\xff":                   "not plain text",
		"since=03/04/2026":             "not a clear date",
		"since=2026-02-30":             "not a clear date",
		"since=1m":                     "write 1min or 1mo",
		"kernel=avx3":                  "use portable, avx2, avx512 or vbmi2",
		"since=2026-03-01 14:30 PST":   "not a clear date",
		"since=5 Mar,until=1 Mar 2026": "swap them",
		"since=7":                      "not a clear date",
		"since=today,until=2026-01":    "swap them",
	} {
		t.Run(text, func(t *testing.T) {
			selection, err := Parse(text)
			if err == nil {
				_, err = selection.Resolve(solver.Methods(), time.Date(2026, 3, 10, 0, 0, 0, 0, time.UTC))
			}
			inputtest.CheckRefusal(t, err, want)
		})
	}
}

func TestDatesAsPeopleTypeThem(t *testing.T) {
	zone := time.FixedZone("EET", 2*60*60)
	now := time.Date(2026, 3, 10, 15, 0, 0, 0, zone)
	at := func(month time.Month, day, hour int) time.Time {
		return time.Date(2026, month, day, hour, 0, 0, 0, zone)
	}
	type span struct{ start, end time.Time }
	for want, texts := range map[span][]string{
		{at(3, 1, 0), at(3, 2, 0)}: {
			"2026-03-01", "2026-3-1", "2026/03/01", "20260301", "1 March 2026", "1 mar", "March 1, 2026", " Mar  1 ",
		},
		{at(3, 1, 14), at(3, 1, 14).Add(time.Minute)}: {"2026-03-01 14:00", "2026-03-01 14:00 EET", "2026-03-01 12:00 utc"},
		{at(3, 1, 14), at(3, 1, 14).Add(time.Second)}: {"2026-03-01T14:00:00", "2026-03-01T12:00:00Z", "2026-03-01 13:00:00+01"},
		{at(3, 3, 15), at(3, 3, 15)}:                  {"7d", "1w", "7 days ago", "1 Week", "168h", "last week"},
		{at(3, 10, 14), at(3, 10, 14)}:                {"1 hour ago", "60min", "an hour ago", "60 minutes"},
		{at(1, 10, 15), at(1, 10, 15)}:                {"2 months ago", "2mo"},
		{at(-9, 10, 15), at(-9, 10, 15)}:              {"1y", "last year", "12 months"},
		{at(3, 2, 7), at(3, 2, 7).Add(time.Minute)}:   {"2026-03-02T05:00Z", "2026-03-02 7:00", "2026-03-02 06:00 +0100"},
		{at(3, 9, 0), at(3, 16, 0)}:                   {"this week"},
		{at(3, 10, 0), at(3, 11, 0)}:                  {"today"},
		{at(3, 9, 0), at(3, 10, 0)}:                   {"Yesterday"},
		{at(2, 1, 0), at(3, 1, 0)}:                    {"2026-02", "February 2026"},
		{at(0, 24, 0), at(0, 25, 0)}:                  {"24 December"},
	} {
		for _, text := range texts {
			t.Run(text, func(t *testing.T) {
				if got, err := parsePeriod(text, now); err != nil || !got.start.Equal(want.start) || !got.end.Equal(want.end) {
					t.Errorf("got %v to %v, %v", got.start, got.end, err)
				}
			})
		}
	}
}

func TestDaysWithoutAYear(t *testing.T) {
	for _, c := range [][4]string{
		{"2026-12-26", "since=1 Dec,until=31 Dec", "2026-12-01", "2026-12-31"},
		{"2026-12-26", "since=7d,until=31 Dec", "2026-12-19", "2026-12-31"},
		{"2026-12-26", "until=31 Dec", "0001-01-01", "2026-12-31"},
		{"2026-12-26", "since=this month,until=this month", "2026-12-01", "2026-12-31"},
		{"2026-12-29", "since=20 Dec,until=5 Jan", "2026-12-20", "2027-01-05"},
		{"2026-11-20", "since=1 Nov,until=31 Dec", "2026-11-01", "2026-12-31"},
		{"2027-01-05", "since=1 Dec,until=31 Dec", "2026-12-01", "2026-12-31"},
		{"2027-01-05", "since=1 Dec,until=31 Jan", "2026-12-01", "2027-01-31"},
	} {
		now, _ := time.Parse(time.DateOnly, c[0])
		selection, _ := Parse(c[1])
		filter, err := selection.Resolve(nil, now)
		if since, until := filter.Since.Format(time.DateOnly), filter.Until.Add(-time.Nanosecond).Format(time.DateOnly); err != nil || since != c[2] || until != c[3] {
			t.Errorf("%v: got %s to %s, %v", c, since, until, err)
		}
	}
}

func TestAnEmptyFilterIsRefused(t *testing.T) {
	for _, filter := range Filters {
		empty := []string{"", " ", "\t\u00a0"}
		if filter.List {
			empty = append(empty, ",", " , ;")
		}
		for _, text := range empty {
			_, err := Selection{filter.Key: text}.Resolve(solver.Methods(), time.Now())
			inputtest.CheckRefusal(t, err, "the filter "+string(filter.Key)+" is empty")
		}
	}
}
