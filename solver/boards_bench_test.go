//go:build bench

package solver_test

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"syscall"
	"testing"
	"time"

	"github.com/nqueens-batch/queens/solver"
)

// cpuTime is the CPU time that the whole process spends on the work.
func cpuTime(b *testing.B, work func()) time.Duration {
	b.Helper()
	used := func() time.Duration {
		var usage syscall.Rusage
		must(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
		return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	before := used()
	work()
	return used() - before
}

// BenchmarkBlocked settles CSPLib's blocked boards. With QUEENS_CADICAL naming
// that SAT solver's command, it takes turns with it, which takes minutes.
func BenchmarkBlocked(b *testing.B) {
	boards, cadical := csplibInstances(b, "blocked"), os.Getenv("QUEENS_CADICAL")
	var ours, theirs time.Duration
	for b.Loop() {
		for _, board := range boards {
			ours += cpuTime(b, func() { board.checkVerdict(b) })
			if cadical != "" {
				theirs += board.checkWithCaDiCaL(b, cadical)
			}
		}
	}
	b.ReportMetric(float64(len(boards)), "boards")
	b.ReportMetric(ours.Seconds()/float64(b.N), "propagate-cpu-s")
	if cadical == "" {
		return
	}
	b.ReportMetric(theirs.Seconds()/float64(b.N), "cadical-cpu-s")
	b.ReportMetric(ours.Seconds()/theirs.Seconds(), "ratio")
	if 5*ours > theirs {
		b.Errorf("propagate took %v, more than a fifth of CaDiCaL's %v", ours, theirs)
	}
}

func (i instance) checkWithCaDiCaL(b *testing.B, command string) time.Duration {
	b.Helper()
	const satisfiable, unsatisfiable = 10, 20
	cadical := exec.CommandContext(b.Context(), command, "-q", "-n")
	cadical.Stdin = pairwiseCNF(i.problem)
	err := cadical.Run()
	want := map[bool]int{true: satisfiable, false: unsatisfiable}[i.solvable]
	if cadical.ProcessState.ExitCode() != want {
		b.Fatalf("%s on %s: %v, want exit status %d", command, i.name, err, want)
	}
	return cadical.ProcessState.UserTime() + cadical.ProcessState.SystemTime()
}

// pairwiseCNF has a variable for each open square, a clause for each row and
// column that wants a queen, and one for each pair of squares that attack.
func pairwiseCNF(p solver.Problem) *bytes.Buffer {
	blocked := map[solver.Square]bool{}
	for _, square := range p.Blocked {
		blocked[square] = true
	}
	var open []solver.Square
	var pairs []byte
	lines := make([][]byte, 2*p.N)
	for i := range p.N * p.N {
		square := solver.Square{Row: i/p.N + 1, Col: i%p.N + 1}
		if blocked[square] {
			continue
		}
		variable := len(open) + 1
		for j, other := range open {
			if down, across := square.Row-other.Row, square.Col-other.Col; down == 0 || across == 0 || down == across || down == -across {
				pairs = fmt.Appendf(pairs, "-%d -%d 0\n", j+1, variable)
			}
		}
		open = append(open, square)
		for _, line := range []int{square.Row - 1, p.N + square.Col - 1} {
			lines[line] = fmt.Appendf(lines[line], "%d ", variable)
		}
	}
	cnf := bytes.NewBuffer(fmt.Appendf(nil, "p cnf %d %d\n", len(open), len(lines)+bytes.Count(pairs, []byte("\n"))))
	for _, line := range lines {
		fmt.Fprintf(cnf, "%s0\n", line)
	}
	cnf.Write(pairs)
	return cnf
}

func BenchmarkDiagonals(b *testing.B) {
	boards := csplibInstances(b, "diagonals")
	for b.Loop() {
		for _, board := range boards {
			board.checkVerdict(b)
		}
	}
	b.ReportMetric(float64(len(boards)), "boards")
}

func BenchmarkMinConflicts(b *testing.B) {
	const maxBytesPerQueen = 6
	for _, test := range []struct {
		n, tries int
		within   time.Duration
	}{{3_000_000, 3, 3 * time.Second}, {30_000_000, 1, time.Minute}} {
		b.Run(strconv.Itoa(test.n), func(b *testing.B) {
			best := time.Hour
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			for b.Loop() {
				for seed := range test.tries {
					best = min(best, cpuTime(b, func() { solveAndVerify(b, seededTask(test.n, int64(seed+1))) }))
				}
			}
			runtime.ReadMemStats(&after)
			perQueen := float64(after.TotalAlloc-before.TotalAlloc) / float64(b.N*test.tries*test.n)
			b.ReportMetric(best.Seconds(), "best-cpu-s")
			b.ReportMetric(perQueen, "B/queen")
			if best > test.within || perQueen > maxBytesPerQueen {
				b.Errorf("%v and %.1f bytes a queen, want at most %v and %d", best, perQueen, test.within, maxBytesPerQueen)
			}
		})
	}
}

func solveAndVerify(b *testing.B, task solver.Task) {
	b.Helper()
	verified := false
	verify := func(s solver.Solution) { verified = solver.NewVerifier(task.Problem).Verify(s) == nil }
	_, err := solver.Run(b.Context(), methodNamed(b, "minconflicts"), task, solver.Shard{}, solver.Options{Emit: verify})
	if err != nil || !verified {
		b.Fatalf("no valid board: %v", err)
	}
}

func BenchmarkConstruct(b *testing.B) {
	for b.Loop() {
		checkConstructUpTo(b, 10_000)
	}
}
