package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/nqueens-batch/queens/internal/app"
	"github.com/nqueens-batch/queens/internal/input"
)

func countCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "count -n N", Short: "Count the solutions of one size, or a part of them, with no server", Args: arguments(0, 0),
		Long: `Count the solutions of one size, or a part of them, in this process. It needs no server and no home.

With -o, each finished shard is added to a ledger file, and the same command goes on where it stopped.
` + "`queens ledger` joins the files of a count's parts.",
		Example: `  queens count -n 20
  queens count -n 28 --part 17/500 -o parts/17.csv
  queens count -n 26 --kernel gpu -o q26.csv`,
	}
	var asked app.CountRequest
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVarP(&asked.Spec.Sizes, "n", "n", "", "the board's `size`")
	flags.StringArrayVarP(&asked.Spec.Methods, "method", "m", nil, "the method's `name` (default: the fastest, or with --units colour)")
	for _, field := range asked.Spec.Fields() {
		if field.Name == "part" || field.Name == "units" || field.Name == "unique" {
			addFieldFlag(cmd, field, nil)
		}
	}
	flags.StringVarP(&asked.Path, "output", "o", "", "add each finished shard to this ledger `file`, and skip those that it has")
	addSlotsFlags(cmd, &asked.Slots)
	addDeviceFlag(cmd, &asked.Slots.Devices)
	flags.StringVar(&asked.Name, "name", "", "this machine's `name` in the ledger (default: the host's)")
	flags.BoolVarP(&asked.Spec.Yes, "yes", "y", false, "accept a count that is predicted to take over a core-day")
	out := newPrinter(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if err := refuseUnset(cmd, "part", "units", "output"); err != nil {
			return err
		}
		if flags.Changed("method") && strings.Trim(strings.Join(asked.Spec.Methods, ""), ", ") == "" {
			return input.Errorf("--method is empty: %w", errEmptyValue)
		}
		display := newProgressDisplay("count")
		tally, err := app.Count(cmd.Context(), asked, methods, display.show)
		display.close()
		if cause := context.Cause(cmd.Context()); err != nil && cause != nil && asked.Path != "" {
			return fmt.Errorf("%w: the same command goes on from %s", cause, input.DisplayName(asked.Path))
		}
		if err != nil {
			return err
		}
		if err := printLines(out, tally, tally.Findings()...); err != nil {
			return err
		}
		return tally.Err()
	}
	return cmd
}
