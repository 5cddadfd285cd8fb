package main

import (
	"context"
	"errors"
	"log/slog"

	"github.com/spf13/cobra"

	"github.com/nqueens-batch/queens/internal/app"
	"github.com/nqueens-batch/queens/internal/spec"
)

func schedulerCommand() *cobra.Command {
	return roleCommand("scheduler", "Feed the queues and repair what was lost; any number may run", app.Roles{Scheduler: true})
}

func workerCommand() *cobra.Command {
	return roleCommand("worker", "Solve shards for a pool", app.Roles{Worker: &app.WorkerRole{}})
}

func roleCommand(name, short string, roles app.Roles) *cobra.Command {
	cmd := &cobra.Command{Use: name, Short: short, Args: arguments(0, 0)}
	play, newLog := addRoleFlags(cmd, roles), addLogFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error { return runServices(cmd, newLog(), play) }
	return cmd
}

func upCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "up", Short: "Run a scheduler, a worker and the web view in one process", Args: arguments(0, 0)}
	play := addRoleFlags(cmd, app.Roles{Scheduler: true, Worker: &app.WorkerRole{}})
	serve, newLog := addWebFlags(cmd), addLogFlags(cmd)
	noWeb := cmd.Flags().Bool("no-web", false, "serve no web view or API")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if *noWeb {
			return runServices(cmd, newLog(), play)
		}
		return serve(newLog(), play)
	}
	return cmd
}

func addRoleFlags(cmd *cobra.Command, roles app.Roles) service {
	if worker := roles.Worker; worker != nil {
		addSlotsFlags(cmd, &worker.Slots)
		cmd.Flags().StringVar(&worker.Pool, "pool", spec.DefaultPool, "the `name` of the pool to work for")
		cmd.Flags().StringArrayVarP(&worker.Methods, "methods", "m", nil, "take only these method `names` (default: all)")
		durationVar(cmd, &worker.ExitWhenIdle, "exit-when-idle", "exit after this long without work")
	}
	roles.Lease = app.DefaultLease
	durationVar(cmd, &roles.Lease, "lease", "how long a worker may be silent before it loses its shards")
	cmd.Flags().StringVar(&roles.MetricsAddress, "metrics", "", "serve /metrics, /healthz and /readyz at this `address`")
	return func(ctx context.Context, a *app.App) error { return a.Play(ctx, roles) }
}

// afterService treats SIGTERM as the ordinary way for a service to end.
func afterService(ctx context.Context, err error) error {
	switch cause := context.Cause(ctx); {
	case errors.Is(cause, errTerminated):
		return nil
	case cause != nil:
		return cause
	default:
		return err
	}
}

func addLogFlags(cmd *cobra.Command) (newLog func() *slog.Logger) {
	format, level := "text", "info"
	choiceVar(cmd, &format, "log-format", "how to write the log", "text", "json")
	choiceVar(cmd, &level, "log-level", "the least that is logged", "debug", "info", "warn", "error")
	return func() *slog.Logger {
		levels := map[string]slog.Level{"debug": slog.LevelDebug, "info": slog.LevelInfo, "warn": slog.LevelWarn, "error": slog.LevelError}
		options := &slog.HandlerOptions{Level: levels[level]}
		if format == "json" {
			return slog.New(slog.NewJSONHandler(cmd.ErrOrStderr(), options))
		}
		return slog.New(slog.NewTextHandler(cmd.ErrOrStderr(), options))
	}
}
