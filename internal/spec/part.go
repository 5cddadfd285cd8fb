package spec

import (
	"regexp"
	"slices"
	"strconv"

	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/solver"
)

// A part is one of several equal parts of a count, numbered from 1.
type part struct {
	number, of int
}

var partPattern = regexp.MustCompile(`^(\d{1,9})\s*(?:/|of)\s*(\d{1,9})$`)

// part returns nil if the spec asks for a whole count.
func (s Spec) part(goal solver.Goal) (*part, error) {
	numbers := partPattern.FindStringSubmatch(input.Fold(s.Part))
	switch {
	case s.Part == "":
		return nil, nil
	case numbers == nil:
		return nil, input.Errorf("the part %s cannot be read: write 2/5 for the second of five parts", input.Quote(s.Part))
	case goal != solver.GoalCount:
		return nil, input.Errorf("only a count has parts, and the goal is %s: drop %s or use %s count",
			goal, partFlag, goalFlag)
	case s.Units != "":
		return nil, input.Errorf("a part is itself a range of units: use %s or %s, not both", partFlag, unitsFlag)
	case s.Unique:
		return nil, input.Errorf("only a whole count can be counted up to symmetry: use %s or %s, not both",
			partFlag, uniqueFlag)
	}
	var p part
	p.number, _ = strconv.Atoi(numbers[1]) // the pattern allows only small numbers
	p.of, _ = strconv.Atoi(numbers[2])
	if p.number < 1 || p.number > p.of {
		return nil, input.Errorf("there is no part %d/%d: the first is 1/%[3]d, and the last %[3]d/%[3]d",
			p.number, p.of, max(p.of, 1))
	}
	return &p, nil
}

// narrow restricts a job to the part's units. It leaves the job whole if the part is nil.
func (p *part) narrow(job *JobSpec, methods Methods) error {
	if p == nil {
		return nil
	}
	if !hasPublicUnits(job.Method) {
		others := input.Alternatives(NamesOf(p.candidates(methods)))
		return input.Errorf("%s cannot count in parts: use %s", job.Method.Describe().Name, others)
	}
	units, err := solver.Part(job.Method, job.Task.Problem, p.number, p.of)
	if err != nil {
		return input.Errorf("%w", err)
	}
	job.Task.Units = &units
	return nil
}

// candidates returns the methods that can count the part, or all of them if it is nil.
func (p *part) candidates(methods Methods) Methods {
	if p == nil {
		return methods
	}
	return slices.DeleteFunc(slices.Clone(methods), func(method solver.Method) bool { return !hasPublicUnits(method) })
}
