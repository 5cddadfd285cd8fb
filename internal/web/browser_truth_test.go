package web

import (
	"bytes"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
	"github.com/jackc/pgx/v5"

	"github.com/nqueens-batch/queens/internal/app"
	"github.com/nqueens-batch/queens/internal/selection"
	"github.com/nqueens-batch/queens/internal/testenv"
)

// sql stores what no healthy worker would.
func (f *fixture) sql(t *testing.T, statements string) {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), f.config.Servers.DatabaseURL)
	check(t, err)
	defer conn.Close(t.Context())
	_, err = conn.Exec(t.Context(), statements)
	check(t, err)
}

func (b browser) open(address string) {
	b.t.Helper()
	b.do(chromedp.Navigate(address))
}

// textOf joins the visible texts and values of the elements with " | ".
func (b browser) textOf(selector string) string {
	b.t.Helper()
	text, err := chromedp.Run(b.step(), chromedp.Evaluate[string](fmt.Sprintf(
		`[...document.querySelectorAll(%q)].map(e => e.matches("input, textarea, select") ? e.value : e.innerText).join(" | ")`, selector)))
	check(b.t, err)
	return text
}

func (b browser) shows(selector string, phrases ...string) {
	b.t.Helper()
	text := b.textOf(selector)
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			b.t.Errorf("%s lacks %q: %s", selector, phrase, text)
		}
	}
}

func (b browser) showsOnly(selector, want string) {
	b.t.Helper()
	if got := b.textOf(selector); got != want {
		b.t.Errorf("%s is %q, want %q", selector, got, want)
	}
}

func (b browser) replace(selector chromedp.CSS, text string) {
	b.t.Helper()
	b.holds(fmt.Sprintf(`document.querySelector(%q).value = %q, true`, selector, text))
}

// opensWith checks that a phone shows the first of each kind of element without scrolling.
func (b browser) opensWith(selectors ...string) {
	b.t.Helper()
	b.do(chromedp.EmulateViewport(390, 660))
	for _, selector := range selectors {
		if !b.holds(fmt.Sprintf(`{ const box = document.querySelector(%q).getBoundingClientRect();
			box.width > 0 && box.right <= innerWidth && box.bottom + scrollY <= innerHeight }`, selector)) {
			b.t.Errorf("%s is not on a phone's first screen of %s", selector, b.textOf("h1"))
		}
	}
	b.do(chromedp.EmulateViewport(1100, 600))
}

func TestAnalysesInABrowser(t *testing.T) {
	t.Parallel()
	f, b := newFixture(t, Config{}), newBrowser(t)
	f.startFleet(t)
	const nightly = "{n: 6-7, methods: [backtrack, permute], repeat: 2, label: nightly, timeout: 1m}"
	f.finish(t, nightly)

	// A link back to the report returns to its batch, though a later one has come.
	b.open(f.url + "/report")
	b.opensWith(".conclusion", `[data-title=solutions]`)
	b.press(".links a")
	f.finish(t, nightly)
	b.press(".crumb a")
	b.shows(".lead", "Batch 1")
	b.shows(".in-force", "when batch 1 was the latest")
	b.press(".advice a")
	b.showsOnly("#field-n, #field-repeat, #field-timeout, #field-label, [name=methods]:checked", "6-7 | 6 | 1m | nightly | backtrack | permute")
	b.shows(".lead", "batch 1")

	b.open(f.url + "/report")
	b.press(".links a + a")
	b.shows(".in-force", "Only the workload and CPU of job")
	b.inspect("row-history")
	b.replace("[name=n]", "7")
	b.press(".main button")
	b.shows("main", "backtrack at N = 7")
	b.showsOnly(".in-force", "")

	b.open(f.url + "/report?n=7&label=nightly&by=host&time=wall")
	b.shows(".in-force", "Label: nightly", "Clock: wall", "by: host")
	b.shows(".notes", "host ")
	b.opensWith(".in-force", `[data-title=solutions]`)
	b.inspect("filters-in-force")
	b.press("#remove-label")
	b.eventually(`location.search == "?by=host&n=7&time=wall"`)

	for _, address := range []string{"/report?since=soon", "/report?method=", "/report?rank=true&pivot=true", "/?label="} {
		b.open(f.url + address)
		b.opensWith("[role=alert], .empty p")
		b.showsOnly("table, .batches", "")
	}
	b.open(f.url + "/report?since=soon")
	b.inspect("bad-filter")
	b.open(f.url + "/")
	b.press("main form button")
	b.shows(".batches", "Batch 1", "Batch 2")
	b.open(f.url + "/?label=Nihgtly")
	b.shows(".empty", `did you mean "nightly"?`)

	// Batch 2 is given plain times, and its jobs of N = 6 another CPU.
	f.sql(t, `UPDATE jobs SET cpu_seconds = CASE method WHEN 'permute' THEN 3 ELSE 1 END * batch_id;
		INSERT INTO environments (cpu, cores, os, build, go_version) VALUES ('A CPU with a rather long name @ 3.00GHz', 64, 'linux', 'other', 'go1');
		UPDATE jobs SET environment_id = (SELECT max(id) FROM environments), several_hosts = true WHERE id IN (9, 10, 13, 14)`)
	b.open(f.url + "/compare?old=previous&new=latest&label=nightly&fail_over=10%25")
	b.shows(".lead", "OLD is batch=1", "NEW is batch=2")
	b.opensWith(".conclusion", "#gate")
	b.inspect("gate")
	b.open(f.url + "/compare?old=previous&new=latest")
	b.opensWith(".conclusion", `[data-title=verdict]`)
	b.open(f.url + "/report?label=nightly")
	b.opensWith(`[data-title=solutions]`)
	b.inspect("wide-report")
	b.open(f.url + "/jobs/9")
	b.shows(".notes", "Measured on several hosts")

	b.open(f.url + "/batches/1")
	b.opensWith(".conclusion", `[data-title=solutions]`)
	b.press(`[href$="pivot=true"]`)
	b.showsOnly(`td.fastest[data-title=backtrack]`, "1 s | 1 s")
	b.showsOnly(`td.fastest[data-title=permute]`, "")
	b.inspect("fastest")
	b.open(f.url + "/batches/1")
	b.press(`[href$="rank=true"]`)
	b.showsOnly(`[data-title=method], [data-title=verdict]`, "backtrack | right | permute | right")
	b.opensWith(`[data-title=verdict]`)

	for _, path := range []string{
		"/report?label=nightly", "/report?label=nightly&measure=examined", "/report?pivot=true", "/report?rank=true", "/compare?old=1&new=2",
	} {
		page := f.do(t, "GET "+path+"&time=wall", "")
		table, _, _ := strings.Cut(page.body, "</table>")
		file := f.do(t, "GET "+page.link(t, "CSV"), "").expect(t, http.StatusOK)
		if rows, lines := strings.Count(table, "<tr>"), strings.Count(file.body, "\n"); rows != lines {
			t.Errorf("%s has %d rows, and its CSV %d", path, rows, lines)
		}
		namesClock := strings.Contains(path, "pivot") || strings.HasSuffix(file.body, ",wall\n")
		if !namesClock || !strings.Contains(file.header.Get("Content-Disposition"), "-wall-time.csv") {
			t.Errorf("the CSV of %s does not name its clock: %v\n%s", path, file.header, file.body)
		}
	}
}

func TestStatesInABrowser(t *testing.T) {
	t.Parallel()
	f, b := newFixture(t, Config{}), newBrowser(t)
	check(t, f.app.Cancel(t.Context(), f.submit(t, "{n: 6, goal: all, methods: backtrack}")))
	b.open(f.url + "/jobs/1?show=ledger")
	b.shows(".downloads", "ledger (partial)")
	b.open(f.url + "/jobs/1")
	b.showsOnly(".downloads", "")
	b.open(f.url + "/batches/1")
	b.showsOnly("h1 .badge", "cancelled")
	b.inspect("cancelled")
	check(t, f.app.Retry(t.Context(), 1))
	f.startFleet(t)
	b.await("h1 .done")
	b.shows("#progress", "1 of 1 shard done")

	f.finish(t, "{n: 8, goal: all, methods: backtrack}", "{n: 5, methods: backtrack}", "{n: 11, goal: all, limit: 1500, methods: backtrack}",
		`{n: 200, goal: first, methods: minconflicts, queens: "70,30 150,120"}`)
	f.sql(t, `UPDATE jobs SET subtotal = 90 WHERE id = 2; UPDATE batches SET state = 'failed' WHERE id = 3;
		UPDATE jobs SET state = 'failed', cause = E'mine at N = 5: exit status 1\nTraceback:\n  File "<b>q.py</b>", line 3\nNameError: n' WHERE id = 3`)
	b.open(f.url + "/batches/2")
	b.showsOnly("h1 .badge", "disputed")
	b.opensWith("[role=alert]")
	b.inspect("disputed-batch")
	b.press("[role=alert] a")
	b.showsOnly("h1 .badge", "disputed")
	b.shows("#list .error", "is disputed")
	b.shows("figcaption", "disputed")
	b.shows(".downloads", "boards (disputed)")
	b.opensWith("[role=alert]", "#answer")
	b.inspect("disputed-job")

	const cause = "exit status 1\nTraceback:\n  File \"<b>q.py</b>\", line 3\nNameError: n"
	for name, path := range map[string]string{"failed-job": "/jobs/3", "failed-batch": "/batches/3"} {
		b.open(f.url + path)
		b.shows("main > section [role=alert]", cause)
		b.opensWith("main > section [role=alert]")
		b.inspect(name)
	}
	b.open(f.url + "/report?batch=1-3&rank=true")
	b.inspect("rank")
	b.open(f.url + "/report?batch=3&rank=true")
	b.shows(".notes", cause)

	b.open(f.url + "/jobs/4")
	b.showsOnly(".downloads", "Download the boards (partial): board · list · csv · json")
	b.open(f.url + "/jobs/5")
	b.showsOnly(".downloads", "Download the boards: board · list · csv · json · svg")
	b.shows(".legend", "given queen")
	if !b.holds(`document.querySelector("figure .given").getAttribute("d") == "M29.5 69.5h0M119.5 149.5h0"`) {
		t.Error("the given queens of a large board are not marked")
	}
	b.inspect("large-given")
	for path, name := range map[string]string{
		"/jobs/2": "2-disputed-solutions", "/jobs/2?show=ledger": "2-disputed-ledger", "/jobs/3": "3-ledger",
		"/jobs/4": "4-partial-solutions", "/jobs/4?unique=1": "4-partial-unique-solutions", "/jobs/5": "5-solutions",
	} {
		b.open(f.url + path)
		page := f.do(t, "GET "+path, "")
		for format := range strings.SplitSeq(b.textOf(".downloads a"), " | ") {
			file := f.do(t, "GET "+page.link(t, format), "").expect(t, http.StatusOK)
			if got := file.header.Get("Content-Disposition"); !strings.Contains(got, "job-"+name+".") {
				t.Errorf("%s as %s is saved as %s", path, format, got)
			}
		}
	}

	f.sql(t, `INSERT INTO processes (role, name, host, pid, environment_id, pool, methods, slots, kernel, alive_until, gone)
			VALUES ('worker', 'night-shift', 'lab-3', 1, 1, 'default', '{}', 1, '', now(), true);
		INSERT INTO worker_totals SELECT max(id), 1234567, 90 FROM processes`)
	b.open(f.url + "/workers")
	b.shows("article .facts", "Methods\nall", "Shards done\n")
	b.shows("#stopped", "night-shift", "1,234,567", "90 s")
	b.inspect("stopped-workers")

	var exported bytes.Buffer
	_, err := f.app.Export(t.Context(), &exported, selection.Selection{selection.Batch: "1"}, false)
	check(t, err)
	elsewhere := newFixture(t, Config{})
	check(t, app.Import(t.Context(), elsewhere.config, []string{"-"}, &exported, func(app.ImportedBatch) error { return nil }))
	for _, path := range []string{"/", "/batches/1"} {
		b.open(elsewhere.url + path)
		b.shows("main", "imported")
	}
	b.inspect("imported")
	b.open(f.url + "/")
	b.showsOnly(".batches .badge", "done | done | failed | disputed | done")
	b.shows(".batches", "queens 70,30 150,120")
	b.inspect("states")
}

func TestTheFormInABrowser(t *testing.T) {
	t.Parallel()
	postgres := testenv.StartPostgres(t, "fsync=off")
	f, b := serve(t, Config{}, postgres.URL()), newBrowser(t)
	const grid, typed = ".Q..\n....\n..x.\n....", "#field-label, #field-board, [name=board_name], #field-key"
	b.open(f.url + formPath)
	b.replace("#field-label", markup)
	b.replace("#field-board", grid)
	b.replace("[name=board_name]", "corner")
	b.replace("#field-key", "k")
	b.replace("#field-priority", "high")
	b.press("#submit button")
	b.shows("[role=alert]", `"high" is not a whole number`, "Priority")
	b.opensWith("[role=alert]")
	b.await("#field-priority")
	b.inspect("bad-form")

	b.replace("#field-priority", "")
	postgres.Stop()
	b.press("#submit button")
	b.shows("[role=alert]", "Postgres cannot be reached")
	b.showsOnly(typed, markup+" | "+grid+" | corner | k")
	b.showsOnly("main .warning", "")
	postgres.Start()
	testenv.Eventually(t, "the pages to come back", func() bool { return f.do(t, "GET /", "").status == http.StatusOK })
	b.press("#submit button")
	b.shows("figcaption", "corner")
	b.shows(".legend", "given queen", "blocked square")
	b.inspect("named-board")

	b.press("#again")
	b.showsOnly(typed, markup+" | "+grid+" | corner | ")
	b.replace("#field-key", "k")
	b.press("#submit button")
	b.shows("#existed", "nothing new was submitted")
	b.press("#again")
	b.replace("#field-key", "k")
	b.replace("#field-board", "....\n....\n....\n....")
	b.press("#submit button")
	b.shows("[role=alert]", "Batch 1 already has this key")
	b.replace("#field-key", "")
	b.replace("[name=board_name]", "")
	b.press("#submit button")
	b.shows("h1", "Batch 2")
	b.open(f.url + "/")
	b.shows(".batches", "corner · N = 4", "drawn-")
}

func TestLoginsInABrowser(t *testing.T) {
	t.Parallel()
	database, b, downloads := testenv.Database(t), newBrowser(t), t.TempDir()
	one, other := serve(t, Config{Token: token}, database), serve(t, Config{Token: token + "-more"}, database)
	one.headers = []string{"Authorization: Bearer " + token}
	one.submit(t, "n: 8")
	_, err := chromedp.Call(b.step(), cdpbrowser.SetDownloadBehavior, cdpbrowser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: downloads})
	check(t, err)

	b.open(other.url + "/login?token=" + token + "-more")
	b.shows("h1", "Batches")
	b.open(one.url + "/jobs/1/ledger?format=csv")
	b.enter("[name=token]", token)
	b.press(".login button")
	testenv.Eventually(t, "the download", func() bool {
		_, err := os.Stat(filepath.Join(downloads, "job-1-partial-ledger.csv"))
		return err == nil
	})
	b.shows("h1", "You are logged in")
	b.inspect("logged-in")
	b.press("footer button")
	b.await(".login")
	b.open(other.url)
	b.shows("h1", "Batches")
}
