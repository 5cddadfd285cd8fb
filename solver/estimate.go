package solver

import (
	"context"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"time"

	"github.com/nqueens-batch/queens/solver/internal/search"
	"github.com/nqueens-batch/queens/solver/internal/units"
)

// MaxEstimateN is the largest board that [EstimateCount] takes.
const MaxEstimateN = search.MaxN

const (
	// A few large draws make up most of the mean, and a smaller sample too often misses them.
	minDraws = 200
	// timeAllowance widens the bounds on time, for what a sample cannot measure: the warmer caches of
	// a real count, the set-up of its shards, and changes in a machine's speed.
	timeAllowance = 0.2
)

// An Interval is an estimate with its 95% confidence bounds.
type Interval struct {
	Value, Low, High float64
}

// An Estimate predicts the count of an empty board.
type Estimate struct {
	// Draws is the size of the sample, or 0 if the board was counted whole.
	Draws     int
	Solutions Interval
	// CoreSeconds is the time on one core, or on [Options.Device].
	CoreSeconds Interval
	// Shards is the most slots that the count could keep busy.
	Shards int
	Kernel Kernel
}

// EstimateCount estimates the number of solutions of the empty n by n board, and the time that
// the method needs to count them. It samples for about length, as measured by opts.Clock, or longer
// if the sample would be too small to trust. If the whole board can be counted in that time, it does
// that instead.
func EstimateCount(ctx context.Context, method Method, n int, length time.Duration, seed uint64, opts Options) (Estimate, error) {
	counter, ok := method.(*unitMethod)
	if !ok {
		return Estimate{}, fmt.Errorf("%s cannot be estimated", method.Describe().Name)
	}
	task := Task{Problem: Problem{N: n}, Goal: GoalCount}
	board, err := counter.board(task.Problem)
	if err != nil {
		return Estimate{}, err
	}
	if opts.Device != nil {
		return counter.estimateOn(ctx, opts.Device, task, board, length, seed)
	}
	kernel, err := findKernel(opts.Kernel)
	if err != nil {
		return Estimate{}, err
	}
	cost := method.Cost(task)
	estimate := Estimate{Shards: shardCount(task, cost), Kernel: Kernel(kernel.Name)}
	clock := opts.withDefaults().Clock
	began := clock()

	if cost < max(length.Seconds(), minShardSeconds) {
		count, err := board.Count(ctx, kernel, board.Units())
		if err != nil {
			return Estimate{}, err
		}
		return estimate.ofWhole(count, clock()-began), nil
	}

	random := rand.New(rand.NewPCG(seed, 0))
	sample := board.Sampler(ctx, kernel, units.Sampling{Random: random, Clock: clock, ShardSeconds: cost / float64(estimate.Shards)})
	nextDraw := board.Profile(board.Units()).Draws(random, sample)
	return estimate.ofSample(ctx, nextDraw, func() bool { return clock()-began < length })
}

// ofWhole completes an estimate from a count of the whole board.
func (e Estimate) ofWhole(count *big.Int, took time.Duration) Estimate {
	solutions, _ := count.Float64()
	seconds := took.Seconds()
	e.Solutions = Interval{solutions, solutions, solutions}
	e.CoreSeconds = withAllowance(Interval{seconds, seconds, seconds})
	return e
}

// ofSample completes an estimate from enough draws, and more while there is time.
func (e Estimate) ofSample(ctx context.Context, nextDraw func() (units.Draw, error), hasTime func() bool) (Estimate, error) {
	var solutions, seconds moments
	for ; e.Draws < minDraws || hasTime(); e.Draws++ {
		draw, err := nextDraw()
		if err == nil {
			err = ctx.Err()
		}
		if err != nil {
			return Estimate{}, err
		}
		solutions.add(draw.Solutions)
		seconds.add(draw.Seconds)
	}
	e.Solutions, e.CoreSeconds = solutions.interval(), withAllowance(seconds.interval())
	return e, nil
}

func withAllowance(seconds Interval) Interval {
	allowance := timeAllowance * seconds.Value
	return Interval{
		Value: seconds.Value,
		Low:   max(0, seconds.Value-math.Hypot(seconds.Value-seconds.Low, allowance)),
		High:  seconds.Value + math.Hypot(seconds.High-seconds.Value, allowance),
	}
}

// moments are a sample's size, and the sums of its values, their squares and their cubes.
type moments struct {
	n, sum, squares, cubes float64
}

func (m *moments) add(x float64) {
	m.n++
	m.sum += x
	m.squares += x * x
	m.cubes += x * x * x
}

// interval returns the mean and its bounds. A few draws are far larger than the rest, so a sample
// that misses them has both too low a mean and too low a variance. Hall's transformation (1992)
// corrects for that.
func (m moments) interval() Interval {
	const z = 1.96
	mean := m.sum / m.n
	variance := m.squares/m.n - mean*mean
	if variance <= 0 {
		return Interval{mean, mean, mean}
	}
	skew := (m.cubes/m.n - 3*mean*variance - mean*mean*mean) / math.Pow(variance, 1.5) / math.Sqrt(m.n)
	bound := func(quantile float64) float64 {
		if math.Abs(skew) > 1e-6 {
			quantile = 3 / skew * (math.Cbrt(1+skew*(quantile-skew/6)) - 1)
		}
		return max(0, mean-quantile*math.Sqrt(variance/(m.n-1)))
	}
	return Interval{Value: mean, Low: bound(z), High: bound(-z)}
}
