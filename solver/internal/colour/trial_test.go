package colour

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"
)

func TestProvePassesEveryKernel(t *testing.T) {
	for _, kernel := range Kernels() {
		t.Run(kernel.Name, func(t *testing.T) {
			t.Parallel()
			if err := kernel.Prove(t.Context()); err != nil {
				t.Error(err)
			}
		})
	}
}

// lossyLevels drops a child from each step of one level.
type lossyLevels struct {
	levels
	level int
}

func (l lossyLevels) step(m, from, to, below int) (int, int) {
	length, newBelow := l.levels.step(m, from, to, below)
	return length, max(below, newBelow-oneIf(m == l.level))
}

// lossyMatch drops the counts of the last run of each match.
type lossyMatch struct{ levels }

func (l lossyMatch) match(counts []laneCounts, table []block, picks []pick, from int, ends []uint32) {
	l.levels.match(counts, table, picks, from, ends)
	counts[len(ends)-1] = laneCounts{}
}

func TestProveFailsAFaultyKernel(t *testing.T) {
	faults := map[string]func(levels) levels{"match": func(sound levels) levels { return lossyMatch{sound} }}
	for level := 2; level <= 6; level++ {
		faults[fmt.Sprint("level ", level)] = func(sound levels) levels { return lossyLevels{sound, level} }
	}
	for name, spoil := range faults {
		faulty := Kernel{"faulty", func(b *Board) levels { return spoil(newPortableLevels(b)) }}
		if err := faulty.Prove(t.Context()); err == nil || !strings.Contains(err.Error(), "kernel faulty counts") {
			t.Errorf("with a fault in %s: %v", name, err)
		}
	}
}

func TestProveStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := Kernels()[0].Prove(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the context's error", err)
	}
}

func TestRaceIgnoresBusyAndQuietMoments(t *testing.T) {
	laps := map[string][]time.Duration{"lucky": {8, 4, 8, 8, 8, 8, 8}, "quick": {90, 6, 6, 6, 6, 6, 6}}
	winner := race([]Kernel{{Name: "lucky"}, {Name: "quick"}}, func(k Kernel) time.Duration {
		lap := laps[k.Name][0]
		laps[k.Name] = laps[k.Name][1:]
		return lap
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

func TestALapGivesAKernelManyBatchesOfWork(t *testing.T) {
	stepped := 0
	newLap()(Kernel{"counting", func(b *Board) levels { return countingLevels{newPortableLevels(b), &stepped} }})
	if stepped < 1000*batch {
		t.Errorf("a lap stepped only %d states", stepped)
	}
}

func TestFastestIsAVectorKernelWhereThereIsOne(t *testing.T) {
	if got := Fastest().Name; (got == "portable") != (len(Kernels()) == 1) {
		t.Errorf("%s is the fastest of %d kernels", got, len(Kernels()))
	}
}
