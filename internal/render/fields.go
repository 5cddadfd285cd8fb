package render

// A Field is a column and the way to fill it.
type Field[Item any] struct {
	Column
	Cell func(Item) string
}

// Left is a field of text.
func Left[Item any](title string, cell func(Item) string) Field[Item] {
	return Field[Item]{Column{Title: title}, cell}
}

// Right is a field of numbers.
func Right[Item any](title string, cell func(Item) string) Field[Item] {
	return Field[Item]{Column{Title: title, Numeric: true}, cell}
}

// AsMinor marks the column as one that a phone can do without.
func (f Field[Item]) AsMinor() Field[Item] {
	f.Minor = true
	return f
}

// HiddenIf leaves the cells empty if the condition holds. A table for people then drops the column.
func (f Field[Item]) HiddenIf(condition bool) Field[Item] {
	if condition {
		f.Cell = func(Item) string { return "" }
	}
	return f
}

// Styled gives a style to the cells that have those texts.
func (f Field[Item]) Styled(styles map[string]Style) Field[Item] {
	f.Styles = styles
	return f
}

// Tabulate makes a row of each item.
func Tabulate[Item any](items []Item, fields []Field[Item]) Table {
	row := func(item Item) []string {
		return Map(fields, func(f Field[Item]) string { return f.Cell(item) })
	}
	return Table{Columns: Map(fields, func(f Field[Item]) Column { return f.Column }), Rows: Map(items, row)}
}

// Within turns the fields of a part into fields of the whole.
func Within[Item, Part any](part func(Item) Part, fields ...Field[Part]) []Field[Item] {
	return Map(fields, func(f Field[Part]) Field[Item] {
		return Field[Item]{f.Column, func(item Item) string { return f.Cell(part(item)) }}
	})
}

// Map converts each item.
func Map[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}
