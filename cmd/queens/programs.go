package main

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/nqueens-batch/queens/internal/app"
	"github.com/nqueens-batch/queens/solver"
)

// A programsFlag gathers the user's own programs.
type programsFlag struct {
	definitions []string
	methods     []solver.Method
}

func (f *programsFlag) String() string { return "" }
func (f *programsFlag) Type() string   { return "NAME=COMMAND" }

func (f *programsFlag) Set(definition string) (err error) {
	f.definitions = append(f.definitions, definition)
	f.methods, err = app.ReadPrograms(f.definitions)
	return err
}

func addSolverFlag(cmd *cobra.Command) {
	cmd.Flags().Var(&programsFlag{}, "solver", "add a program of your own as a method, such as 'mine=python3 queens.py'; N is its last argument, or replaces {n}")
}

// programsOf is empty for a command that has no --solver.
func programsOf(cmd *cobra.Command) []solver.Method {
	if flag := cmd.Flags().Lookup("solver"); flag != nil {
		return flag.Value.(*programsFlag).methods
	}
	return nil
}

// methodsOf lists the built-in methods, and then the command's programs.
func methodsOf(cmd *cobra.Command) []solver.Method { return slices.Concat(methods, programsOf(cmd)) }

// notePrograms is the check of a batch that a fleet is to run. It refuses nothing, and says which programs the workers need.
func notePrograms(cmd *cobra.Command) func(app.PreparedBatch) error {
	return func(batch app.PreparedBatch) error {
		noteAll(cmd, batch.ProgramNotes())
		return nil
	}
}
