package program

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/nqueens-batch/queens/solver"
)

func TestMain(m *testing.M) {
	RunWardenIfAsked()
	m.Run()
}

// shellProgram makes a method of a shell script, which gets N as $1.
func shellProgram(script string) *method {
	return &method{External: "mine", command: []string{"sh", "-c", script, "sh"}}
}

func solve(ctx context.Context, m *method) (solver.Result, error) {
	return m.Solve(ctx, solver.Task{Problem: solver.Problem{N: 8}, Goal: solver.GoalCount}, solver.Range{}, solver.Options{Emit: func(solver.Solution) {}})
}

func expectError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got the error %v, want one with %q", err, want)
	}
}

func methodOf(flag string) (*method, error) {
	definition, err := ParseFlag(flag)
	if err != nil {
		return nil, err
	}
	program, err := definition.Method()
	m, _ := program.(*method)
	return m, err
}

func TestDefinitionsAreSplitIntoWords(t *testing.T) {
	for definition, want := range map[string][]string{
		`mine=sh -c "echo $HOME * | wc"`: {"sh", "-c", "echo $HOME * | wc", "8"},
		`Mine=echo --size={n} {n}`:       {"echo", "--size=8", "8"},
		`bitboard2=echo 'a b' c=d`:       {"echo", "a b", "c=d", "8"},
		`mine=printf "%d\n \"" a\ b`:     {"printf", `%d\n "`, "a b", "8"},
	} {
		program, err := methodOf(definition)
		if err != nil || !slices.Equal(program.commandFor(8), want) {
			t.Errorf("%s: got %+v and %v, want %q", definition, program, err, want)
		}
	}
}

func writeFiles(t *testing.T, files map[string]string) (folder string) {
	t.Helper()
	folder = t.TempDir()
	for name, text := range files {
		path := filepath.Join(folder, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o700)); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

func TestAFileOfSolvers(t *testing.T) {
	folder := writeFiles(t, map[string]string{
		"ann/solve":    "#!/bin/sh\nread n; echo $n,92,0.1",
		"solvers.yaml": "Ann:\n  command: ./solve\n  dir: ann\n  files: '*'\n  count: '^{n},(\\d+)'\nbob: echo 92 solutions for {n} queens\n",
	})
	definitions, err := ReadFile(filepath.Join(folder, "solvers.yaml"))
	if err != nil || len(definitions) != 2 {
		t.Fatal(definitions, err)
	}
	for _, definition := range definitions {
		program, err := definition.Method()
		if err != nil {
			t.Fatal(err)
		}
		if result, err := solve(t.Context(), program.(*method)); err != nil || result.Solutions.Int64() != 92 {
			t.Errorf("%s: got %v and %v", definition.Name, result.Solutions, err)
		}
	}
	for text, want := range map[string]string{
		"":                              "it names no program",
		"a: echo\nb: {comand: echo}":    `line 2: b: unknown key "comand" (did you mean command?)`,
		"a: {dir: x}":                   "it has no command",
		"a: {command: echo, count: x}":  "with one group",
		"a: {command: echo, as: grids}": "did you mean grid",
	} {
		definitions, err := ReadFile(filepath.Join(writeFiles(t, map[string]string{"s": text}), "s"))
		if err == nil {
			_, err = definitions[0].Method()
		}
		expectError(t, err, want)
	}
}

func TestBadDefinitionsAreRefused(t *testing.T) {
	for definitions, want := range map[string]string{
		"echo":                "write a name, = and a command",
		"mine= ":              "write a name, = and a command",
		"mine=echo 'open":     "unclosed quote",
		"mine=echo | wc":      "needs a shell",
		"mine=./no-such-file": "cannot run",
	} {
		_, err := methodOf(definitions)
		expectError(t, err, want)
	}
}

func TestEnvironmentHasNoSecrets(t *testing.T) {
	for _, name := range []string{"QUEENS_TOKEN", "QUEENS_DATABASE_URL", "PGPASSWORD", "REDISCLI_AUTH", "MYSQL_PWD"} {
		t.Setenv(name, "s3cret")
	}
	for i, value := range []string{
		"postgres://user:s3cret@host/db", "redis+sentinel://:s3cret@h/m", "unix://:s3cret@/run/r.sock", "postgresql+psycopg://u:s3cret@h/d",
		"host=h password=s3cret", "Server=h;Pwd=s3cret", "https://h/?password=s3cret", "user:s3cret@tcp(h)/d", "amqp://u:s3cret/x@h",
		"jdbc:oracle:thin:scott/s3cret@h", "https://h/?pass=s3cret",
	} {
		t.Setenv(fmt.Sprint("CACHE_", i), value)
	}
	t.Setenv("OMP_NUM_THREADS", "3")
	t.Setenv("PATH", os.Getenv("PATH")+":/opt/postgresql@17/bin")
	ran, err := shellProgram("env").run(t.Context(), solver.Task{Goal: solver.GoalFirst})
	output := ran.stdout.text.String()
	lines := strings.Split(output, "\n")
	if err != nil || strings.Contains(output, "s3cret") || !slices.Contains(lines, "OMP_NUM_THREADS=3") || !strings.Contains(output, "postgresql@17") || !slices.Contains(lines, "QUEENS_GOAL=first") {
		t.Errorf("got %v and:\n%s", err, output)
	}
}

func TestOurSecretsAreNotStored(t *testing.T) {
	t.Setenv("QUEENS_DATABASE_URL", "postgres://u:hunter%402222@h/d")
	t.Setenv("QUEENS_TOKEN", "a-token-of-ours")
	for _, script := range []string{
		"echo hunter%402222 hunter@2222; echo a-token-of-ours >&2; exit 1",
		"echo 1 solution; echo 2 solutions, and then some words hunter@2222 said",
	} {
		_, err := solve(t.Context(), shellProgram(script))
		if err == nil || strings.Contains(err.Error(), "hun") || strings.Contains(err.Error(), "a-token") {
			t.Errorf("got %v", err)
		}
	}
}

func TestAProgramThatIsStoppedBeforeItsWorkerHasNotFailed(t *testing.T) {
	file := filepath.Join(t.TempDir(), "pid")
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	ended := make(chan error)
	go func() {
		_, err := solve(ctx, shellProgram(`echo $PPID >'`+file+`'; kill $$`))
		ended <- err
	}()
	awaitEnd(t, startedProcess(t, file))
	cancel()
	if err := <-ended; !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

// awaitEnd waits until a process is gone, and is no zombie either.
func awaitEnd(t *testing.T, process int) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); syscall.Kill(process, 0) == nil; time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("process %d is still there", process)
		}
	}
}

func TestFailuresNameTheirCause(t *testing.T) {
	for script, want := range map[string]string{
		"echo 92; seq 9999 >&2; echo out of range >&2; exit 3": "exit status 3\nIts standard output ends:\n  92\nIts standard error ends:\n  9995\n",
		"seq 9999 >&2; echo out of range >&2; exit 3":          "9999\n  out of range",
		"kill -SEGV $$": "segmentation fault",
		"yes":           "more than the limit of 128 MiB",
	} {
		_, err := solve(t.Context(), shellProgram(script))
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
	leaveGroup := map[string]string{"linux": "setsid timeout 600"}[runtime.GOOS]
	for ending, wantErr := range map[string]error{"wait": context.Canceled, "echo 92": nil} {
		file := filepath.Join(t.TempDir(), "pid")
		ctx, cancel := context.WithCancel(t.Context())
		ended := make(chan error)
		go func() {
			_, err := solve(ctx, shellProgram(`trap "" TERM INT; `+leaveGroup+` sleep 600 & echo $! >'`+file+`'; `+ending))
			ended <- err
		}()
		descendant := startedProcess(t, file)
		if wantErr != nil {
			cancel()
		}
		if err := <-ended; !errors.Is(err, wantErr) {
			t.Errorf("%s: got %v, want %v", ending, err, wantErr)
		}
		awaitEnd(t, descendant)
		cancel()
	}
}

func TestCPUTimeIncludesDescendants(t *testing.T) {
	// The system ends the inner shell once that has used a second of CPU time, which it measures only roughly on a busy machine.
	result, err := solve(t.Context(), shellProgram(`sh -c 'ulimit -c 0; ulimit -t 1; while :; do :; done'; echo 92`))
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
			build := (&method{command: command}).digest()
			if seen[build] || (&method{command: command}).digest() != build {
				t.Errorf("%q with %q: the build %s is not its own, or is not steady", command, content, build)
			}
			seen[build] = true
		}
	}
}

func TestABuildThatNamesOnlyAnInterpreterIsUnknown(t *testing.T) {
	folder := writeFiles(t, map[string]string{"Main.class": "code", "solve": "#!/bin/sh"})
	for want, programs := range map[bool][]method{
		false: {{command: []string{"sh", "Main"}}, {command: []string{"env", "/bin/sh", "Main"}}},
		true:  {{command: []string{"sh", "Main"}, files: []string{"*.class"}}, {command: []string{"./solve", "--fast"}}, {command: []string{"sh"}}},
	} {
		for _, program := range programs {
			program.dir = folder
			if known := program.digest() != ""; known != want {
				t.Errorf("%+v: known is %v", program, known)
			}
		}
	}
}
