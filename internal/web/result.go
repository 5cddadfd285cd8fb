package web

import (
	"fmt"
	"maps"
	"net/url"
	"slices"
	"unicode/utf8"

	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/internal/report"
	"github.com/nqueens-batch/queens/internal/selection"
)

// A resultView is a result, with the addresses of its other forms.
type resultView struct {
	// Conclusion and Gate are taken out of the sections, so that a page can open with them. Gate may be nil.
	Conclusion string
	Gate       *gateView
	Sections   []sectionView
	// Either is empty if it would have nothing in it.
	Plot, CSV string
	// NotPlotted says what the plot leaves out.
	NotPlotted []string
	// Partial is set if some of its jobs have yet to end.
	Partial bool
}

type gateView struct {
	sectionView
	Passed bool
}

const maxTableRows = 500

// A sectionView's table has no empty column, and no more rows than a browser shows quickly.
type sectionView struct {
	render.Section
	Omitted int
	// Tips are the section's advice, with links in place of its flags and commands.
	Tips [][]span
	// Links has an entry for each row, if the rows lead anywhere.
	Links []rowLinks
	// fastest holds the title of a pivot's fastest column, by row.
	fastest map[int]string
}

type rowLinks struct{ Jobs, History string }

func sectionViewOf(section render.Section, about subject) sectionView {
	rows := section.Table.Rows
	section.Table.Rows = rows[:min(len(rows), maxTableRows)]
	section.Table = section.Table.WithoutEmptyColumns()
	tips := render.Map(section.Advice, func(advice render.Advice) []span { return about.spans(formatMessage(advice.Format, advice.Args)) })
	return sectionView{Section: section, Omitted: len(rows) - len(section.Table.Rows), Tips: tips}
}

// IsFastest reports whether the cell is the least time in its row of a pivot.
func (v sectionView) IsFastest(row int, column render.Column) bool {
	return column.Numeric && column.Title != "" && v.fastest[row] == column.Title
}

// MarksFastest reports whether any cell is marked.
func (v sectionView) MarksFastest() bool { return len(v.fastest) > 0 }

// TooWideForPhone reports whether the table would scroll there, even without its minor columns.
func (v sectionView) TooWideForPhone() bool {
	const charactersAcross, padding, widthOfLinks = 44, 1, 6
	width := 0
	if v.Links != nil {
		width = widthOfLinks + padding
	}
	for i, column := range v.Table.Columns {
		widest := utf8.RuneCountInString(column.Title)
		for _, row := range v.Table.Rows {
			widest = max(widest, utf8.RuneCountInString(row[i]))
		}
		if !column.Minor {
			width += widest + padding
		}
	}
	return width > charactersAcross
}

// subjectOf is the jobs that a query selects. Those of a comparison are its new side.
func subjectOf(q query) subject {
	selected := analysisOf(q).Selection
	side, _ := selection.Parse(q.Get("new")) // the words latest and previous add nothing to the filters
	maps.Copy(selected, side)
	if len(selected) == 0 && q.asOf.LastBatch != 0 {
		selected[selection.Batch] = render.Int(q.asOf.LastBatch)
	}
	return subject{selected}
}

func viewOf(a analysis, result report.Result, q query, withPlot bool) *resultView {
	pinned, about := q.pinned(), subjectOf(q)
	view := &resultView{Sections: render.Map(result.Sections(), func(s render.Section) sectionView { return sectionViewOf(s, about) })}
	first, last := &view.Sections[0], len(view.Sections)-1
	view.Conclusion, first.Conclusion = first.Conclusion, ""
	if slices.ContainsFunc(view.Sections, func(s sectionView) bool { return len(s.Table.Rows) > 0 }) {
		view.CSV = "/" + a.Name + ".csv?" + pinned
	}
	if plotter, plots := result.(report.Plotter); plots && withPlot {
		if picture := plotter.Plot(); picture.Err() == nil {
			view.Plot, view.NotPlotted = "/"+a.Name+".svg?"+pinned, picture.Omissions
		}
	}
	switch result := result.(type) {
	case report.Report:
		first.Links = render.Map(result.ShownRows(), func(row report.Row) rowLinks { return linksOf(row, q) })
	case report.Pivot:
		first.fastest = map[int]string{}
		for i, row := range result.Rows {
			if column := row.Fastest(); column != "" {
				first.fastest[i] = column
			}
		}
	case report.Comparison:
		if result.Gate != nil {
			view.Gate = &gateView{view.Sections[last], result.Gate.Result == report.Passed}
			view.Sections = view.Sections[:last]
		}
	}
	if unfinished, tells := result.(interface{ Unfinished() bool }); tells {
		view.Partial = unfinished.Unfinished()
	}
	return view
}

func linksOf(row report.Row, q query) rowLinks {
	history := url.Values{"n": {render.Int(row.N)}, "method": {string(row.Method)}, likeKey: {render.Int(row.Jobs[0])}}
	for _, kept := range []string{"time", "by"} {
		if q.Has(kept) {
			history.Set(kept, q.Get(kept))
		}
	}
	jobs := fmt.Sprint("/jobs/", row.Jobs[0])
	if len(row.Jobs) > 1 {
		jobs = fmt.Sprintf("/report/jobs?%s&%s=%d", q.pinned(), jobKey, row.Jobs[0])
	}
	return rowLinks{Jobs: jobs, History: "/history?" + history.Encode()}
}
