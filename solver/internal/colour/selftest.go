package colour

import "github.com/nqueens-batch/queens/solver/internal/units"

// SelfTests are quick to count, but together they exercise full sweeps, matching, and the levels
// where a count spends its time.
var SelfTests = []units.Known{
	{N: 8, Range: units.Range{First: 8, Last: 8}, Subtotal: 36},
	{N: 19, Range: units.Range{First: 3000, Last: 3007}, Subtotal: 168024},
	{N: 20, Range: units.Range{First: 12000, Last: 12000}, Subtotal: 443472},
	{N: 21, Range: units.Range{First: 30000, Last: 30000}, Subtotal: 8305584},
	{N: 21, Range: units.Range{First: 40000, Last: 40000}, Subtotal: 21856},
}
