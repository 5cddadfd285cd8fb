package render

import (
	"slices"

	"github.com/jedib0t/go-pretty/v6/table"
	"github.com/jedib0t/go-pretty/v6/text"
)

// A Column heads one column of a table.
type Column struct {
	Title string
	// Numeric columns are aligned to the right.
	Numeric bool
	// ShownIfEmpty keeps the column even if it has no text in any row.
	ShownIfEmpty bool
	// Minor columns are left out of a page on a phone.
	Minor bool
	// Styles gives the style of each cell that has that text.
	Styles map[string]Style
}

// A Table is rows of plain text.
type Table struct {
	Columns []Column
	Rows    [][]string
}

// WithoutEmptyColumns leaves out the columns that have no text in any row.
func (t Table) WithoutEmptyColumns() Table {
	kept := Table{Rows: make([][]string, len(t.Rows))}
	for i, column := range t.Columns {
		if column.ShownIfEmpty || slices.ContainsFunc(t.Rows, func(row []string) bool { return row[i] != "" }) {
			kept.Columns = append(kept.Columns, column)
			for r, row := range t.Rows {
				kept.Rows[r] = append(kept.Rows[r], row[i])
			}
		}
	}
	return kept
}

func (t Table) writer(styled styler) table.Writer {
	layout := table.NewWriter()
	style := table.StyleLight
	style.Options = table.Options{SeparateHeader: true}
	style.Format.Header = text.FormatDefault
	style.Box.PaddingLeft, style.Box.PaddingRight = "", "  "
	layout.SetStyle(style)
	layout.SuppressTrailingSpaces()

	var header table.Row
	var configs []table.ColumnConfig
	for i, column := range t.Columns {
		header = append(header, styled(column.Title, Strong))
		if column.Numeric {
			right := table.ColumnConfig{Number: i + 1, Align: text.AlignRight, AlignHeader: text.AlignRight}
			configs = append(configs, right)
		}
	}
	layout.AppendHeader(header)
	layout.SetColumnConfigs(configs)
	for _, cells := range t.Rows {
		row := make(table.Row, len(cells))
		for i, cell := range cells {
			row[i] = styled(cell, t.Columns[i].Styles[cell])
		}
		layout.AppendRow(row)
	}
	return layout
}
