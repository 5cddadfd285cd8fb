package main

import (
	"context"
	"log/slog"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/nqueens-batch/queens/internal/app"
	"github.com/nqueens-batch/queens/internal/web"
)

func serveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "serve", Short: "Serve the web view and the HTTP API", Args: arguments(0, 0),
		Long: `Serve the web view, and the HTTP API under /api/v1. It solves nothing: ` + "`queens up`" + ` does both.

On any address but loopback it needs a secret in ` + web.TokenVariable + `, and then asks for it everywhere.`,
		Example: `  queens serve
  queens serve --listen 127.0.0.1:0 --read-only`,
	}
	serve := addWebFlags(cmd)
	newLog := addLogFlags(cmd)
	cmd.RunE = func(*cobra.Command, []string) error { return serve(newLog()) }
	return cmd
}

// addWebFlags returns what runs the web server, with other services beside it.
func addWebFlags(cmd *cobra.Command) (serve func(*slog.Logger, ...service) error) {
	config := web.Config{Methods: methods}
	cmd.Flags().StringVar(&config.Address, "listen", web.DefaultAddress, "the web view's `address`; port 0 takes any that is free")
	cmd.Flags().BoolVar(&config.ReadOnly, "read-only", false, "let the web view and the API change nothing")
	return func(log *slog.Logger, others ...service) error {
		config.Token, config.Log = strings.TrimSpace(os.Getenv(web.TokenVariable)), log
		server, err := web.Listen(config)
		if err != nil {
			return err
		}
		defer server.Close()
		return runServices(cmd, log, append(others, server.Serve)...)
	}
}

// A service runs until its context ends.
type service func(context.Context, *app.App) error

// runServices returns once one of the services has stopped, and the others after it.
func runServices(cmd *cobra.Command, log *slog.Logger, services ...service) error {
	config := configFor(cmd)
	config.Log = log
	a, err := app.Open(cmd.Context(), config)
	if err != nil {
		return afterService(cmd.Context(), err)
	}
	defer a.Close()
	tasks := make([]app.Task, len(services))
	for i, run := range services {
		tasks[i] = func(ctx context.Context) error { return run(ctx, a) }
	}
	return afterService(cmd.Context(), app.Together(cmd.Context(), tasks...))
}
