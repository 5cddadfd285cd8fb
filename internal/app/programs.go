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

// ReadPrograms makes methods of the definitions in those files, and of those in the form NAME=COMMAND.
func ReadPrograms(files, flags []string) (methods []solver.Method, err error) {
	var definitions []program.Definition
	for _, file := range files {
		read, err := program.ReadFile(file)
		if err != nil {
			return nil, err
		}
		definitions = append(definitions, read...)
	}
	for _, flag := range flags {
		definition, err := program.ParseFlag(flag)
		if err != nil {
			return nil, err
		}
		definitions = append(definitions, definition)
	}
	for _, definition := range definitions {
		name := solver.Name(input.Fold(definition.Name))
		if err := spec.CheckProgramName(name); err != nil {
			return nil, err
		}
		if _, twice := solver.Find(methods, name); twice {
			return nil, input.Errorf("the name %s is given twice: give each program its own", name)
		}
		method, err := definition.Method()
		if err != nil {
			return nil, input.Errorf("%s: %w", name, err)
		}
		methods = append(methods, method)
	}
	return methods, nil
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

// methodsNamed finds the methods of a batch that this process is to work on.
func (a *App) methodsNamed(names ...solver.Name) ([]solver.Method, error) {
	methods := make([]solver.Method, len(names))
	for i, name := range names {
		method, known := solver.Find(a.methods, name)
		if !known {
			return nil, input.Errorf("this command has no method %q. If that is your own program, give it with --solver %[1]s=COMMAND or --solvers FILE; otherwise upgrade queens", name)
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
