package ledger

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"
)

func TestALineThatHoldsMostOfTheWorkIsSampled(t *testing.T) {
	t.Parallel()
	costs := append(slices.Repeat([]float64{1}, 99), 1e15)
	for range 100 {
		if chosen, share := sampleByCost(len(costs), 2, func(i int) float64 { return costs[i] }); len(chosen) != 2 || chosen[0] == 99 || chosen[1] != 99 || share < 0.99 {
			t.Fatalf("chose %v, with %v of the work", chosen, share)
		}
	}
}

func TestARecountFindsMistakesThatCancelOut(t *testing.T) {
	var join Join
	if err := joinOf(&join, "0,10,52,8,colour\n11,24,40,8,colour"); err != nil {
		t.Fatal(err)
	}
	var left int64 = -1
	runner := runnerOf(t, 2, func(p Progress) { left = p.Shards - p.ShardsDone })
	recount, err := join.Recount(t.Context(), 1, runner)
	if err != nil {
		t.Fatal(err)
	}
	const want = "the recount differs on 2 of 2 lines: a, line 2 gives 52 for units 0-10, but this machine counted 44"
	if got := fmt.Sprint(recount.Err()); got != want || left != 0 {
		t.Errorf("got %q with %d shards left, want %q", got, left, want)
	}
}

func TestARecountTakesAtLeastOneLine(t *testing.T) {
	var join Join
	if err := joinOf(&join, firstHalf, secondHalf); err != nil {
		t.Fatal(err)
	}
	recount, err := join.Recount(t.Context(), 0.001, runnerOf(t, 1, func(Progress) {}))
	if err != nil || recount.Lines != 2 || len(recount.Sample) != 1 || !recount.Sample[0].Agrees {
		t.Errorf("got %+v, %v", recount, err)
	}
}

func TestAnInterruptedRecountGivesNoResult(t *testing.T) {
	var join Join
	if err := joinOf(&join, firstHalf, secondHalf); err != nil {
		t.Fatal(err)
	}
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	_, err := join.Recount(ctx, 1, runnerOf(t, 1, func(Progress) { interrupt() }))
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func runnerOf(t *testing.T, cores int, show func(Progress)) Runner {
	t.Helper()
	slots, err := CoreSlots(t.Context(), cores, "")
	if err != nil {
		t.Fatal(err)
	}
	return Runner{Slots: slots, Show: show}
}
