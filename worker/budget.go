package worker

import (
	"context"
	"math"
	"sync"
	"time"
)

// A budget is what is left of one job's timeout. The job's shards on this
// worker draw on it as they run; Postgres tells of those elsewhere. Each source
// misses some spending and neither invents any, so the lower figure holds.
type budget struct {
	// holders is guarded by the holdings.
	holders int

	mu      sync.Mutex
	seconds float64
}

func newBudget() *budget { return &budget{seconds: math.Inf(1)} }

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

// enforce charges the stopwatch's time to the budget until ctx ends, and calls
// timeOut if the budget runs out first.
func (b *budget) enforce(ctx context.Context, watch *stopwatch, timeOut func()) {
	const shortestWait, longestWait = 0.001, 0.02
	var charged time.Duration
	for {
		ended := ctx.Err() != nil
		used := watch.peek()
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
