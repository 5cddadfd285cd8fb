package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/nqueens-batch/queens/internal/app"
	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/internal/spool"
)

func sqlCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "sql [-c QUERY]", Short: "Run a read-only query on the stored results, or open psql", Args: arguments(0, 0),
		Long: "Run a read-only query on the views results, timings, ledger and solutions. Without -c or --url, it opens psql.",
		Example: `  queens sql -c "SELECT n, method, min(cpu_seconds) FROM timings GROUP BY 1, 2"
  queens sql --url`,
	}
	queries := cmd.Flags().StringArrayP("command", "c", nil, "the `query` to run")
	printURL := cmd.Flags().Bool("url", false, "print the database's URL, for pandas or Grafana")
	withPassword := cmd.Flags().Bool("password", false, "with --url, include the password")
	out := newPrinter(cmd, render.FormatCSV, render.FormatMarkdown)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		hasQuery := cmd.Flags().Changed("command")
		switch {
		case hasQuery && *printURL:
			return input.Errorf("-c runs a query and --url prints the URL: use one of them")
		case len(*queries) > 1:
			return input.Errorf("-c is given twice: run one query at a time")
		case !hasQuery && !*printURL && cmd.Flags().Changed("format"):
			return input.Errorf("--format is for the rows of a query: give one with -c")
		case *withPassword && !*printURL:
			return input.Errorf("--password puts the password in the URL, so it needs --url")
		}
		a, err := app.OpenForSQL(cmd.Context(), configFor(cmd))
		if err != nil {
			return err
		}
		defer a.Close()
		switch {
		case hasQuery:
			return printQuery(out, a, (*queries)[0])
		case *printURL:
			if a.IsLocal() {
				note(cmd, "The local database runs only while a queens command does. To use this URL, keep `queens up` running.")
			}
			url := a.ClientURL(*withPassword)
			return printLines(out, map[string]string{"url": url}, url)
		default:
			return runPsql(cmd.Context(), a)
		}
	}
	return cmd
}

func printQuery(out *printer, a *app.App, query string) error {
	return spool.Write(out.cmd.OutOrStdout(), func(w io.Writer) error {
		rows, err := a.WriteQuery(out.cmd.Context(), w, query, out.format)
		if err == nil && rows == 0 && out.format == render.FormatTable {
			note(out.cmd, "The query gave no rows.")
		}
		return err
	})
}

// runPsql waits for psql, so that local mode's servers keep running. Ctrl-C is psql's to handle: it cancels a query.
func runPsql(ctx context.Context, a *app.App) error {
	const forEver = 100 * 365 * 24 * time.Hour
	defer allowTimeToStop(forEver)()
	signal.Notify(make(chan os.Signal, 1), os.Interrupt)
	ctx, stop := signal.NotifyContext(context.WithoutCancel(ctx), syscall.SIGTERM)
	defer stop()
	psql, err := a.Psql(ctx)
	if err != nil {
		return err
	}
	psql.Stdin, psql.Stdout, psql.Stderr = os.Stdin, os.Stdout, os.Stderr
	if err := psql.Run(); err != nil {
		return fmt.Errorf("psql failed: %w", err)
	}
	return nil
}
