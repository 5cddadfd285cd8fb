package service

import (
	"context"
	"errors"
	"testing"
)

func TestWhateverEndsFirstDecidesTheOutcomeOfTasksTogether(t *testing.T) {
	failure, interruption := errors.New("failure"), errors.New("interruption")
	for name, want := range map[string]error{"a task is done": nil, "a task fails": failure, "the caller stops": interruption} {
		t.Run(name, func(t *testing.T) {
			ctx, interrupt := context.WithCancelCause(t.Context())
			defer interrupt(nil)
			first := func(context.Context) error {
				if errors.Is(want, interruption) {
					interrupt(interruption)
					return nil
				}
				return want
			}
			stopped := false
			stillStarting := func(ctx context.Context) error {
				<-ctx.Done()
				stopped = true
				return ctx.Err()
			}
			if err := RunTogether(ctx, stillStarting, first); !errors.Is(err, want) || !stopped {
				t.Errorf("got %v, want %v; the other task has stopped: %t", err, want, stopped)
			}
		})
	}
}
