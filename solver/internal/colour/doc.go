// Package colour counts the solutions of an empty board by colour-split
// counting, which docs/colour.md explains. It serves package solver alone.
//
// Rows and columns are 0-based here, and a square is black when its row and
// column add up to an even number.
package colour
