package opencl

import (
	_ "embed"
	"fmt"
	"strings"
	"sync"

	"github.com/nqueens-batch/queens/solver/internal/offload"
	"github.com/nqueens-batch/queens/solver/opencl/internal/cl"
)

var (
	//go:embed search.cl
	searchSource string
	//go:embed multiply.cl
	multiplySource string
)

// multiplyLanes is the size of a work-group of the kernel multiply.
const multiplyLanes = 64

// A shape is the size of a search.
type shape struct {
	rows, width int
}

// lanes is the size of a work-group. Narrow searches have too little work for many.
func (s shape) lanes() int { return 32 << min(max(s.width-11, 0), 2) }

// mostShareBits limits the tasks that one prefix is cut into, to 2 to this power. Narrow searches have little to share.
func (s shape) mostShareBits() int { return min(max(2*(s.width-8), 0), 6) }

// stageRates says how often each of the lowest stages runs in a round. The others run once. A stage
// should run in proportion to the states that it handles, which depends on how crowded the columns are.
// The rates come from a simulation of 32 lanes at N = 28.
func (s shape) stageRates() (ticks int, rates []int) {
	switch excess := 2*s.rows - s.width; {
	case excess <= -3:
		return 15, []int{15, 5, 2}
	case excess <= -1:
		return 9, []int{9, 4, 2}
	case excess == 0:
		return 12, []int{12, 6, 4, 2}
	case excess == 1:
		return 8, []int{8, 7, 5, 3, 2}
	case excess == 2:
		return 8, []int{8, 8, 5, 5, 4, 2}
	case excess <= 4:
		return 3, []int{2, 2, 3, 3, 3, 3, 3}
	default:
		return 2, []int{1, 1, 1, 1, 2, 2, 2, 2, 2}
	}
}

// schedule spreads each stage's runs evenly over a round. It has the stages of each tick, as bits.
func (s shape) schedule() []uint16 {
	ticks, rates := s.stageRates()
	due := make([]uint16, ticks)
	for stage := range s.rows + 1 {
		rate := 1
		if stage < len(rates) {
			rate = rates[stage]
		}
		for run := range rate {
			due[(run*ticks+rate-1)/rate] |= 1 << stage
		}
	}
	return due
}

// programs compiles a device's kernels, each when it is first needed.
type programs struct {
	context cl.Context
	// builds has a func() (*cl.Kernel, error) for each set of definitions.
	builds sync.Map
}

func (p *programs) search(s shape, inPasses bool) (*cl.Kernel, error) {
	ticks := strings.ReplaceAll(strings.Trim(fmt.Sprint(s.schedule()), "[]"), " ", ",")
	definitions := fmt.Sprintf("#define ROWS %d\n#define SCHEDULE %s\n#define IN_PASSES %t\n", s.rows, ticks, inPasses)
	return p.build(definitions, searchSource, "search")
}

func (p *programs) multiply() (*cl.Kernel, error) {
	definitions := fmt.Sprintf("#define LANES %d\n#define USUAL_WEIGHT %d\n", multiplyLanes, offload.UsualWeight)
	return p.build(definitions, multiplySource, "multiply")
}

func (p *programs) build(definitions, source, name string) (*cl.Kernel, error) {
	// Without -w, some drivers print their warnings on standard error.
	once := sync.OnceValues(func() (*cl.Kernel, error) { return p.context.Build(definitions+source, "-w", name) })
	build, _ := p.builds.LoadOrStore(definitions, once)
	return build.(func() (*cl.Kernel, error))()
}
