package program

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/nqueens-batch/queens/solver"
)

// shellProgram makes a method of a shell script, which gets N as $1.
func shellProgram(script string) *method {
	return &method{External: "mine", command: []string{"sh", "-c", script, "sh"}}
}

func solve(ctx context.Context, m *method, n int, goal solver.Goal) (solver.Result, error) {
	return m.Solve(ctx, solver.Task{Problem: solver.Problem{N: n}, Goal: goal}, solver.Range{}, solver.Options{Emit: func(solver.Solution) {}})
}

func expectError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got the error %v, want one with %q", err, want)
	}
}

func TestDefinitionsAreSplitIntoWords(t *testing.T) {
	for definition, want := range map[string][]string{
		`mine=sh -c "echo $HOME *"`: {"sh", "-c", "echo $HOME *", "8"},
		`Mine=echo --size={n} {n}`:  {"echo", "--size=8", "8"},
		`bitboard2=echo 'a b' c=d`:  {"echo", "a b", "c=d", "8"},
	} {
		program, err := parseOne(definition)
		if err != nil || !slices.Equal(program.commandFor(8), want) {
			t.Errorf("%s: got %q and %v, want %q", definition, program.command, err, want)
		}
	}
}

func TestBadDefinitionsAreRefused(t *testing.T) {
	for definitions, want := range map[string]string{
		"echo":                    "write a name, = and a command",
		"mine= ":                  "write a name, = and a command",
		"mine=echo 'open":         "unclosed quote",
		"mine=echo | wc":          "needs a shell",
		"mine=./no-such-file":     "cannot run",
		"mine=echo\nmine=echo 92": "given twice",
	} {
		_, err := Parse(strings.Split(definitions, "\n"))
		expectError(t, err, want)
	}
}

func TestEnvironmentHasNoSecrets(t *testing.T) {
	for _, name := range []string{"QUEENS_TOKEN", "QUEENS_DATABASE_URL", "PGPASSWORD", "REDISCLI_AUTH"} {
		t.Setenv(name, "s3cret")
	}
	t.Setenv("ANOTHER_URL", "postgres://user:s3cret@host/db")
	t.Setenv("OMP_NUM_THREADS", "3")
	output, err := run(t.Context(), []string{"env"}, solver.GoalFirst, &solver.ExternalRun{})
	lines := strings.Split(string(output), "\n")
	if err != nil || strings.Contains(string(output), "s3cret") || !slices.Contains(lines, "OMP_NUM_THREADS=3") || !slices.Contains(lines, "QUEENS_GOAL=first") {
		t.Errorf("got %v and:\n%s", err, output)
	}
}

func TestFailuresNameTheirCause(t *testing.T) {
	for script, want := range map[string]string{
		"echo 92; seq 9999 >&2; echo out of range >&2; exit 3": "exit status 3; its standard error ends: ",
		"seq 9999 >&2; echo out of range >&2; exit 3":          "9999 out of range",
		"kill -SEGV $$": "segmentation fault",
		"yes":           "more than the limit of 128 MiB",
	} {
		_, err := solve(t.Context(), shellProgram(script), 8, solver.GoalCount)
		expectError(t, err, want)
	}
}

// startedProcess waits until a program has written a process id to the file.
func startedProcess(t *testing.T, file string) int {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
		text, _ := os.ReadFile(file)
		if id, err := strconv.Atoi(strings.TrimSpace(string(text))); err == nil {
			return id
		}
	}
	t.Fatal("the program never started")
	return 0
}

func TestNoDescendantOutlivesTheSolve(t *testing.T) {
	for ending, wantErr := range map[string]error{"wait": context.Canceled, "echo 92": nil} {
		file := filepath.Join(t.TempDir(), "pid")
		ctx, cancel := context.WithCancel(t.Context())
		ended := make(chan error)
		go func() {
			_, err := solve(ctx, shellProgram(`trap "" TERM INT; sleep 600 & echo $! >'`+file+`'; `+ending), 8, solver.GoalCount)
			ended <- err
		}()
		descendant := startedProcess(t, file)
		if wantErr != nil {
			cancel()
		}
		if err := <-ended; !errors.Is(err, wantErr) {
			t.Errorf("%s: got %v, want %v", ending, err, wantErr)
		}
		for deadline := time.Now().Add(time.Minute); syscall.Kill(descendant, 0) == nil; time.Sleep(5 * time.Millisecond) {
			if time.Now().After(deadline) {
				t.Fatalf("%s: the descendant is still running", ending)
			}
		}
		cancel()
	}
}

func TestCPUTimeIncludesDescendants(t *testing.T) {
	// The system ends the inner shell once that has used a second of CPU time, which it measures only roughly on a busy machine.
	result, err := solve(t.Context(), shellProgram(`sh -c 'ulimit -c 0; ulimit -t 1; while :; do :; done'; echo 92`), 8, solver.GoalCount)
	if err != nil || result.External.CPU < 500*time.Millisecond {
		t.Errorf("got %+v and %v, want about a second of CPU time", result.External, err)
	}
}

func TestBuildFollowsTheCommandAndItsFiles(t *testing.T) {
	script := filepath.Join(t.TempDir(), "solve.sh")
	seen := map[string]bool{}
	for _, content := range []string{"echo 92", "echo 93"} {
		if err := os.WriteFile(script, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		for _, command := range [][]string{{"sh", script}, {"sh", script, "--fast"}, {"sh", "-c", "sh " + script + " | cat"}, {"sh", "--file=" + script}} {
			build := digest(command)
			if seen[build] || digest(command) != build {
				t.Errorf("%q with %q: the build %s is not its own, or is not steady", command, content, build)
			}
			seen[build] = true
		}
	}
}
