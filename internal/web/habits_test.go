package web

import (
	"html"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/nqueens-batch/queens/internal/input"
)

// link is the address of the first link in the page that has that text.
func (a answer) link(t *testing.T, text string) string {
	t.Helper()
	found := regexp.MustCompile(`<a href="([^"]*)"[^>]*>` + regexp.QuoteMeta(text) + `</a>`).FindStringSubmatch(a.body)
	if found == nil {
		t.Fatalf("no link %q in:\n%.6000s", text, a.body)
	}
	return html.UnescapeString(found[1])
}

func TestAFormSentTwiceMakesOneBatch(t *testing.T) {
	t.Parallel()
	f := newFixture(t, Config{})
	for _, c := range [][2]string{{"once=a&n=4", "1"}, {"once=a&n=4", "1"}, {"once=a&n=5", "2"}, {"once=b&n=5", "3"}, {"n=5", "4"}, {"n=5", "5"}} {
		if got := f.do(t, "POST /batches", c[0]).expect(t, http.StatusSeeOther).header.Get("Location"); got != "/batches/"+c[1] {
			t.Errorf("%s leads to %s, want batch %s", c[0], got, c[1])
		}
	}
}

func TestLinksOfAReport(t *testing.T) {
	t.Parallel()
	f := newFixture(t, Config{})
	f.startFleet(t)
	f.finish(t, "{n: 6, methods: [backtrack, permute], repeat: 2}")
	pages := map[string]answer{}
	files := map[string]string{}
	for _, path := range []string{"/report", "/report?n=6&since=1h", "/history?n=6", "/report?pivot=true"} {
		pages[path] = f.do(t, "GET "+path, "").expect(t, http.StatusOK)
		files[path] = f.do(t, "GET "+pages[path].link(t, "CSV"), "").expect(t, http.StatusOK, "permute").body
	}
	f.finish(t, "{n: 6, methods: [backtrack, bitboard], repeat: 2}")
	for path, page := range pages {
		if later := f.do(t, "GET "+page.link(t, "CSV"), "").body; later != files[path] {
			t.Errorf("the CSV of %s was\n%s\nand after another batch is\n%s", path, files[path], later)
		}
	}
	page := pages["/report?n=6&since=1h"].expect(t, http.StatusOK, "submitted from 2", `&amp;repeat=6#field-repeat">“Repeats: 6”</a>`)
	f.do(t, "GET "+page.link(t, "jobs"), "").expect(t, http.StatusOK, ">Job 1<", ">Job 3<").lacks(t, ">Job 2<", ">Job 5<")
	f.do(t, "GET "+page.link(t, "history"), "").expect(t, http.StatusOK, "backtrack at N = 6", "2 batches").lacks(t, "permute at")

	f.finish(t, `{n: 6, queens: "1,2", methods: backtrack}`)
	f.do(t, "GET "+f.do(t, "GET /report", "").link(t, "history"), "").expect(t, http.StatusOK, "backtrack on queens 1,2").lacks(t, "backtrack at N")
	if page := f.do(t, "GET /report?baseline=nope", "").expect(t, http.StatusBadRequest, "nope"); strings.Contains(page.body, "--") {
		t.Errorf("a flag is named in %s", page.body)
	}

	for _, typed := range []string{"/report?time=CPU", "/report?utm_source=x", "/report?N=6,7&m=Backtrack", "/report.csv?fbclid=1", "/report?pivot=True&name=x", "/compare?old=1&new=2&fail-over=10%25"} {
		f.do(t, "GET "+typed, "").expect(t, http.StatusOK, "backtrack")
	}
	f.do(t, "GET /report?utm_source=x", "").expect(t, http.StatusOK, "were ignored: utm_source")
	f.do(t, "GET /compare?old=1&new=2&fail_over=10%", "").expect(t, http.StatusBadRequest, "10% is 10%25")
	f.do(t, "GET /report?N=6&n=7", "").expect(t, http.StatusBadRequest, "given twice")
	f.do(t, "GET /report?lable=x", "").expect(t, http.StatusBadRequest, "lable")
	f.do(t, "GET /api/v1/report?utm_source=x", "").expect(t, http.StatusBadRequest)
	if got := f.do(t, "GET /Report/?n=6", "").expect(t, http.StatusSeeOther).header.Get("Location"); got != "/report?n=6" {
		t.Errorf("redirected to %s", got)
	}
}

func TestDownloads(t *testing.T) {
	t.Parallel()
	f := newFixture(t, Config{})
	f.startFleet(t)
	f.finish(t, "{n: 10, goal: all, methods: backtrack}", "{n: 12, methods: colour}")
	for path, lines := range map[string]int{"/jobs/1": 724, "/jobs/1?unique=1": 92} {
		file := f.do(t, "GET "+f.do(t, "GET "+path, "").link(t, "list"), "").expect(t, http.StatusOK)
		if got := strings.Count(file.body, "\n"); got != lines || !strings.HasSuffix(file.header.Get("Content-Disposition"), `solutions.txt"`) {
			t.Errorf("%s: got %d lines, want %d, with %v", path, got, lines, file.header)
		}
	}
	for format, want := range map[string]string{"board": "Q . .", "csv": "row_1,", "json": `"complete": true`, "svg": "Solution 724"} {
		f.do(t, "GET /jobs/1/solutions?format="+format, "").expect(t, http.StatusOK, want)
	}
	for format, want := range map[string]string{"csv": ",14200,", "json": `"total": "14200"`, "table": " 14200 "} {
		f.do(t, "GET "+f.do(t, "GET /jobs/2", "").link(t, format), "").expect(t, http.StatusOK, want)
	}
	refused := f.do(t, "GET /jobs/2/solutions", "").expect(t, http.StatusBadRequest, "only counted")
	if refused.header.Get("Content-Disposition") != "" || refused.link(t, "“New batch”") != "/batches/new?goal=all&n=12" {
		t.Errorf("got %v\n%s", refused.header, refused.body)
	}
	f.finish(t, "{n: 3, goal: all}", "{n: 200000, goal: first, methods: construct}")
	f.do(t, "GET /jobs/3", "").expect(t, http.StatusOK, "no solution").lacks(t, "Download")
	f.do(t, "GET /jobs/4", "").expect(t, http.StatusOK, "format=list").lacks(t, "format=board", "format=svg")
	f.finish(t, `{n: 8, queens: "4,4"}`)
	f.do(t, "GET /jobs/5/solutions", "").expect(t, http.StatusBadRequest, "run its board").lacks(t, "n=8")
	f.do(t, "GET /jobs/1/solutions?format=pdf", "").expect(t, http.StatusBadRequest, "Unknown format")
	f.do(t, "GET /jobs/9/ledger", "").expect(t, http.StatusNotFound)
}

func TestBatchesAreFilteredAndNameTheirBoards(t *testing.T) {
	t.Parallel()
	f := newFixture(t, Config{})
	f.submit(t, "{n: 4, label: a}")
	f.submit(t, `{boards: [{name: corner, text: ".Q..\n....\n..x.\n...."}, {name: open, text: "x...\n....\n....\n...."}], label: b}`)
	check(t, f.app.Pause(t.Context(), f.submit(t, "{n: 4, label: b}")))
	f.do(t, "GET /?label=b", "").expect(t, http.StatusOK, "Batch 2", "Batch 3").lacks(t, "Batch 1")
	f.do(t, "GET /?label=b&state=Paused", "").expect(t, http.StatusOK, "Batch 3", "<option selected>paused").lacks(t, "Batch 2")
	f.do(t, "GET /?state=done", "").expect(t, http.StatusOK, "No batch matches")
	f.do(t, "GET /?label=%00", "").expect(t, http.StatusBadRequest)
	f.do(t, "GET /api/v1/batches?state=running", "").expect(t, http.StatusOK, `"total":2`)
	f.do(t, "GET /batches/2", "").expect(t, http.StatusOK, "<b>corner</b>", "<b>open</b>", "1 given queen, 1 blocked square", `x="1" y="0" class="given"`, "M2 2h1v1h-1z")
	f.do(t, "GET /batches/1", "").lacks(t, "<figure>")
}

func TestAdviceLinksToControlsAndNamesNoFlag(t *testing.T) {
	t.Parallel()
	f := newFixture(t, Config{})
	flag, target := regexp.MustCompile(`[ >]--?[a-z]`), regexp.MustCompile(`href="#(field-\w+)"`)
	for _, request := range [][2]string{
		{"POST /batches", "n="},
		{"POST /batches", "n=8&limit=3"},
		{"POST /batches", "n=30&methods=backtrack"},
		{"POST /batches", "n=22&goal=all"},
		{"POST /batches", "n=8&seed=2&methods=backtrack"},
		{"POST /batches", "n=20&part=1/2&unique=on"},
		{"POST /batches", "n=8&board=" + url.QueryEscape("Q")},
		{"POST /batches", "n=20&goal=first&units=0-1"},
		{"GET /history?time=wall", ""},
		{"GET /compare?old=1&new=2&strict=true", ""},
	} {
		page := f.do(t, request[0], request[1]).expect(t, http.StatusBadRequest)
		links := target.FindAllStringSubmatch(page.body, -1)
		if flag.MatchString(page.body) || len(links) == 0 {
			t.Errorf("%v: %s", request, regexp.MustCompile(`role="alert".*`).FindString(page.body))
		}
		for _, link := range links {
			page.expect(t, http.StatusBadRequest, `id="`+link[1]+`"`)
		}
	}
}

func TestOnlyTheFlagsThatAMessageCarriesBecomeLinks(t *testing.T) {
	t.Parallel()
	err := input.Errorf("the label %q is text, as is --repeat: use %s or %s, for x-n", "--timeout `queens status`",
		input.Flag("--timeout"), input.Flag("-n 8"))
	want := []span{
		{Text: "The label \"--timeout `queens status`\" is text, as is --repeat: use "},
		{Text: "“Timeout for each job”", Link: "#field-timeout"},
		{Text: " or "},
		{Text: "“Board sizes: 8”", Link: "#field-n"},
		{Text: ", for x-n."},
	}
	if diff := cmp.Diff(want, formSpans(sentence(errorMessage(err)))); diff != "" {
		t.Error(diff)
	}
}
