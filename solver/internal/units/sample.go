package units

import (
	"math/rand/v2"
	"time"
)

// Sampling is the settings of an estimate.
type Sampling struct {
	Random *rand.Rand
	Clock  func() time.Duration
	// ShardSeconds is the predicted time of each shard of the count that is being estimated.
	ShardSeconds float64
}

// A Sampler estimates a whole family of a [Profile] by counting a random portion of it.
type Sampler func(family Piece) (Draw, error)

// A Draw is the result for one portion, divided by the probability of choosing that portion. The
// mean of many draws tends to the board's count, and to the time that the count takes.
type Draw struct {
	Solutions, Seconds float64
}

// Times scales both results.
func (d Draw) Times(factor float64) Draw { return Draw{d.Solutions * factor, d.Seconds * factor} }
