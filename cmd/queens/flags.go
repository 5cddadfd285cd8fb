package main

import (
	"errors"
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

// A parsedFlag is a flag whose text goes to a function. The help shows its valueName, and its default if it has one.
type parsedFlag struct {
	valueName, byDefault string
	parse                func(text string) error
}

func (f parsedFlag) Type() string          { return f.valueName }
func (f parsedFlag) String() string        { return f.byDefault }
func (f parsedFlag) Set(text string) error { return f.parse(text) }

// choiceVar adds a flag that takes one of a few words, in any case. Its default is what value holds.
func choiceVar[Word ~string](cmd *cobra.Command, value *Word, name, usage string, words ...Word) {
	choose := func(text string) error {
		*value = Word(input.Fold(text))
		if !slices.Contains(words, *value) {
			return fmt.Errorf("choose from %s", render.Join(words, ", "))
		}
		return nil
	}
	cmd.Flags().Var(parsedFlag{render.Join(words, "|"), string(*value), choose}, name, usage)
	completions := render.Map(words, func(word Word) string { return string(word) })
	complete := cobra.FixedCompletions(completions, cobra.ShellCompDirectiveNoFileComp)
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(name, complete))
}

// durationVar adds a flag for a positive span of time, read as a spec's timeout is.
func durationVar(cmd *cobra.Command, value *time.Duration, name, usage string) {
	flag := parsedFlag{valueName: "duration", parse: func(text string) (err error) {
		*value, err = input.ParseDuration(text)
		return err
	}}
	if *value != 0 {
		flag.byDefault = value.String()
	}
	cmd.Flags().Var(flag, name, usage)
}

// errEmptyValue keeps an unset shell variable from turning a filter into "everything", or turning a gate off.
var errEmptyValue = errors.New("give a value, or leave the flag out")

// refuseUnset rejects a typed value that would mean that its flag was left out.
func refuseUnset(cmd *cobra.Command, names ...string) error {
	for _, name := range names {
		switch flag := cmd.Flags().Lookup(name); {
		case !flag.Changed:
		case flag.Value.String() == "":
			return input.Errorf("--%s is empty: %w", name, errEmptyValue)
		case flag.Value.String() == "0" && flag.Value.Type() != "string":
			return input.Errorf("--%s 0 is out of range: use 1 or more", name)
		}
	}
	return nil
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
