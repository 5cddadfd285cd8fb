package store

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

const (
	outageReminder = time.Minute
	// This many outages in a row are each logged at once. If Postgres keeps coming and going, one a minute is.
	outageBurst = 5
	// refusalLifetime is how long a refused write counts as the present state. Writes are tried again sooner than that.
	refusalLifetime = 3 * time.Second
)

// An OutageLog keeps a long-running process's log short while Postgres fails:
// a line when that begins, one a minute, and one when it ends.
type OutageLog struct {
	Log *slog.Logger

	mu       sync.Mutex
	failing  bool
	loggedAt time.Time
	outages  *rate.Limiter
	// refusal is why Postgres last refused a write, at refusedAt.
	refusal   string
	refusedAt time.Time
}

// Note takes the result of a call to the store.
func (o *OutageLog) Note(err error) {
	if errors.Is(err, context.Canceled) {
		return
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.outages == nil {
		o.outages = rate.NewLimiter(rate.Every(outageReminder), outageBurst)
	}
	if why := WhyNoWrites(err); why != "" {
		o.refusal, o.refusedAt = why, time.Now()
	}
	if err == nil {
		if o.failing && time.Since(o.refusedAt) > refusalLifetime { // a heartbeat gets through a full disk
			o.failing = false
			o.Log.Info("Postgres answers again")
		}
		return
	}
	due := time.Since(o.loggedAt) > outageReminder
	if !o.failing {
		due = o.outages.Allow()
	}
	if due {
		o.failing, o.loggedAt = true, time.Now()
		o.Log.Warn("Postgres failed, and will be tried again", "error", err)
	}
}

// Trouble says why Postgres has just refused a write, or nothing if it has not. A heartbeat may well get through a full disk, and carry this.
func (o *OutageLog) Trouble() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	if time.Since(o.refusedAt) > refusalLifetime {
		return ""
	}
	return o.refusal
}
