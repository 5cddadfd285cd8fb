package main

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/nqueens-batch/queens/internal/app"
	"github.com/nqueens-batch/queens/internal/report"
)

func workersCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "workers", Short: "List who is alive, on what machine and build, doing what", Args: arguments(0, 0)}
	format := formatFlag(cmd, formatTable, formatJSON)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		return withApp(cmd, func(a *app.App) error {
			fleet, err := a.Fleet(cmd.Context())
			switch {
			case err != nil:
				return err
			case *format == formatJSON:
				return writeJSON(cmd.OutOrStdout(), fleet)
			case len(fleet.Workers)+len(fleet.Schedulers) == 0:
				note(cmd, "No worker or scheduler is alive: `queens up` starts one of each.")
				return nil
			}
			return fleetTable(fleet).WriteText(cmd.OutOrStdout())
		})
	}
	return cmd
}

func fleetTable(fleet app.Fleet) report.Table {
	table := report.Table{Columns: columns(">id", "role", "host", ">pid", "pool", "methods", "CPU", "kernel", "build", ">slots", "doing", "trouble")}
	for _, s := range fleet.Schedulers {
		table.Add(fmt.Sprint(s.ID), string(s.Role), s.Host, fmt.Sprint(s.PID), string(s.Pool), "", s.CPU, "", s.Build, "", "", s.Trouble)
	}
	for _, w := range fleet.Workers {
		names := report.Join(w.Methods, ",")
		if len(w.Methods) == len(methods) {
			names = "all"
		}
		table.Add(fmt.Sprint(w.ID), string(w.Role), w.Host, fmt.Sprint(w.PID), string(w.Pool), names, w.CPU, string(w.Kernel), w.Build,
			fmt.Sprintf("%d/%d", min(len(w.Running), w.Slots), w.Slots), w.Doing(), w.Trouble)
	}
	return table
}

func migrateCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "migrate", Short: "Create or upgrade the schema; safe to run at any time", Args: arguments(0, 0)}
	format := formatFlag(cmd, formatTable, formatJSON)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		migration, err := app.Migrate(cmd.Context(), configFor(cmd))
		switch {
		case err != nil:
			return err
		case *format == formatJSON:
			return writeJSON(cmd.OutOrStdout(), migration)
		}
		_, err = fmt.Fprintf(cmd.OutOrStdout(), "The schema is at version %d (migrations applied now: %d).\n", migration.Version, migration.Applied)
		return err
	}
	return cmd
}

func doctorCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "doctor", Short: "Check servers, versions, schema and settings, and say how to mend each", Args: arguments(0, 0)}
	format := formatFlag(cmd, formatTable, formatJSON)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		diagnosis := app.Doctor(cmd.Context(), configFor(cmd))
		if *format == formatJSON {
			return cmp.Or(writeJSON(cmd.OutOrStdout(), diagnosis), diagnosis.Failure)
		}
		table := report.Table{Columns: columns("check", "result", "detail")}
		for _, finding := range diagnosis.Findings {
			table.Add(finding.Check, string(finding.Grade), strings.Join(strings.Fields(finding.Detail), " "))
		}
		return cmp.Or(table.WriteText(cmd.OutOrStdout()), diagnosis.Failure)
	}
	return cmd
}
