package report

// A field is a column and the way to fill it.
type field[Item any] struct {
	Column
	cell func(Item) string
}

func left[Item any](title string, cell func(Item) string) field[Item] {
	return field[Item]{Column{Title: title}, cell}
}

func right[Item any](title string, cell func(Item) string) field[Item] {
	return field[Item]{Column{Title: title, Numeric: true}, cell}
}

func tabulate[Item any](items []Item, fields []field[Item]) Table {
	var table Table
	for _, f := range fields {
		table.Columns = append(table.Columns, f.Column)
	}
	for _, item := range items {
		table.Add(cellsOf(item, fields)...)
	}
	return table
}

func cellsOf[Item any](item Item, fields []field[Item]) []string {
	cells := make([]string, len(fields))
	for i, f := range fields {
		cells[i] = f.cell(item)
	}
	return cells
}

// within turns the fields of a part into fields of the whole.
func within[Item, Part any](part func(Item) Part, fields ...field[Part]) []field[Item] {
	lifted := make([]field[Item], len(fields))
	for i, f := range fields {
		lifted[i] = field[Item]{f.Column, func(item Item) string { return f.cell(part(item)) }}
	}
	return lifted
}

func mapped[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

// groupBy gathers items with equal keys, in the order of first appearance.
func groupBy[Item any, Key comparable](items []Item, keyOf func(Item) Key) [][]Item {
	var groups [][]Item
	places := map[Key]int{}
	for _, item := range items {
		key := keyOf(item)
		place, seen := places[key]
		if !seen {
			place, places[key] = len(groups), len(groups)
			groups = append(groups, nil)
		}
		groups[place] = append(groups[place], item)
	}
	return groups
}
