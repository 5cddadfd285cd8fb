package web

import (
	"net/http"
	"net/url"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/nqueens-batch/queens/internal/report"
	"github.com/nqueens-batch/queens/internal/spec"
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
		"a report":           {"/report?n=6&method=permute&label=" + url.QueryEscape(markup), 200, []string{"<td >permute</td>", "&lt;b&gt;bold"}},
		"its plot":           {"/report.svg?batch=1", 200, []string{"<svg", "permute"}},
		"its CSV":            {"/report.csv?batch=1", 200, []string{",permute,"}},
		"nothing to plot":    {"/report.svg?n=30", 404, []string{"no finished run"}},
		"a bad filter":       {"/report?n=x", 400, []string{`role="alert"`, `value="x"`}},
		"a comparison":       {"/compare?old=1&new=1&n=", 200, []string{"<table>", "backtrack"}},
		"a history":          {"/history?n=6&method=permute", 200, []string{"<table>", "/history.svg?"}},
		"no series yet":      {"/history", 200, []string{"Name a series"}},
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
		expect(t, http.StatusBadRequest, `role="alert"`, `value="soon"`, `value="permute" checked`, "No worker is alive").lacks(t, "<b>bold")
	f.do(t, "POST /batches", "n=8&repeat=two").expect(t, http.StatusBadRequest, "is not a whole number")
	f.do(t, "POST /batches", "n=8&label=%ff%00").expect(t, http.StatusBadRequest)
	f.do(t, "POST /batches", url.Values{"board": {".Q..\r\n....\r\n....\r\n...."}}.Encode()).expect(t, http.StatusSeeOther)
}

func TestTheFormFillsTheSpec(t *testing.T) {
	t.Parallel()
	form, err := url.ParseQuery("n=4-6&queens=1,2&blocked=3,3&board=..&methods=a&methods=b&goal=all&limit=2&seed=3&repeat=4" +
		"&timeout=5s&label=+six+&priority=-7&pool=p&exclusive=on&unique=on&yes=on")
	check(t, err)
	got, err := specOf(form)
	check(t, err)
	want := spec.Spec{
		Sizes: "4-6", Queens: "1,2", Blocked: "3,3", Boards: []spec.Board{{Name: "board", Text: ".."}}, Methods: []string{"a", "b"}, Goal: "all",
		Limit: 2, Seed: 3, Repeat: 4, Timeout: "5s", Label: "six", Priority: -7, Pool: "p", Exclusive: true, Unique: true, Yes: true,
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestTrimDropsEmptyColumnsAndExtraRows(t *testing.T) {
	t.Parallel()
	table := report.Table{Columns: []report.Column{{Title: "empty"}, {Title: "full"}}}
	for range maxTableRows + 3 {
		table.Add("", "x")
	}
	got := trim(table)
	if len(got.Columns) != 1 || got.Columns[0].Title != "full" || len(got.Rows) != maxTableRows || got.Rows[0][0] != "x" || got.Omitted != 3 {
		t.Errorf("got columns %v, %d rows and %d omitted", got.Columns, len(got.Rows), got.Omitted)
	}
}
