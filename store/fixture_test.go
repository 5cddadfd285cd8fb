package store_test

import (
	"math/big"
	"slices"
	"testing"
	"time"

	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
	"github.com/nqueens-batch/queens/store/storetest"
)

const pool = "default"

// A fixture plays scheduler and worker by hand.
type fixture struct {
	storetest.DB
	t      *testing.T
	worker *store.Member
}

func newFixture(t *testing.T) *fixture {
	t.Helper()
	t.Parallel()
	f := &fixture{DB: storetest.Open(t), t: t}
	f.worker = f.join("a CPU", "a", "b")
	return f
}

func (f *fixture) join(cpu string, methods ...solver.Name) *store.Member {
	worker, err := f.Join(f.t.Context(), store.Registration{
		Role: store.RoleWorker, Pool: pool, Slots: 1, Methods: methods,
		Identity: store.Identity{Host: "host", Environment: store.Environment{CPU: cpu}},
	}, time.Hour)
	f.Check(err)
	return worker
}

func work(method solver.Name, goal solver.Goal, n, shards int) store.Work {
	w := store.Work{Method: method, Task: solver.Task{Problem: solver.Problem{N: n}, Goal: goal}}
	for unit := range int64(shards) {
		w.Shards = append(w.Shards, solver.Shard{Range: solver.Range{First: unit, Last: unit}, Cost: 1})
	}
	return w
}

func (f *fixture) submit(timeout time.Duration, all ...store.Work) store.BatchID {
	id, _, err := f.Submit(f.t.Context(), store.Submission{Spec: []byte("{}"), Pool: pool, Repeat: 1, Timeout: timeout, Work: all})
	f.Check(err)
	return id
}

// dispatch queues every waiting shard, and returns the tickets in order.
func (f *fixture) dispatch() []store.Ticket {
	dispatched, err := f.FillWindow(f.t.Context(), pool, func(view store.PoolView) (choice store.Choice, err error) {
		batches, err := view.NextBatches([]solver.Name{"a", "b"}, 1000)
		f.Check(err)
		for _, batch := range batches {
			for _, method := range batch.Methods {
				waiting, err := view.Waiting(batch.ID, method, store.Ticket{}, 1000)
				f.Check(err)
				choice.Dispatch = append(choice.Dispatch, waiting...)
			}
		}
		return choice, nil
	})
	f.Check(err)
	var tickets []store.Ticket
	for _, shard := range dispatched {
		tickets = append(tickets, shard.Ticket)
	}
	slices.SortStableFunc(tickets, func(a, b store.Ticket) int { return int(a.Job - b.Job) })
	return tickets
}

func (f *fixture) claimAs(worker *store.Member, ticket store.Ticket) (store.Claim, bool) {
	claim, granted, err := worker.Claim(f.t.Context(), ticket)
	f.Check(err)
	return claim, granted
}

// grants reports whether a claim with the ticket is granted.
func (f *fixture) grants(ticket store.Ticket) bool {
	_, granted := f.claimAs(f.worker, ticket)
	return granted
}

// claim ends the test unless the claim is granted.
func (f *fixture) claim(ticket store.Ticket) store.Claim {
	f.t.Helper()
	claim, granted := f.claimAs(f.worker, ticket)
	if !granted {
		f.t.Fatalf("claim of %+v refused", ticket)
	}
	return claim
}

// start dispatches and claims every waiting shard.
func (f *fixture) start() []store.Claim {
	f.t.Helper()
	var claims []store.Claim
	for _, ticket := range f.dispatch() {
		claims = append(claims, f.claim(ticket))
	}
	return claims
}

func found(claim store.Claim, subtotal int64) store.Outcome {
	return store.Outcome{
		Ticket: claim.Ticket, Token: claim.Token, Subtotal: store.CountOf(big.NewInt(subtotal)),
		CPUSeconds: 1, WallSeconds: 1,
	}
}

// commit returns how many of the outcomes were accepted.
func (f *fixture) commit(outcomes ...store.Outcome) int {
	accepted, err := f.worker.Commit(f.t.Context(), outcomes)
	f.Check(err)
	return len(accepted)
}

func (f *fixture) renews(claim store.Claim) bool {
	held := store.HeldShard{Ticket: claim.Ticket, Token: claim.Token, CPU: time.Second}
	reply, err := f.worker.Beat(f.t.Context(), store.Heartbeat{Held: []store.HeldShard{held}})
	f.Check(err)
	return len(reply.Renewed) == 1
}

func want[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s = %v, want %v", what, got, want)
	}
}

func (f *fixture) delete(id store.BatchID) error {
	_, err := f.Delete(f.t.Context(), []store.BatchID{id})
	return err
}
