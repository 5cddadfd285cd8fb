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

var recordAs = flag.String("record", "", "record this checkout as the release in that folder of testdata, such as v3")

func TestRecord(t *testing.T) {
	if *recordAs == "" {
		t.Skip("runs only with -record")
	}
	binary := buildCommand(t)
	folder := filepath.Join("testdata", *recordAs)
	// This fails if the release is already recorded.
	must(t, os.CopyFS(filepath.Join(folder, "examples"), os.DirFS(filepath.Join(moduleRoot, "examples"))))
	writeFile(t, folder, digestsFile, strings.Join(migrationDigests(t), ""))

	filled := newInstallation(t, binary, folder)
	for _, probe := range readProbes(t, folder, "fill.txt") {
		mustAsk(filled, probe)
	}
	writeFile(t, folder, databaseFile, dump(t, filled.databaseURL))

	queens := restoreInstallation(t, binary, folder)
	shown := readManual(t)
	paragraphs := recordWords(queens, shown, "words queens __complete")
	for _, probe := range readProbes(t, folder, "probes.txt") {
		paragraphs = append(paragraphs, formatFacts(probe, shown.shownOf(mustAsk(queens, probe))))
	}
	writeFile(t, folder, factsFile, strings.Join(paragraphs, "\n"))
}

func readProbes(t *testing.T, folder, name string) []string {
	t.Helper()
	return slices.DeleteFunc(strings.Split(readFile(t, folder, name), "\n"),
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
func recordWords(queens *installation, shown manual, command string) (paragraphs []string) {
	complete := func(typed string) []string {
		words := shown.shownOf(mustAsk(queens, command+" "+typed))["words"]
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
			paragraphs = append(paragraphs, recordWords(queens, shown, command+" "+name)...)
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
