// Package necklace counts the solutions of an empty board of even size. It joins the board's
// opposite edges to make a torus, so that one search for a colour's placements serves many boards.
// Only package solver uses it. Read docs/internals/colour.md and then docs/internals/necklace.md first: they define the
// terms used here.
//
// Rows and columns are 0-based here.
package necklace
