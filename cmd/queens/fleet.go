package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/nqueens-batch/queens/internal/app"
	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/store"
)

func workersCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "workers", Short: "List the workers and schedulers, what they are doing, and what they have finished", Args: arguments(0, 0)}
	out := newPrinter(cmd)
	cmd.RunE = withApp(func(cmd *cobra.Command, a *app.App) error {
		fleet, err := a.Fleet(cmd.Context())
		if err != nil {
			return err
		}
		return printFleet(out, fleet)
	})
	return cmd
}

func printFleet(out *printer, fleet app.Fleet) error {
	return printResult(out, fleet, func(app.Fleet) []render.Section {
		schedulers := render.Map(fleet.Schedulers, func(p store.Process) app.Worker { return app.Worker{Process: p} })
		live := slices.Concat(schedulers, fleet.Workers)
		if len(live) == 0 {
			note(out.cmd, "No worker or scheduler is running: `queens up` starts one of each.")
		}
		return []render.Section{{Table: render.Tabulate(live, processFields)}, {Table: render.Tabulate(fleet.Stopped, stoppedFields)}}
	})
}

// processFields describe a worker, or a scheduler, which has no slots.
var processFields = []render.Field[app.Worker]{
	render.Right("id", func(w app.Worker) string { return render.Int(w.ID) }),
	render.Left("role", func(w app.Worker) string { return string(w.Role) }),
	render.Left("name", func(w app.Worker) string { return w.Name }),
	render.Left("host", func(w app.Worker) string { return w.Host }),
	render.Right("pid", func(w app.Worker) string { return render.Int(w.PID) }),
	render.Left("pool", func(w app.Worker) string { return string(w.Pool) }),
	render.Left("methods", app.Worker.MethodList),
	render.Left("CPU", func(w app.Worker) string { return w.CPU }),
	render.Left("kernel", func(w app.Worker) string { return string(w.Kernel) }),
	render.Left("build", func(w app.Worker) string { return w.Build }),
	render.Right("slots", func(w app.Worker) string {
		if w.Slots == 0 {
			return ""
		}
		return fmt.Sprintf("%d/%d", min(len(w.Running), w.Slots), w.Slots)
	}),
	render.Right("shards done", func(w app.Worker) string { return render.UnlessZero(w.Shards) }),
	render.Right("CPU time", func(w app.Worker) string { return render.SecondsUnlessZero(w.CPUSeconds) }),
	render.Left("doing", func(w app.Worker) string {
		if w.Slots == 0 {
			return ""
		}
		return w.Doing()
	}),
	render.Left("trouble", func(w app.Worker) string { return w.Trouble }),
}

var stoppedFields = []render.Field[store.StoppedWorker]{
	render.Left("stopped worker", func(w store.StoppedWorker) string { return w.Name }),
	render.Left("host", func(w store.StoppedWorker) string { return w.Host }),
	render.Right("shards done", func(w store.StoppedWorker) string { return render.Int(w.Shards) }),
	render.Right("CPU time", func(w store.StoppedWorker) string { return render.Seconds(w.CPUSeconds) }),
	render.Left("last seen", func(w store.StoppedWorker) string { return render.Minute(w.SeenAt) }),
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
