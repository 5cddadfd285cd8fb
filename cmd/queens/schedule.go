package main

import (
	"bytes"
	"encoding/json"
	"time"

	"github.com/spf13/cobra"

	"github.com/nqueens-batch/queens/internal/app"
	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/store"
)

func scheduleCommand() *cobra.Command {
	cmd := groupCommand("schedule", "Add, list and remove schedules, which submit a batch at set times")
	cmd.AddCommand(scheduleAddCommand(), scheduleListCommand(), scheduleRemoveCommand())
	return cmd
}

func scheduleAddCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "add --cron WHEN -n SIZES", Short: "Have the schedulers submit a batch at set times, and print the schedule's id",
		Example: `  queens schedule add --cron "0 3 * * *" -n 8-14 -m bitboard --repeat 10 --label nightly
  queens schedule add --cron "CRON_TZ=Europe/Oslo 30 6 * * MON" -f weekly.yaml`,
	}
	var when store.Schedule
	cmd.Flags().StringVar(&when.Cron, "cron", "", "`when` to submit: five cron fields, in UTC unless they follow CRON_TZ=Zone")
	cmd.Flags().BoolVar(&when.SkipIfOpen, "skip-if-open", false, "submit nothing while an earlier batch of this schedule is running or paused")
	flags := addSpecFlags(cmd)
	out := newPrinter(cmd)
	checkFirst(cmd, func() error {
		if when.Cron == "" {
			return input.Errorf(`--cron is missing: say when to submit, such as --cron "0 3 * * *"`)
		}
		return nil
	})
	cmd.RunE = flags.withBatch(notePrograms(cmd), func(a *app.App, batch app.PreparedBatch) error {
		schedule, err := a.AddSchedule(cmd.Context(), when, batch)
		if err != nil {
			return err
		}
		note(cmd, "Its first batch is due at %s. A scheduler must be running to submit it.", nextFiring(schedule))
		return printLines(out, schedule, render.Int(schedule.ID))
	})
	return cmd
}

func nextFiring(s store.Schedule) string { return s.NextAt.Local().Format(time.DateTime + " MST") }

func scheduleListCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "list", Short: "List the schedules", Args: arguments(0, 0)}
	out := newPrinter(cmd)
	cmd.RunE = withApp(func(cmd *cobra.Command, a *app.App) error {
		schedules, err := a.Schedules(cmd.Context())
		if err != nil {
			return err
		}
		return printTable(out, map[string][]store.Schedule{"schedules": schedules}, schedules, scheduleFields,
			"There are no schedules: `queens schedule add` makes one.")
	})
	return cmd
}

var scheduleFields = []render.Field[store.Schedule]{
	render.Right("schedule", func(s store.Schedule) string { return render.Int(s.ID) }),
	render.Left("cron", func(s store.Schedule) string { return s.Cron }),
	render.Left("next", nextFiring),
	render.Right("last batch", func(s store.Schedule) string { return render.UnlessZero(s.LastBatch) }),
	render.Right("open batches", func(s store.Schedule) string { return render.Int(s.OpenBatches) }),
	render.Left("if one is open", func(s store.Schedule) string {
		if s.SkipIfOpen {
			return "skip"
		}
		return "submit"
	}),
	render.Left("spec", func(s store.Schedule) string {
		var asked bytes.Buffer
		_ = json.Compact(&asked, s.Spec) // Postgres keeps only valid JSON
		return input.Shorten(asked.String(), 100)
	}),
	render.Left("error", func(s store.Schedule) string { return s.Error }),
}

func scheduleRemoveCommand() *cobra.Command {
	return &cobra.Command{
		Use: "remove SCHEDULE", Short: "Remove a schedule, and keep the batches that it made", Args: arguments(1, 1),
		RunE: withID("schedule", func(cmd *cobra.Command, a *app.App, id store.ScheduleID) error {
			if err := a.RemoveSchedule(cmd.Context(), id); err != nil {
				return err
			}
			note(cmd, "Schedule %d is removed.", id)
			return nil
		}),
	}
}
