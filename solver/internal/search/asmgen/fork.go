package main

import (
	. "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/reg"
)

const (
	// forkLevel is the lowest level of a forked search: two last rows, and one row to fill.
	forkLevel = 3
	// highestForked must equal package search's MaxForkedRows.
	highestForked = 12
)

// forked is a layout for a forked search, in which masks 1 and 2 are the two last rows. A state is
// alive while either of them has an open square.
type forked struct {
	layout
}

func (l forked) tested(state []reg.VecVirtual) []reg.VecVirtual { return l.eitherLastRow(state) }

func (g generator) forkedLoops() {
	f := generator{g.writer, forked{g.layout}}
	f.load("loadForked", forkLevel, highestForked)
	f.sweep("sweepForked", forkLevel+1, highestForked)
	g.fork()
}

func (g generator) fork() {
	g.function("fork", "func(level, lower *wordArray, factors *[8][2]uint32, secondTag uint32, from, to, below int) (int, int)")
	p := g.newPass()
	lower, below, tag := argument("lower"), argument("below"), g.vector()
	VMOVD(Load(Param("secondTag"), GP32()), tag.AsX())
	g.tagEachLane(tag)
	g.sweepLevel(forkLevel, p, argument("factors"), lower, below, nil, func(child []reg.VecVirtual) [][]reg.VecVirtual {
		return g.separateLastRows(child, tag)
	})
	returnValues(p.stay, below)
}
