package main

import (
	"bufio"
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/nqueens-batch/queens/internal/app"
	"github.com/nqueens-batch/queens/internal/spec"
	"github.com/nqueens-batch/queens/store"
)

func batchCommand(name, short string) *cobra.Command {
	return &cobra.Command{Use: name + " BATCH", Short: short, Args: arguments(1, 1)}
}

// onID makes the body of a command whose argument is the id of that kind of thing.
func onID[ID ~int64](kind string, action func(*cobra.Command, *app.App, ID) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		id, err := parseID[ID](kind, args[0])
		if err != nil {
			return err
		}
		return withApp(cmd, func(a *app.App) error { return action(cmd, a, id) })
	}
}

func onBatch(action func(*cobra.Command, *app.App, store.BatchID) error) func(*cobra.Command, []string) error {
	return onID("batch", action)
}

func onJob(action func(*cobra.Command, *app.App, store.JobID) error) func(*cobra.Command, []string) error {
	return onID("job", action)
}

func pauseCommand() *cobra.Command {
	return stopCommand("pause", "Let a batch's running shards finish, and start no more", (*app.App).Pause)
}

func cancelCommand() *cobra.Command {
	return stopCommand("cancel", "End a batch, and stop its running shards", (*app.App).Cancel)
}

func stopCommand(name, short string, stop func(*app.App, context.Context, store.BatchID) error) *cobra.Command {
	cmd := batchCommand(name, short)
	format := formatFlag(cmd, formatTable, formatJSON)
	cmd.RunE = onBatch(func(cmd *cobra.Command, a *app.App, id store.BatchID) error {
		if err := stop(a, cmd.Context(), id); err != nil {
			return err
		}
		return printState(cmd, a, id, *format)
	})
	return cmd
}

func resumeCommand() *cobra.Command {
	cmd := batchCommand("resume", "Continue a paused batch or an interrupted run")
	pool := cmd.Flags().String("pool", "", "hand the batch to the pool of this `name`")
	follow := newFollower(cmd).working().optional()
	cmd.RunE = onBatch(func(cmd *cobra.Command, a *app.App, id store.BatchID) error {
		if err := a.Resume(cmd.Context(), id, *pool); err != nil {
			return err
		}
		return follow.reopenedBatch(a, id)
	})
	return cmd
}

func retryCommand() *cobra.Command {
	cmd := batchCommand("retry", "Reopen a batch's failed and cancelled jobs, keeping their finished shards")
	follow := newFollower(cmd).working().optional()
	cmd.RunE = onBatch(func(cmd *cobra.Command, a *app.App, id store.BatchID) error {
		if err := a.Retry(cmd.Context(), id); err != nil {
			return err
		}
		return follow.reopenedBatch(a, id)
	})
	return cmd
}

func deleteCommand() *cobra.Command {
	cmd := batchCommand("delete", "Delete a batch with its solutions and timings")
	yes := cmd.Flags().BoolP("yes", "y", false, "do not ask first")
	cmd.RunE = onBatch(func(cmd *cobra.Command, a *app.App, id store.BatchID) error {
		batch, err := a.Batch(cmd.Context(), id)
		if err != nil {
			return err
		}
		question := fmt.Sprintf("Delete batch %d (%s; jobs: %d) with its solutions and timings?", id, batch.State, batch.Jobs)
		if !*yes && !confirmed(cmd, question) {
			return spec.Errorf("batch %d was kept: answer yes, or pass --yes, to delete it", id)
		}
		if err := a.Delete(cmd.Context(), id); err != nil {
			return err
		}
		note(cmd, "Batch %d is deleted.", id)
		return nil
	})
	return cmd
}

func confirmed(cmd *cobra.Command, question string) bool {
	fmt.Fprint(cmd.ErrOrStderr(), question, " [y/N] ")
	answers := make(chan string, 1)
	go func() {
		line, _ := bufio.NewReader(cmd.InOrStdin()).ReadString('\n') // no answer is a no
		answers <- line
	}()
	var answer string
	select {
	case answer = <-answers:
	case <-cmd.Context().Done():
	}
	if !strings.HasSuffix(answer, "\n") {
		fmt.Fprintln(cmd.ErrOrStderr())
	}
	answer = strings.ToLower(strings.TrimSpace(answer))
	return answer == "y" || answer == "yes"
}
