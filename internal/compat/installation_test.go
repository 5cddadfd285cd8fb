package compat

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/mattn/go-shellwords"

	"github.com/nqueens-batch/queens/internal/testenv"
)

// patience bounds each command and request. It is generous, for busy machines.
const patience = 2 * time.Minute

// An installation is a binary with a database of its own, to which probes are put.
type installation struct {
	t *testing.T
	// The binary runs in the release's folder, where it finds that release's files.
	binary, folder, databaseURL string
	// addresses fills in $WEB and $METRICS.
	addresses *strings.Replacer
	// stop interrupts the command that was last started, and waits for it.
	stop func()
}

func newInstallation(t *testing.T, binary, folder string) *installation {
	t.Helper()
	return &installation{
		t: t, binary: binary, folder: folder, databaseURL: testenv.Database(t),
		addresses: strings.NewReplacer("$WEB", "127.0.0.1:"+testenv.FreePort(t), "$METRICS", "127.0.0.1:"+testenv.FreePort(t)),
	}
}

// restoreInstallation starts from the database as the release left it.
func restoreInstallation(t *testing.T, binary, folder string) *installation {
	t.Helper()
	in := newInstallation(t, binary, folder)
	_, err := in.query(readFile(t, folder, databaseFile))
	must(t, err)
	return in
}

// ask carries out a probe. The diagnostics may explain why a fact is missing.
func (in *installation) ask(probe string) (given facts, diagnostics string) {
	given = facts{}
	verb, rest, _ := strings.Cut(in.addresses.Replace(probe), " ")
	target, question, _ := strings.Cut(rest, " ")
	how, isCSV := reading(verb), strings.Contains(question, "csv")
	ctx, cancel := context.WithTimeout(in.t.Context(), patience)
	defer cancel()
	switch {
	case verb == "start":
		in.start(question)
	case verb == "stop":
		in.stop()
	case verb == "reinstall":
		in.databaseURL = testenv.Database(in.t)
	case verb == "save":
		writeFile(in.t, in.folder, target, in.output(ctx, question))
	case verb == "firings":
		return in.firings(ctx, target)
	case verb == "await":
		testenv.Eventually(in.t, question, func() bool {
			rows, err := in.query(question)
			must(in.t, err)
			return len(rows) > 1
		})
	case how != readValues && how != readTypes && how != readStatus && how != readWords:
		in.t.Fatalf("%s: no probe begins with %q", probe, verb)
	case target == "queens":
		var stdout, stderr strings.Builder
		cmd := in.command(ctx, question)
		cmd.Stdout, cmd.Stderr = &stdout, &stderr
		must(in.t, cmd.Start())
		_ = cmd.Wait() // the exit status is a fact
		given.add("exit", fmt.Sprint("status=", cmd.ProcessState.ExitCode()))
		given.addOutput(how, stdout.String(), isCSV)
		return given, stderr.String()
	case target == "sql":
		rows, err := in.query(question)
		if err != nil {
			return given, err.Error()
		}
		given.addTable(how, rows)
	default:
		status, mediaType, body := in.request(ctx, target, question)
		given["response"] = []string{fmt.Sprint("status=", status), "type=" + mediaType}
		given.addOutput(how, body, isCSV)
	}
	return given, ""
}

func (in *installation) command(ctx context.Context, line string) *exec.Cmd {
	args, err := shellwords.Parse(line)
	must(in.t, err)
	cmd := exec.CommandContext(ctx, in.binary, args...)
	cmd.Dir = in.folder
	cmd.Env = append(os.Environ(),
		"QUEENS_DATABASE_URL="+in.databaseURL, "QUEENS_REDIS_URL="+testenv.Redis(in.t), "QUEENS_TOKEN=", "TZ=UTC")
	return cmd
}

// output returns what a command prints. The command must succeed.
func (in *installation) output(ctx context.Context, line string) string {
	cmd := in.command(ctx, line)
	cmd.Stderr = in.t.Output()
	printed, err := cmd.Output()
	must(in.t, err)
	return string(printed)
}

// start runs a command until stop is called, or the test ends.
func (in *installation) start(line string) {
	ctx, interrupt := context.WithCancel(in.t.Context())
	cmd := in.command(ctx, line)
	cmd.Stderr, cmd.WaitDelay = in.t.Output(), patience
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	in.stop = func() {
		interrupt()
		_ = cmd.Wait() // it reports the interruption
	}
	must(in.t, cmd.Start())
	in.t.Cleanup(in.stop)
}

// request takes an address, and after a space any body. It follows no redirect.
func (in *installation) request(ctx context.Context, method, line string) (status int, mediaType, body string) {
	address, sent, _ := strings.Cut(line, " ")
	testenv.Eventually(in.t, "an answer from "+address, func() bool {
		request, err := http.NewRequestWithContext(ctx, method, "http://"+address, strings.NewReader(sent))
		must(in.t, err)
		request.Header.Set("Content-Type", "application/x-www-form-urlencoded") // as forms and curl send
		response, err := http.DefaultTransport.RoundTrip(request)
		if err != nil {
			return false // the server is still starting
		}
		defer response.Body.Close()
		received, err := io.ReadAll(response.Body)
		must(in.t, err)
		mediaType, _, _ = strings.Cut(response.Header.Get("Content-Type"), ";")
		status, body = response.StatusCode, string(received)
		return true
	})
	return status, mediaType, body
}

// query returns the last statement's rows as text, under a header of each column's name and type.
func (in *installation) query(statements string) ([][]string, error) {
	ctx := in.t.Context()
	conn, err := pgx.Connect(ctx, in.databaseURL)
	must(in.t, err)
	defer conn.Close(ctx)
	results, err := conn.PgConn().Exec(ctx, "SET TimeZone = 'UTC'; SET DateStyle = 'ISO'; "+statements).ReadAll()
	if err != nil {
		return nil, err
	}
	result := results[len(results)-1]
	rows := make([][]string, 1+len(result.Rows))
	for i, column := range result.FieldDescriptions {
		var typeName string
		must(in.t, conn.QueryRow(ctx, "SELECT format_type($1, $2)", column.DataTypeOID, column.TypeModifier).Scan(&typeName))
		rows[0] = append(rows[0], column.Name+" "+typeName)
		for r, row := range result.Rows {
			cell := string(row[i])
			if row[i] == nil {
				cell = "NULL"
			}
			rows[1+r] = append(rows[1+r], cell)
		}
	}
	return rows, nil
}
