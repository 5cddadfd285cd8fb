package report

import (
	"encoding/csv"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/store"
)

func streamed(t *testing.T, format render.Format, runs []store.Job) string {
	t.Helper()
	return written(t, func(w io.Writer) error {
		out := StreamRuns(w, format, CPUTime)
		for _, run := range runs {
			if err := out.Write(run); err != nil {
				return err
			}
		}
		return out.Close()
	})
}

var summaryFormats = []render.Format{render.FormatTable, render.FormatMarkdown, render.FormatCSV, render.FormatJSON}

func TestCountsKeepEveryDigit(t *testing.T) {
	runs := numbered(1, runsOf("colour", 27, 1))
	for _, format := range summaryFormats {
		t.Run(string(format), func(t *testing.T) {
			want := `\b234907967154122528\b`
			if format == render.FormatJSON {
				want = `"234907967154122528"`
			}
			expect(t, as(t, format, collected(runs).Report("", MeasureTime)), want)
			expect(t, streamed(t, format, runs), want)
		})
	}
}

func TestUsersTextStaysText(t *testing.T) {
	const text = "=1+1|<b>\x1b[2J\u009b\u202e\nBenchmarkX 1 1 ns/op"
	runs := numbered(1, with(steady(8, 6, 1), func(r *store.Job) { r.Label, r.Board, r.CPU, r.Build = text, text, text, text }))
	report := collected(runs).Report("", MeasureTime)
	report.Scope = text
	for _, format := range append(summaryFormats, render.FormatBench) {
		t.Run(string(format), func(t *testing.T) {
			outputs := []string{streamed(t, format, runs)}
			if format != render.FormatBench {
				outputs = append(outputs,
					as(t, format, report), as(t, format, compared(t, runs, runs, nil)), as(t, format, collected(runs).History()))
			}
			for _, output := range outputs {
				expect(t, output, `1\+1`, "![\x1b\u009b\u202e]", `!^BenchmarkX`)
				switch format {
				case render.FormatMarkdown:
					expect(t, output, `!<b>`, `!1\|`)
				case render.FormatJSON:
					if !json.Valid([]byte(output)) {
						t.Errorf("not JSON:\n%s", output)
					}
				case render.FormatCSV:
					records, err := csv.NewReader(strings.NewReader(output)).ReadAll()
					if err != nil || slices.ContainsFunc(slices.Concat(records...), func(cell string) bool { return strings.HasPrefix(cell, "=") }) {
						t.Errorf("a formula, or %v, in:\n%s", err, output)
					}
				default:
				}
			}
		})
	}
}

func TestRawRuns(t *testing.T) {
	runs := numbered(1, runsOf("bitboard", 8, 5), with(runsOf("bitboard", 9, 77), timedOut))
	expect(t, streamed(t, render.FormatTable, runs), `92 +published +5 ms +2026-03-01 `, `timed out +> 30 s `)
	expect(t, streamed(t, render.FormatCSV, runs), `^id,batch,label,n,`, `,done,,92,,,published,,0.005,0.01,`, `,timeout,,,,,unchecked,,,,30,`)
	expect(t, streamed(t, render.FormatJSON, runs), `"cpu_seconds":0.005`, `"cpu_seconds":null`)
	expect(t, streamed(t, render.FormatBench, runs), `n=8/method=bitboard/goal=count 1 5e\+06 ns/op`, `!n=9`)
	expect(t, streamed(t, render.FormatJSON, nil), `^\[\]$`)
	expect(t, streamed(t, render.FormatCSV, nil), `^id,batch`)
	if got := strings.Count(streamed(t, render.FormatTable, slices.Repeat(runs[:1], 2001)), "published"); got != 2001 {
		t.Errorf("pages hold %d runs, want 2001", got)
	}
}

func TestBenchNamesAProblemOnlyIfAnotherHasItsName(t *testing.T) {
	board := func(name string, problem store.ProblemID) []store.Job {
		return with(runsOf("bitboard", 8, 5), func(job *store.Job) { job.Board, job.Problem = name, problem })
	}
	runs := numbered(1, board("a", 21), board("b", 22), board("a", 23), board("a", 21))
	expect(t, streamed(t, render.FormatBench, runs),
		`board=a/method=bitboard/goal=count 1 `, `board=b/method=bitboard/goal=count 1 `, `goal=count/problem=23 1 `, `!problem=2[12]`)
}

func TestBenchstatReadsTheBenchFormat(t *testing.T) {
	runs := slices.Concat(permuted(8, 40320, 115, 114, 115, 115, 115),
		with(permuted(8, 40320, 78.8, 78.8, 78.8, 78.8, 78.8), func(r *store.Job) { r.Build = "def456" }))
	file := filepath.Join(t.TempDir(), "runs.txt")
	if err := os.WriteFile(file, []byte(streamed(t, render.FormatBench, runs)), 0o600); err != nil {
		t.Fatal(err)
	}
	output, err := exec.CommandContext(t.Context(), "go", "run", "golang.org/x/perf/cmd/benchstat", "-col", "build", file).CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	expect(t, string(output), `cpu: Laptop CPU`, `abc123.*def456`, `n=8/method=permute.* 115\.00m .* -31\.48% \(p=0\.008 n=5\)`, `generate-sec/op`)
}
