package worker

import (
	"context"
	"fmt"
	"log/slog"
	"math/big"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/nqueens-batch/queens/internal/machine"
	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

// scripted is a method that does as a test tells it.
type scripted struct {
	solver.Method
	solve func(context.Context, solver.Options) (solver.Result, error)
}

func (scripted) Describe() solver.Description { return solver.Description{Name: "scripted"} }

func (s scripted) Solve(ctx context.Context, _ solver.Task, _ solver.Range, opts solver.Options) (solver.Result, error) {
	return s.solve(ctx, opts)
}

func giving(count int64, solutions ...solver.Solution) scripted {
	return scripted{solve: func(_ context.Context, opts solver.Options) (solver.Result, error) {
		for _, solution := range solutions {
			opts.Emit(solution)
		}
		return solver.Result{Solutions: big.NewInt(count), Kernel: opts.Kernel}, nil
	}}
}

func workerWith(method solver.Method) *Worker {
	return New(Config{Methods: []solver.Method{method}, Slots: 2, Kernels: []solver.Kernel{"fast", "plain"}, Log: slog.New(slog.DiscardHandler)})
}

func claimOf(goal solver.Goal) store.Claim {
	return store.Claim{Method: "scripted", Task: solver.Task{Problem: solver.Problem{N: 4}, Goal: goal}, KeepsSolutions: true}
}

func (w *Worker) solveClaim(t *testing.T, claim store.Claim) (store.Outcome, error) {
	t.Helper()
	return w.solve(t.Context(), w.tracker.add(claim, func(error) {}))
}

var left, right = solver.Solution{2, 4, 1, 3}, solver.Solution{3, 1, 4, 2}

func TestAWrongResultIsAnError(t *testing.T) {
	for wanted, method := range map[string]scripted{
		"invalid solution":                giving(2, left, solver.Solution{1, 2, 3, 4}),
		"a solution of 3 queens":          giving(1, left[:3]),
		"counted 2 solutions but gave 1":  giving(2, left),
		"panic: off the end of the board": {solve: func(context.Context, solver.Options) (solver.Result, error) { panic("off the end of the board") }},
	} {
		t.Run(wanted, func(t *testing.T) {
			if _, err := workerWith(method).solveClaim(t, claimOf(solver.GoalAll)); err == nil || !strings.Contains(err.Error(), wanted) {
				t.Errorf("error %v", err)
			}
		})
	}
}

func TestTheDigestIsOfTheSet(t *testing.T) {
	digest := func(solutions ...solver.Solution) uint64 {
		outcome, err := workerWith(giving(2, solutions...)).solveClaim(t, claimOf(solver.GoalAll))
		if err != nil || outcome.Bytes() != 8 {
			t.Fatalf("%d bytes kept, error %v", outcome.Bytes(), err)
		}
		return outcome.Digest
	}
	if digest(left, right) != digest(right, left) {
		t.Error("the digest depends on the order")
	}
	if digest(left, right) == digest(left, left) {
		t.Error("the digest misses a board given twice")
	}
}

func TestAShortSolveIsTimedAgainOnceItIsWarm(t *testing.T) {
	solves := 0
	method := scripted{solve: func(context.Context, solver.Options) (solver.Result, error) {
		solves++
		phases := map[solver.Phase]time.Duration{solver.Phase(fmt.Sprint("solve ", solves)): time.Nanosecond}
		return solver.Result{Solutions: big.NewInt(2), Phases: phases}, nil
	}}
	w := workerWith(method)
	for range 100 { // a first solve is not short if something has held it up
		solves = 0
		outcome, err := w.solveClaim(t, claimOf(solver.GoalCount))
		if _, ofSecond := outcome.Phases["solve 2"]; err == nil && solves == 2 && ofSecond && outcome.CPUSeconds > 0 {
			return
		}
	}
	t.Error("the time was never that of a second solve")
}

func TestShardsOfOneJobShareItsTimeout(t *testing.T) {
	const timeout = 0.4
	var started sync.WaitGroup
	started.Add(2)
	w := workerWith(scripted{solve: func(ctx context.Context, _ solver.Options) (solver.Result, error) {
		started.Done()
		started.Wait()
		for {
			if err := ctx.Err(); err != nil {
				return solver.Result{}, err
			}
		}
	}})
	outcomes := make([]store.Outcome, 2)
	var solving sync.WaitGroup
	for i := range outcomes {
		claim := claimOf(solver.GoalCount)
		claim.Shard, claim.SecondsLeft = int32(i), new(timeout)
		solving.Go(func() { outcomes[i], _ = w.solveClaim(t, claim) })
	}
	solving.Wait()
	for _, outcome := range outcomes {
		if !outcome.TimedOut || !outcome.Subtotal.IsZero() || outcome.Beside != 1 {
			t.Errorf("outcome %+v, want a timeout with one shard beside it", outcome)
		}
	}
	if spent := outcomes[0].CPUSeconds + outcomes[1].CPUSeconds; machine.ReadableFromOtherThreads && (spent < timeout || spent >= 2*timeout) {
		t.Errorf("the shards spent %g s of a shared %g s", spent, timeout)
	}
}

func TestARecountAvoidsTheFirstKernel(t *testing.T) {
	for avoid, want := range map[solver.Kernel]solver.Kernel{"": "fast", "fast": "plain", "plain": "fast"} {
		claim := claimOf(solver.GoalCount)
		claim.AvoidKernel = avoid
		if outcome, err := workerWith(giving(2)).solveClaim(t, claim); err != nil || outcome.Kernel != want {
			t.Errorf("avoiding %q ran %q (%v), want %q", avoid, outcome.Kernel, err, want)
		}
	}
}
