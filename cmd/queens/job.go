package main

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"github.com/nqueens-batch/queens/internal/app"
	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/store"
)

func jobCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "job JOB", Short: "Show one job: its answer, check, timing, conditions, attempts and error", Args: arguments(1, 1)}
	out := newPrinter(cmd)
	cmd.RunE = withID("job", func(cmd *cobra.Command, a *app.App, id store.JobID) error {
		job, err := a.Job(cmd.Context(), id)
		if err != nil {
			return err
		}
		return printLines(out, job, jobLines(job)...)
	})
	return cmd
}

// jobLines has a line for each fact that applies to the job.
func jobLines(job app.Job) []string {
	state := string(job.State)
	if job.Paused {
		state = "paused"
	}
	lines := []string{fmt.Sprintf("Job %d of batch %d: %s", job.ID, job.Batch, state), ""}
	add := func(title, value string) {
		if value != "" {
			lines = append(lines, fmt.Sprintf("%-17s %s", title, value))
		}
	}
	seconds := func(length float64) string { return render.If(length > 0, render.Seconds(length)) }
	add("N", render.Int(job.N))
	add("board", job.Board)
	add("method", string(job.Method))
	add("goal", string(job.Goal))
	add("units", job.Units)
	add("limit", render.UnlessZero(job.Limit))
	add("seed", render.UnlessZero(job.Seed))
	add("repeat", render.If(job.Repeat > 1, render.Int(job.Repeat)))
	add("recount of job", render.UnlessZero(job.RecountOf))
	add("solutions", job.Solutions.String())
	add("subtotal", job.Subtotal.String()+render.If(job.CutShort, ", cut short at the limit"))
	add("unique", job.Unique.String())
	add("check", string(job.Check)+render.If(job.Dispute != "", ": "+job.Dispute))
	add("examined", job.Examined.String())
	add("CPU time", seconds(job.CPUSeconds)+render.If(job.Loops > 1, fmt.Sprintf(", the mean of %d solves", job.Loops)))
	add("wall time", seconds(job.WallSeconds))
	for _, phase := range slices.Sorted(maps.Keys(job.Phases)) {
		add("time to "+string(phase), seconds(job.Phases[phase]))
	}
	add("timeout", seconds(job.TimeoutSeconds))
	if c := job.Conditions; c != nil {
		add("host", c.Host+render.If(c.Beside > 0, fmt.Sprintf(", with up to %s running beside it", render.Counted(c.Beside, "other shard"))))
		add("CPU", fmt.Sprintf("%s, %s, %s", c.CPU, render.Counted(c.Cores, "core"), c.OS))
		add("kernel", string(c.Kernel))
		add("build", c.Build+", "+cmp.Or(c.GoVersion, "a program of your own, timed with its start-up"))
		add("mixed", render.If(c.Mixed, "some shards ran under other conditions, so this time is not compared with any other"))
	}
	add("shards done", fmt.Sprintf("%d of %d", job.ShardsDone, job.Shards))
	add("attempts", render.Int(job.Started)+render.If(job.Failed > 0, fmt.Sprintf(", of which %d failed", job.Failed)))
	add("reason", job.Reason)
	add("error", job.Error)
	return lines
}
