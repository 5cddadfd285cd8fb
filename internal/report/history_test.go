package report

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/google/go-cmp/cmp"

	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/store"
)

// nightly makes a batch and a build for each level, with noisy runs.
func nightly(random *rand.Rand, repeats int, levels ...float64) []store.Job {
	var runs []store.Job
	for night, level := range levels {
		for range repeats {
			run := runsOf("bitboard", 12, level*noise{0.03, 0.02}.draw(random))[0]
			run.Batch, run.Build = store.BatchID(night+1), fmt.Sprint("b", night)
			runs = append(runs, run)
		}
	}
	return numbered(1, runs)
}

func nights(count int, level float64) []float64 { return slices.Repeat([]float64{level}, count) }

func stepsOf(runs []store.Job) (builds []string) {
	for _, build := range collected(runs).History().Series[0].Builds {
		if build.Step != nil {
			builds = append(builds, build.Name)
		}
	}
	return builds
}

func TestStepsAreFoundAtTheirBuilds(t *testing.T) {
	cases := map[string]struct {
		repeats int
		levels  []float64
		want    []string
	}{
		"steady":              {10, nights(30, 100), nil},
		"two builds":          {5, []float64{100, 130}, []string{"b1"}},
		"one run a build":     {1, slices.Concat(nights(25, 100), nights(25, 130)), []string{"b25"}},
		"up, then down":       {5, slices.Concat(nights(9, 100), nights(9, 140), nights(9, 70)), []string{"b9", "b18"}},
		"mended the next day": {10, slices.Concat(nights(10, 100), nights(1, 160), nights(10, 100)), []string{"b10", "b11"}},
		"too small to matter": {50, []float64{100, 102}, nil},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			if diff := cmp.Diff(c.want, stepsOf(nightly(rand.New(rand.NewPCG(1, 2)), c.repeats, c.levels...))); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestAStrayBatchBesideAStepIsNoStepOfItsOwn(t *testing.T) {
	runs := nightly(rand.New(rand.NewPCG(1, 2)), 3, slices.Concat(nights(10, 100), nights(1, 150), nights(10, 60))...)
	expect(t, as(t, render.FormatTable, collected(runs).History()), `\AThe time .* fell by [34]\d.* 11 .* 12`, `!rose|\+\d\d\.\d%`)
}

func TestSteadyHistoriesRarelyStep(t *testing.T) {
	random, alarms := rand.New(rand.NewPCG(3, 4)), 0
	for range 100 {
		alarms += min(1, len(stepsOf(nightly(random, 5, nights(20, 100)...))))
	}
	if alarms > 5 {
		t.Errorf("%d of 100 steady histories stepped", alarms)
	}
}

func TestLatestRunAgainstItsPast(t *testing.T) {
	past := runsOf("bitboard", 12, slices.Repeat([]float64{90, 95, 100, 105, 110}, 20)...)
	latest := func(milliseconds float64) []store.Job {
		return with(runsOf("bitboard", 12, milliseconds), func(r *store.Job) { r.Batch, r.Build = 2, "new" })
	}
	cases := map[string]struct {
		past, latest []store.Job
		want         Standing
	}{
		"within the usual range": {past, latest(105), Ordinary},
		"at its edge":            {past, latest(110), Ordinary},
		"far above":              {past, latest(140), UnusuallySlow},
		"far below":              {past, latest(60), UnusuallyFast},
		"timed out":              {past, with(latest(1), timedOut), UnusuallySlow},
		"short past":             {past[:3], latest(140), TooEarlyToJudge},
		"no past":                {nil, latest(140), TooEarlyToJudge},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			history := collected(numbered(1, c.past, c.latest)).History()
			expect(t, as(t, render.FormatTable, history), `batch 2, is `+string(c.want), `!stepped`)
		})
	}
}

func TestADisputedBatchIsLeftOut(t *testing.T) {
	runs := nightly(rand.New(rand.NewPCG(1, 2)), 6, slices.Concat(nights(4, 100), nights(4, 200))...)
	disputing := func(batch store.BatchID) History {
		return collected(with(runs, func(r *store.Job) {
			if r.Batch == batch {
				r.Check = store.Disputed
			}
		})).History()
	}
	earlier := disputing(2)
	expect(t, as(t, render.FormatTable, earlier), `rose by [\d.]+% at batch 5,`, `Left out: batch 2, where an answer is disputed`, `7 batches`)
	if earlier.Disputed || !disputing(8).Disputed {
		t.Error("only a dispute in the latest batch makes the history disputed")
	}
}

// A planted history has levels that come with builds or without, returns to earlier builds, bad nights and stray runs.
func plantedHistory(random *rand.Rand) (runs []store.Job, levels []float64, lasting []int) {
	repeats, scatter := 1+random.IntN(10), 0.005+0.02*random.Float64()
	factor := func() float64 { return math.Pow(1.3+random.Float64(), float64(1-2*random.IntN(2))) }
	levelOf, build := []float64{100}, 0
	for stretch := range 1 + random.IntN(5) {
		switch kind := random.IntN(4); {
		case stretch == 0:
		case kind == 0: // a rollback
			build = random.IntN(len(levelOf))
		case kind == 1: // an innocent build
			levelOf, build = append(levelOf, levelOf[build]), len(levelOf)
		case kind == 2:
			levelOf, build = append(levelOf, levelOf[build]*factor()), len(levelOf)
		default: // the machine changes
			levelOf[build] *= factor()
		}
		if stretch > 0 && math.Abs(math.Log(levelOf[build]/levels[len(levels)-1])) > math.Log(1.25) {
			lasting = append(lasting, len(levels))
		}
		length := 5 + random.IntN(10)
		badNight := 2 + random.IntN(4*length)
		for night := range length {
			level := levelOf[build]
			if night == badNight && night < length-2 {
				level *= 1.6
			}
			levels = append(levels, level)
			level *= noise{scatter, 0}.draw(random)
			for range repeats {
				run := runsOf("bitboard", 12, level*noise{0.015, 0.01}.draw(random))[0]
				run.Batch, run.Build = store.BatchID(len(levels)), fmt.Sprint("b", build)
				runs = append(runs, run)
			}
		}
	}
	return numbered(1, runs), levels, lasting
}

func TestNoStepOfARandomHistoryIsMisplaced(t *testing.T) {
	planted, exact := 0, 0
	for seed := range uint64(1000) {
		runs, levels, lasting := plantedHistory(rand.New(rand.NewPCG(seed, 0)))
		points := collected(runs).History().Series[0].Points
		for _, p := range where(points, Point.hasStep) {
			// Batch b has the level b-1.
			if len(slices.Compact(slices.Clone(levels[p.Step.Earliest-2:p.Step.Latest]))) == 1 {
				t.Errorf("seed %d: the time did not move in batches %d to %d", seed, p.Step.Earliest, p.Step.Latest)
			}
			for _, d := range p.Step.Differences {
				if d.What == "build" && (d.Old != points[p.Step.Earliest-2].Build || d.New != points[p.Step.Latest-1].Build) {
					t.Errorf("seed %d: batch %d blames %+v", seed, p.Batch, d)
				}
			}
		}
		for _, at := range lasting {
			planted++
			if step := points[at].Step; step != nil && step.Earliest == step.Latest {
				exact++
			}
		}
	}
	t.Logf("%d of %d lasting steps were found at exactly their batch", exact, planted)
	if exact < planted*9/10 {
		t.Error("that is too few")
	}
}

func TestHistoryText(t *testing.T) {
	runs := nightly(rand.New(rand.NewPCG(1, 2)), 6, slices.Concat(nights(3, 100), nights(12, 200))...)
	elsewhere := with(runs[:1], func(r *store.Job) { r.CPU = "Server CPU" })
	expect(t, as(t, render.FormatTable, collected(slices.Concat(runs, elsewhere)).History()),
		`\AThe time of bitboard at N = 12 rose by [\d.]+% at batch 4, when the build changed from b2 to b3\.$`,
		`^[▁▂]{3}[▇█]{12}  15 batches`, `^2026-03-01 18:00 UTC +b3 .* \+\d+\.\d%$`,
		`Not listed: 3 older builds`, `with Laptop CPU`, `with Server CPU`, `histories of bitboard at N = 12 differ in CPU`, `is ordinary`)
}

func TestStepsAreFoundInTheOrderOfTime(t *testing.T) {
	// Each letter is the build of one batch. A capital takes twice as long.
	history := func(repeats int, batches string, change func(*store.Job)) History {
		var runs []store.Job
		for i, letter := range batches {
			runs = append(runs, with(steady(12, repeats, map[bool]float64{false: 100, true: 200}[unicode.IsUpper(letter)]), func(r *store.Job) {
				r.Batch, r.Build = store.BatchID(i+1), strings.ToLower(string(letter))
				r.Host = "main"
				if unicode.IsUpper(letter) && change != nil {
					change(r)
				}
			})...)
		}
		return collected(numbered(1, runs)).History()
	}
	const subject = "The time of bitboard at N = 12 "
	for want, h := range map[string]History{
		subject + "fell by 50% at batch 7, when the build changed from b to a.":                                        history(6, "aaaBBBaaa", nil),
		subject + "rose by 100% at batch 4, with no recorded change of build or conditions.":                           history(6, "aaaAAA", nil),
		subject + "rose by 100% at batch 2, when the host changed from main to spare.":                                 history(6, "aA", func(r *store.Job) { r.Host = "spare" }),
		subject + "rose by 100% at batch 2, when the Go version changed from go1.26.0 to go1.27.0.":                    history(6, "aA", func(r *store.Job) { r.GoVersion = "go1.27.0" }),
		subject + "rose by 100% at batch 8, when the build changed from a to b.":                                       history(6, "aBaBaBaB", nil),
		subject + "varies from 100 ms to 201 ms, and was last 201 ms, but its runs show no clear step.":                history(6, "aAaAaAaA", nil),
		"There are too few batches or runs yet to find a step in the time.":                                            history(1, "ab", nil),
		subject + "shows no step in 3 batches, and was last 100 ms.":                                                   history(6, "aab", nil),
		"The runs of bitboard at N = 12 began to time out at batch 3, with no recorded change of build or conditions.": history(6, "aaAA", timedOut),
	} {
		if h.Conclusion != want {
			t.Errorf("got %q, want %q", h.Conclusion, want)
		}
	}
	expect(t, as(t, render.FormatTable, history(6, "aaaBBBaaa", nil)), `UTC +a +18 +100 ms +±.%\n.* b +18 .* \+100\.0%\n.* a +18 .* -50\.0%\n`)
}

func TestNightsThatDifferByChanceRarelyStep(t *testing.T) {
	random, alarms := rand.New(rand.NewPCG(5, 6)), 0
	for range 100 {
		levels := render.Map(nights(20, 100), func(level float64) float64 { return level * noise{0.1, 0}.draw(random) })
		runs := with(nightly(random, 8, levels...), func(r *store.Job) { r.Build = "same" })
		if slices.ContainsFunc(collected(runs).History().Series[0].Points, Point.hasStep) {
			alarms++
		}
	}
	t.Logf("%d of 100 histories stepped", alarms)
	if alarms > 15 {
		t.Error("that is too many")
	}
}
