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
	odds := b.oddMasks(b.oddQueens(ce))
	res, blackTiles := s.oneTile(b.unitRows(ce, units.Span))
	ros, whiteTiles := s.oneTile(slices.DeleteFunc(slices.Clone(odds), func(ro mask) bool { return b.outranked(ce, ro) }))
	c.tables.prepare(ce, odds)
	c.search.sum = total{}

	var sowingBlack, sowingWhite, joining time.Duration
	last := s.clock()
	lap := func(into *time.Duration) {
		now := s.clock()
		*into, last = *into+now-last, now
	}
	blackSeeds := 0
	for black := range c.black.tiles(ce, b.blackSets(ce, res)) {
		lap(&sowingBlack)
		blackSeeds += len(black.sums)
		for white := range c.white.tiles(b.allEven^ce, b.whiteSets(ce, ros)) {
			lap(&sowingWhite)
			c.join(black, white)
			lap(&joining)
		}
		lap(&sowingWhite)
	}
	lap(&sowingBlack)

	// White seeds are sown anew in each shard, and whenever the black ones fill their budget.
	sowings := min(blackTiles, max(1, units.cost()/s.shardSeconds, blackTiles*float64(blackSeeds)/float64(c.limits.keptSeeds)))
	solutions, _ := new(big.Float).SetInt(c.search.sum.big()).Float64()
	return Draw{
		Solutions: solutions * blackTiles * whiteTiles,
		Seconds:   (joining.Seconds()*blackTiles+sowingWhite.Seconds()*sowings)*whiteTiles + sowingBlack.Seconds()*blackTiles,
	}
}

// oneTile cuts the sets into tiles, and returns one of those and their number.
func (s *Sampler) oneTile(sets []mask) ([]mask, float64) {
	size := s.counter.limits.tileSets
	tiles := max(1, (len(sets)+size-1)/size)
	first := s.random.IntN(tiles) * size
	return sets[first:min(first+size, len(sets))], float64(tiles)
}
