package main

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/nqueens-batch/queens/internal/app"
	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/store"
)

func workersCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "workers", Short: "List the running workers and schedulers, and what they are doing", Args: arguments(0, 0)}
	out := newPrinter(cmd)
	cmd.RunE = withApp(func(cmd *cobra.Command, a *app.App) error {
		fleet, err := a.Fleet(cmd.Context())
		if err != nil {
			return err
		}
		schedulers := render.Map(fleet.Schedulers, func(p store.Process) app.Worker { return app.Worker{Process: p} })
		return printTable(out, fleet, append(schedulers, fleet.Workers...), processFields,
			"No worker or scheduler is running: `queens up` starts one of each.")
	})
	return cmd
}

// processFields describe a worker, or a scheduler, which has no slots.
var processFields = []render.Field[app.Worker]{
	render.Right("id", func(w app.Worker) string { return render.Int(w.ID) }),
	render.Left("role", func(w app.Worker) string { return string(w.Role) }),
	render.Left("name", func(w app.Worker) string { return w.Name }),
	render.Left("host", func(w app.Worker) string { return w.Host }),
	render.Right("pid", func(w app.Worker) string { return render.Int(w.PID) }),
	render.Left("pool", func(w app.Worker) string { return string(w.Pool) }),
	render.Left("methods", func(w app.Worker) string {
		if len(w.Methods) == len(methods) {
			return "all"
		}
		return render.Join(w.Methods, ",")
	}),
	render.Left("CPU", func(w app.Worker) string { return w.CPU }),
	render.Left("kernel", func(w app.Worker) string { return string(w.Kernel) }),
	render.Left("build", func(w app.Worker) string { return w.Build }),
	render.Right("slots", func(w app.Worker) string {
		if w.Slots == 0 {
			return ""
		}
		return fmt.Sprintf("%d/%d", min(len(w.Running), w.Slots), w.Slots)
	}),
	render.Left("doing", func(w app.Worker) string {
		if w.Slots == 0 {
			return ""
		}
		return w.Doing()
	}),
	render.Left("trouble", func(w app.Worker) string { return w.Trouble }),
}

func migrateCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "migrate", Short: "Create or upgrade the schema; safe to run at any time", Args: arguments(0, 0)}
	out := newPrinter(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		migration, err := app.Migrate(cmd.Context(), configFor(cmd))
		if err != nil {
			return err
		}
		line := fmt.Sprintf("The schema is at version %d. Migrations applied now: %d.", migration.Version, migration.Applied)
		return printLines(out, migration, line)
	}
	return cmd
}

func doctorCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "doctor", Short: "Check the servers, the schema and the settings, and say how to fix what is wrong", Args: arguments(0, 0)}
	out := newPrinter(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		diagnosis := app.Doctor(cmd.Context(), configFor(cmd))
		err := printTable(out, diagnosis, diagnosis.Findings, []render.Field[app.Finding]{
			render.Left("check", func(f app.Finding) string { return f.Check }),
			render.Left("result", func(f app.Finding) string { return string(f.Grade) }),
			render.Left("detail", func(f app.Finding) string { return strings.Join(strings.Fields(f.Detail), " ") }),
		}, "")
		return cmp.Or(err, diagnosis.Failure)
	}
	return cmd
}
