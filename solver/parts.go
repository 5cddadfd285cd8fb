package solver

import "fmt"

// maxParts is the most parts that [Part] cuts a count into.
const maxParts = 1_000_000

// Part returns the units of one of that many parts of a count, for [Task.Units]. Parts are numbered
// from 1. They have about the same cost, and together cover every unit once. They are the same on
// every machine and in every release. Only the methods colour and necklace have parts.
func Part(method Method, problem Problem, number, parts int) (Range, error) {
	counter, ok := method.(*unitMethod)
	if !ok {
		return Range{}, fmt.Errorf("%s has no numbered units", method.Describe().Name)
	}
	board, err := counter.board(problem)
	if err != nil {
		return Range{}, err
	}
	all := board.Units()
	switch most := min(all.Length(), maxParts); {
	case number < 1 || number > parts:
		return Range{}, fmt.Errorf("there is no part %d of %d", number, parts)
	case int64(parts) > most:
		return Range{}, fmt.Errorf("%s cannot cut N = %d into %d parts: the most is %d", counter.name, problem.N, parts, most)
	}
	return board.Profile(all).Part(int64(number), int64(parts)), nil
}
