package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/nqueens-batch/queens/internal/app"
	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/internal/spec"
	"github.com/nqueens-batch/queens/solver"
)

// specFlags are the flags and arguments that describe a batch.
type specFlags struct {
	typed      spec.Spec
	file       string
	boardFiles []string
}

func addSpecFlags(cmd *cobra.Command) *specFlags {
	f := &specFlags{typed: spec.Spec{Repeat: 1}}
	cmd.Flags().SortFlags = false
	for _, field := range f.typed.Fields() {
		addFieldFlag(cmd, field, &f.boardFiles)
	}
	cmd.Flags().StringVarP(&f.file, "file", "f", "", "read the spec from this YAML or JSON `file`; other flags override it")
	// The names after the first of --board a b c arrive as arguments.
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if len(f.boardFiles) > 0 {
			return nil
		}
		return arguments(0, 0)(cmd, args)
	}
	return f
}

// withBatch makes a body that prepares and checks the batch, and only then connects and calls the action.
func (f *specFlags) withBatch(check func(app.PreparedBatch) error, action func(*app.App, app.PreparedBatch) error) body {
	return func(cmd *cobra.Command, args []string) error {
		asked, err := f.read(cmd, args)
		if err != nil {
			return err
		}
		noteAll(cmd, asked.Warnings())
		if len(asked.Methods) == 0 {
			asked.Methods = render.Map(programs.methods, func(m solver.Method) string { return string(m.Describe().Name) })
		}
		batch, err := app.Prepare(asked, allMethods())
		if err != nil {
			return err
		}
		if err := check(batch); err != nil {
			return err
		}
		return withApp(func(_ *cobra.Command, a *app.App) error { return action(a, batch) })(cmd, args)
	}
}

// addFieldFlag makes a flag of a spec's field. Boards are given as the names of files.
func addFieldFlag(cmd *cobra.Command, field spec.Field, boardFiles *[]string) {
	flags, help := cmd.Flags(), withExample(field.Doc, field.Example)
	if name := field.ValueName; name != "" {
		help = strings.Replace(help, name, "`"+name+"`", 1)
	}
	switch target := field.Value.Addr().Interface().(type) {
	case *[]spec.Board:
		flags.StringArrayVar(boardFiles, field.Name, nil, "`files` or folders with "+help)
	case *[]string:
		flags.StringArrayVarP(target, field.Name, field.Short, nil, help)
	case *bool:
		flags.BoolVarP(target, field.Name, field.Short, *target, help)
	case *int:
		flags.IntVarP(target, field.Name, field.Short, *target, help)
	case *int64:
		flags.Int64VarP(target, field.Name, field.Short, *target, help)
	case *string:
		if field.Section == "board" {
			flags.Var(squaresFlag(target), field.Name, help)
		} else {
			flags.StringVarP(target, field.Name, field.Short, *target, help)
		}
	}
}

// read opens the files that the flags name, and returns the whole spec.
func (f *specFlags) read(cmd *cobra.Command, args []string) (spec.Spec, error) {
	typed := f.typed
	if err := refuseUnset(cmd, "key", "part", "units", "repeat", "limit", "seed"); err != nil {
		return spec.Spec{}, err
	}
	var err error
	typed.Boards, err = spec.ReadBoards(slices.Concat(f.boardFiles, args), stdin(cmd))
	if err != nil || !cmd.Flags().Changed("file") {
		return typed, err
	}
	saved, err := spec.ReadFile(f.file, stdin(cmd), allMethods())
	return saved.Override(typed, cmd.Flags().Changed), err
}

// squaresFlag gathers its squares, if it is given more than once.
func squaresFlag(squares *string) parsedFlag {
	return parsedFlag{valueName: "squares", parse: func(text string) error {
		*squares = strings.TrimSpace(*squares + " " + text)
		return nil
	}}
}
