package web

import (
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/internal/selection"
	"github.com/nqueens-batch/queens/internal/spec"
	"github.com/nqueens-batch/queens/solver"
)

func TestPages(t *testing.T) {
	t.Parallel()
	f := withResults(t)
	for name, c := range map[string]struct {
		path   string
		status int
		want   []string
	}{
		"batches":            {"/", 200, []string{`href="/batches/3"`, "&lt;b&gt;bold"}},
		"a batch":            {"/batches/1", 200, []string{"&lt;b&gt;bold", `src="/report.svg?batch=1"`, `href="/jobs/8"`, "published"}},
		"a ledger":           {"/jobs/1", 200, []string{"Ledger", `<td class="number">10</td>`}},
		"the last boards":    {"/jobs/9?page=8", 200, []string{"Solution 85", "Solution 92", "of 8", `href="?page=7#list"`}},
		"past the boards":    {"/jobs/9?page=99", 200, []string{"past the last board", `href="?page=8#list"`}},
		"unique boards":      {"/jobs/9?unique=1", 200, []string{"Solution 12"}},
		"a large board":      {"/jobs/10", 200, []string{"one row in 5 is drawn"}},
		"a report":           {"/report?n=6&method=permute&label=" + url.QueryEscape(markup), 200, []string{">permute</td>", "&lt;b&gt;bold"}},
		"its plot":           {"/report.svg?batch=1", 200, []string{"<svg", "permute"}},
		"its CSV":            {"/report.csv?batch=1", 200, []string{",permute,"}},
		"nothing to plot":    {"/report.svg?n=30", 404, []string{"nothing to plot"}},
		"a bad filter":       {"/report?n=x", 400, []string{`role="alert"`, `value="x"`}},
		"a comparison":       {"/compare?old=1&new=1&time=", 200, []string{"<table>", "backtrack"}},
		"a history":          {"/history?n=6&method=permute", 200, []string{"<table>", "/history.svg?"}},
		"no series yet":      {"/history", 200, []string{"what to follow"}},
		"a bad page":         {"/?page=0", 400, []string{"is not a page"}},
		"a page beyond ints": {"/batches/1?page=9223372036854775807", 400, []string{"is not a page"}},
		"a missing batch":    {"/batches/9", 404, []string{"There is no batch 9"}},
		"a word for an id":   {"/jobs/first", 404, []string{"nothing at this address"}},
	} {
		t.Run(name, func(t *testing.T) { f.do(t, "GET "+c.path, "").expect(t, c.status, c.want...).lacks(t, "<b>bold") })
	}
}

func TestALargeBatchIsPaged(t *testing.T) {
	t.Parallel()
	f := newFixture(t, Config{})
	f.submit(t, "{n: 4, repeat: 5001}")
	f.do(t, "GET /batches/1?page=101", "").expect(t, http.StatusOK, `href="/jobs/5001"`, `href="/report?batch=1"`).lacks(t, `href="/jobs/5000"`)
}

func TestABadFormComesBackFilledIn(t *testing.T) {
	t.Parallel()
	f := newFixture(t, Config{})
	form := url.Values{"n": {"8"}, "methods": {"permute"}, "timeout": {"soon"}, "label": {markup}}
	f.do(t, "POST /batches", form.Encode()).
		expect(t, http.StatusBadRequest, `role="alert"`, `value="soon"`, `value="permute" checked`, "No worker is running").lacks(t, "<b>bold")
	f.do(t, "POST /batches", "n=8&repeat=two").expect(t, http.StatusBadRequest, "is not a whole number")
	f.do(t, "POST /batches", "n=8&label=%ff%00").expect(t, http.StatusBadRequest)
	f.do(t, "POST /batches", url.Values{"board": {".Q..\r\n....\r\n....\r\n...."}}.Encode()).expect(t, http.StatusSeeOther)
}

func TestTheFormOffersEveryFieldOfASpecFile(t *testing.T) {
	t.Parallel()
	want, err := spec.ReadFile("../spec/testdata/every-field.yaml", nil, solver.Methods())
	check(t, err)
	form := url.Values{}
	for _, field := range want.Fields() {
		form.Set(field.Name, fmt.Sprintf(" %v ", field.Value))
	}
	form["methods"], form["board"], form["board_name"] = want.Methods, []string{want.Boards[0].Text}, []string{want.Boards[0].Name}
	got, err := specOf(form)
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Error(err, diff)
	}

	again, err := specOf(valuesOf(want))
	if diff := cmp.Diff(want, again); err != nil || diff != "" {
		t.Error("a form that is filled in from the spec:", err, diff)
	}

	var offered []string
	page := newFixture(t, Config{}).do(t, "GET /batches/new", "").expect(t, http.StatusOK)
	for _, control := range regexp.MustCompile(`<(?:input|select|textarea) [^>]*name="(\w+)"`).FindAllStringSubmatch(page.body, -1) {
		if control[1] != onceField {
			offered = append(offered, control[1])
		}
	}
	slices.Sort(offered)
	if diff := cmp.Diff(slices.Sorted(maps.Keys(form)), slices.Compact(offered)); diff != "" {
		t.Error(diff)
	}
}

func TestTheFormSaysThatAKeyBelongsToOtherJobs(t *testing.T) {
	t.Parallel()
	f := newFixture(t, Config{})
	f.do(t, "POST /batches", "n=8&key=k").expect(t, http.StatusSeeOther)
	f.do(t, "POST /batches", "n=8&key=k").expect(t, http.StatusSeeOther)
	f.do(t, "POST /batches", "n=9&key=k").expect(t, http.StatusConflict, "Batch 1 already has this key", `value="9"`)
}

func TestEveryFilterIsReadByEveryPageAndRoute(t *testing.T) {
	t.Parallel()
	f := withResults(t)
	matchesNothing := map[selection.Key]string{
		"batch": "2", "n": "30", "method": "colour", "goal": "first", "label": "x", "machine": "none", "build": "none", "kernel": "avx2",
		"since": "2999-01-01", "until": "2001-01-01",
	}
	for _, key := range selection.Keys() {
		other, side := "label="+url.QueryEscape(markup), "n%3D5"
		switch key {
		case "label":
			other = "batch=1"
		case selection.Sizes:
			side = "batch%3D1"
		default:
		}
		query := fmt.Sprintf("?%s&%s=%s", other, key, matchesNothing[key])
		for _, base := range []string{"GET /", "GET /api/v1/"} {
			f.do(t, base+"report"+query, "").expect(t, http.StatusOK, "No job matches")
			f.do(t, base+"history"+query, "").expect(t, http.StatusOK, "No job matches")
			f.do(t, base+"compare"+query+"&old="+side+"&new="+side, "").expect(t, http.StatusBadRequest, "OLD selects no job")
		}
	}
	f.do(t, "GET /api/v1/compare?batch=1&old=n%3D5&new=n%3D5", "").expect(t, http.StatusOK, `"old":"batch=1,n=5"`)
}

func TestAShownTableDropsEmptyColumnsAndExtraRows(t *testing.T) {
	t.Parallel()
	table := render.Table{Columns: []render.Column{{Title: "empty"}, {Title: "full"}}}
	for range maxTableRows + 3 {
		table.Rows = append(table.Rows, []string{"", "x"})
	}
	got := sectionViewOf(render.Section{Table: table}, subject{})
	if len(got.Table.Columns) != 1 || got.Table.Columns[0].Title != "full" || len(got.Table.Rows) != maxTableRows || got.Table.Rows[0][0] != "x" || got.Omitted != 3 {
		t.Errorf("got columns %v, %d rows and %d omitted", got.Table.Columns, len(got.Table.Rows), got.Omitted)
	}
}

func TestTheCSVOfUnfinishedJobsIsCalledPartial(t *testing.T) {
	t.Parallel()
	f := newFixture(t, Config{})
	f.submit(t, "n: 8")
	for _, path := range []string{"/report", "/report?pivot=true", "/report?rank=true"} {
		f.do(t, "GET "+path, "").expect(t, http.StatusOK, "<b>partial</b>")
	}
}

func TestAnEmptyFilterIsRefusedUnlessAFormSentIt(t *testing.T) {
	t.Parallel()
	f := newFixture(t, Config{})
	untouched := url.Values{}
	for _, key := range filterKeys() {
		untouched.Set(key, "")
		for _, path := range []string{"/report", "/report.csv", "/history", "/compare", "/api/v1/report", "/api/v1/history", "/api/v1/compare"} {
			f.do(t, "GET "+path+"?"+key+"=+", "").expect(t, http.StatusBadRequest, key+" is empty")
		}
	}
	f.do(t, "GET /report?"+untouched.Encode(), "").expect(t, http.StatusOK)
	f.do(t, "GET /api/v1/report?"+untouched.Encode(), "").expect(t, http.StatusBadRequest)
	f.do(t, "GET /?label=&state=", "").expect(t, http.StatusOK)
	f.do(t, "GET /api/v1/batches?label=&state=", "").expect(t, http.StatusBadRequest)
}
