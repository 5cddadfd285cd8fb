package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/nqueens-batch/queens/internal/app"
	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/solver"
)

func methodsCommand() *cobra.Command {
	type method struct {
		Name     solver.Name   `json:"name"`
		Goals    []solver.Goal `json:"goals"`
		Summary  string        `json:"summary"`
		Examines string        `json:"examines,omitempty"`
	}
	cmd := &cobra.Command{Use: "methods", Short: "List the methods and their goals", Args: arguments(0, 0)}
	out := newPrinter(cmd)
	cmd.RunE = func(*cobra.Command, []string) error {
		listed := render.Map(methods, func(m solver.Method) method {
			about := m.Describe()
			return method{about.Name, about.Goals, about.Summary, about.Examines}
		})
		return printTable(out, map[string][]method{"methods": listed}, listed, []render.Field[method]{
			render.Left("method", func(m method) string { return string(m.Name) }),
			render.Left("goals", func(m method) string { return render.Join(m.Goals, ", ") }),
			render.Left("what it is", func(m method) string { return m.Summary }),
		}, "")
	}
	return cmd
}

func versionCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "version", Short: "Print the build and the machine, as they are stored with timings", Args: arguments(0, 0)}
	out := newPrinter(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		v := app.ThisVersion()
		out.cmd = cmd // which is another command for `queens --version`
		return printLines(out, v, fmt.Sprintf("queens %s (%s, %s), schema %d", v.Build, v.GoVersion, v.OS, v.Schema),
			fmt.Sprintf("%s, %d cores, kernels: %s", v.CPU, v.Cores, render.Join(v.Kernels, ", ")))
	}
	return cmd
}
