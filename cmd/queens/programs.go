package main

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/nqueens-batch/queens/internal/app"
	"github.com/nqueens-batch/queens/solver"
)

// programs are those that --solver and --solvers have named so far.
var programs struct {
	files, flags []string
	methods      []solver.Method
}

// programsFlag adds to one of the lists of programs.
func programsFlag(list *[]string, valueName string) parsedFlag {
	return parsedFlag{valueName: valueName, parse: func(text string) (err error) {
		*list = append(*list, text)
		programs.methods, err = app.ReadPrograms(programs.files, programs.flags)
		return err
	}}
}

func addSolverFlag(cmd *cobra.Command) {
	cmd.Flags().Var(programsFlag(&programs.flags, "NAME=COMMAND"), "solver",
		"add a program of your own as a method, such as 'mine=python3 queens.py'; N is its last argument, or replaces {n}")
	cmd.Flags().Var(programsFlag(&programs.files, "FILE"), "solvers",
		"add the programs of a YAML map from name to command, and perhaps dir, files, count and as")
}

// allMethods lists the built-in methods, and then the command's programs.
func allMethods() []solver.Method { return slices.Concat(methods, programs.methods) }

// notePrograms is the check of a batch that a fleet is to run. It refuses nothing, and says which programs the workers need.
func notePrograms(cmd *cobra.Command) func(app.PreparedBatch) error {
	return func(batch app.PreparedBatch) error {
		noteAll(cmd, batch.ProgramNotes())
		return nil
	}
}

// withTheSamePrograms ends advice on how to go on with a batch.
func withTheSamePrograms() string {
	if len(programs.methods) == 0 {
		return ""
	}
	return ", given the same --solver or --solvers"
}
