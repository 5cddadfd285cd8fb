package solver

import (
	"math"
	"slices"
	"testing"
)

func TestAPlanForADeviceJoinsTheShardsOfACore(t *testing.T) {
	task := Task{Problem: Problem{N: 26}, Goal: GoalCount, Unique: true}
	forCore := Plan(necklaceMethod, task)
	if !slices.Equal(PlanFor(necklaceMethod, task, 1), forCore) {
		t.Error("one core's plan is not the usual one")
	}
	turns := len(planTurns(task.Problem.N))
	plan := PlanFor(necklaceMethod, task, 10)
	if want := (len(forCore)-turns+9)/10 + turns; len(plan) != want {
		t.Fatalf("there are %d shards, want %d", len(plan), want)
	}
	next, cost := int64(0), 0.0
	for _, shard := range plan[:len(plan)-turns] {
		if shard.First != next || shard.Turn != "" {
			t.Fatalf("after unit %d comes %+v", next-1, shard)
		}
		next, cost = shard.Last+1, cost+shard.Cost
	}
	if want := necklaceMethod.Cost(task); next != forCore[len(forCore)-turns-1].Last+1 || math.Abs(cost/want-1) > 1e-6 {
		t.Errorf("the shards end before unit %d, and cost %v of %v", next, cost, want)
	}
}
