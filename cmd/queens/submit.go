package main

import (
	"github.com/spf13/cobra"

	"github.com/nqueens-batch/queens/internal/app"
	"github.com/nqueens-batch/queens/internal/spec"
	"github.com/nqueens-batch/queens/store"
)

func runCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run -n SIZES",
		Short: "Submit a batch, work on it in this process, and print its report",
		Example: `  queens run -n 4-10 -m backtrack,permute --repeat 5
  queens run -n 8 --goal first
  queens run -n 20 -m colour`,
	}
	readSpec := addSpecFlags(cmd)
	follow := newFollower(cmd).working()
	cobra.CheckErr(cmd.Flags().MarkHidden("pool"))
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if cmd.Flags().Changed("pool") {
			return spec.Errorf("run works in a private pool: use `queens submit --pool NAME --wait` for a fleet")
		}
		plan, err := prepare(readSpec(args))
		if err != nil {
			return err
		}
		return withApp(cmd, func(a *app.App) error {
			id, err := submit(cmd, a, plan.Private())
			if err != nil {
				return err
			}
			// A key may have found a run that was interrupted.
			if batch, err := a.Batch(cmd.Context(), id); err == nil && batch.State == store.BatchPaused && batch.Pool.Private() {
				if err := a.Resume(cmd.Context(), id, ""); err != nil {
					return err
				}
			}
			return follow.toEnd(a, id)
		})
	}
	return cmd
}

func submitCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "submit -n SIZES",
		Short:   "Submit a batch to a pool of workers, and print its id",
		Example: `  queens submit -n 22 -m colour --key q22 --wait`,
	}
	readSpec := addSpecFlags(cmd)
	follow := newFollower(cmd).optional()
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		plan, err := prepare(readSpec(args))
		if err != nil {
			return err
		}
		return withApp(cmd, func(a *app.App) error {
			id, err := submit(cmd, a, plan)
			if err != nil {
				return err
			}
			return follow.newBatch(a, id)
		})
	}
	return cmd
}

func rerunCommand() *cobra.Command {
	cmd := batchCommand("rerun", "Submit a batch's spec anew")
	follow := newFollower(cmd).working().optional()
	cmd.RunE = onBatch(func(cmd *cobra.Command, a *app.App, id store.BatchID) error {
		again, err := a.Rerun(cmd.Context(), id)
		if err != nil {
			return err
		}
		return follow.newBatch(a, again)
	})
	return cmd
}

func submit(cmd *cobra.Command, a *app.App, plan app.Plan) (store.BatchID, error) {
	id, err := a.Submit(cmd.Context(), plan)
	if err != nil {
		return 0, err
	}
	displaced, err := a.Displaced(cmd.Context(), plan, id)
	if displaced {
		note(cmd, "batch %d has this key and other jobs: nothing was submitted", id)
	}
	return id, err
}

func prepare(asked spec.Spec, err error) (app.Plan, error) {
	if err != nil {
		return app.Plan{}, err
	}
	return app.Prepare(asked, methods)
}
