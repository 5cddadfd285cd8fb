package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// TestTheSlurmJobSurvivesItsTimeLimitAndKills plays Slurm's part: it sets a job's variables, and sends its signals.
func TestTheSlurmJobSurvivesItsTimeLimitAndKills(t *testing.T) {
	folder := t.TempDir()
	parts := filepath.Join(folder, "my parts")
	if err := os.WriteFile(filepath.Join(folder, "scontrol"), []byte("#!/bin/sh\necho scontrol \"$@\"\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	lines := func(part string) int {
		text, _ := os.ReadFile(filepath.Join(parts, part+".csv"))
		return strings.Count(string(text), "\n")
	}
	// job runs a part. If stop is set, it is called once the job has added to its file.
	job := func(part string, stop func(pid int) error) (string, error) {
		var output strings.Builder
		cmd := exec.CommandContext(t.Context(), "../../deployments/slurm/count.sbatch", "19", "2", parts, "--name", "a node")
		cmd.Env = append(os.Environ(), "PATH="+folder+":"+os.Getenv("PATH"), "GORACE=atexit_sleep_ms=0",
			"SLURM_ARRAY_JOB_ID=7", "SLURM_ARRAY_TASK_ID="+part, "SLURM_CPUS_ON_NODE=1")
		cmd.Stdout, cmd.Stderr, cmd.SysProcAttr = &output, &output, &syscall.SysProcAttr{Setpgid: true}
		before := lines(part)
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		if stop != nil {
			for deadline := time.Now().Add(time.Minute); lines(part) == before && time.Now().Before(deadline); {
				time.Sleep(time.Millisecond)
			}
			if err := stop(cmd.Process.Pid); err != nil {
				t.Error(err)
			}
		}
		err := cmd.Wait()
		return output.String(), err
	}

	output, _ := job("2", func(pid int) error { return syscall.Kill(pid, syscall.SIGUSR1) })
	if !strings.Contains(output, "terminated: the same command goes on") || !strings.HasSuffix(output, "scontrol requeue 7_2\n") {
		t.Errorf("near its time limit, the job printed %s", output)
	}
	if output, err := job("2", func(pid int) error { return syscall.Kill(-pid, syscall.SIGKILL) }); err == nil {
		t.Errorf("a job that was killed printed %s", output)
	}
	for _, part := range []string{"1", "2"} {
		if output, err := job(part, nil); err != nil || strings.Contains(output, "already had") != (part == "2") {
			t.Errorf("part %s: %v: %s", part, err, output)
		}
	}
	joined, err := exec.CommandContext(t.Context(), "queens", "ledger", parts, "--complete").CombinedOutput()
	if err != nil || !strings.Contains(string(joined), "the total is 4968057848") || strings.Contains(string(joined), "Repeated") {
		t.Errorf("%v: %s", err, joined)
	}
}
