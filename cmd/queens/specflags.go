package main

import (
	"github.com/spf13/cobra"

	"github.com/nqueens-batch/queens/internal/spec"
)

// addSpecFlags adds the flags and arguments that describe a batch. The function
// that it returns reads them, once they are parsed.
func addSpecFlags(cmd *cobra.Command) func(args []string) (spec.Spec, error) {
	var asked spec.Spec
	cmd.Args = arguments(0, 0)
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVarP(&asked.Sizes, "n", "n", "", "board `sizes`, such as 8 or 4-12,16")
	flags.StringArrayVarP(&asked.Methods, "methods", "m", nil, "method `names` with commas, or all (default: the fastest)")
	flags.StringVar(&asked.Goal, "goal", "", "`count`, all or first (default count)")
	flags.IntVar(&asked.Repeat, "repeat", 1, "times to run each job")
	flags.StringVar(&asked.Timeout, "timeout", "", "most solving time for each job, a `duration` such as 30s")
	flags.StringVar(&asked.Units, "units", "", "count only units `A-B`, for a subtotal")
	flags.BoolVar(&asked.Unique, "unique", false, "also count up to rotation and reflection")
	flags.BoolVar(&asked.Exclusive, "exclusive", false, "run each job with the worker's other slots idle")
	flags.StringVar(&asked.Label, "label", "", "`text` to find the batch by")
	flags.IntVar(&asked.Priority, "priority", 0, "higher goes first")
	flags.StringVar(&asked.Pool, "pool", "", "the `name` of the workers' pool (default \""+spec.DefaultPool+"\")")
	flags.StringVar(&asked.Key, "key", "", "if a batch already has this `key`, use it and submit nothing")
	flags.BoolVarP(&asked.Yes, "yes", "y", false, "accept a job that is predicted to be very large")
	return func([]string) (spec.Spec, error) {
		if asked.Repeat == 0 {
			return asked, spec.Errorf("repeat 0 would run nothing: use 1 or more")
		}
		return asked, nil
	}
}
