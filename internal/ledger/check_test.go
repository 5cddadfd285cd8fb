package ledger

import (
	"math/big"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/nqueens-batch/queens/solver"
)

// A verdict is what a ledger says once it has been read.
type verdict struct {
	Total    string
	Complete bool
	Check    Check
	Missing  []Units
	Flaws    []string
}

func checkVerdict(t *testing.T, l *Ledger, want verdict) {
	t.Helper()
	if err := l.Sum(); err != nil {
		t.Fatal(err)
	}
	got := verdict{l.Total.String(), l.Complete, l.Check, l.Missing, l.Flaws}
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Error(diff)
	}
	if failed := l.Err() != nil; failed != (len(want.Flaws) > 0) {
		t.Errorf("its error is %v", l.Err())
	}
}

// jobOf returns the ledger of job 7, which counts N = 8 with colour. That has units 0-24.
// Each shard is its first unit, its last unit and, if it is finished, its subtotal.
func jobOf(recorded int64, shards ...[]int64) *Ledger {
	colour, _ := solver.Find(solver.Methods(), "colour")
	task := solver.Task{Problem: solver.Problem{N: 8}, Goal: solver.GoalCount}
	l := New(colour, task, func(visit func(Entry) error) (*big.Int, error) {
		for i, shard := range shards {
			entry := Entry{Shard: int32(i + 1), Units: Units{shard[0], shard[1]}}
			if len(shard) > 2 {
				entry.Subtotal = (*Count)(big.NewInt(shard[2]))
			}
			if err := visit(entry); err != nil {
				return nil, err
			}
		}
		return big.NewInt(recorded), nil
	})
	l.Job, l.Batch = 7, 3
	return l
}

func TestAJobsLedgerIsChecked(t *testing.T) {
	type shard = []int64
	sample := jobOf(44, shard{5, 10, 44})
	sample.Sample = true
	disputed := jobOf(92, shard{0, 24, 92})
	disputed.Check = Disputed
	cutShort := jobOf(5, shard{0, 24, 5})
	cutShort.CutShort = true
	for name, test := range map[string]struct {
		ledger *Ledger
		want   verdict
	}{
		"whole":      {jobOf(92, shard{0, 10, 44}, shard{11, 24, 48}), verdict{"92", true, Published, nil, nil}},
		"unfinished": {jobOf(48, shard{0, 10}, shard{11, 24, 48}), verdict{"48", false, Unchecked, []Units{{0, 10}}, nil}},
		"a sample":   {sample, verdict{"44", false, Unchecked, []Units{{0, 4}, {11, 24}}, nil}},
		"cut short":  {cutShort, verdict{"5", false, Unchecked, nil, nil}},
		"disputed": {disputed, verdict{"92", true, Disputed, nil, []string{
			"its answer is disputed: `queens status 3` says why",
		}}},
		"a gap at each end": {jobOf(92, shard{1, 20, 92}), verdict{"92", false, Unchecked, []Units{{0, 0}, {21, 24}}, []string{
			"no shard covers units 0-0", "no shard covers units 21-24",
		}}},
		"past the end": {jobOf(92, shard{0, 25, 92}), verdict{"92", false, Unchecked, nil, []string{
			"shard 1 (units 0-25) lies outside units 0-24",
		}}},
		"another sum": {jobOf(91, shard{0, 24, 92}), verdict{"92", false, Unchecked, nil, []string{
			"the subtotals add up to 92, but the job records 91",
		}}},
		"overlaps": {
			jobOf(92, shard{0, 24, 92}, shard{2, 3, 0}, shard{4, 5, 0}, shard{9, 9, 0}),
			verdict{"92", false, Unchecked, nil, []string{
				"the shards overlap on units 2-5, starting with shard 1 and shard 2",
				"the shards overlap on units 9-9, starting with shard 1 and shard 4",
			}},
		},
	} {
		t.Run(name, func(t *testing.T) { checkVerdict(t, test.ledger, test.want) })
	}
}

// joinOf joins files a, b and so on, each given by its lines below the header.
func joinOf(join *Join, files ...string) error {
	join.Methods = solver.Methods()
	for i, lines := range files {
		text := "first_unit,last_unit,subtotal,n,method\n" + lines
		if err := join.AddFile(strings.NewReader(text), string(rune('a'+i))); err != nil {
			return err
		}
	}
	return nil
}
