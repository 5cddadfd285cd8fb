package main

import (
	"errors"
	"log/slog"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/nqueens-batch/queens/internal/app"
	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/internal/render"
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
	pause := stopCommand("pause", "Let a batch's running shards finish, and start no more", (*app.App).Pause)
	cancel := stopCommand("cancel", "End a batch, and stop its running shards", (*app.App).Cancel)
	add("Batches", runCommand(), submitCommand(), statusCommand(), jobCommand(), waitCommand(),
		pause, resumeCommand(), cancel, retryCommand(), rerunCommand(), deleteCommand(), scheduleCommand())
	add("Big counts", countCommand(), estimateCommand(), ledgerCommand(), recountCommand())
	add("Results", reportCommand(), compareCommand(), historyCommand(), solutionsCommand(), verifyCommand(),
		exportCommand(), importCommand(), sqlCommand())
	scheduler := roleCommand("scheduler", "Send shards to the workers, and send lost ones again; any number may run",
		app.Roles{Scheduler: true})
	worker := roleCommand("worker", "Solve the shards of one pool's batches", app.Roles{Worker: &app.WorkerRole{}})
	add("Fleet", upCommand(), scheduler, worker, serveCommand(), workersCommand(),
		migrateCommand(), doctorCommand())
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
	if meant, ok := input.Closest(name, render.Map(parent.Commands(), (*cobra.Command).Name)); ok {
		return input.Errorf("unknown command %q: did you mean %s?", name, meant)
	}
	return input.Errorf("unknown command %q: `%s --help` lists the commands", name, parent.CommandPath())
}

// groupCommand makes a command that only holds others.
func groupCommand(use, short string) *cobra.Command {
	return &cobra.Command{
		Use: use, Short: short,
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
				return input.Errorf("flag %q has no command before it: `%s --help` lists the commands", args[0], cmd.CommandPath())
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
			return input.Errorf("an argument is missing: write `%s`", cmd.UseLine())
		case len(args) > most:
			return input.Errorf("unexpected argument %q: write `%s`, and quote any value that holds a space", args[most], cmd.UseLine())
		}
		return nil
	}
}

// checkFirst adds to the checks of its flags that a command makes before it does anything.
func checkFirst(cmd *cobra.Command, check func() error) {
	earlier := cmd.PreRunE
	cmd.PreRunE = func(cmd *cobra.Command, args []string) error {
		if earlier != nil {
			if err := earlier(cmd, args); err != nil {
				return err
			}
		}
		return check()
	}
}

// configFor sets up a short-lived command, which logs only what goes wrong.
func configFor(cmd *cobra.Command) app.Config {
	log := slog.New(slog.NewTextHandler(cmd.ErrOrStderr(), &slog.HandlerOptions{Level: slog.LevelWarn}))
	return app.Config{Servers: app.ServersFromEnvironment(), Methods: allMethods(), Log: log}
}

// A body is what a command does once its flags are parsed.
type body = func(cmd *cobra.Command, args []string) error

// withApp makes a body that connects for the length of one action.
func withApp(action func(*cobra.Command, *app.App) error) body {
	return func(cmd *cobra.Command, _ []string) error {
		a, err := app.Open(cmd.Context(), configFor(cmd))
		if err != nil {
			return err
		}
		defer a.Close()
		return action(cmd, a)
	}
}

// withID is withApp for a command whose argument is the id of that kind of thing.
func withID[ID ~int64](kind string, action func(*cobra.Command, *app.App, ID) error) body {
	return func(cmd *cobra.Command, args []string) error {
		id, err := strconv.ParseInt(strings.TrimSpace(args[0]), 10, 64)
		if err != nil || id < 1 {
			return input.Errorf("%q is not a %s id: give its number", args[0], kind)
		}
		return withApp(func(cmd *cobra.Command, a *app.App) error { return action(cmd, a, ID(id)) })(cmd, args)
	}
}

func badFlag(cmd *cobra.Command, err error) error {
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		cause := invalid.Unwrap()
		unread, isNumber := errors.AsType[*strconv.NumError](cause)
		switch {
		case isNumber && unread.Func == "ParseBool":
			cause = errors.New("write true or false, or give no value")
		case isNumber && errors.Is(unread, strconv.ErrRange):
			cause = errors.New("the number is too large")
		case isNumber && unread.Func == "ParseUint":
			cause = errors.New("write a whole number from 0")
		case isNumber:
			cause = errors.New("write a whole number")
		}
		return input.Errorf("--%s cannot be %s: %w", invalid.GetFlag().Name, input.Quote(invalid.GetValue()), cause)
	}
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		var names []string
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			if !flag.Hidden {
				names = append(names, flag.Name)
			}
		})
		if meant, ok := input.Closest(unknown.GetSpecifiedName(), names); ok {
			return input.Errorf("%w: did you mean --%s?", err, meant)
		}
	}
	return input.Errorf("%w (`%s --help` lists the flags)", err, cmd.CommandPath())
}
