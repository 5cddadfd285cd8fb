package e2e

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"

	"github.com/nqueens-batch/queens/internal/testenv"
)

// buildFolder holds the binaries until the tests have run.
var buildFolder string

func TestMain(m *testing.M) {
	// These tests mostly wait, so more run at once than there are CPUs.
	err := flag.Set("test.parallel", "10")
	if err == nil {
		buildFolder, err = os.MkdirTemp("", "queens-e2e-")
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	status := testenv.Wrap(m).Run()
	_ = os.RemoveAll(buildFolder)
	os.Exit(status)
}

const addRiggedMethods = `package main

import "github.com/nqueens-batch/queens/internal/e2e/rig"

func init() { methods = append(methods, rig.Methods()...) }
`

// riggedBinary is the real command with the rigged methods added.
var riggedBinary = sync.OnceValues(func() (string, error) { return build("queens", nil) })

// inModule returns the path of a file that is named from the module's root.
func inModule(name string) string { return filepath.Join("..", "..", name) }

// build compiles the command with the rigged methods, and with other text in
// place of some of the module's files.
func build(name string, replaced map[string]string) (binary string, err error) {
	folder := filepath.Join(buildFolder, name)
	if err := os.Mkdir(folder, 0o700); err != nil {
		return "", err
	}
	overlay := struct{ Replace map[string]string }{map[string]string{}}
	replace := func(file, text string) {
		overlay.Replace[inModule(file)] = filepath.Join(folder, filepath.Base(file))
		err = errors.Join(err, os.WriteFile(overlay.Replace[inModule(file)], []byte(text), 0o600))
	}
	replace("cmd/queens/rigged.go", addRiggedMethods)
	for file, text := range replaced {
		replace(file, text)
	}
	overlayFile := filepath.Join(folder, "overlay.json")
	listing, encodingErr := json.Marshal(overlay)
	// The go command reuses a test's result unless a file that it looked at has changed.
	_, readingErr := os.ReadDir(inModule("cmd/queens"))
	if err := errors.Join(err, encodingErr, readingErr, os.WriteFile(overlayFile, listing, 0o600)); err != nil {
		return "", err
	}

	// The flags are those of `make build`, whose compiled packages can then be reused.
	binary = filepath.Join(folder, "queens")
	cmd := exec.CommandContext(context.Background(),
		"go", "build", "-trimpath", "-overlay", overlayFile, "-ldflags=-s", "-o", binary, inModule("cmd/queens"))
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0")
	if output, err := cmd.CombinedOutput(); err != nil {
		return "", fmt.Errorf("build %s: %w\n%s", name, err, output)
	}
	return binary, nil
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
