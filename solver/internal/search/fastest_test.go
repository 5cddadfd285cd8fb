package search

import (
	"testing"
	"time"
)

func TestChoiceOfKernelIgnoresBusyAndQuietMoments(t *testing.T) {
	times := map[string][]time.Duration{"lucky": {8, 4, 8, 8, 8, 8, 8}, "quick": {90, 6, 6, 6, 6, 6, 6}}
	winner := mostOftenFastest([]Kernel{{Name: "lucky"}, {Name: "quick"}}, func(k Kernel) time.Duration {
		next := times[k.Name][0]
		times[k.Name] = times[k.Name][1:]
		return next
	})
	if winner.Name != "quick" {
		t.Errorf("%s won", winner.Name)
	}
}

// countingLevels counts the states that its sweeps take.
type countingLevels struct {
	Levels
	swept *int
}

func (l countingLevels) Sweep(m, from, to, below int) (int, int) {
	*l.swept += to - from
	return l.Levels.Sweep(m, from, to, below)
}

func TestTheKernelTimerRunsManySweeps(t *testing.T) {
	swept := 0
	newKernelTimer()(Kernel{"counting", func(maxRows int) Levels { return countingLevels{newPortableLevels(maxRows), &swept} }})
	if swept < 1000*StatesPerSweep {
		t.Errorf("the timer swept only %d states", swept)
	}
}

func TestFastestIsAVectorKernelWhereThereIsOne(t *testing.T) {
	if got := Fastest().Name; (got == "portable") != (len(Kernels()) == 1) {
		t.Errorf("%s is the fastest of %d kernels", got, len(Kernels()))
	}
}
