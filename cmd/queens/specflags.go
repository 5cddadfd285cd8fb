package main

import (
	"context"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/nqueens-batch/queens/internal/spec"
)

// addSpecFlags adds the flags and arguments that describe a batch. The function
// that it returns reads them, once they are parsed.
func addSpecFlags(cmd *cobra.Command) func(args []string) (spec.Spec, error) {
	var typed spec.Spec
	var file string
	var boards []string
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVarP(&typed.Sizes, "n", "n", "", "board `sizes`, such as 8 or 4-12,16")
	addSquaresFlags(cmd, &typed)
	flags.StringArrayVar(&boards, "board", nil, "board `files` or folders, in place of -n")
	flags.StringVarP(&file, "file", "f", "", "a spec `file` in YAML or JSON, which other flags override")
	flags.StringArrayVarP(&typed.Methods, "methods", "m", nil, "method `names` with commas, or all (default: the fastest)")
	flags.StringVar(&typed.Goal, "goal", "", "`count`, all or first (default count)")
	flags.Int64Var(&typed.Limit, "limit", 0, "stop the goal all after `K` solutions")
	flags.Int64Var(&typed.Seed, "seed", 0, "the `number` that fixes a method's random choices (default 1)")
	flags.IntVar(&typed.Repeat, "repeat", 1, "times to run each job")
	flags.StringVar(&typed.Timeout, "timeout", "", "most solving time for each job, a `duration` such as 30s")
	flags.StringVar(&typed.Units, "units", "", "count only units `A-B`, for a subtotal")
	flags.BoolVar(&typed.Unique, "unique", false, "also count up to rotation and reflection")
	flags.BoolVar(&typed.Exclusive, "exclusive", false, "run each job with the worker's other slots idle")
	flags.StringVar(&typed.Label, "label", "", "`text` to find the batch by")
	flags.IntVar(&typed.Priority, "priority", 0, "higher goes first")
	flags.StringVar(&typed.Pool, "pool", "", "the `name` of the workers' pool (default \""+spec.DefaultPool+"\")")
	flags.StringVar(&typed.Key, "key", "", "if a batch already has this `key`, use it and submit nothing")
	flags.BoolVarP(&typed.Yes, "yes", "y", false, "accept a job that is predicted to be very large")

	// The names after the first of --board a b c arrive as arguments.
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if len(boards) > 0 {
			return nil
		}
		return arguments(0, 0)(cmd, args)
	}
	return func(args []string) (spec.Spec, error) {
		if flags.Changed("key") && typed.Key == "" {
			return spec.Spec{}, spec.Errorf("the key is empty, as an unset variable would leave it: give one, or drop --key")
		}
		err := refuseZero(cmd, "repeat", "limit", "seed")
		if err == nil {
			typed.Boards, err = spec.ReadBoards(slices.Concat(boards, args), input(cmd))
		}
		if err != nil || !flags.Changed("file") {
			return typed, err
		}
		saved, err := spec.ReadFile(file, input(cmd))
		return saved.Override(typed, flags.Changed), err
	}
}

func addSquaresFlags(cmd *cobra.Command, into *spec.Spec) {
	cmd.Flags().Var((*squaresFlag)(&into.Queens), "queens", `queens already placed, as row,column: "4,4 5,2"`)
	cmd.Flags().Var((*squaresFlag)(&into.Blocked), "blocked", `squares that no queen may use: "1,1 8,8"`)
}

// A squaresFlag gathers its squares, if it is given more than once.
type squaresFlag string

func (s *squaresFlag) String() string { return string(*s) }
func (s *squaresFlag) Type() string   { return "squares" }

func (s *squaresFlag) Set(text string) error {
	if *s != "" {
		*s += " "
	}
	*s += squaresFlag(text)
	return nil
}

// refuseZero rejects a typed 0 where 0 would mean that the flag was left out.
func refuseZero(cmd *cobra.Command, names ...string) error {
	for _, name := range names {
		if flag := cmd.Flags().Lookup(name); flag.Changed && flag.Value.String() == "0" {
			return spec.Errorf("%s 0 is out of range: use 1 or more", name)
		}
	}
	return nil
}

// input is standard input, but a read that waits on it ends with the command's context.
func input(cmd *cobra.Command) io.Reader {
	return interruptible{cmd.Context(), cmd.InOrStdin()}
}

type interruptible struct {
	ctx    context.Context
	source io.Reader
}

func (r interruptible) Read(p []byte) (int, error) {
	// An abandoned read must not write to the caller's memory.
	buffer, done := make([]byte, min(len(p), 64<<10)), make(chan error, 1)
	go func() {
		n, err := r.source.Read(buffer)
		buffer = buffer[:n]
		done <- err
	}()
	select {
	case err := <-done:
		return copy(p, buffer), err
	case <-r.ctx.Done():
		return 0, r.ctx.Err()
	}
}
