package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/rogpeppe/go-internal/testscript"

	"github.com/nqueens-batch/queens/internal/app"
	"github.com/nqueens-batch/queens/internal/local"
	"github.com/nqueens-batch/queens/internal/program"
	"github.com/nqueens-batch/queens/internal/testenv"
)

func TestMain(m *testing.M) {
	program.RunWardenIfAsked()
	local.RunSupervisorIfAsked()
	testscript.Main(testenv.Wrap(m), map[string]func(){"queens": main})
}

// TestScripts runs whole commands. Each script has an empty database of its
// own, unmigrated, and may empty both URLs to use local mode instead.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, testenv.LocalEnv(t)...)
			env.Setenv(app.DatabaseVariable, testenv.Database(t))
			env.Setenv(app.RedisVariable, testenv.Redis(t))
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": exits, "json": jsonField, "sql": runSQL, "eventually": eventually,
		},
	})
}

// exits STATUS COMMAND... runs a command that must end with that status.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	status := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
}

// eventually PATTERN COMMAND... runs a command again and again, until its output matches.
func eventually(ts *testscript.TestScript, _ bool, args []string) {
	pattern := regexp.MustCompile("(?m)" + args[0])
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(100 * time.Millisecond) {
		ts.Check(ts.Exec(args[1], args[2:]...))
		if pattern.MatchString(ts.ReadFile("stdout")) {
			return
		}
	}
	ts.Fatalf("the output never matched %s", args[0])
}

// json PATH VALUE... checks fields of the last command's output. A path is
// like jobs.0.state, or jobs.# for a length; a value is JSON, or absent.
func jsonField(ts *testscript.TestScript, _ bool, args []string) {
	for ; len(args) > 0; args = args[2:] {
		value := json.RawMessage(ts.ReadFile("stdout"))
		for step := range strings.SplitSeq(args[0], ".") {
			var list []json.RawMessage
			var object map[string]json.RawMessage
			index, _ := strconv.Atoi(step)
			switch {
			case json.Unmarshal(value, &list) != nil:
				ts.Check(json.Unmarshal(value, &object))
				if value = object[step]; value == nil {
					value = json.RawMessage("absent")
				}
			case step == "#":
				value = json.RawMessage(strconv.Itoa(len(list)))
			default:
				value = list[index]
			}
		}
		if string(value) != args[1] {
			ts.Fatalf("%s is %s, want %s", args[0], value, args[1])
		}
	}
}

// sql STATEMENT runs it on the script's database and prints the rows.
func runSQL(ts *testscript.TestScript, _ bool, args []string) {
	ctx := context.Background()
	conn, err := pgx.Connect(ctx, ts.Getenv(app.DatabaseVariable))
	ts.Check(err)
	defer conn.Close(ctx)
	results, err := conn.PgConn().Exec(ctx, args[0]).ReadAll()
	ts.Check(err)
	out := ts.Stdout()
	for _, result := range results {
		for _, row := range result.Rows {
			fmt.Fprintln(out, strings.Trim(fmt.Sprintf("%s", row), "[]"))
		}
	}
}
