package solver

import "math"

// Find returns the method of that name.
func Find(methods []Method, name Name) (Method, bool) {
	for _, method := range methods {
		if method.Describe().Name == name {
			return method, true
		}
	}
	return nil, false
}

// Fastest returns the method with the lowest known cost among those that support the task. If costs
// tie, or none is known, it returns the one listed later.
func Fastest(methods []Method, task Task) (Method, bool) {
	var fastest Method
	lowest := math.Inf(1)
	for _, method := range methods {
		if method.Describe().External || Supports(method, task) != nil {
			continue
		}
		cost := method.Cost(task)
		if cost == 0 {
			cost = math.Inf(1)
		}
		if cost <= lowest {
			fastest, lowest = method, cost
		}
	}
	return fastest, fastest != nil
}
