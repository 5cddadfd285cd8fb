package units

import "math"

// meanWeight is the weight of a unit whose cost is the mean.
const meanWeight = 1000

// ExactWeights gives the cost of one unit of each family, on a scale where the mean is [meanWeight].
func (p Profile) ExactWeights() []float64 {
	mean := p.Cost() / float64(p.units().Length())
	weights := make([]float64, len(p))
	for i, family := range p {
		weights[i] = meanWeight * family.Cost / float64(family.Length()) / mean
	}
	return weights
}

// Part returns one of that many ranges of similar cost, counting from 1. There must be a unit for each.
//
// Every machine must find the same parts, but CPUs differ in the last bits of a predicted cost. So each
// unit's cost is rounded to a whole weight first. A test shows that no cost is close to rounding the other way.
func (p Profile) Part(number, parts int64) Range {
	weights, total := make([]int64, len(p)), int64(0)
	for i, weight := range p.ExactWeights() {
		weights[i] = max(int64(math.Round(weight)), 1)
		total += weights[i] * p[i].Length()
	}
	last := p[len(p)-1].Last
	part := Range{Last: p[0].First - 1}
	family, before := 0, int64(0) // the family in which the part ends, and the weight of the profile before it
	for i := int64(1); i <= number; i++ {
		due := total * i / parts
		for due > before+weights[family]*p[family].Length() {
			before += weights[family] * p[family].Length()
			family++
		}
		end := p[family].First + (due-before)/weights[family] - 1
		part = Range{part.Last + 1, min(max(end, part.Last+1), last-(parts-i))}
	}
	return part
}
