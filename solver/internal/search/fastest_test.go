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

// countingLevels counts the states that its steps take.
type countingLevels struct {
	Levels
	stepped *int
}

func (l countingLevels) Step(m, from, to, below int) (int, int) {
	*l.stepped += to - from
	return l.Levels.Step(m, from, to, below)
}

func TestTheKernelTimerRunsManySteps(t *testing.T) {
	stepped := 0
	newKernelTimer()(Kernel{"counting", func(maxRows int) Levels { return countingLevels{newPortableLevels(maxRows), &stepped} }})
	if stepped < 1000*StatesPerStep {
		t.Errorf("the timer stepped only %d states", stepped)
	}
}

func TestFastestIsAVectorKernelWhereThereIsOne(t *testing.T) {
	if got := Fastest().Name; (got == "portable") != (len(Kernels()) == 1) {
		t.Errorf("%s is the fastest of %d kernels", got, len(Kernels()))
	}
}
