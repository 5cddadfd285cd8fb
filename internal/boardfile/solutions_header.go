package boardfile

import (
	"slices"
	"strconv"
	"strings"

	"github.com/nqueens-batch/queens/internal/input"
)

// A table is what the header of a CSV file says about the lines below it.
type table struct {
	// begun is set once it is too late for a header.
	begun bool
	// indexEnd is the delimiter after each line's index, if lines have one.
	indexEnd string
	// header is a first line of 0,1,2,... until what follows shows that it is no solution.
	header ParsedSolution
}

var indexNames = []string{"", "index", "id", "number", "solution", "unnamed: 0"}

func (t *table) dropIndex(line string) string {
	if t.indexEnd == "" || isComment(line) {
		return line
	}
	if _, rest, found := strings.Cut(line, t.indexEnd); found {
		return rest
	}
	return line
}

// readHeader takes a header that numbers the columns, or names an index before them.
func (c *SolutionReader) readHeader(line string) bool {
	const fewestNames = 4
	at := strings.IndexAny(line, ",;\t")
	if c.table.begun || c.depth > 0 || at < 0 || strings.ContainsAny(line, openers) {
		return false
	}
	c.table.begun = true
	delimiter, name := line[at:at+1], input.Fold(strings.TrimFunc(line[:at], isFiller))
	indexed := slices.Contains(indexNames, name)
	if indexed {
		line = line[at+1:]
	}
	var columns []int32
	counted, named := true, indexed
	for field := range strings.SplitSeq(line, delimiter) {
		field = strings.TrimFunc(field, isFiller)
		counted = counted && field == strconv.Itoa(len(columns))
		named = named && wordStart.MatchString(field)
		if !counted && !named {
			return false
		}
		columns = append(columns, int32(len(columns)+1))
	}
	if len(columns) < fewestNames {
		return false
	}
	if indexed {
		c.table.indexEnd = delimiter
	} else {
		c.table.header = ParsedSolution{Line: c.line, Columns: columns, ZeroBased: true}
	}
	c.Skipped++
	return true
}

// resolveHeader accepts 0,1,2,... as a header only above a list that is written in another way.
func (c *SolutionReader) resolveHeader(next ParsedSolution) error {
	header := c.table.header
	if len(header.Columns) != len(next.Columns) {
		return c.emitLoneHeader()
	}
	c.table.header = ParsedSolution{}
	if next.ZeroBased {
		return input.AtLine(header.Line, "this may be a header or a solution that counts from 0: if it is a header, delete it or start it with # and a space")
	}
	return nil
}

// emitLoneHeader gives as a solution a line of 0,1,2,... that had no table below it.
func (c *SolutionReader) emitLoneHeader() error {
	if len(c.table.header.Columns) == 0 || c.width > 0 {
		return nil
	}
	c.Skipped--
	return c.emit(&c.table.header)
}
