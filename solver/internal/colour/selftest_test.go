package colour

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
)

func TestSelfTestPassesEveryKernel(t *testing.T) {
	for _, kernel := range Kernels() {
		t.Run(kernel.Name, func(t *testing.T) {
			t.Parallel()
			if err := kernel.SelfTest(t.Context()); err != nil {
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

// lossyMatch drops the counts of the last bucket of each match.
type lossyMatch struct{ levels }

func (l lossyMatch) match(counts []laneCounts, table []block, suffixes []suffix, from int, ends []uint32) {
	l.levels.match(counts, table, suffixes, from, ends)
	counts[len(ends)-1] = laneCounts{}
}

func TestSelfTestFailsAFaultyKernel(t *testing.T) {
	faults := map[string]func(levels) levels{"match": func(sound levels) levels { return lossyMatch{sound} }}
	for level := 2; level <= 6; level++ {
		faults[fmt.Sprint("level ", level)] = func(sound levels) levels { return lossyLevels{sound, level} }
	}
	for name, addFault := range faults {
		faulty := Kernel{"faulty", func(b *Board) levels { return addFault(newPortableLevels(b)) }}
		if err := faulty.SelfTest(t.Context()); err == nil || !strings.Contains(err.Error(), "kernel faulty counts") {
			t.Errorf("with a fault in %s: %v", name, err)
		}
	}
}

func TestSelfTestStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := Kernels()[0].SelfTest(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the context's error", err)
	}
}
