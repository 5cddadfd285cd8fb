package colour

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/nqueens-batch/queens/solver/internal/search"
	"github.com/nqueens-batch/queens/solver/internal/units"
)

func TestSelfTestPassesEveryKernel(t *testing.T) {
	for _, kernel := range search.Kernels() {
		t.Run(kernel.Name, func(t *testing.T) {
			t.Parallel()
			if err := selfTest(t.Context(), kernel); err != nil {
				t.Error(err)
			}
		})
	}
}

// lossyLevels drops a child from each sweep of one level.
type lossyLevels struct {
	search.Levels
	level int
}

func (l lossyLevels) Sweep(m, from, to, below int) (int, int) {
	length, newBelow := l.Levels.Sweep(m, from, to, below)
	return length, max(below, newBelow-search.OneIf(m == l.level))
}

// lossyMatch drops the counts of the last bucket of each match.
type lossyMatch struct{ search.Levels }

func (l lossyMatch) Match(counts []search.LaneCounts, table []search.Block, suffixes []search.Suffix, from int, ends []uint32) {
	l.Levels.Match(counts, table, suffixes, from, ends)
	counts[len(ends)-1] = search.LaneCounts{}
}

func TestSelfTestFailsAFaultyKernel(t *testing.T) {
	faults := map[string]func(search.Levels) search.Levels{"match": func(sound search.Levels) search.Levels { return lossyMatch{sound} }}
	for level := 2; level <= 6; level++ {
		faults[fmt.Sprint("level ", level)] = func(sound search.Levels) search.Levels { return lossyLevels{sound, level} }
	}
	for name, addFault := range faults {
		faulty := search.Kernel{Name: "faulty", NewLevels: func(maxRows int) search.Levels { return addFault(search.Kernels()[0].NewLevels(maxRows)) }}
		if err := selfTest(t.Context(), faulty); err == nil || !strings.Contains(err.Error(), "kernel faulty counts") {
			t.Errorf("with a fault in %s: %v", name, err)
		}
	}
}

func TestSelfTestStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := selfTest(ctx, search.Kernels()[0]); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the context's error", err)
	}
}

func selfTest(ctx context.Context, kernel search.Kernel) error {
	return units.Check(ctx, kernel, "colour", OfSize, SelfTests)
}
