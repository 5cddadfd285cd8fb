//go:build bench && linux

package e2e

import (
	"fmt"
	"math/big"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/nqueens-batch/queens/internal/ledger"
	"github.com/nqueens-batch/queens/internal/machine"
	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/solver"
)

// BenchmarkCountCommand times `queens count` as a whole command. Run it with -benchtime 1x.
func BenchmarkCountCommand(b *testing.B) {
	b.Run("AgainstRun", func(b *testing.B) {
		in := durableInstallation(b)
		in.measure("count", "-n", "20", "-o", filepath.Join(b.TempDir(), "20.csv")).report(b, "count")
		in.measure("run", "-n", "20").report(b, "run")
	})
	b.Run("Small", func(b *testing.B) {
		in := withNoServers(b)
		var seconds []float64
		for range 11 {
			seconds = append(seconds, in.measure("count", "-n", "16").seconds)
		}
		slices.Sort(seconds)
		b.ReportMetric(seconds[len(seconds)/2], "median-s")
		b.ReportMetric(slices.Max(seconds), "slowest-s")
	})
	b.Run("Parts", benchmarkParts)
	b.Run("Resume", func(b *testing.B) {
		// This is the whole of N = 28, which has the longest plan. Only its last unit is left to count.
		withNoServers(b).measure("count", "-n", "28", "-m", "colour", "--yes", "-o", inventedLedger(b, 100_000)).report(b, "resume")
	})
}

// benchmarkParts sets the CPU time of the commands that count three of the 500 parts of N = 24 against
// that of the whole count's shards on the same units. The two share one core at the same time, because
// a virtual machine's speed differs from core to core, and from second to second, by more than they do.
func benchmarkParts(b *testing.B) {
	const parts = 500
	in := withNoServers(b)
	stayOnOneCore(b)
	task := solver.Task{Problem: solver.Problem{N: 24}, Goal: solver.GoalCount}
	method, _ := solver.Fastest(solver.Methods(), task)
	options := solver.Options{Kernel: solver.FastestKernel()}
	var ofParts, ofWhole time.Duration
	for _, number := range []int{83, 250, 417} {
		units, err := solver.Part(method, task.Problem, number, parts)
		must(b, err)
		cmd := exec.CommandContext(b.Context(), in.binary, "count", "-n", "24", "--part", fmt.Sprint(number, "/", parts),
			"--slots", "1", "-o", filepath.Join(b.TempDir(), "part.csv"))
		must(b, cmd.Start())
		for _, shard := range solver.Plan(method, task) {
			shard.Range = solver.Range{First: max(shard.First, units.First), Last: min(shard.Last, units.Last)}
			if shard.First > shard.Last {
				continue
			}
			machine.OnThread(func(cpu func() time.Duration) {
				began := cpu()
				_, err = solver.Run(b.Context(), method, task, shard, options)
				ofWhole += cpu() - began
			})
			must(b, err)
		}
		must(b, cmd.Wait())
		ofParts += cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
	}
	b.ReportMetric(ofWhole.Seconds(), "whole-cpu-s")
	b.ReportMetric(ofParts.Seconds()/ofWhole.Seconds(), "parts/whole")
}

// stayOnOneCore keeps the goroutine, and the commands that it starts, on one core. Its thread ends with it.
func stayOnOneCore(b *testing.B) {
	b.Helper()
	runtime.LockOSThread()
	var allowed, chosen unix.CPUSet
	must(b, unix.SchedGetaffinity(0, &allowed))
	core := 0
	for !allowed.IsSet(core) {
		core++
	}
	chosen.Set(core)
	must(b, unix.SchedSetaffinity(0, &chosen))
}

// BenchmarkJoinOfAMillionLines shows the time and the memory of a join. Run it with -benchtime 1x.
func BenchmarkJoinOfAMillionLines(b *testing.B) {
	in, path := withNoServers(b), inventedLedger(b, 1_000_000)
	for _, format := range []string{"table", "csv", "json"} {
		in.measure("ledger", path, "--format", format).report(b, format)
	}
}

// BenchmarkRecountOfAMillionLines recounts all of a ledger whose lines are quick to count. Run it with -benchtime 1x.
func BenchmarkRecountOfAMillionLines(b *testing.B) {
	permute, _ := solver.Find(solver.Methods(), "permute")
	task := solver.Task{Problem: solver.Problem{N: 10}, Goal: solver.GoalCount}
	path := saved(b, ledger.New(permute, task, func(visit func(ledger.Entry) error) (*big.Int, error) {
		for _, shard := range permute.Split(task, 1_000_000) {
			result, err := solver.Run(b.Context(), permute, task, shard, solver.Options{})
			must(b, err)
			must(b, visit(ledger.Entry{Units: ledger.Units(shard.Range), Subtotal: (*ledger.Count)(result.Solutions)}))
		}
		return nil, nil
	}))
	withNoServers(b).measure("recount", path, "--sample", "100%", "--format", "json").report(b, "recount")
}

func withNoServers(b *testing.B) *installation {
	b.Helper()
	binary, err := riggedBinary()
	must(b, err)
	return &installation{setup: setup{binary: binary}, t: b}
}

// inventedLedger writes that many lines, with made-up subtotals, for all of colour's units at N = 28 but the last.
func inventedLedger(b *testing.B, lines int64) (path string) {
	b.Helper()
	colour, _ := solver.Find(solver.Methods(), "colour")
	task := solver.Task{Problem: solver.Problem{N: 28}, Goal: solver.GoalCount}
	units := colour.Split(task, 1)[0].Last
	invented := ledger.New(colour, task, func(visit func(ledger.Entry) error) (*big.Int, error) {
		for i := range lines {
			err := visit(ledger.Entry{
				Shard: int32(i + 1), Units: ledger.Units{First: i * units / lines, Last: (i+1)*units/lines - 1},
				Subtotal: (*ledger.Count)(big.NewInt(2_000_000_000_000 + 8*i)), CPUSeconds: 4.123456789,
				Worker: fmt.Sprint("node-", i%1000), CPU: machine.This().CPU, Kernel: "avx2", Build: machine.This().Build,
			})
			if err != nil {
				return nil, err
			}
		}
		return nil, nil
	})
	return saved(b, invented)
}

func saved(b *testing.B, l *ledger.Ledger) (path string) {
	b.Helper()
	file, err := os.Create(filepath.Join(b.TempDir(), "ledger.csv"))
	must(b, err)
	must(b, l.Write(file, render.FormatCSV))
	must(b, file.Close())
	return file.Name()
}
