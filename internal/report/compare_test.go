package report

import (
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/store"
)

var tenPercent = &GateRule{FailOver: 0.10}

func compared(t *testing.T, before, after []store.Job, rule *GateRule) Comparison {
	t.Helper()
	c, err := Compare(collected(numbered(1, before)), collected(numbered(100_000, after)), rule)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func as(t *testing.T, format render.Format, result Result) string {
	t.Helper()
	return written(t, func(w io.Writer) error { return Write(w, format, result) })
}

// steady is that many distinct times within 1% above a level.
func steady(n, runs int, milliseconds float64) []store.Job {
	times := make([]float64, runs)
	for i := range times {
		times[i] = milliseconds * (1 + 0.01*float64(i)/float64(runs))
	}
	return runsOf("bitboard", n, times...)
}

func TestVerdicts(t *testing.T) {
	times := func(milliseconds ...float64) []store.Job { return runsOf("bitboard", 12, milliseconds...) }
	cases := map[string]struct {
		before, after []store.Job
		want          []string
	}{
		"ties":            {times(115, 114, 115, 115, 115), times(78.8, 78.8, 78.8, 78.8, 78.8), []string{`-31\.5% +faster$`, `\ANEW takes 31% less time than OLD for bitboard at N = 12\.$`}},
		"ties, reversed":  {times(78.8, 78.8, 78.8, 78.8, 78.8), times(115, 114, 115, 115, 115), []string{`\+45\.9% +slower$`, `\ANEW takes 46% longer than OLD `}},
		"one run a side":  {times(100), times(900), []string{`too few runs$`, `It needs 4 on each side`}},
		"large but noisy": {times(100, 101, 102, 103, 200, 201), times(104, 105, 150, 152, 202, 203), []string{`\+47\.3% +inconclusive$`}},
		"same but noisy":  {times(50, 70, 100, 130, 200), times(51, 71, 100.5, 131, 201), []string{`inconclusive$`}},
		"same and steady": {steady(12, 6, 100), steady(12, 6, 100.05), []string{`no change$`}},
		"all times equal": {times(7, 7, 7, 7, 7), times(7, 7, 7, 7, 7), []string{`no change$`, `\ANEW is within 5% of OLD`}},
		"cold and looped": {
			with(steady(8, 6, 0.9), func(r *store.Job) { r.Repeats = 1 }), steady(8, 6, 0.1),
			[]string{`unlike$`, `!-\d+\.\d%`, `\AWhether NEW is faster or slower than OLD cannot be told, because the sides were timed in different ways`},
		},
		"several rows": {
			slices.Concat(steady(8, 5, 1), steady(9, 5, 1), steady(10, 5, 1)), slices.Concat(steady(8, 5, 2), steady(9, 5, 3)),
			[]string{`\ANEW takes up to 200% longer than OLD in 2 of 3 rows, and cannot be judged for bitboard at N = 10\.$`},
		},
		"new timeout":          {times(100), with(times(100), timedOut), []string{`> 30 s +0\+1 +new timeout$`}},
		"timeout no more":      {with(times(1, 1, 1, 1), timedOut), times(100, 100, 100, 100), []string{`> 30 s +100 ms +4\+0 +faster$`}},
		"one timeout, one run": {with(times(100), timedOut), times(100), []string{`too few runs$`}},
		"timeouts rank above both sides": {
			append(times(400, 401, 402, 403, 404, 405), with(with(times(1, 1, 1, 1), timedOut), func(r *store.Job) { r.TimeoutSeconds = 0.5 })...),
			steady(12, 10, 840),
			[]string{`inconclusive$`},
		},
		"other seed":       {times(100), with(times(100), func(r *store.Job) { r.Seed = 2 }), []string{`^12 +bitboard +100 ms +unmatched$`, `^12 +bitboard {10,}100 ms +unmatched$`}},
		"mixed":            {times(100), with(times(100), func(r *store.Job) { r.Mixed = true }), []string{`unmatched$`, `NEW: 1 mixed job`}},
		"recount":          {times(100), append(times(100), with(steady(9, 1, 1), func(r *store.Job) { r.RecountOf = 1 })...), []string{`!unmatched`, `1 recount job`}},
		"other build":      {times(100), with(times(100), func(r *store.Job) { r.Build = "def" }), []string{`differ in build abc123 → def\.`}},
		"board is renamed": {steady(12, 5, 1), with(steady(12, 5, 2), func(r *store.Job) { r.Board = "b" }), []string{`slower$`, `!unmatched`}},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			expect(t, as(t, render.FormatTable, compared(t, c.before, c.after, nil)), c.want...)
		})
	}
}

func TestGeometricMean(t *testing.T) {
	c := compared(t, slices.Concat(steady(8, 5, 1), steady(9, 5, 1)), slices.Concat(steady(8, 5, 8), steady(9, 5, 0.5)), nil)
	if got := *c.GeometricMean; math.Abs(got-1) > 1e-9 {
		t.Errorf("8 times and half give a mean change of %v, want +100%%", got)
	}
}

func TestCompareRefusesToPoolUnlikeConditions(t *testing.T) {
	twoBuilds := slices.Concat(steady(8, 5, 1), with(steady(8, 5, 1), func(r *store.Job) { r.Build = "def" }))
	_, err := Compare(collected(twoBuilds), collected(steady(8, 5, 1)), nil)
	if err == nil || !strings.Contains(err.Error(), `OLD has times of bitboard at N = 8 from more than one build ("abc123", "def")`) {
		t.Errorf("got %v", err)
	}
}

func TestGate(t *testing.T) {
	rows := func(runs int, last float64) []store.Job {
		return slices.Concat(steady(8, runs, 100), steady(9, runs, 100), steady(10, runs, last))
	}
	base := rows(6, 100)
	lastRow := func(change func(*store.Job)) []store.Job { return slices.Concat(base[:12], with(base[12:], change)) }
	// These time out at a limit that the finished runs overshot.
	overshot := func(runs int) []store.Job {
		return with(steady(8, runs, 1), func(r *store.Job) { timedOut(r); r.TimeoutSeconds = 0.09 })
	}
	cases := map[string]struct {
		before, after []store.Job
		outcome       GateResult
		reason        string
	}{
		"same":                          {base, base, Passed, ""},
		"faster":                        {base, rows(6, 50), Passed, ""},
		"significant, under the limit":  {base, rows(6, 108), Passed, ""},
		"past the limit":                {base, rows(6, 113), Failed, "Slower by more than 10%: bitboard at N = 10"},
		"new timeout":                   {base, lastRow(timedOut), Failed, "New timeout"},
		"one new timeout":               {base, slices.Concat(base, with(base[:1], timedOut)), Failed, "New timeout"},
		"most time out, some overshoot": {base[:6], slices.Concat(base[:2], overshot(18)), Failed, "New timeout"},
		"some time out, most overshoot": {base, slices.Concat(base, overshot(3)), Failed, "New timeout"},
		"some time out on both sides":   {slices.Concat(base, overshot(1)), slices.Concat(base, overshot(3)), Unable, "Timeouts on both sides"},
		"timeout and what it skipped": {
			base, slices.Concat(with(base[:12], timedOut), with(base[12:], unanswered(store.JobSkipped, "slow"))), Failed, "New timeout",
		},
		"failed job":   {base, lastRow(unanswered(store.JobFailed, "boom")), Failed, "Failed job"},
		"wrong answer": {base, lastRow(func(r *store.Job) { r.Check = store.Disputed }), Failed, "Disputed"},
		// Four runs reach 0.05, but not 0.05 over three rows.
		"too few for the corrected level": {rows(4, 100), rows(4, 900), Unable, "It needs 5 on each side"},
		"row is missing":                  {base, base[:12], Unable, "Not timed on both sides: bitboard at N = 10"},
		"row is new":                      {base[:12], base, Unable, "Not timed on both sides"},
		"row is unfinished":               {base, lastRow(unanswered(store.JobRunning, "")), Unable, "Not timed on both sides"},
		"both time out":                   {lastRow(timedOut), lastRow(timedOut), Unable, "Raise --timeout"},
		"two CPU models":                  {base, with(rows(6, 200), func(r *store.Job) { r.CPU = "Server" }), Unable, "two CPU models"},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			gate := compared(t, c.before, c.after, tenPercent).Gate
			if gate.Result != c.outcome || !strings.Contains(gate.Why(), c.reason) {
				t.Errorf("got %+v, want %s because %q", gate, c.outcome, c.reason)
			}
		})
	}
	t.Run("same jobs on both sides", func(t *testing.T) {
		side := collected(numbered(1, base))
		if c, err := Compare(side, side, tenPercent); err != nil || c.Gate.Result != Unable {
			t.Errorf("got %+v, %v", c.Gate, err)
		}
	})
}

func TestStrictGatePassesOnlyIfASlowdownIsRuledOut(t *testing.T) {
	noisy := runsOf("bitboard", 12, 50, 70, 100, 130, 200, 220)
	for name, c := range map[string]struct {
		before, after []store.Job
		strict        GateResult
	}{
		"steady":                  {steady(12, 6, 100), steady(12, 6, 100), Passed},
		"slower, under the limit": {steady(12, 6, 100), steady(12, 6, 107), Passed},
		"much faster, and noisy":  {noisy, steady(12, 6, 10), Passed},
		"inconclusive":            {noisy, runsOf("bitboard", 12, 60, 90, 140, 170, 260, 280), Unable},
		"slower, perhaps past it": {steady(12, 6, 100), runsOf("bitboard", 12, 105, 106, 108, 109, 120, 130), Unable},
	} {
		lax, strict := compared(t, c.before, c.after, tenPercent).Gate, compared(t, c.before, c.after, &GateRule{0.1, true}).Gate
		if lax.Result != Passed || strict.Result != c.strict {
			t.Errorf("%s: got %+v, and strictly %+v", name, lax, strict)
		}
	}
}
