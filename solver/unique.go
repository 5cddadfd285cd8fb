package solver

import (
	"fmt"
	"math/big"
)

// Counts are the combined results of a task's shards.
type Counts struct {
	Solutions *big.Int
	// Unique counts each set of solutions that rotations and reflections turn into each other
	// once. It is nil unless the task has [Task.Unique].
	Unique *big.Int
}

// Combine adds up the results of all the shards that [Plan] made for a task. results[i] is the
// result of shards[i]. It fails if a result is missing, or if the numbers do not fit the formula
// given at [Turn], which means that one of them is wrong.
func Combine(shards []Shard, results []Result) (Counts, error) {
	if len(results) != len(shards) {
		return Counts{}, fmt.Errorf("there are %d shards but %d results", len(shards), len(results))
	}
	all, symmetric, hasTurns := new(big.Int), new(big.Int), false
	for i, shard := range shards {
		switch found := results[i].Solutions; {
		case found == nil:
			return Counts{}, fmt.Errorf("results[%d] has no count", i)
		case shard.Turn == "":
			all.Add(all, found)
		case shard.Turn == TurnQuarter:
			symmetric.Add(symmetric, found).Add(symmetric, found) // once for each direction
		default:
			symmetric.Add(symmetric, found)
		}
		hasTurns = hasTurns || shard.Turn != ""
	}
	if !hasTurns {
		return Counts{Solutions: all}, nil
	}
	if all.Cmp(big.NewInt(1)) == 0 { // N = 1, the only board whose solution is its own reflection
		return Counts{Solutions: all, Unique: big.NewInt(1)}, nil
	}
	unique, rest := new(big.Int).QuoRem(symmetric.Add(symmetric, all), big.NewInt(8), new(big.Int))
	if rest.Sign() != 0 {
		return Counts{}, fmt.Errorf("a result is wrong: all solutions + half-turn + 2 × quarter-turn is %d, not a multiple of 8", symmetric)
	}
	return Counts{Solutions: all, Unique: unique}, nil
}
