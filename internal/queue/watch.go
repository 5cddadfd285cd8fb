package queue

import (
	"context"
	"log/slog"
	"sync/atomic"
	"time"
)

// A Watch keeps track of whether Redis can take tickets.
type Watch struct {
	trouble atomic.Pointer[string]
}

// Watch probes Redis at intervals until ctx ends, and logs each change.
func (b *Broker) Watch(ctx context.Context, interval time.Duration, log *slog.Logger) *Watch {
	watch := &Watch{}
	watch.trouble.Store(new(""))
	go func() {
		for sleep(ctx, interval) {
			err := b.Probe(ctx)
			switch was := watch.Trouble(); {
			case ctx.Err() != nil:
			case err != nil:
				watch.trouble.Store(new(err.Error()))
				if was == "" {
					log.Warn("Redis failed, and will be tried again", "error", err)
				}
			case was != "":
				watch.trouble.Store(new(""))
				log.Info("Redis works again")
			}
		}
	}()
	return watch
}

// Trouble is why the last probe failed, or "" if it passed.
func (w *Watch) Trouble() string { return *w.trouble.Load() }
