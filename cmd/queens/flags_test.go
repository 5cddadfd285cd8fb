package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/nqueens-batch/queens/internal/selection"
	"github.com/nqueens-batch/queens/internal/spec"
)

// everyField is a spec with no field left out. The tests of the form use the same file.
const everyField = "../../internal/spec/testdata/every-field.yaml"

func TestFlagsOfferEveryFieldOfASpecFile(t *testing.T) {
	want, err := spec.ReadFile(everyField, nil, methods)
	if err != nil {
		t.Fatal(err)
	}
	board := filepath.Join(t.TempDir(), want.Boards[0].Name)
	if err := os.WriteFile(board, []byte(want.Boards[0].Text), 0o600); err != nil {
		t.Fatal(err)
	}
	var args []string
	for _, field := range want.Fields() {
		switch value := field.Value.Interface().(type) {
		case []spec.Board:
			args = append(args, "--board", board)
		case []string:
			args = append(args, "--"+field.Name, strings.Join(value, ","))
		default:
			args = append(args, fmt.Sprintf("--%s=%v", field.Name, value))
		}
	}
	cmd := &cobra.Command{}
	flags := addSpecFlags(cmd)
	if err := cmd.ParseFlags(args); err != nil {
		t.Fatal(err)
	}
	got, err := flags.read(cmd, nil)
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Error(err, diff)
	}
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		if !flag.Changed && flag.Name != "file" {
			t.Errorf("--%s is no field of a spec file", flag.Name)
		}
	})
}

func TestEveryFilterIsAFlagOfEveryAnalysis(t *testing.T) {
	for _, cmd := range []*cobra.Command{reportCommand(), compareCommand(), historyCommand()} {
		for _, filter := range selection.Filters {
			if err := cmd.Flags().Set(string(filter.Key), filter.Example); err != nil {
				t.Errorf("%s: %v", cmd.Name(), err)
			}
		}
	}
}
