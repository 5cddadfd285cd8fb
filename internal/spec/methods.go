package spec

import (
	"slices"
	"strings"

	"github.com/nqueens-batch/queens/solver"
)

const allMethods solver.Name = "all"

// ParseMethods reads method names, each perhaps a comma list, in any case. It
// keeps their order and drops repeats. It returns nil for none and for "all".
func ParseMethods(names []string, methods []solver.Method) ([]solver.Name, error) {
	choice, err := parseChoice(names, methods)
	if err != nil || choice.all {
		return nil, err
	}
	return namesOf(choice.named), nil
}

// A choice is every method that fits, or the named ones, or else the fastest.
type choice struct {
	all   bool
	named []solver.Method
}

func parseChoice(names []string, methods []solver.Method) (choice, error) {
	var c choice
	for _, typed := range listItems(strings.Join(names, ",")) {
		name := solver.Name(fold(typed))
		switch method, known := solver.Find(methods, name); {
		case name == allMethods:
			c.all = true
		case !known:
			return choice{}, unknownWord("method", typed, append(namesOf(methods), allMethods))
		case !slices.Contains(namesOf(c.named), name):
			c.named = append(c.named, method)
		}
	}
	return c, nil
}

func (c choice) methodsFor(w Work, methods []solver.Method) ([]solver.Method, error) {
	task := w.Task
	fitting := slices.DeleteFunc(slices.Clone(methods), func(method solver.Method) bool {
		return solver.Supports(method, task) != nil
	})
	if len(fitting) == 0 {
		return nil, nothingFits(w, methods)
	}
	if c.all {
		return fitting, nil
	}
	if len(c.named) == 0 {
		fastest, _ := solver.Fastest(fitting, task)
		return []solver.Method{fastest}, nil
	}
	for _, method := range c.named {
		if err := solver.Supports(method, task); err != nil {
			return nil, Errorf("%w: for goal %s %s, use %s", err, task.Goal, w.place(), alternatives(namesOf(fitting)))
		}
	}
	return c.named, nil
}

// nothingFits gives the objection of each method that has the right goal and
// units, since those name the limits that the user must keep to.
func nothingFits(w Work, methods []solver.Method) error {
	task := w.Task
	var objections []string
	for _, method := range methods {
		about := method.Describe()
		if slices.Contains(about.Goals, task.Goal) && (task.Units == nil || about.PublicUnits) {
			objections = append(objections, solver.Supports(method, task).Error())
		}
	}
	if len(objections) == 0 {
		objections = []string{"`queens methods` lists what each can do"}
	}
	return Errorf("no method fits goal %s %s: %s", task.Goal, w.place(), strings.Join(slices.Compact(objections), "; "))
}

func namesOf(methods []solver.Method) []solver.Name {
	var names []solver.Name
	for _, method := range methods {
		names = append(names, method.Describe().Name)
	}
	return names
}
