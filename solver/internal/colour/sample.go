package colour

import (
	"context"
	"math/big"
	"math/rand/v2"
	"slices"
	"sort"
	"time"
)

// A Sampler counts small random portions of a board. One unit of a large board takes seconds or
// hours, so a portion is smaller: a few units with the same Ce, and only a few of their Ro.
type Sampler struct {
	board   *Board
	counter *counter
	random  *rand.Rand
	clock   func() time.Duration
	ceSpans []ceSpan
	// costUpTo[i] is the predicted cost of ceSpans 0 to i.
	costUpTo     []float64
	shardSeconds float64
}

// A Draw is the result for one portion, divided by the probability of choosing that portion. The
// mean of many draws tends to the board's count, and to the time that the count takes.
type Draw struct {
	Solutions, Seconds float64
}

// Sampler returns a sampler for a count that is cut into shards of about shardSeconds each.
func (b *Board) Sampler(ctx context.Context, kernel Kernel, random *rand.Rand, clock func() time.Duration, shardSeconds float64) *Sampler {
	s := &Sampler{board: b, counter: b.newCounter(ctx, kernel, b.limits()), random: random, clock: clock, shardSeconds: shardSeconds}
	s.ceSpans, _ = b.ceSpans(b.Units())
	cost := 0.0
	for _, span := range s.ceSpans {
		cost += span.cost()
		s.costUpTo = append(s.costUpTo, cost)
	}
	return s
}

// Draw counts one more portion. It chooses each Ce in proportion to its predicted cost, to which
// its number of solutions is roughly proportional too.
func (s *Sampler) Draw() (Draw, error) {
	whole := s.costUpTo[len(s.costUpTo)-1]
	chosen := s.ceSpans[sort.SearchFloat64s(s.costUpTo, (1-s.random.Float64())*whole)]
	var draw Draw
	for ce := range s.board.byCe(chosen.Span) {
		draw = s.drawFrom(ce, chosen)
	}
	scale := whole / chosen.cost()
	return Draw{draw.Solutions * scale, draw.Seconds * scale}, s.counter.stopCheck.err
}

// drawFrom estimates all the units of one Ce from one group of Re and one group of Ro.
func (s *Sampler) drawFrom(ce mask, units ceSpan) Draw {
	b, c := s.board, s.counter
	shards := max(1, units.cost()/s.shardSeconds)
	ros := slices.DeleteFunc(c.prepare(ce, int(float64(units.length())/shards)), func(ro mask) bool { return b.neverLeast(ce, ro) })
	res, blackGroups := s.randomGroup(b.unitRows(ce, units.Span), c.matching && !c.storesWhite())
	ros, whiteGroups := s.randomGroup(ros, c.storesWhite())
	c.search.sum = uint128{}

	var seconds [stages]float64
	last := s.clock()
	storedInAll := c.countSets(ce, res, ros, func(ended stage) {
		now := s.clock()
		seconds[ended], last = seconds[ended]+(now-last).Seconds(), now
	})

	// Black prefixes are built once, and white ones once in each shard.
	buildingBlack, buildingWhite, whiteBuilds := seconds[buildingStreamed], seconds[buildingStored], shards
	if !c.storesWhite() {
		buildingBlack, buildingWhite = seconds[buildingStored], seconds[buildingStreamed]
		// White ones are also built again each time that the stored black ones reach their limit.
		whiteBuilds = max(shards, blackGroups*float64(storedInAll)/float64(c.limits.storedPrefixes))
	}
	solutions, _ := new(big.Float).SetInt(c.search.sum.big()).Float64()
	return Draw{
		Solutions: solutions * blackGroups * whiteGroups,
		Seconds:   (seconds[joining]*blackGroups+buildingWhite*min(whiteBuilds, blackGroups))*whiteGroups + buildingBlack*blackGroups,
	}
}

// randomGroup cuts the sets into groups, and returns a random group and the number of groups.
func (s *Sampler) randomGroup(sets []mask, matched bool) ([]mask, float64) {
	size := s.counter.limits.groupSets
	if matched {
		size = maxMatrixSets
	}
	groups := max(1, (len(sets)+size-1)/size)
	first := s.random.IntN(groups) * size
	return sets[first:min(first+size, len(sets))], float64(groups)
}
