package worker

import (
	"context"
	"sync"
	"time"
)

// A budget is the CPU time that is left of one job's timeout. This worker subtracts what its own
// shards use, and Postgres reports what is left after other workers' shards. Each figure can miss
// some time but never adds any, so the lower one is used.
type budget struct {
	mu      sync.Mutex
	seconds float64
}

func (b *budget) lowerTo(seconds float64) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.seconds = min(b.seconds, seconds)
}

func (b *budget) spend(cpu time.Duration) (secondsLeft float64) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.seconds -= cpu.Seconds()
	return b.seconds
}

// enforce subtracts the stopwatch's time from the budget until ctx ends, and calls timeOut if the
// budget runs out first.
func (b *budget) enforce(ctx context.Context, watch *stopwatch, timeOut func()) {
	const shortestWait, longestWait = 0.001, 0.02
	var charged time.Duration
	for {
		ended := ctx.Err() != nil
		used := watch.peekCPU()
		left := b.spend(used - charged)
		charged = used
		if ended {
			return
		}
		if left <= 0 {
			timeOut()
			return
		}
		select {
		case <-ctx.Done():
		case <-time.After(time.Duration(min(max(left/4, shortestWait), longestWait) * float64(time.Second))):
		}
	}
}
