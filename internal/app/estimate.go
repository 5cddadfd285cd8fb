package app

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/internal/service"
	"github.com/nqueens-batch/queens/internal/spec"
	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
	"github.com/nqueens-batch/queens/worker"
)

// An EstimatedValue is an estimate and its 95% confidence interval.
type EstimatedValue struct {
	Value float64 `json:"estimate"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
}

// An Estimate is what a count would give and take on machines like this one.
type Estimate struct {
	N int `json:"n"`
	// Draws is the size of the sample, or 0 if the board was counted whole.
	Draws       int            `json:"draws"`
	Solutions   EstimatedValue `json:"solutions"`
	Published   store.Count    `json:"published,omitzero"`
	CoreSeconds EstimatedValue `json:"core_seconds"`
	Slots       int            `json:"slots"`
	WallSeconds EstimatedValue `json:"wall_seconds"`
	CPU         string         `json:"cpu"`
	Kernel      solver.Kernel  `json:"kernel"`
}

// EstimateCount samples one board's count on one core. It needs no server.
func EstimateCount(ctx context.Context, size string, length time.Duration, slots int, kernel solver.Kernel) (Estimate, error) {
	sizes, err := spec.ParseSizes(size)
	switch {
	case err != nil:
		return Estimate{}, err
	case len(sizes) != 1:
		return Estimate{}, input.Errorf("an estimate is of one board: give one size, such as -n %d", sizes[len(sizes)-1])
	case slots < 1:
		return Estimate{}, input.Errorf("--slots %d is out of range: use 1 or more", slots)
	case sizes[0] > solver.MaxEstimateN:
		return Estimate{}, input.Errorf("N = %d is too large to estimate: use 1 to %d", sizes[0], solver.MaxEstimateN)
	}
	var found solver.Estimate
	worker.OnThread(func(cpu func() time.Duration) {
		found, err = solver.EstimateCount(ctx, sizes[0], length, rand.Uint64(), solver.Options{Kernel: kernel, Clock: cpu})
	})
	if err != nil {
		return Estimate{}, err
	}
	published, _ := solver.Published(solver.Problem{N: sizes[0]})
	core, busy := found.CoreSeconds, float64(min(slots, found.Shards))
	return Estimate{
		N: sizes[0], Draws: found.Draws, Solutions: EstimatedValue(found.Solutions), Published: store.CountOf(published),
		CoreSeconds: EstimatedValue(core), Slots: slots, WallSeconds: EstimatedValue{core.Value / busy, core.Low / busy, core.High / busy},
		CPU: service.Identity().CPU, Kernel: found.Kernel,
	}, nil
}
