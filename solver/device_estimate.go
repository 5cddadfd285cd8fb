package solver

import (
	"context"
	"math"
	"math/rand/v2"
	"time"

	"github.com/nqueens-batch/queens/solver/internal/offload"
	"github.com/nqueens-batch/queens/solver/internal/units"
)

// estimateOn is [EstimateCount] on a device, by the device's own clock.
func (m *unitMethod) estimateOn(ctx context.Context, device Device, task Task, board units.Board, length time.Duration, seed uint64) (Estimate, error) {
	if err := SupportsDevice(m, task); err != nil {
		return Estimate{}, err
	}
	estimate := Estimate{Shards: len(PlanFor(m, task, device.Cores())), Kernel: KernelGPU}
	profile := board.Profile(board.Units())
	// This much predicted CPU time is what the device can do in the time given.
	affordable := length.Seconds() * float64(device.Cores())
	if profile.Cost() < affordable {
		counted, err := device.Count(ctx, board.Offload(board.Units()))
		return estimate.ofWhole(counted.Total(), counted.Time), err
	}
	random := rand.New(rand.NewPCG(seed, 0))
	began := time.Now()
	nextDraw := profile.Draws(random, func(family units.Piece) (units.Draw, error) {
		work, share := portion(board, family, affordable/minDraws, random)
		counted, err := device.Count(ctx, work)
		solutions, _ := counted.Total().Float64()
		return units.Draw{Solutions: solutions, Seconds: counted.Time.Seconds()}.Times(1 / share), err
	})
	return estimate.ofSample(ctx, nextDraw, func() bool { return time.Since(began) < length })
}

// portion returns a random part of a family that has about that cost, and each product's chance of being in it.
func portion(board units.Board, family units.Piece, cost float64, random *rand.Rand) (offload.Work, float64) {
	stretches := family.Divide(min(int64(math.Ceil(family.Cost/cost)), family.Length()))
	stretch := stretches[random.IntN(len(stretches))]
	whole := board.Offload(stretch.Range)
	// If one unit costs too much, only some of its products are counted.
	products := 0
	for range whole {
		products++
	}
	stride := max(min(int(stretch.Cost/cost), products), 1)
	offset := random.IntN(stride)
	return func(yield func(*offload.Product) bool) {
		i := 0
		for product := range whole {
			if i%stride == offset && !yield(product) {
				return
			}
			i++
		}
	}, 1 / float64(len(stretches)*stride)
}
