package ledger

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/nqueens-batch/queens/internal/input/inputtest"
	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/solver"
)

// A fiveShards is colour, planned so that even N = 8 has five shards.
type fiveShards struct{ solver.Method }

func (fiveShards) Cost(solver.Task) float64 { return 0.25 }

// countOf8 is the count of N = 8, to a file that does not exist yet.
func countOf8(t *testing.T) LocalCount {
	t.Helper()
	colour, _ := solver.Find(solver.Methods(), "colour")
	task := solver.Task{Problem: solver.Problem{N: 8}, Goal: solver.GoalCount}
	return LocalCount{Method: fiveShards{colour}, Task: task, Worker: "a, b", Path: filepath.Join(t.TempDir(), "parts", "8.csv")}
}

func fileOf(t *testing.T, count LocalCount) string {
	t.Helper()
	text, err := os.ReadFile(count.Path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func setFile(t *testing.T, count LocalCount, text string) {
	t.Helper()
	if err := os.WriteFile(count.Path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

// finish runs the count, which must find that many shards done, and leave a whole ledger with no line twice.
func finish(t *testing.T, count LocalCount, runner Runner, resumed int) string {
	t.Helper()
	tally, err := count.Run(t.Context(), runner)
	if err != nil || tally.Solutions.String() != "92" || tally.Check != Published || tally.Shards != 5 || tally.Resumed != resumed {
		t.Fatalf("got %+v, %v; want %d resumed", tally, err, resumed)
	}
	text := fileOf(t, count)
	joined := joinTexts(t, text)
	checkVerdict(t, joined, verdict{"92", true, Published, nil, nil})
	if joined.Repeats > 0 {
		t.Errorf("a line is repeated in %s", text)
	}
	return text
}

func TestACountGoesOnWhereverItsFileWasCut(t *testing.T) {
	t.Parallel()
	count, runner := countOf8(t), runnerOf(t, 2, func(Progress) {})
	whole := finish(t, count, runner, 0)
	secondLineEnd := len(strings.Join(strings.SplitAfter(whole, "\n")[:3], ""))
	for end := range secondLineEnd + 1 {
		// A line that lacks only its line end is whole.
		resumed := max(0, strings.Count(whole[:end+1], "\n")-1)
		setFile(t, count, whole[:end])
		if text := finish(t, count, runner, resumed); !strings.HasPrefix(text, whole[:strings.LastIndex(whole[:end], "\n")+1]) {
			t.Fatalf("cut at %d, its whole lines changed: %s", end, text)
		}
	}
	setFile(t, count, whole[:secondLineEnd+9]+strings.Repeat("\x00", 4096))
	finish(t, count, runner, 2)
}

func TestAFinishedFileIsLeftAsItIs(t *testing.T) {
	count, runner := countOf8(t), runnerOf(t, 1, func(Progress) {})
	whole := finish(t, count, runner, 0)
	forms := []string{whole, strings.TrimSpace(whole), written(t, joinTexts(t, whole), render.FormatJSON)}
	for _, save := range inputtest.SavedForms {
		forms = append(forms, save(whole))
	}
	for _, text := range forms {
		setFile(t, count, text)
		if got := finish(t, count, runner, 5); got != text {
			t.Errorf("%q became %q", text, got)
		}
	}
}

func TestACountRefusesAFileThatItCannotGoOnWithAndLeavesIt(t *testing.T) {
	count, runner := countOf8(t), runnerOf(t, 1, func(Progress) {})
	whole := finish(t, count, runner, 0)
	start := strings.Join(strings.SplitAfter(whole, "\n")[:3], "")
	const header = "first_unit,last_unit,subtotal,n,method,covers_first_unit,covers_last_unit\n"
	for _, test := range []struct{ text, want string }{
		{guardedLedger, "it has units 0-2999 of colour at N = 28, not units 0-24 of colour at N = 8"},
		{guardedLedger + "2,2000,", "is of another count"},
		{header + "0,10,44,8,colour,0,10\n", "it has units 0-10 of colour at N = 8, not"},
		{header + "0,0,4,8,necklace,0,0\n", "is of another count"},
		{strings.Replace(strings.TrimSpace(strings.Join(strings.SplitAfter(whole, "\n")[:2], "")), ",count,,", ",count,mine,", 1), "line 2"},
		{"my notes", "this is not a ledger"},
		{"my\nnotes", "this is not a ledger"},
		{strings.Replace(whole, ",ck", ",ck0", 1), "line 2: it fails its checksum"},
		{header + "0,10,44,8,colour,0,24\n", "not in the form that count adds to"},
		{written(t, joinTexts(t, start), render.FormatJSON), "not in the form that count adds to"},
		{strings.Replace(start, ",,ck", ",yes,ck", 1), "1 line from a disputed count"},
	} {
		setFile(t, count, test.text)
		_, err := count.Run(t.Context(), runner)
		if err == nil || !strings.Contains(err.Error(), test.want) || fileOf(t, count) != test.text {
			t.Errorf("%q became %q, with the error %v; want %q", test.text, fileOf(t, count), err, test.want)
		}
	}
}

func TestACountFillsOnlyTheGapsOfItsFile(t *testing.T) {
	count, runner := countOf8(t), runnerOf(t, 1, func(Progress) {})
	finish(t, count, runner, 0)
	setFile(t, count, written(t, jobOf(44, []int64{0, 10, 44}, []int64{11, 24}), render.FormatCSV))
	tally, err := count.Run(t.Context(), runner)
	if err != nil || tally.Resumed != 1 {
		t.Fatalf("got %+v, %v", tally, err)
	}
	checkVerdict(t, joinTexts(t, fileOf(t, count)), verdict{"92", true, Published, nil, nil})
}

func TestASecondCountOfOneFileWaitsForTheFirst(t *testing.T) {
	count := countOf8(t)
	waiting, stopWaiting := context.WithCancel(t.Context())
	defer stopWaiting()
	second := runnerOf(t, 1, func(p Progress) {
		if p.Waiting != "" {
			stopWaiting()
		}
	})
	var others errgroup.Group
	var resumed atomic.Int64
	first := runnerOf(t, 1, func(p Progress) {
		if p.ShardsDone > 1 {
			return
		}
		others.Go(func() error {
			tally, err := count.Run(t.Context(), second)
			resumed.Store(int64(tally.Resumed))
			return err
		})
		<-waiting.Done()
		if _, err := count.Run(waiting, second); !errors.Is(err, context.Canceled) {
			t.Errorf("a third, which was interrupted, gave %v", err)
		}
	})
	finish(t, count, first, 0)
	if err := others.Wait(); err != nil || resumed.Load() != 5 {
		t.Errorf("the second found %d shards done: %v", resumed.Load(), err)
	}
}

func TestAnInterruptedCountKeepsItsShardsAndTheirProgress(t *testing.T) {
	count := countOf8(t)
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	if _, err := count.Run(ctx, runnerOf(t, 1, func(Progress) { interrupt() })); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	var shown []Progress
	finish(t, count, runnerOf(t, 1, func(p Progress) { shown = append(shown, p) }), 1)
	if len(shown) != 4 || shown[0].ShardsDone != 2 || shown[0].Shards != 5 || shown[3].Share < 0.999 {
		t.Errorf("it showed %+v", shown)
	}
}

// A miscounting slot adds to every subtotal.
type miscounting struct{ Slot }

func (m miscounting) Count(ctx context.Context, method solver.Method, task solver.Task, shard solver.Shard, avoid solver.Kernel) (Entry, error) {
	entry, err := m.Slot.Count(ctx, method, task, shard, avoid)
	if err == nil {
		entry.Subtotal.add(big.NewInt(2))
	}
	return entry, err
}

func TestAWrongCountIsDisputed(t *testing.T) {
	count, runner := countOf8(t), runnerOf(t, 1, func(Progress) {})
	runner.Slots[0] = miscounting{runner.Slots[0]}
	tally, err := count.Run(t.Context(), runner)
	const want = "the count fails its check: the total is 102, but the published count is 92"
	if err != nil || tally.Check != Disputed || fmt.Sprint(tally.Err()) != want {
		t.Errorf("got %+v, %v", tally, err)
	}
}

// A slowPlanner interrupts the count when it is asked for a plan, and gives none until it is released.
type slowPlanner struct {
	solver.Method
	interrupt func()
	released  <-chan struct{}
}

func (s slowPlanner) Split(task solver.Task, shards int) []solver.Shard {
	if shards > 1 {
		s.interrupt()
		<-s.released
	}
	return s.Method.Split(task, shards)
}

func TestAnInterruptedCountDoesNotWaitForItsPlan(t *testing.T) {
	count := countOf8(t)
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	count.Method = slowPlanner{count.Method, interrupt, t.Context().Done()}
	if _, err := count.Run(ctx, runnerOf(t, 1, func(Progress) {})); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
