package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/nqueens-batch/queens/internal/app"
	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/internal/machine"
	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/solver"
)

// A choice is a flag that takes one of a few words, in any case.
type choice[Word ~string] struct {
	value *Word
	words []Word
}

func (c choice[Word]) String() string { return string(*c.value) }
func (c choice[Word]) Type() string   { return render.Join(c.words, "|") }

func (c choice[Word]) Set(text string) error {
	word := Word(input.Fold(text))
	if !slices.Contains(c.words, word) {
		return fmt.Errorf("choose from %s", render.Join(c.words, ", "))
	}
	*c.value = word
	return nil
}

// choiceVar adds a flag whose default is what value holds.
func choiceVar[Word ~string](cmd *cobra.Command, value *Word, name, usage string, words ...Word) {
	cmd.Flags().Var(choice[Word]{value, words}, name, usage)
	completions := render.Map(words, func(word Word) string { return string(word) })
	complete := cobra.FixedCompletions(completions, cobra.ShellCompDirectiveNoFileComp)
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(name, complete))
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
	span, err := input.ParseDuration(text)
	*d = duration(span)
	return err
}

func durationVar(cmd *cobra.Command, value *time.Duration, name, usage string) {
	cmd.Flags().Var((*duration)(value), name, usage)
}

// withExample adds the example, if there is one, to a flag's help. It is quoted if a shell would split it.
func withExample(help, example string) string {
	if example == "" {
		return help
	}
	if strings.Contains(example, " ") {
		example = strconv.Quote(example)
	}
	return help + ", such as " + example
}

func addSlotsFlags(cmd *cobra.Command, slots *app.Slots) {
	cmd.Flags().IntVar(&slots.Count, "slots", machine.UsableCPUs, "how many shards to solve at once")
	addKernelFlag(cmd, &slots.Kernel)
}

func addKernelFlag(cmd *cobra.Command, kernel *solver.Kernel) {
	choiceVar(cmd, kernel, "kernel", "the kernel to count with (default: the fastest on this CPU; batches cannot use gpu)", append(solver.Kernels(), solver.KernelGPU)...)
}

func addDeviceFlag(cmd *cobra.Command, numbers *[]int) {
	cmd.Flags().IntSliceVar(numbers, "device", nil, "with --kernel gpu, the `numbers` of the devices to use, as doctor lists them (default: every GPU)")
}
