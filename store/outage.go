package store

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"
)

const outageReminder = time.Minute

// An OutageLog keeps a long-running process's log short while Postgres fails:
// a line when that begins, one a minute, and one when it ends.
type OutageLog struct {
	Log *slog.Logger

	mu       sync.Mutex
	failing  bool
	loggedAt time.Time
}

// Note takes the outcome of a call to the store.
func (o *OutageLog) Note(err error) {
	if errors.Is(err, context.Canceled) {
		return
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	switch {
	case err == nil && o.failing:
		o.failing = false
		o.Log.Info("Postgres answers again")
	case err != nil && time.Since(o.loggedAt) > outageReminder:
		o.failing, o.loggedAt = true, time.Now()
		o.Log.Warn("Postgres failed, and will be tried again", "error", err)
	}
}
