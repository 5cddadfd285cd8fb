package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"time"

	"github.com/jedib0t/go-pretty/v6/text"
	"github.com/spf13/cobra"

	"github.com/nqueens-batch/queens/internal/app"
	"github.com/nqueens-batch/queens/internal/report"
	"github.com/nqueens-batch/queens/internal/spec"
	"github.com/nqueens-batch/queens/store"
)

func scheduleCommand() *cobra.Command {
	cmd := groupCommand("schedule", "Add, list and remove recurring batches")
	cmd.AddCommand(scheduleAddCommand(), scheduleListCommand(), scheduleRemoveCommand())
	return cmd
}

func scheduleAddCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "add --cron WHEN -n SIZES", Short: "Have the schedulers submit a batch again and again, and print the schedule's id",
		Example: `  queens schedule add --cron "0 3 * * *" -n 8-14 -m bitboard --repeat 10 --label nightly
  queens schedule add --cron "CRON_TZ=Europe/Oslo 30 6 * * MON" -f weekly.yaml`,
	}
	cron := cmd.Flags().String("cron", "", "`when` to submit: five cron fields, in UTC unless they follow CRON_TZ=Zone")
	readSpec := addSpecFlags(cmd)
	format := formatFlag(cmd, formatTable, formatJSON)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *cron == "" {
			return spec.Errorf(`--cron is missing: say when to submit, such as --cron "0 3 * * *"`)
		}
		plan, err := prepare(readSpec(args))
		if err != nil {
			return err
		}
		return withApp(cmd, func(a *app.App) error {
			schedule, err := a.AddSchedule(cmd.Context(), *cron, plan)
			if err != nil {
				return err
			}
			note(cmd, "It first fires at %s, if a scheduler is running.", schedule.NextAt.Local().Format(firingLayout))
			if *format == formatJSON {
				return writeJSON(cmd.OutOrStdout(), schedule)
			}
			_, err = fmt.Fprintln(cmd.OutOrStdout(), schedule.ID)
			return err
		})
	}
	return cmd
}

const firingLayout = time.DateTime + " MST"

func scheduleListCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "list", Short: "List the recurring batches", Args: arguments(0, 0)}
	format := formatFlag(cmd, formatTable, formatJSON)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		return withApp(cmd, func(a *app.App) error {
			schedules, err := a.Schedules(cmd.Context())
			switch {
			case err != nil:
				return err
			case *format == formatJSON:
				return writeJSON(cmd.OutOrStdout(), struct {
					Schedules []store.Schedule `json:"schedules"`
				}{schedules})
			case len(schedules) == 0:
				note(cmd, "There are no schedules: `queens schedule add` makes one.")
				return nil
			}
			return scheduleTable(schedules).WriteText(cmd.OutOrStdout())
		})
	}
	return cmd
}

func scheduleTable(schedules []store.Schedule) report.Table {
	const specWidth = 100
	table := report.Table{Columns: columns(">schedule", "cron", "next", ">last batch", "spec", "error")}
	for _, s := range schedules {
		var asked bytes.Buffer
		_ = json.Compact(&asked, s.Spec) // Postgres keeps only valid JSON
		last := ""
		if s.LastBatch != 0 {
			last = fmt.Sprint(s.LastBatch)
		}
		table.Add(fmt.Sprint(s.ID), s.Cron, s.NextAt.Local().Format(firingLayout), last, text.Snip(asked.String(), specWidth, "…"), s.Error)
	}
	return table
}

func scheduleRemoveCommand() *cobra.Command {
	return &cobra.Command{
		Use: "remove SCHEDULE", Short: "End a recurring batch; the batches that it made stay", Args: arguments(1, 1),
		RunE: onID("schedule", func(cmd *cobra.Command, a *app.App, id store.ScheduleID) error {
			if err := a.RemoveSchedule(cmd.Context(), id); err != nil {
				return err
			}
			note(cmd, "Schedule %d is removed.", id)
			return nil
		}),
	}
}
