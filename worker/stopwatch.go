package worker

import (
	"sync"
	"time"
)

// A span is a length of solving time on both clocks.
type span struct {
	cpu, wall time.Duration
}

// A stopwatch adds up the time of one goroutine that is locked to its thread.
// Only peek may be called from elsewhere.
type stopwatch struct {
	mu        sync.Mutex
	thread    threadClock
	running   bool
	cpuStart  time.Duration
	wallStart time.Time
	total     span
}

func (s *stopwatch) start() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.thread, s.running = thisThread(), true
	s.cpuStart = s.thread.now()
	s.wallStart = time.Now()
}

// stop returns the time since start.
func (s *stopwatch) stop() span {
	wall := time.Since(s.wallStart)
	cpu := s.thread.now() - s.cpuStart
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.running {
		return span{}
	}
	s.running = false
	s.total.cpu += cpu
	s.total.wall += wall
	return span{cpu, wall}
}

// cpu is the CPU time so far, while the stopwatch runs.
func (s *stopwatch) cpu() time.Duration { return s.total.cpu + s.thread.now() - s.cpuStart }

// peek is the CPU time so far, as near as another thread can tell.
func (s *stopwatch) peek() time.Duration {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case !s.running:
		return s.total.cpu
	case readableFromOtherThreads:
		return s.cpu()
	default:
		return s.total.cpu + time.Since(s.wallStart)
	}
}
