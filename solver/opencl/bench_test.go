package opencl

import (
	"fmt"
	"math/big"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/solver/internal/offload"
	"github.com/nqueens-batch/queens/solver/internal/units"
)

// BenchmarkGPU counts ranges of necklace on the first GPU, or else short ones on the first device. It
// checks each subtotal that is known, and reports the share of the time for which the device was busy.
func BenchmarkGPU(b *testing.B) {
	d := testDevice(b)
	b.Logf("%s, driver %s", d.info.Name, d.info.Driver)
	type work struct {
		n           int
		first, last int64
		subtotal    string
	}
	works := []work{{24, 400000, 400007, "1934349752"}, {26, 2000003, 2000003, "1073595184"}, {28, 15000000, 15000000, "172463934208"}}
	if d.info.GPU {
		works = []work{{24, 0, 937565, "227514171973736"}, {26, 2000000, 2099999, ""}, {28, 15000000, 15009999, ""}}
	}
	for _, w := range works {
		b.Run(fmt.Sprintf("n=%d/units=%d-%d", w.n, w.first, w.last), func(b *testing.B) {
			task := solver.Task{Problem: solver.Problem{N: w.n}, Goal: solver.GoalCount, Units: &solver.Range{First: w.first, Last: w.last}}
			method, _ := solver.Find(solver.Methods(), "necklace")
			board, shards := boardOf("necklace", w.n), solver.PlanFor(method, task, d.Cores())
			compileFor(b, d, board, *task.Units)
			var busy time.Duration
			for b.Loop() {
				total, took := countShards(b, d, board, shards)
				if w.subtotal != "" && total.String() != w.subtotal {
					b.Fatalf("counted %d, want %s", total, w.subtotal)
				}
				busy += took
			}
			b.ReportMetric(100*busy.Seconds()/b.Elapsed().Seconds(), "%busy")
		})
	}
}

// compileFor runs one search of each shape that the range has, so that no compiling is timed.
func compileFor(b *testing.B, d *Device, board units.Board, unitRange units.Range) {
	b.Helper()
	done := map[int]bool{}
	for p := range board.Offload(unitRange) {
		if done[p.Family.Ce.Size()] {
			continue
		}
		done[p.Family.Ce.Size()] = true
		small := *p
		small.Searches = [2][]offload.Search{p.Searches[offload.Black][:1], p.Searches[offload.White][:1]}
		if _, err := d.Count(b.Context(), func(yield func(*offload.Product) bool) { yield(&small) }); err != nil {
			b.Fatal(err)
		}
	}
}

func countShards(b *testing.B, d *Device, board units.Board, shards []solver.Shard) (total *big.Int, busy time.Duration) {
	b.Helper()
	results := make([]offload.Counted, len(shards))
	var slots errgroup.Group
	slots.SetLimit(d.Slots())
	for i, shard := range shards {
		slots.Go(func() (err error) {
			results[i], err = d.Count(b.Context(), board.Offload(shard.Range))
			return err
		})
	}
	if err := slots.Wait(); err != nil {
		b.Fatal(err)
	}
	total = new(big.Int)
	for _, result := range results {
		total.Add(total, result.Total())
		busy += result.Time
	}
	return total, busy
}
