package solver_test

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"strings"
	"testing"
	"time"

	"github.com/nqueens-batch/queens/solver"
)

func TestUniqueCountGivesThePublishedCounts(t *testing.T) {
	published := map[int]int64{1: 1}
	for _, known := range symmetric {
		published[known.n] = known.unique
	}
	for n := 1; n <= 16; n++ {
		t.Run(fmt.Sprint("N=", n), func(t *testing.T) {
			if got, err := solver.UniqueCount(t.Context(), n); err != nil || got.Int64() != published[n] {
				t.Errorf("got %v, %v; want %d", got, err, published[n])
			}
		})
	}
}

func TestUniqueCountRefusesASizeOutOfRange(t *testing.T) {
	for _, n := range []int{-1, 0, 33} {
		if got, err := solver.UniqueCount(t.Context(), n); err == nil || !strings.Contains(err.Error(), "N from 1 to 32") {
			t.Errorf("N = %d: got %v, %v", n, got, err)
		}
	}
}

func TestUniqueCountStopsWithItsContext(t *testing.T) {
	for _, after := range []time.Duration{0, 50 * time.Millisecond} {
		ctx, cancel := context.WithTimeout(t.Context(), after)
		if got, err := solver.UniqueCount(ctx, 24); got != nil || !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("after %v: got %v, %v; want the context's error", after, got, err)
		}
		cancel()
	}
}

func TestCombine(t *testing.T) {
	plain := []solver.Shard{{}, {}}
	unique := []solver.Shard{{}, {}, {Turn: solver.TurnHalf}, {Turn: solver.TurnQuarter}}
	found := func(counts ...int64) (results []solver.Result) {
		for _, count := range counts {
			results = append(results, solver.Result{Solutions: big.NewInt(count)})
		}
		return results
	}
	for name, test := range map[string]struct {
		shards  []solver.Shard
		results []solver.Result
		want    string
	}{
		"no unique count unless asked": {plain, found(15, 25), "{40 <nil>}"},
		"turns stay out of the count":  {unique, found(14000, 200, 80, 8), "{14200 1787}"},
		"past 64 bits":                 {unique, found(1<<63-4, 1<<63-4, 4, 2), "{18446744073709551608 2305843009213693952}"},
		"a wrong number":               {unique, found(14000, 202, 80, 8), "is 14298, not a multiple of 8"},
		"too few results":              {unique, found(14000, 200), "4 shards but 2 results"},
		"a shard that was not run":     {plain, append(found(15), solver.Result{}), "results[1] has no count"},
	} {
		t.Run(name, func(t *testing.T) {
			counts, err := solver.Combine(test.shards, test.results)
			got := fmt.Sprint(counts)
			if err != nil {
				got = err.Error()
			}
			if !strings.Contains(got, test.want) {
				t.Errorf("got %s, want %s", got, test.want)
			}
		})
	}
}
