package report

import (
	"encoding/xml"
	"flag"
	"fmt"
	"image/png"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/nqueens-batch/queens/internal/plot"

	"github.com/nqueens-batch/queens/store"
)

var pictures = flag.String("pictures", "", "save each plot as a PNG in this `folder`")

func TestPlots(t *testing.T) {
	reportOf := func(groups ...[]store.Job) Report { return collected(numbered(1, groups...)).Report("", MeasureTime) }
	var sizes, builds []store.Job
	for n := range 30 {
		sizes = append(sizes, steady(4+n%10, 1, 1)...)
		builds = append(builds, with(steady(8+n%2, 1, float64(1+n)), func(r *store.Job) { r.Build = fmt.Sprint("b", n/2) })...)
	}
	cases := map[string]struct {
		Plotter
		want []string
	}{
		"methods": {
			reportOf(permuted(8, 1, 1, 1.1, 1.2, 1.3, 1.2, 2), permuted(9, 1, 9), with(permuted(10, 1, 1), timedOut), steady(8, 6, 0.01), steady(10, 6, 0.1)),
			[]string{`>bitboard<`, `>permute timed out<`, `>generate<`, `>1 ms<`},
		},
		"one point":     {reportOf(steady(8, 1, 1)), []string{`>8<`}},
		"only timeouts": {reportOf(with(steady(8, 1, 1), timedOut)), []string{`timed out`}},
		"huge boards":   {reportOf(steady(1000, 1, 1), steady(3_000_000, 1, 900)), []string{`>1 million<`}},
		"boards":        {reportOf(with(steady(8, 1, 1), func(r *store.Job) { r.Board = "<script>" })), []string{`&lt;script&gt;`}},
		"history": {
			collected(nightly(rand.New(rand.NewPCG(1, 2)), 6, slices.Concat(nights(12, 100), nights(12, 150))...)).History(),
			[]string{`% at b12<`, `>2026-03-01<`, `>00:00 UTC<`},
		},
		"only zeros":         {reportOf(steady(4, 1, 0), steady(5, 1, 0)), []string{`>bitboard: zero, below the scale<`, `>0<`}},
		"some zeros":         {reportOf(steady(4, 1, 0), steady(5, 1, 0.002), steady(6, 1, 0.03)), []string{`>bitboard: zero`, `>bitboard<`, `>0<`}},
		"zeros in a history": {collected(numbered(1, steady(4, 1, 0))).History(), []string{`>median of a batch<`}},
		"unfinished":         {reportOf(steady(8, 1, 1), with(permuted(8, 1, 1), unanswered(store.JobSkipped, "slow"))), []string{`Not drawn \(skipped\): permute at N = 8`}},
		"many curves":        {reportOf(builds), []string{`>bitboard, build b0<`, `>bitboard, build b14<`}},
		"many histories":     {collected(numbered(1, sizes)).History(), []string{`Not drawn, since a plot has at most 8`, `N = 12: CPU time`}},
		"work": {
			collected(numbered(1, worked(8, 40320), worked(11, 39916800), steady(8, 1, 1))).Report("", MeasureExamined),
			[]string{`>permute: permutations examined<`, `>10 million<`, `Not drawn \(not counted\): bitboard`},
		},
		"history of one run": {collected(numbered(1, steady(8, 1, 1))).History(), []string{`bitboard at N = 8`}},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			for size, layout := range map[string]plot.Layout{"narrow": plot.Narrow, "wide": plot.Wide} {
				svg := written(t, func(w io.Writer) error { return c.Plot().Write(w, plot.SVG, layout) })
				if err := xml.Unmarshal([]byte(svg), new(struct{})); err != nil {
					t.Error(err)
				}
				expect(t, svg, append(c.want, `!NaN`)...)
				if *pictures != "" {
					image := written(t, func(w io.Writer) error { return c.Plot().Write(w, plot.PNG, layout) })
					if err := os.WriteFile(filepath.Join(*pictures, fmt.Sprintf("%s %s.png", name, size)), []byte(image), 0o666); err != nil {
						t.Error(err)
					}
				}
			}
		})
	}
	t.Run("png", func(t *testing.T) {
		image := written(t, func(w io.Writer) error { return cases["one point"].Plot().Write(w, plot.PNG, plot.Wide) })
		if _, err := png.DecodeConfig(strings.NewReader(image)); err != nil {
			t.Error(err)
		}
	})
	t.Run("nothing", func(t *testing.T) {
		err := reportOf(with(steady(8, 1, 1), unanswered(store.JobFailed, "boom"))).Plot().Write(io.Discard, plot.SVG, plot.Wide)
		if want := "there is nothing to plot. Not drawn (failed): bitboard at N = 8"; err == nil || err.Error() != want {
			t.Errorf("got %v", err)
		}
	})
}

func TestBoardsArePlottedApartFromSizes(t *testing.T) {
	board := func(id store.ProblemID, name string) []store.Job {
		return with(steady(8, 1, float64(id)), func(r *store.Job) { r.Problem, r.Board = id, name })
	}
	plotted := func(groups ...[]store.Job) string {
		report := collected(numbered(1, groups...)).Report("", MeasureTime)
		return written(t, func(w io.Writer) error { return report.Plot().Write(w, plot.SVG, plot.Wide) })
	}
	const joiningLine = `stroke-width:1\.5`
	expect(t, plotted(steady(8, 1, 1), steady(9, 1, 5), board(98, "corner")), `>N<`, `>board<`, `>corner<`, joiningLine)
	expect(t, plotted(board(98, "corner"), board(99, "edge")), `>edge<`, "!"+joiningLine)
}
