package ledger

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/nqueens-batch/queens/internal/render"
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
	if err != nil || recount.Lines != 2 || len(recount.chosen) != 1 || !recount.line(0).Agrees {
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

func TestARecountTabulatesTheFirstLinesThatDifferAndGivesAllInJSON(t *testing.T) {
	var text strings.Builder
	for unit := range mostFlaws + 2 {
		fmt.Fprintf(&text, "%d,%[1]d,1,8,permute\n", unit)
	}
	var join Join
	if err := joinOf(&join, text.String()); err != nil {
		t.Fatal(err)
	}
	recount, err := join.Recount(t.Context(), 1, runnerOf(t, 2, func(Progress) {}))
	if err != nil {
		t.Fatal(err)
	}
	var table, whole strings.Builder
	if err := errors.Join(recount.Write(&table, render.FormatTable), recount.Write(&whole, render.FormatJSON)); err != nil {
		t.Fatal(err)
	}
	if strings.Count(table.String(), "a, line ") != mostFlaws || !strings.Contains(table.String(), "That leaves 2 more lines") {
		t.Errorf("the table is %s", &table)
	}
	if strings.Count(whole.String(), `"recount_subtotal": "0"`) != mostFlaws+2 {
		t.Errorf("the JSON is %s", &whole)
	}
}

func TestARecountAddsUpALinePast64Bits(t *testing.T) {
	var join Join
	if err := joinOf(&join, "0,10,36893488147419103230,8,colour"); err != nil {
		t.Fatal(err)
	}
	recount := Recount{join: &join, chosen: []int32{0}, found: make([]packedRecount, 1)}
	half := Entry{Subtotal: (*Count)(new(big.Int).SetUint64(math.MaxUint64))}
	err := errors.Join(recount.save(localShard{}, half), recount.save(localShard{}, half))
	if line := recount.line(0); err != nil || !line.Agrees {
		t.Errorf("got %s, %v", line.RecountSubtotal, err)
	}
}
