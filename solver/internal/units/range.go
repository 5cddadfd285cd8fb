package units

// A Range is consecutive units of a method's work, with both ends included.
type Range struct {
	First, Last int64
}

// Length is the number of units in the range.
func (r Range) Length() int64 { return r.Last - r.First + 1 }

// Overlaps reports whether the ranges have a unit in common.
func (r Range) Overlaps(other Range) bool { return r.First <= other.Last && other.First <= r.Last }

// Covers reports whether the range has every unit of the other.
func (r Range) Covers(other Range) bool { return r.First <= other.First && other.Last <= r.Last }

// Subrange returns one of count subranges of equal length, counting from 0.
func (r Range) Subrange(index, count int) Range {
	length := r.Length() / int64(count)
	first := r.First + int64(index)*length
	return Range{First: first, Last: first + length - 1}
}
