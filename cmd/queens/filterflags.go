package main

import (
	"cmp"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/internal/selection"
)

// addFilterFlags adds a flag for each filter, and returns the selection that they fill in.
func addFilterFlags(cmd *cobra.Command) selection.Selection {
	selected, flags := selection.Selection{}, cmd.Flags()
	flags.SortFlags = false
	flagOfKey := map[string]string{} // a flag may also be typed as a selection spells it
	for _, filter := range selection.Filters {
		name := cmp.Or(filter.Flag, string(filter.Key))
		flagOfKey[string(filter.Key)] = name
		flags.VarP(filterFlag(filter, selected), name, filter.Short, withExample(filter.Help, filter.Example))
	}
	flags.SetNormalizeFunc(func(_ *pflag.FlagSet, name string) pflag.NormalizedName {
		return pflag.NormalizedName(cmp.Or(flagOfKey[name], name))
	})
	return selected
}

// addBatchSelection is addFilterFlags for a command whose arguments are batch ids and ranges, like those of --batch.
func addBatchSelection(cmd *cobra.Command) selection.Selection {
	selected := addFilterFlags(cmd)
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		for _, ids := range args {
			if err := cmd.Flags().Set(string(selection.Batch), ids); err != nil {
				return input.Errorf("%q is not a batch id: give its number", ids)
			}
		}
		return checkSelection(cmd, selected)
	}
	return selected
}

// checkSelection finds bad filters before any server is started, and says what their dates resolve to.
func checkSelection(cmd *cobra.Command, selected selection.Selection) error {
	_, err := selected.Resolve(methods, time.Now())
	if dates := selected.Dates(time.Now()); err == nil && dates != "" {
		note(cmd, "The dates select batches %s.", dates)
	}
	return err
}

// filterFlag puts one filter's value into a selection.
func filterFlag(filter selection.Filter, into selection.Selection) parsedFlag {
	return parsedFlag{valueName: "text", parse: func(text string) error {
		if strings.TrimSpace(text) == "" {
			return errEmptyValue
		}
		if earlier := into[filter.Key]; filter.List && earlier != "" {
			text = earlier + "," + text
		}
		into[filter.Key] = text
		return nil
	}}
}
