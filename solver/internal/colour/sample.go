package colour

import (
	"context"
	"slices"

	"github.com/nqueens-batch/queens/solver/internal/search"
	"github.com/nqueens-batch/queens/solver/internal/units"
)

// A sampler counts small random portions of a board. One unit of a large board takes seconds or
// hours, so a portion is smaller: a few units with the same Ce, and only a few of their Ro.
type sampler struct {
	units.Sampling
	board   *Board
	counter *counter
}

// Sampler returns a function that estimates a family of the board.
func (b *Board) Sampler(ctx context.Context, kernel search.Kernel, sampling units.Sampling) units.Sampler {
	s := &sampler{Sampling: sampling, board: b, counter: b.newCounter(ctx, kernel, b.limits())}
	return func(family units.Piece) (draw units.Draw, err error) {
		for ce := range b.byCe(family.Range) {
			draw = s.drawFrom(ce, family)
		}
		return draw, s.counter.stopCheck.Err()
	}
}

// drawFrom estimates all the units of one Ce from one group of Re and one group of Ro.
func (s *sampler) drawFrom(ce mask, family units.Piece) units.Draw {
	b, c := s.board, s.counter
	shards := max(1, family.Cost/s.ShardSeconds)
	ros := c.prepare(ce, int(float64(family.Length())/shards))
	ros = slices.DeleteFunc(ros, func(ro mask) bool { return b.neverLeast(ce, ro) })
	res, blackGroups := s.randomGroup(b.unitRows(ce, family.Range), c.matching && !c.storesWhite())
	ros, whiteGroups := s.randomGroup(ros, c.storesWhite())
	c.extender.Sum = search.Uint128{}

	var seconds [stages]float64
	last := s.Clock()
	storedInAll := c.countSets(ce, res, ros, func(ended stage) {
		now := s.Clock()
		seconds[ended] += (now - last).Seconds()
		last = now
	})

	// Black prefixes are built once, and white ones once in each shard.
	buildingBlack, buildingWhite, whiteBuilds := seconds[buildingStreamed], seconds[buildingStored], shards
	if !c.storesWhite() {
		buildingBlack, buildingWhite = seconds[buildingStored], seconds[buildingStreamed]
		// White ones are also built again each time that the stored black ones reach their limit.
		whiteBuilds = max(shards, blackGroups*float64(storedInAll)/float64(c.limits.storedPrefixes))
	}
	forEachWhiteGroup := seconds[joining]*blackGroups + buildingWhite*min(whiteBuilds, blackGroups)
	return units.Draw{
		Solutions: c.extender.Sum.Float() * blackGroups * whiteGroups,
		Seconds:   forEachWhiteGroup*whiteGroups + buildingBlack*blackGroups,
	}
}

// randomGroup cuts the sets into groups, and returns a random group and the number of groups.
func (s *sampler) randomGroup(sets []mask, matched bool) ([]mask, float64) {
	size := s.counter.limits.groupSets
	if matched {
		size = maxMatrixSets
	}
	groups := max(1, (len(sets)+size-1)/size)
	first := s.Random.IntN(groups) * size
	return sets[first:min(first+size, len(sets))], float64(groups)
}
