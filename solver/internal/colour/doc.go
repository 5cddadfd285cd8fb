// Package colour counts the solutions of an empty board by placing the queens on black squares and
// those on white squares separately. Only package solver uses it. Read docs/internals/colour.md first: it
// defines the terms used here.
//
// Rows and columns are 0-based here, and a square is black when its row and
// column add up to an even number.
package colour
