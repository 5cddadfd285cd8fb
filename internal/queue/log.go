package queue

import (
	"sync"
	"time"

	"github.com/redis/go-redis/v9/logging"
)

// quietPeriod is the least time between two log lines. In an outage, every
// background loop fails many times a second for the same reason.
const quietPeriod = time.Minute

// silenceDriver turns off go-redis's log, which is the whole process's. Like asynq's,
// it only repeats errors that this package reports in plain words, and may quote a password.
var silenceDriver = sync.OnceFunc(logging.Disable)

func (b *Broker) warn(err error) {
	if !b.closed.Load() {
		b.warnings.Do(func() { b.log.Warn("the Redis queue reported an error", "error", err.Error()) })
	}
}
