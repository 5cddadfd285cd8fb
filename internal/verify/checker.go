package verify

import (
	"fmt"
	"hash/maphash"
	"slices"

	"github.com/nqueens-batch/queens/solver"
)

// maxRemembered is how many different solutions a [Checker] remembers. It has room for all those of N = 16.
const maxRemembered = 15_000_000

// A Checker verifies the solutions of one file, and notices those that it has seen before.
type Checker struct {
	// full is set once a solution was not remembered, so that a later repeat may be missed.
	full bool

	problem    *solver.Problem
	verifier   *solver.Verifier
	verifierN  int
	seed       maphash.Seed
	seen       map[int]map[uint64]sighting // by N, and then by key
	remembered int
}

type sighting struct {
	line uint32
	// shapes has a bit for each of [Shapes] that the solution has been written in.
	shapes uint8
}

// A Finding is what a [Checker] says of one solution.
type Finding struct {
	Invalid error
	// FirstLine is where the file gave the same solution before, or 0.
	FirstLine int
	// Repeat is set if that was in the same shape. A list that is followed by its own grid is no repeat.
	Repeat bool
}

// NewChecker checks solutions against the problem, or if that is nil, against the empty board of their own size.
func NewChecker(problem *solver.Problem) *Checker {
	c := &Checker{problem: problem, seed: maphash.MakeSeed(), seen: map[int]map[uint64]sighting{}}
	if problem != nil {
		c.verifier = solver.NewVerifier(*problem)
	}
	return c
}

// Check verifies a solution, and remembers it if it is valid.
func (c *Checker) Check(s Board) Finding {
	n := len(s.Columns)
	if c.problem == nil && n != c.verifierN {
		c.verifier, c.verifierN = solver.NewVerifier(solver.Problem{N: n}), n
	}
	if s.Invalid == nil {
		s.Invalid = c.verifier.Verify(s.Columns)
	}
	if s.Invalid != nil && s.ZeroBased {
		s.Invalid = fmt.Errorf("%w (these squares count from 1, though the file counts from 0)", s.Invalid)
	}
	if s.Invalid != nil {
		return Finding{Invalid: s.Invalid}
	}
	if c.seen[n] == nil {
		c.seen[n] = map[uint64]sighting{}
	}
	key := c.key(s.Columns)
	shape := uint8(1) << slices.Index(Shapes, s.Shape)
	before, seen := c.seen[n][key]
	switch {
	case seen:
		c.seen[n][key] = sighting{before.line, before.shapes | shape}
		return Finding{FirstLine: int(before.line), Repeat: before.shapes&shape != 0}
	case c.remembered == maxRemembered:
		c.full = true
	default:
		c.seen[n][key] = sighting{uint32(s.Line), shape}
		c.remembered++
	}
	return Finding{}
}

// different is the number of different valid solutions of that size so far.
func (c *Checker) different(n int) int { return len(c.seen[n]) }

// has reports whether the solution has been checked.
func (c *Checker) has(s solver.Solution) bool {
	_, seen := c.seen[len(s)][c.key(s)]
	return seen
}

// key is the solution itself if that fits in 64 bits, and otherwise its hash.
func (c *Checker) key(s solver.Solution) (key uint64) {
	const bitsPerColumn = 4
	for _, column := range s {
		if len(s) <= 1<<bitsPerColumn {
			key = key<<bitsPerColumn | uint64(column-1)
		} else {
			key = maphash.Comparable(c.seed, [2]uint64{key, uint64(column)})
		}
	}
	return key
}
