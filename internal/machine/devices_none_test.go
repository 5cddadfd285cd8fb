//go:build !gpu

package machine

import (
	"errors"
	"testing"
)

func TestTheDefaultBuildHasNoDevices(t *testing.T) {
	if _, err := ChooseDevices([]int{0}); !errors.Is(err, ErrNoGPUSupport) {
		t.Errorf("got %v", err)
	}
}
