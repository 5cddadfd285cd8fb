package colour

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
	levels
	stepped *int
}

func (l countingLevels) step(m, from, to, below int) (int, int) {
	*l.stepped += to - from
	return l.levels.step(m, from, to, below)
}

func TestTheKernelTimerRunsManySteps(t *testing.T) {
	stepped := 0
	newKernelTimer()(Kernel{"counting", func(b *Board) levels { return countingLevels{newPortableLevels(b), &stepped} }})
	if stepped < 1000*statesPerStep {
		t.Errorf("the timer stepped only %d states", stepped)
	}
}

func TestFastestIsAVectorKernelWhereThereIsOne(t *testing.T) {
	if got := Fastest().Name; (got == "portable") != (len(Kernels()) == 1) {
		t.Errorf("%s is the fastest of %d kernels", got, len(Kernels()))
	}
}
