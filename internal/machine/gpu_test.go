package machine

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"strings"
	"testing"
	"time"

	"github.com/nqueens-batch/queens/solver"
)

// A brokenDevice fails with err, or else gives every unit the subtotal 1.
type brokenDevice struct {
	err   error
	calls int
}

func (d *brokenDevice) Count(_ context.Context, work solver.DeviceWork) (solver.DeviceCount, error) {
	d.calls++
	counted := solver.DeviceCount{Subtotals: map[int64]*big.Int{}, Time: time.Second}
	for product := range work {
		counted.Subtotals[product.Unit] = big.NewInt(1)
	}
	return counted, d.err
}

func (*brokenDevice) Cores() int                       { return 1 }
func (*brokenDevice) Slots() int                       { return 1 }
func (d *brokenDevice) SelfTest(context.Context) error { return d.err }

func countOneUnit(t *testing.T, gpu *GPU) error {
	t.Helper()
	method, _ := solver.Find(solver.Methods(), "necklace")
	task := solver.Task{Problem: solver.Problem{N: 20}, Goal: solver.GoalCount}
	_, err := gpu.Count(t.Context(), method, task, solver.Shard{Range: solver.Range{First: 9001, Last: 9001}})
	return err
}

func TestTheCPUCatchesAWrongUnit(t *testing.T) {
	err := countOneUnit(t, &GPU{Device: &brokenDevice{}})
	if errors.Is(err, ErrGPUFailed) || !strings.Contains(fmt.Sprint(err), "counted 1 for unit 9001, but the CPU counts 3286352") {
		t.Errorf("got %v", err)
	}
}

func TestRecountsTakeAHundredthOfTheTime(t *testing.T) {
	var gpu GPU
	checks := 0
	for range 1000 {
		if gpu.checkIsDue(3, 0.7) {
			checks++
		}
	}
	if checks != 43 { // 30 s are due
		t.Errorf("there were %d recounts of 0.7 s in 3000 s", checks)
	}
}

func TestAFailedDeviceTakesNoMoreWork(t *testing.T) {
	device := &brokenDevice{err: errors.New("lost")}
	gpu := &GPU{Device: device}
	first := countOneUnit(t, gpu)
	device.err = nil
	if second := countOneUnit(t, gpu); !errors.Is(first, ErrGPUFailed) || !errors.Is(second, ErrGPUFailed) || device.calls != 1 {
		t.Errorf("got %v, then %v, in %d calls", first, second, device.calls)
	}
}

func TestADeviceMustPassItsSelfTest(t *testing.T) {
	info := DeviceInfo{Name: "bad", open: func(int) (openDevice, error) { return &brokenDevice{err: errors.New("wrong")}, nil }}
	_, err := TestedGPUs(t.Context(), []DeviceInfo{info}, 1)
	if want := "device 0 (bad) failed its self-test and takes no work: wrong"; fmt.Sprint(err) != want {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestChoosingDevices(t *testing.T) {
	all := []DeviceInfo{{Number: 0, Name: "cpu"}, {Number: 1, Name: "a", GPU: true}, {Number: 2, Name: "b", GPU: true}}
	for want, got := range map[string]string{
		"[device 1 (a) device 2 (b)] <nil>":   fmt.Sprint(choose(all, nil)),
		"[device 0 (cpu) device 2 (b)] <nil>": fmt.Sprint(choose(all, []int{2, 0, 2})),
		"[] there is no device 3":             fmt.Sprint(choose(all, []int{1, 3})),
		"[] OpenCL finds no GPU":              fmt.Sprint(choose(all[:1], nil)),
	} {
		if !strings.HasPrefix(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
