package colour

import (
	"context"
	"math/big"
	"math/rand/v2"
	"slices"
	"sort"
	"time"
)

// A Sampler draws small pieces of a board's count at random. A whole unit of a
// large board takes seconds or hours, so a piece is less: a few units of one
// Ce, with only a few of their sets Ro.
type Sampler struct {
	board     *Board
	counter   *counter
	random    *rand.Rand
	clock     func() time.Duration
	stretches []stretch
	// costUpTo is the predicted cost of each stretch and those before it.
	costUpTo     []float64
	shardSeconds float64
}

// A Draw is one piece, scaled up by the odds against drawing it. The mean of
// many tends to the board's count, and to the time that counting it takes.
type Draw struct {
	Solutions, Seconds float64
}

// Sampler prepares to draw from a count that is cut into shards of about that length.
func (b *Board) Sampler(ctx context.Context, kernel Kernel, random *rand.Rand, clock func() time.Duration, shardSeconds float64) *Sampler {
	s := &Sampler{board: b, counter: b.newCounter(ctx, kernel, b.limits()), random: random, clock: clock, shardSeconds: shardSeconds}
	s.stretches, _ = b.stretches(b.Units())
	cost := 0.0
	for _, stretch := range s.stretches {
		cost += stretch.cost()
		s.costUpTo = append(s.costUpTo, cost)
	}
	return s
}

// Draw counts one more piece. Each Ce is drawn in proportion to its predicted
// cost, which its solutions roughly follow too.
func (s *Sampler) Draw() (Draw, error) {
	whole := s.costUpTo[len(s.costUpTo)-1]
	chosen := s.stretches[sort.SearchFloat64s(s.costUpTo, (1-s.random.Float64())*whole)]
	var draw Draw
	for ce := range s.board.byCe(chosen.Span) {
		draw = s.drawFrom(ce, chosen)
	}
	odds := whole / chosen.cost()
	return Draw{draw.Solutions * odds, draw.Seconds * odds}, s.counter.pulse.err
}

// drawFrom estimates one Ce's units from one tile of sets Re and one of sets Ro.
func (s *Sampler) drawFrom(ce mask, units stretch) Draw {
	b, c := s.board, s.counter
	shards := max(1, units.cost()/s.shardSeconds)
	ros := slices.DeleteFunc(c.prepare(ce, int(float64(units.length())/shards)), func(ro mask) bool { return b.outranked(ce, ro) })
	res, blackTiles := s.oneTile(b.unitRows(ce, units.Span), c.matching && !c.holdsWhite())
	ros, whiteTiles := s.oneTile(ros, c.holdsWhite())
	c.search.sum = total{}

	var seconds [stages]float64
	last := s.clock()
	heldSeeds := c.countSets(ce, res, ros, func(ended stage) {
		now := s.clock()
		seconds[ended], last = seconds[ended]+(now-last).Seconds(), now
	})

	// Black seeds are sown once, and white ones in each shard.
	sowingBlack, sowingWhite, sowings := seconds[sowingPassing], seconds[sowingHeld], shards
	if !c.holdsWhite() {
		sowingBlack, sowingWhite = seconds[sowingHeld], seconds[sowingPassing]
		// White ones are also sown anew whenever the black ones fill their budget.
		sowings = max(shards, blackTiles*float64(heldSeeds)/float64(c.limits.keptSeeds))
	}
	solutions, _ := new(big.Float).SetInt(c.search.sum.big()).Float64()
	return Draw{
		Solutions: solutions * blackTiles * whiteTiles,
		Seconds:   (seconds[joining]*blackTiles+sowingWhite*min(sowings, blackTiles))*whiteTiles + sowingBlack*blackTiles,
	}
}

// oneTile cuts the sets into tiles or bands, and returns one of those and their number.
func (s *Sampler) oneTile(sets []mask, band bool) ([]mask, float64) {
	size := s.counter.limits.tileSets
	if band {
		size = bandSets
	}
	tiles := max(1, (len(sets)+size-1)/size)
	first := s.random.IntN(tiles) * size
	return sets[first:min(first+size, len(sets))], float64(tiles)
}
