package app

import (
	"context"
	"fmt"
	"slices"

	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/internal/program"
	"github.com/nqueens-batch/queens/internal/spec"
	"github.com/nqueens-batch/queens/solver"
)

// ReadPrograms makes methods of definitions of the form NAME=COMMAND.
func ReadPrograms(definitions []string) ([]solver.Method, error) {
	programs, err := program.Parse(definitions)
	if err != nil {
		return nil, err
	}
	for _, method := range programs {
		if err := spec.CheckProgramName(method.Describe().Name); err != nil {
			return nil, err
		}
	}
	return programs, nil
}

// absentPrograms lists the batch's methods that are programs which this process was not given.
func (p PreparedBatch) absentPrograms() (names []solver.Name) {
	for _, job := range p.request.Jobs {
		absent, isAbsent := job.Method.(solver.External)
		if isAbsent && !slices.Contains(names, solver.Name(absent)) {
			names = append(names, solver.Name(absent))
		}
	}
	return names
}

// CheckRunsHere refuses a batch that names a method which is not among these.
func (p PreparedBatch) CheckRunsHere(methods []solver.Method) error {
	if absent := p.absentPrograms(); len(absent) > 0 {
		return missingProgram(absent[0], methods)
	}
	return nil
}

// missingProgram is for a command that takes --solver.
func missingProgram(name solver.Name, methods []solver.Method) error {
	return fmt.Errorf("%w, or give a program that name with --solver %s=COMMAND", spec.UnknownMethod(name, methods), name)
}

// ProgramNotes say which workers the batch needs.
func (p PreparedBatch) ProgramNotes() (notes []string) {
	for _, name := range p.absentPrograms() {
		notes = append(notes, fmt.Sprintf("%s is not built in, so its jobs wait for a worker that was started with --solver %[1]s=COMMAND", name))
	}
	return notes
}

func isBuiltIn(name solver.Name) bool {
	_, found := solver.Find(solver.Methods(), name)
	return found
}

// CanResume reports whether `resume` and `retry`, which take no programs, can work on a private batch with these methods.
func CanResume(names []solver.Name) bool {
	return !slices.ContainsFunc(names, func(name solver.Name) bool { return !isBuiltIn(name) })
}

// methodsNamed finds the methods of a batch that this process is to work on.
func (a *App) methodsNamed(names ...solver.Name) ([]solver.Method, error) {
	methods := make([]solver.Method, len(names))
	for i, name := range names {
		method, known := solver.Find(a.methods, name)
		if !known {
			return nil, input.Errorf("this command has no method %q. If that is your own program, give it to `queens run --solver %[1]s=COMMAND`; otherwise upgrade queens", name)
		}
		methods[i] = method
	}
	return methods, nil
}

// checkMethodsExist refuses a name in a filter that is neither a method here nor that of a stored batch.
func (a *App) checkMethodsExist(ctx context.Context, names ...solver.Name) error {
	for _, name := range names {
		if _, known := solver.Find(a.methods, name); known {
			continue
		}
		stored, err := a.store.HasMethod(ctx, name)
		if err != nil {
			return err
		}
		if !stored {
			return spec.UnknownMethod(name, a.methods)
		}
	}
	return nil
}
