package spec

import (
	"slices"
	"strings"

	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/solver"
)

// Methods is the list of methods that a spec may name.
type Methods = []solver.Method

const allMethods solver.Name = "all"

// ParseMethods reads method names, each perhaps a comma list, in any case. It
// keeps their order and drops repeats. It returns nil for none and for "all".
// A name that is not in the list is taken for a program's, unless it looks like a typo.
func ParseMethods(names []string, methods Methods) ([]solver.Name, error) {
	choice, err := parseChoice(names, methods)
	if err != nil || choice.all {
		return nil, err
	}
	return NamesOf(choice.named), nil
}

// A choice is every method that fits, or the named ones, or else the fastest.
type choice struct {
	all   bool
	named Methods
}

func parseChoice(names []string, methods Methods) (choice, error) {
	list := strings.Join(names, ",")
	if err := checkLength("the list of methods", list); err != nil {
		return choice{}, err
	}
	items := ListItems(list)
	if len(items) > maxMethods {
		return choice{}, input.Errorf("that names more than %d methods, the most that a list holds", maxMethods)
	}
	var c choice
	seen := map[solver.Name]bool{}
	for _, typed := range items {
		name, err := input.ParseWord("method", typed, append(NamesOf(methods), allMethods))
		method, _ := solver.Find(methods, name)
		if own := solver.Name(input.Fold(typed)); err != nil && CheckProgramName(own) == nil {
			name, method, err = own, solver.External(own), nil
		}
		switch {
		case err != nil:
			return choice{}, err
		case name == allMethods:
			c.all = true
		case !seen[name]:
			seen[name] = true
			c.named = append(c.named, method)
		}
	}
	return c, nil
}

func (c choice) methodsFor(job JobSpec, methods Methods) (Methods, error) {
	task := job.Task
	// Each method numbers its units in its own way. Units that name no method therefore always mean the
	// first method that has any, and not the fastest: a new method must not change what a stored spec counts.
	if first := slices.IndexFunc(methods, hasPublicUnits); task.Units != nil && !c.all && len(c.named) == 0 && first >= 0 {
		methods = methods[first : first+1]
	}
	fitting := slices.DeleteFunc(slices.Clone(methods), func(method solver.Method) bool {
		return solver.Supports(method, task) != nil
	})
	if len(fitting) == 0 {
		return nil, nothingFits(job, methods)
	}
	if c.all {
		return fitting, nil
	}
	if len(c.named) == 0 {
		if fastest, found := solver.Fastest(fitting, task); found {
			return Methods{fastest}, nil
		}
		return nil, nothingFits(job, solver.Methods())
	}
	for _, method := range c.named {
		if err := solver.Supports(method, task); err != nil && task.Units != nil && hasPublicUnits(method) {
			return nil, input.Errorf("%w", err) // the same units of another method are other work
		} else if err != nil {
			return nil, input.Errorf("%w: for goal %s %s, use %s", err, task.Goal, job.place(), input.Alternatives(NamesOf(fitting)))
		}
	}
	return c.named, nil
}

// nothingFits says why each method with the right goal and units refuses the
// task, since those reasons name the limits that the user must keep to.
func nothingFits(job JobSpec, methods Methods) error {
	task := job.Task
	var reasons []string
	for _, method := range methods {
		if slices.Contains(method.Describe().Goals, task.Goal) && (task.Units == nil || hasPublicUnits(method)) {
			reasons = append(reasons, solver.Supports(method, task).Error())
		}
	}
	if len(reasons) == 0 {
		reasons = []string{"`queens methods` lists what each can do"}
	}
	return input.Errorf("no method can solve the task (goal %s) %s: %s", task.Goal, job.place(), strings.Join(slices.Compact(reasons), "; "))
}

func hasPublicUnits(method solver.Method) bool { return method.Describe().PublicUnits }

// NamesOf lists the methods' names.
func NamesOf(methods Methods) []solver.Name {
	var names []solver.Name
	for _, method := range methods {
		names = append(names, method.Describe().Name)
	}
	return names
}

// UnknownMethod is the error for a name that is not in the list, where no other process can have it as a program.
func UnknownMethod(name solver.Name, methods Methods) error {
	return input.Errorf("unknown method %s: use %s", input.Quote(string(name)), input.Alternatives(append(NamesOf(methods), allMethods)))
}
