package worker

import (
	"sync"
	"time"

	"github.com/nqueens-batch/queens/internal/machine"
)

// An elapsed is a length of time, measured on both clocks.
type elapsed struct {
	cpu, wall time.Duration
}

// A stopwatch adds up the time of one goroutine that is locked to its thread. Other goroutines may
// call only peekCPU.
type stopwatch struct {
	mu      sync.Mutex
	thread  machine.ThreadClock
	running bool
	// byWall makes peekCPU use wall time.
	byWall    bool
	cpuStart  time.Duration
	wallStart time.Time
	total     elapsed
}

func (s *stopwatch) start() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.thread, s.running = machine.ThisThread(), true
	s.cpuStart = s.thread.Now()
	s.wallStart = time.Now()
}

// limitByWallTime is for another program, whose CPU time is known only once it has ended.
func (s *stopwatch) limitByWallTime(byWall bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.byWall = byWall
}

// stop returns the time since start.
func (s *stopwatch) stop() elapsed {
	wall := time.Since(s.wallStart)
	cpu := s.thread.Now() - s.cpuStart
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.running {
		return elapsed{}
	}
	s.running = false
	s.total.cpu += cpu
	s.total.wall += wall
	return elapsed{cpu, wall}
}

// cpu is the CPU time so far, while the stopwatch runs.
func (s *stopwatch) cpu() time.Duration { return s.total.cpu + s.thread.Now() - s.cpuStart }

// peekCPU is the CPU time so far. Where one thread cannot read another's clock, it uses wall time.
func (s *stopwatch) peekCPU() time.Duration {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case !s.running:
		return s.total.cpu
	case machine.ReadableFromOtherThreads && !s.byWall:
		return s.cpu()
	default:
		return s.total.cpu + time.Since(s.wallStart)
	}
}
