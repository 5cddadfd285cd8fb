package main

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/nqueens-batch/queens/internal/app"
	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/internal/service"
	"github.com/nqueens-batch/queens/internal/spec"
	"github.com/nqueens-batch/queens/internal/web"
)

func roleCommand(name, short string, roles app.Roles) *cobra.Command {
	cmd := &cobra.Command{Use: name, Short: short, Args: arguments(0, 0)}
	runRoles := addRoleFlags(cmd, roles)
	newLog := addLogFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error { return runServices(cmd, newLog(), runRoles) }
	return cmd
}

func upCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "up", Short: "Run a scheduler, a worker and the web view in one process", Args: arguments(0, 0)}
	runRoles := addRoleFlags(cmd, app.Roles{Scheduler: true, Worker: &app.WorkerRole{}})
	serve := addWebFlags(cmd)
	newLog := addLogFlags(cmd)
	noWeb := cmd.Flags().Bool("no-web", false, "serve no web view or API")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if *noWeb {
			return runServices(cmd, newLog(), runRoles)
		}
		return serve(newLog(), runRoles)
	}
	return cmd
}

func addRoleFlags(cmd *cobra.Command, roles app.Roles) longRunning {
	if worker := roles.Worker; worker != nil {
		addSlotsFlags(cmd, &worker.Slots)
		checkFirst(cmd, func() error { return worker.Slots.Check() })
		addSolverFlag(cmd)
		cmd.Flags().StringVar(&worker.Pool, "pool", spec.DefaultPool, "the `name` of the pool to work for")
		cmd.Flags().StringVar(&worker.Name, "name", "", "the worker's `name` in ledgers and lists (default: the host's)")
		cmd.Flags().StringArrayVarP(&worker.Methods, "methods", "m", nil, "solve only with the methods of these `names` (default: all)")
		durationVar(cmd, &worker.ExitWhenIdle, "exit-when-idle", "exit after this long without work")
	}
	roles.Lease = app.DefaultLease
	durationVar(cmd, &roles.Lease, "lease", "how long a worker may be silent before it loses its shards")
	cmd.Flags().StringVar(&roles.MetricsAddress, "metrics", "", "serve /metrics, /healthz and /readyz at this `address`")
	return func(ctx context.Context, a *app.App) error { return a.RunRoles(ctx, roles) }
}

func addLogFlags(cmd *cobra.Command) (newLog func() *slog.Logger) {
	format, level := "text", "info"
	choiceVar(cmd, &format, "log-format", "how to write the log", "text", "json")
	choiceVar(cmd, &level, "log-level", "the lowest level of message to log", "debug", "info", "warn", "error")
	return func() *slog.Logger {
		var lowest slog.Level
		_ = lowest.UnmarshalText([]byte(level)) // the flag takes only the names of levels
		options := &slog.HandlerOptions{Level: lowest}
		if format == "json" {
			return slog.New(slog.NewJSONHandler(cmd.ErrOrStderr(), options))
		}
		return slog.New(slog.NewTextHandler(cmd.ErrOrStderr(), options))
	}
}

func serveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "serve", Short: "Serve the web view and the HTTP API", Args: arguments(0, 0),
		Long: `Serve the web view, and the HTTP API under /api/v1. It solves nothing: ` + "`queens up`" + ` serves and solves.

It serves only you and root. To serve others, or on any address but loopback, set ` + web.TokenVariable + ` to a secret.
Every page and route then asks for it.`,
		Example: `  queens serve
  queens serve --listen 127.0.0.1:0 --read-only`,
	}
	serve := addWebFlags(cmd)
	newLog := addLogFlags(cmd)
	cmd.RunE = func(*cobra.Command, []string) error { return serve(newLog()) }
	return cmd
}

// addWebFlags returns what runs the web server, with other services beside it.
func addWebFlags(cmd *cobra.Command) (serve func(*slog.Logger, ...longRunning) error) {
	var config web.Config
	cmd.Flags().StringVar(&config.Address, "listen", web.DefaultAddress, "the web view's `address`; port 0 takes any that is free")
	cmd.Flags().BoolVar(&config.ReadOnly, "read-only", false, "refuse every change through the web view and the API")
	return func(log *slog.Logger, others ...longRunning) error {
		config.Token = strings.TrimSpace(os.Getenv(web.TokenVariable))
		config.Log, config.Methods = log, allMethods()
		server, err := web.Listen(config)
		if err != nil {
			return err
		}
		defer server.Close()
		return runServices(cmd, log, append(others, server.Serve)...)
	}
}

// A longRunning function runs until its context ends.
type longRunning func(context.Context, *app.App) error

// runServices returns once one of the services has stopped, and the others after it.
func runServices(cmd *cobra.Command, log *slog.Logger, services ...longRunning) error {
	defer allowTimeToStop(timeToHandBack)()
	config := configFor(cmd)
	config.Log = log
	functions := render.Map(services, func(run longRunning) func(context.Context) error {
		// Each has connections of its own, so that slow web requests cannot take those of a worker.
		return func(ctx context.Context) error {
			a, err := app.Open(ctx, config)
			if err != nil {
				return err
			}
			defer a.Close()
			return run(ctx, a)
		}
	})
	err := service.RunTogether(cmd.Context(), functions...)
	if errors.Is(context.Cause(cmd.Context()), errTerminated) {
		return nil // SIGTERM is the ordinary way for a service to end
	}
	return err
}
