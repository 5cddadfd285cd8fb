package scheduler

import (
	"slices"

	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

const (
	// Each live slot has one shard queued for it, or this much work if that is more.
	windowSeconds = 0.2
	// ShardOverheadSeconds is about what a shard costs a slot besides its solving.
	ShardOverheadSeconds = 0.001
	// A large fleet's window holds no more short shards than this.
	maxShortShards = 5000
)

// A window is the room in Redis for one pool, measured in slots. Each crew has its own,
// so that a method with few workers cannot crowd out the others.
type window struct {
	crews     []store.Crew
	room      []float64
	minWeight float64
	// open lists the methods that some worker has, and whose shards have all fitted so far.
	open []solver.Name
}

func newWindow(crews []store.Crew) *window {
	w := &window{crews: crews}
	for _, crew := range crews {
		w.room = append(w.room, float64(crew.Slots))
		w.open = append(w.open, crew.Methods...)
		w.minWeight += float64(crew.Slots) / maxShortShards
	}
	return w
}

func (w *window) isOpenTo(method solver.Name) bool { return slices.Contains(w.open, method) }

func (w *window) close(method solver.Name) {
	w.open = slices.DeleteFunc(w.open, func(other solver.Name) bool { return other == method })
}

// reserve takes room for the shard, if a crew with its method has enough. Crews
// come with the fewest methods first, so those that can run many are kept for the shards that need them.
func (w *window) reserve(shard store.Candidate) bool {
	const rounding = 1e-9
	weight := min(1, max(slotSeconds(shard)/windowSeconds, w.minWeight))
	for i, crew := range w.crews {
		if w.room[i]+rounding >= weight && slices.Contains(crew.Methods, shard.Method) {
			w.room[i] -= weight
			return true
		}
	}
	return false
}

// slotSeconds is how long a shard is expected to hold a slot.
func slotSeconds(shard store.Candidate) float64 {
	if shard.Cost == 0 {
		return windowSeconds
	}
	return shard.Cost + ShardOverheadSeconds
}

func isLong(shard store.Candidate) bool { return slotSeconds(shard) >= windowSeconds }
