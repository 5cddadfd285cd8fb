package main

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/nqueens-batch/queens/internal/app"
	"github.com/nqueens-batch/queens/internal/report"
	"github.com/nqueens-batch/queens/internal/spec"
	"github.com/nqueens-batch/queens/solver"
)

// A choice is a flag that takes one of a few words, in any case.
type choice[Word ~string] struct {
	value *Word
	words []Word
}

func (c choice[Word]) String() string { return string(*c.value) }
func (c choice[Word]) Type() string   { return report.Join(c.words, "|") }

func (c choice[Word]) Set(text string) error {
	word := Word(strings.ToLower(strings.TrimSpace(text)))
	if !slices.Contains(c.words, word) {
		return fmt.Errorf("choose from %s", report.Join(c.words, ", "))
	}
	*c.value = word
	return nil
}

// choiceVar adds a flag whose default is what value holds.
func choiceVar[Word ~string](cmd *cobra.Command, value *Word, name, usage string, words ...Word) {
	cmd.Flags().Var(choice[Word]{value, words}, name, usage)
	completions := strings.Split(report.Join(words, " "), " ")
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(completions, cobra.ShellCompDirectiveNoFileComp)))
}

// A duration is a flag for a positive span of time, read as a spec's timeout is.
type duration time.Duration

func (d *duration) Type() string { return "duration" }

func (d *duration) String() string {
	if *d == 0 {
		return ""
	}
	return time.Duration(*d).String()
}

func (d *duration) Set(text string) error {
	span, err := spec.ParseDuration(text)
	*d = duration(span)
	return err
}

func durationVar(cmd *cobra.Command, value *time.Duration, name, usage string) {
	cmd.Flags().Var((*duration)(value), name, usage)
}

func addSlotsFlags(cmd *cobra.Command, slots *app.Slots) {
	cmd.Flags().IntVar(&slots.Count, "slots", app.UsableCPUs, "shards to solve at once")
	addKernelFlag(cmd, &slots.Kernel)
}

func addKernelFlag(cmd *cobra.Command, kernel *solver.Kernel) {
	choiceVar(cmd, kernel, "kernel", "vector kernel, of those that this CPU has (default: the fastest)", solver.Kernels()...)
}
