package main

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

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
	add("N", render.Int(job.N))
	add("board", job.Board)
	add("method", string(job.Method))
	add("goal", string(job.Goal))
	add("units", job.Units)
	add("limit", render.UnlessZero(job.Limit))
	add("seed", render.UnlessZero(job.Seed))
	if job.Repeat > 1 {
		add("repeat", render.Int(job.Repeat))
	}
	add("recount of job", render.UnlessZero(job.RecountOf))
	add("solutions", job.Solutions.String())
	subtotal := job.Subtotal.String()
	if job.CutShort {
		subtotal += ", cut short at the limit"
	}
	add("subtotal", subtotal)
	add("unique", job.Unique.String())
	check := string(job.Check)
	if job.Dispute != "" {
		check += ": " + job.Dispute
	}
	add("check", check)
	add("examined", job.Examined.String())
	cpuTime := render.SecondsUnlessZero(job.CPUSeconds)
	if job.Loops > 1 {
		cpuTime += fmt.Sprintf(", the mean of %d solves", job.Loops)
	}
	add("CPU time", cpuTime)
	add("wall time", render.SecondsUnlessZero(job.WallSeconds))
	for _, phase := range slices.Sorted(maps.Keys(job.Phases)) {
		add("time to "+string(phase), render.SecondsUnlessZero(job.Phases[phase]))
	}
	add("timeout", render.SecondsUnlessZero(job.TimeoutSeconds))
	if c := job.Conditions; c != nil {
		host := c.Host
		if c.Beside > 0 {
			host += fmt.Sprintf(", with up to %s running beside it", render.Counted(c.Beside, "other shard"))
		}
		add("host", host)
		add("CPU", fmt.Sprintf("%s, %s, %s", c.CPU, render.Counted(c.Cores, "core"), c.OS))
		add("kernel", string(c.Kernel))
		add("build", c.Build+", "+cmp.Or(c.GoVersion, "a program of your own, timed with its start-up"))
		if c.Mixed {
			add("mixed", "some shards ran under other conditions, so this time is not compared with any other")
		}
	}
	add("shards done", fmt.Sprintf("%d of %d", job.ShardsDone, job.Shards))
	attempts := render.Int(job.Started)
	if job.Failed > 0 {
		attempts += fmt.Sprintf(", of which %d failed", job.Failed)
	}
	add("attempts", attempts)
	add("reason", job.Reason)
	add("error", job.Error)
	return strings.Split(strings.Join(lines, "\n"), "\n") // an error may have several
}
