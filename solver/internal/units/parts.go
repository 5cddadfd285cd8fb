package units

import "math"

// meanWeight is the weight of a unit whose cost is the mean.
const meanWeight = 1000

// ExactWeights gives the cost of one unit of each run, on a scale where the mean is [meanWeight].
func (p Profile) ExactWeights() []float64 {
	mean := p.Cost() / float64(Span{p[0].First, p[len(p)-1].Last}.Length())
	weights := make([]float64, len(p))
	for i, run := range p {
		weights[i] = meanWeight * run.Cost / float64(run.Length()) / mean
	}
	return weights
}

// Part returns one of that many spans of similar cost, counting from 1. There must be a unit for each.
//
// Every machine must find the same parts, but CPUs differ in the last bits of a predicted cost. So each
// unit's cost is rounded to a whole weight first. A test shows that no cost is close to rounding the other way.
func (p Profile) Part(number, parts int64) Span {
	weights, total := make([]int64, len(p)), int64(0)
	for i, weight := range p.ExactWeights() {
		weights[i] = max(int64(math.Round(weight)), 1)
		total += weights[i] * p[i].Length()
	}
	last := p[len(p)-1].Last
	part := Span{Last: p[0].First - 1}
	run, before := 0, int64(0) // the run in which the part ends, and the weight of the runs before it
	for i := int64(1); i <= number; i++ {
		due := total * i / parts
		for due > before+weights[run]*p[run].Length() {
			before += weights[run] * p[run].Length()
			run++
		}
		end := p[run].First + (due-before)/weights[run] - 1
		part = Span{part.Last + 1, min(max(end, part.Last+1), last-(parts-i))}
	}
	return part
}
