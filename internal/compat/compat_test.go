// Package compat tests that what worked with a release still works, and that
// what a release stored still reads the same. Its tests drive the built command.
//
// A probe is one line that asks something of the command, its web server or its
// SQL views. A fact is one thing that the answer holds, such as a flag, a field's
// type or a stored value. Each release has a folder in testdata, with a database
// and files that it wrote, and those of its facts that its manual showed. Today's
// command must give every one of those facts, and may give more.
//
// Most probes are a reading and then a question. The readings:
//
//	values    every value, but for prose; fields and last columns may be added
//	types     the JSON fields with their types, or the columns in their order
//	status    nothing but the exit status, or the HTTP status and media type
//	words     shell completions; the recorder adds these for every command and flag
//
// The questions, in which $WEB and $METRICS are free addresses:
//
//	queens ARGUMENTS
//	sql STATEMENT
//	GET ADDRESS, or POST ADDRESS BODY
//
// The other probes:
//
//	firings TIME                the next times at which each stored schedule fires
//	start queens ARGUMENTS      runs a command in the background
//	stop                        interrupts that command
//	await sql STATEMENT         waits for a row
//	save FILE ARGUMENTS         keeps what queens prints in the release's folder
//	reinstall                   goes on with a new, empty database
//
// A release's folder is never edited. To record a release, make its folder, and
// write two lists of probes there for what is new in it: fill.txt, which makes its
// database and files, and probes.txt, which may read the views but not the tables.
// Then, in a clean checkout of the release and with pg_dump on PATH:
//
//	go test ./internal/compat -run TestRecord -record v3
package compat

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/nqueens-batch/queens/internal/testenv"
)

const moduleRoot = "../.."

// The files in a release's folder.
const (
	databaseFile = "database.sql"
	factsFile    = "facts.txt"
	digestsFile  = "migrations.sha256"
)

func TestMain(m *testing.M) { testenv.Main(m) }

func TestReleasedFactsStillHold(t *testing.T) {
	binary := buildCommand(t)
	for _, folder := range releaseFolders(t) {
		t.Run(filepath.Base(folder), func(t *testing.T) {
			const mostShown = 8
			queens := restoreInstallation(t, binary, folder)
			for probe, recorded := range parseFacts(readFile(t, folder, factsFile)) {
				given, diagnostics := queens.ask(probe)
				if lost := recorded.missingFrom(given); len(lost) > 0 {
					t.Errorf("%s\nfacts lost: %d\n%s\n%s", probe, len(lost), strings.Join(lost[:min(len(lost), mostShown)], "\n"), diagnostics)
				}
			}
		})
	}
}

func TestReleasedMigrationsAreUnchanged(t *testing.T) {
	digests := migrationDigests(t)
	for _, folder := range releaseFolders(t) {
		t.Run(filepath.Base(folder), func(t *testing.T) {
			for line := range strings.Lines(readFile(t, folder, digestsFile)) {
				if !slices.Contains(digests, line) {
					t.Errorf("%s was edited or removed after its release: restore it, and add a new migration", strings.Fields(line)[1])
				}
			}
		})
	}
}

func releaseFolders(t *testing.T) []string {
	t.Helper()
	folders, _ := filepath.Glob("testdata/v*") // fails only on a bad pattern
	if len(folders) == 0 {
		t.Fatal("testdata holds no release")
	}
	return folders
}

// migrationDigests returns a line for each migration, as sha256sum prints it.
func migrationDigests(t *testing.T) (lines []string) {
	t.Helper()
	names, _ := fs.Glob(os.DirFS(moduleRoot), "migrations/*.sql") // fails only on a bad pattern
	for _, name := range names {
		lines = append(lines, fmt.Sprintf("%x  %s\n", sha256.Sum256([]byte(readFile(t, moduleRoot, name))), name))
	}
	return lines
}

func buildCommand(t *testing.T) (binary string) {
	t.Helper()
	// The go command reuses a test's result unless a folder that the test listed has changed.
	must(t, fs.WalkDir(os.DirFS(moduleRoot), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && path != "." && strings.HasPrefix(entry.Name(), ".") {
			return fs.SkipDir
		}
		return err
	}))
	// The flags are those of `make build`, whose compiled packages can then be reused.
	t.Setenv("CGO_ENABLED", "0")
	binary = filepath.Join(t.TempDir(), "queens")
	runTool(t, "go", "build", "-trimpath", "-ldflags=-s", "-o", binary, moduleRoot+"/cmd/queens")
	return binary
}

// runTool returns the output of a program that must succeed.
func runTool(t *testing.T, name string, args ...string) string {
	t.Helper()
	var stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), name, args...)
	cmd.Stderr = &stderr
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", cmd, err, &stderr)
	}
	return string(output)
}

func readFile(t *testing.T, folder, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(folder, name))
	must(t, err)
	return string(text)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func writeFile(t *testing.T, folder, name, text string) {
	t.Helper()
	must(t, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o666))
}
