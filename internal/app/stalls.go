package app

import (
	"context"
	"fmt"
	"slices"

	"github.com/nqueens-batch/queens/internal/spec"
	"github.com/nqueens-batch/queens/store"
)

// A fleetState is what decides whether batches can move.
type fleetState struct {
	processes []store.Process
	// whyNoWrites is set if Postgres refuses writes, so that no process can show that it is alive.
	whyNoWrites string
}

func (a *App) readFleetState(ctx context.Context) (fleet fleetState, err error) {
	fleet.processes, err = a.store.Processes(ctx)
	if err == nil && len(fleet.processes) == 0 {
		fleet.whyNoWrites = a.whyNoWrites(ctx)
	}
	return fleet, err
}

// whyNoWrites repeats its last answer for a while, since a waiting command asks several times a second.
func (a *App) whyNoWrites(ctx context.Context) string {
	a.writeTests.Do(func() { a.writeRefusal.Store(new(store.WhyNoWrites(a.store.TestWrite(ctx)))) })
	return *a.writeRefusal.Load()
}

func (f fleetState) slots(pool store.Pool) int {
	slots := 0
	for _, process := range f.processes {
		if process.Pool == pool {
			slots += process.Slots
		}
	}
	return slots
}

func (f fleetState) isUnattended(pool store.Pool) bool { return pool.Private() && f.slots(pool) == 0 }

// stalls says what keeps unfinished batches, or some method in them, from moving.
func (f fleetState) stalls(batches store.BatchGroup) []string {
	pool := batches.Pool
	switch {
	case batches.State == store.BatchPaused:
		return []string{fmt.Sprintf("it is paused: `queens resume %d` continues it", batches.First)}
	case f.whyNoWrites != "":
		return []string{f.whyNoWrites}
	case f.isUnattended(pool):
		return []string{fmt.Sprintf("no process is working on it: `queens resume %d` continues it", batches.First)}
	}

	var reasons []string
	// need adds a reason unless some process that meets the condition is free of trouble.
	need := func(ifNone string, condition func(store.Process) bool) {
		reason := ifNone
		for _, process := range f.processes {
			if condition(process) {
				reason = process.Trouble
				if reason == "" {
					return
				}
			}
		}
		if !slices.Contains(reasons, reason) {
			reasons = append(reasons, reason)
		}
	}
	need("no scheduler is running: start `queens scheduler`", func(p store.Process) bool {
		return p.Role == store.RoleScheduler && (p.Pool == pool || p.Pool == "" && !pool.Private())
	})
	command := "queens worker"
	if pool != spec.DefaultPool {
		command += " --pool " + string(pool)
	}
	for _, method := range batches.Methods {
		ifNone := fmt.Sprintf("no worker in pool %s has the method %s: start `%s --methods %[2]s`", pool, method, command)
		if f.slots(pool) == 0 {
			ifNone = fmt.Sprintf("no worker is running in pool %s: start `%s`", pool, command)
		}
		if !isBuiltIn(method) {
			ifNone = fmt.Sprintf("no worker in pool %s has the program %s: start `%s --solver %[2]s=COMMAND`", pool, method, command)
		}
		need(ifNone, func(p store.Process) bool {
			return p.Role == store.RoleWorker && p.Pool == pool && slices.Contains(p.Methods, method)
		})
	}
	return reasons
}
