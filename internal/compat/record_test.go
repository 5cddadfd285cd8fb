package compat

import (
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	recordAs = flag.String("record", "", "record a release in this new folder of testdata, such as v2")
	checkout = flag.String("checkout", "", "the absolute path of a clean checkout of that release, after `make build`")
)

func TestRecord(t *testing.T) {
	if *recordAs == "" {
		t.Skip("runs only with -record")
	}
	binary, folder := filepath.Join(*checkout, "bin", "queens"), filepath.Join("testdata", *recordAs)
	must(t, os.Mkdir(folder, 0o777))
	write := func(name, text string) { must(t, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o666)) }

	must(t, os.CopyFS(filepath.Join(folder, "examples"), os.DirFS(filepath.Join(*checkout, "examples"))))
	write(digestsFile, strings.Join(migrationDigests(t, *checkout), ""))
	// The public packages, with what they need to compile.
	write(packagesFile, runTool(t, "git", "-C", *checkout, "archive", "--format=tar.gz", "HEAD",
		"go.mod", "go.sum", "solver", "store", "migrations", "internal/testenv", "internal/local",
		":!*_test.go", ":!*/testdata/*", ":!*/asmgen/*"))

	filled := newInstallation(t, binary, folder)
	for _, probe := range readProbes(t, "fill.txt") {
		mustAsk(filled, probe)
	}
	write(databaseFile, dump(t, filled.databaseURL))

	queens := restoreInstallation(t, binary, folder)
	paragraphs := recordWords(queens, "words queens __complete")
	for _, probe := range readProbes(t, "probes.txt") {
		paragraphs = append(paragraphs, formatFacts(probe, mustAsk(queens, probe)))
	}
	write(factsFile, strings.Join(paragraphs, "\n"))
}

func readProbes(t *testing.T, name string) []string {
	t.Helper()
	return slices.DeleteFunc(strings.Split(readFile(t, "testdata", name), "\n"),
		func(line string) bool { return line == "" || line[0] == '#' })
}

// mustAsk refuses a probe that is itself mistaken, whose facts would guard nothing.
func mustAsk(queens *installation, probe string) facts {
	given, diagnostics := queens.ask(probe)
	if slices.Contains(given["exit"], "status=2") || len(given) == 0 && diagnostics != "" {
		queens.t.Fatalf("%s\n%s", probe, diagnostics)
	}
	return given
}

// recordWords records a command's flags, their choices, and every command under it.
func recordWords(queens *installation, command string) (paragraphs []string) {
	complete := func(typed string) []string {
		words := mustAsk(queens, command+" "+typed)["words"]
		if typed == `--kernel ""` {
			words = words[:min(len(words), 1)] // only the first, portable, is offered on every CPU
		}
		if len(words) > 0 {
			paragraphs = append(paragraphs, formatFacts(command+" "+typed, facts{"words": words}))
		}
		return words
	}
	subcommands := complete(`""`)
	for _, name := range complete("-") {
		if strings.HasPrefix(name, "--") && name != "--help" {
			complete(name + ` ""`)
		}
	}
	for _, name := range subcommands {
		if name != "help" { // which offers every command again
			paragraphs = append(paragraphs, recordWords(queens, command+" "+name)...)
		}
	}
	return paragraphs
}

// dump returns plain SQL that needs no psql, and no setting of one Postgres version.
func dump(t *testing.T, databaseURL string) string {
	t.Helper()
	text := runTool(t, "pg_dump", "--no-owner", "--no-privileges", "--rows-per-insert=1000", databaseURL)
	commentsAndSettings := regexp.MustCompile(`(?m)^(--.*|\\.*|SET .*|)\n`)
	return "SET check_function_bodies = false;\n" + commentsAndSettings.ReplaceAllString(text, "")
}
