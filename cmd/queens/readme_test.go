package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/nqueens-batch/queens/internal/testenv"
)

var (
	fencedBlock = regexp.MustCompile("(?s)```(?:sh|console)\n(.*?)```")
	// Shown output that must come out the same: a count, a table's header, or one of its rows up to its times.
	steadyOutput = regexp.MustCompile(`^N = \d+ has \d+ solutions|^ *N( +[a-z]+)+$|^ *\d+ +[a-z]+ +\d+ +published`)
)

// TestReadme runs the commands that the README shows, in order, in local mode.
func TestReadme(t *testing.T) {
	readme, err := os.ReadFile("../../README.md")
	if err != nil {
		t.Fatal(err)
	}
	var script []string
	for _, block := range fencedBlock.FindAllStringSubmatch(string(readme), -1) {
		for line := range strings.Lines(block[1]) {
			script = append(script, scriptFor(t, line)...)
		}
	}
	file := filepath.Join(t.TempDir(), "readme.txtar")
	text := strings.Join(script, "\n") + "\n"
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil || !strings.Contains(text, "\nstdout ") {
		t.Fatalf("the README shows no command with its output (%v)", err)
	}
	testscript.Run(t, testscript.Params{Files: []string{file}, Setup: func(env *testscript.Env) error {
		env.Vars = append(env.Vars, append(testenv.LocalEnv(t), "GORACE=atexit_sleep_ms=0")...)
		return os.CopyFS(filepath.Join(env.WorkDir, "examples"), os.DirFS("../../examples"))
	}})
}

func scriptFor(t *testing.T, line string) (script []string) {
	t.Helper()
	line, _, _ = strings.Cut(strings.TrimPrefix(line, "$ "), " #")
	switch line = strings.TrimRight(line, " \n"); {
	case strings.HasPrefix(line, "make "):
		// Running the targets themselves would start these very tests.
		recipe, err := exec.CommandContext(t.Context(), "make", "-C", "../..", "--dry-run", strings.Fields(line)[1]).Output()
		if err != nil {
			t.Errorf("%s: %v", line, err)
		}
		for step := range strings.Lines(string(recipe)) {
			if strings.HasPrefix(step, "bin/queens ") {
				script = append(script, scriptFor(t, step)...)
			}
		}
	case strings.HasPrefix(line, "bin/queens "):
		command := "exec " + strings.ReplaceAll(strings.TrimPrefix(line, "bin/"), `"`, "'")
		if strings.Contains(command, "python3") {
			command = "[exec:python3] " + command
		}
		script = append(script, command)
	case steadyOutput.MatchString(line):
		words := strings.Fields(regexp.QuoteMeta(steadyOutput.FindString(line)))
		script = append(script, "stdout '^ *"+strings.Join(words, " +")+"'")
	}
	return script
}

// TestHistoryInCI runs the manual's commands for a CI job twice, each time on a new installation.
func TestHistoryInCI(t *testing.T) {
	page, err := os.ReadFile("../../docs/export.md")
	if err != nil {
		t.Fatal(err)
	}
	_, section, _ := strings.Cut(string(page), "## Keeping a history in CI")
	folder := t.TempDir()
	for _, want := range []string{"Exported 1 batch", "Exported 2 batches"} {
		job := exec.CommandContext(t.Context(), "sh", "-ec", fencedBlock.FindStringSubmatch(section)[1])
		job.Dir, job.Env = folder, append(append(os.Environ(), testenv.LocalEnv(t)...), "GORACE=atexit_sleep_ms=0")
		if output, err := job.CombinedOutput(); err != nil || !strings.Contains(string(output), want) {
			t.Fatalf("want %q, but got %v:\n%s", want, err, output)
		}
	}
}

// TestExampleProgram checks that the manual shows the example program as it is, and runs it with every goal.
func TestExampleProgram(t *testing.T) {
	const example = "../../examples/queens.py"
	source, err := os.ReadFile(example)
	if page, _ := os.ReadFile("../../docs/programs.md"); err != nil || !strings.Contains(string(page), string(source)) {
		t.Errorf("docs/programs.md does not show %s (%v)", example, err)
	}
	if _, err := exec.LookPath("python3"); err != nil {
		t.Skip(err)
	}
	environment := append(append(os.Environ(), testenv.LocalEnv(t)...), "GORACE=atexit_sleep_ms=0")
	for goal, want := range map[string]string{"count": `6 +mine +4 `, "all": `6 +mine +4 `, "first": `6 +mine +found `} {
		run := exec.CommandContext(t.Context(), "queens", "run", "-n", "1,3,6", "--goal", goal, "--solver", "mine=python3 "+example)
		run.Env = environment
		if output, err := run.CombinedOutput(); err != nil || !regexp.MustCompile(want).Match(output) {
			t.Errorf("goal %s: want %q, but got %v:\n%s", goal, want, err, output)
		}
	}
}
