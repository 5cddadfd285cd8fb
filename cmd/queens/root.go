package main

import (
	"errors"
	"log/slog"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/nqueens-batch/queens/internal/app"
	"github.com/nqueens-batch/queens/internal/spec"
)

func newRoot() *cobra.Command {
	cobra.EnableCommandSorting = false
	root := groupCommand("queens", "Run batches of N-Queens jobs, check the answers, and compare the timings")
	root.Long = root.Short + `.

` + app.DatabaseVariable + ` and ` + app.RedisVariable + ` name the servers. With neither set,
queens starts a private Postgres and Redis, and keeps their data in ` + app.HomeVariable + `.`
	root.Example = `  queens run -n 4-10 -m backtrack,permute --repeat 5
  queens run -n 8 --goal first`
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SetFlagErrorFunc(badFlag)

	add := func(title string, commands ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: title, Title: title + ":"})
		for _, command := range commands {
			command.GroupID = title
			root.AddCommand(command)
		}
	}
	add("Batches",
		runCommand(),
		submitCommand(),
		statusCommand(),
		waitCommand(),
		pauseCommand(),
		resumeCommand(),
		cancelCommand(),
		retryCommand(),
		rerunCommand(),
		deleteCommand(),
		scheduleCommand(),
	)
	add("Big counts",
		estimateCommand(),
		ledgerCommand(),
		recountCommand(),
	)
	add("Results",
		reportCommand(),
		compareCommand(),
		historyCommand(),
		solutionsCommand(),
		verifyCommand(),
	)
	add("Fleet",
		upCommand(),
		schedulerCommand(),
		workerCommand(),
		serveCommand(),
		workersCommand(),
		migrateCommand(),
		doctorCommand(),
	)
	root.AddCommand(methodsCommand(), versionCommand())
	root.InitDefaultHelpCmd()
	help, _, _ := root.Find([]string{"help"})
	help.Args = func(_ *cobra.Command, topic []string) error {
		if found, rest, _ := root.Find(topic); found.HasSubCommands() && len(rest) > 0 {
			return unknownCommand(found, rest[0])
		}
		return nil
	}
	return root
}

func unknownCommand(parent *cobra.Command, name string) error {
	if near := parent.SuggestionsFor(name); len(near) > 0 {
		return spec.Errorf("unknown command %q: did you mean %s?", name, strings.Join(near, " or "))
	}
	return spec.Errorf("unknown command %q: `%s --help` lists the commands", name, parent.CommandPath())
}

// groupCommand makes a command that only holds others.
func groupCommand(use, short string) *cobra.Command {
	return &cobra.Command{
		Use: use, Short: short, SuggestionsMinimumDistance: 2,
		// A mistyped command's flags should not hide the mistake.
		DisableFlagParsing: true,
		Args:               cobra.ArbitraryArgs,
		RunE: func(cmd *cobra.Command, args []string) error {
			switch {
			case len(args) == 0 || args[0] == "-h" || args[0] == "--help":
				return cmd.Help()
			case args[0] == "--version":
				return versionCommand().RunE(cmd, nil)
			case strings.HasPrefix(args[0], "-"):
				return spec.Errorf("flag %q has no command before it: `%s --help` lists the commands", args[0], cmd.CommandPath())
			}
			return unknownCommand(cmd, args[0])
		},
	}
}

// arguments accepts that many, and otherwise shows how the command is written.
func arguments(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) < least:
			return spec.Errorf("an argument is missing: write `%s`", cmd.UseLine())
		case len(args) > most:
			return spec.Errorf("unexpected argument %q: write `%s`, and quote any value that holds a space", args[most], cmd.UseLine())
		}
		return nil
	}
}

func parseID[ID ~int64](kind, text string) (ID, error) {
	id, err := strconv.ParseInt(strings.TrimSpace(text), 10, 64)
	if err != nil || id < 1 {
		return 0, spec.Errorf("%q is not a %s id: give its number", text, kind)
	}
	return ID(id), nil
}

// configFor sets up a short-lived command, which logs only what goes wrong.
func configFor(cmd *cobra.Command) app.Config {
	log := slog.New(slog.NewTextHandler(cmd.ErrOrStderr(), &slog.HandlerOptions{Level: slog.LevelWarn}))
	return app.Config{Servers: app.ServersFromEnvironment(), Methods: methods, Log: log}
}

// withApp connects for the length of one action.
func withApp(cmd *cobra.Command, action func(*app.App) error) error {
	a, err := app.Open(cmd.Context(), configFor(cmd))
	if err != nil {
		return err
	}
	defer a.Close()
	return action(a)
}

func badFlag(cmd *cobra.Command, err error) error {
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		var names []string
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			if !flag.Hidden {
				names = append(names, flag.Name)
			}
		})
		if meant, ok := spec.Closest(unknown.GetSpecifiedName(), names); ok {
			return spec.Errorf("%w: did you mean --%s?", err, meant)
		}
	}
	return spec.Errorf("%w (`%s --help` lists the flags)", err, cmd.CommandPath())
}
