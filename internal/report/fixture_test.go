package report

import (
	"io"
	"math/big"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

func TestMain(m *testing.M) {
	time.Local = time.UTC
	m.Run()
}

var laptop = store.Environment{CPU: "Laptop CPU", Cores: 8, OS: "linux/amd64", Build: "abc123", GoVersion: "go1.26.0"}

func count(n int64) store.Count { return store.CountOf(big.NewInt(n)) }

// runsOf makes a finished count of an empty board for each time in milliseconds.
func runsOf(method solver.Name, n int, milliseconds ...float64) []store.Job {
	published, _ := solver.Published(solver.Problem{N: n})
	return render.Map(milliseconds, func(ms float64) store.Job {
		return store.Job{
			Problem: store.ProblemID(n),
			Batch:   1, N: n, Method: method, Goal: solver.GoalCount, State: store.JobDone, Loops: 1,
			Solutions: store.CountOf(published), Subtotal: store.CountOf(published), Check: store.Published,
			CPUSeconds: ms / 1000, WallSeconds: 2 * ms / 1000, Environment: laptop, Shards: 1, ShardsDone: 1,
		}
	})
}

// worked is a run of permute that examined that many permutations.
func worked(n int, examined int64) []store.Job {
	return with(runsOf("permute", n, 5), func(run *store.Job) { run.Examined = count(examined) })
}

func with(runs []store.Job, change func(*store.Job)) []store.Job {
	return render.Map(runs, func(run store.Job) store.Job {
		change(&run)
		return run
	})
}

// unanswered ends a run in that state with nothing counted.
func unanswered(state store.JobState, cause string) func(*store.Job) {
	return func(run *store.Job) {
		run.State, run.Cause, run.Check, run.Solutions, run.Subtotal = state, cause, store.Unchecked, store.Count{}, count(0)
		run.TimeoutSeconds, run.ShardsDone = 30, 0
	}
}

var timedOut = unanswered(store.JobTimeout, "")

// numbered gives the runs ids from first, and finishing times an hour apart.
func numbered(first store.JobID, groups ...[]store.Job) []store.Job {
	var runs []store.Job
	for _, group := range groups {
		for _, run := range group {
			run.ID = first + store.JobID(len(runs))
			run.FinishedAt = new(time.Date(2026, 3, 1, len(runs), 0, 0, 0, time.UTC))
			runs = append(runs, run)
		}
	}
	return runs
}

func collected(runs []store.Job) *Timings {
	timings := NewTimings(CPUTime, solver.Methods())
	for _, run := range runs {
		timings.Add(run)
	}
	return timings
}

func written(t *testing.T, write func(io.Writer) error) string {
	t.Helper()
	var out strings.Builder
	if err := write(&out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// expect checks that the text matches each pattern, or does not if the pattern starts with "!".
func expect(t *testing.T, text string, patterns ...string) {
	t.Helper()
	for _, pattern := range patterns {
		bare, forbidden := strings.CutPrefix(pattern, "!")
		if regexp.MustCompile("(?m)"+bare).MatchString(text) == forbidden {
			t.Errorf("want %q of:\n%s", pattern, text)
		}
	}
}
