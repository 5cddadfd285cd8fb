package necklace

import "github.com/nqueens-batch/queens/solver/internal/units"

// SelfTests are quick to count. They exercise what colour's do not: prefixes that are moved as they
// are loaded, with and without an added queen, and searches over fewer columns than the board has.
var SelfTests = []units.Known{
	{N: 8, Range: units.Range{First: 0, Last: 18}, Subtotal: 92},
	{N: 20, Range: units.Range{First: 9001, Last: 9001}, Subtotal: 3286352},
}
