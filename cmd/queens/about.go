package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/nqueens-batch/queens/internal/app"
	"github.com/nqueens-batch/queens/internal/report"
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
	format := formatFlag(cmd, formatTable, formatJSON)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		var listing struct {
			Methods []method `json:"methods"`
		}
		table := report.Table{Columns: columns("method", "goals", "what it is")}
		for _, m := range methods {
			about := m.Describe()
			listing.Methods = append(listing.Methods, method{about.Name, about.Goals, about.Summary, about.Examines})
			table.Add(string(about.Name), report.Join(about.Goals, ", "), about.Summary)
		}
		if *format == formatJSON {
			return writeJSON(cmd.OutOrStdout(), listing)
		}
		return table.WriteText(cmd.OutOrStdout())
	}
	return cmd
}

func versionCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "version", Short: "Print the build, and the machine as timings record it", Args: arguments(0, 0)}
	format := formatFlag(cmd, formatTable, formatJSON)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		version := app.ThisVersion()
		if *format == formatJSON {
			return writeJSON(cmd.OutOrStdout(), version)
		}
		_, err := fmt.Fprintf(cmd.OutOrStdout(), "queens %s (%s, %s), schema %d\n%s, %d cores, kernels: %s\n",
			version.Build, version.GoVersion, version.OS, version.Schema, version.CPU, version.Cores, report.Join(version.Kernels, ", "))
		return err
	}
	return cmd
}
