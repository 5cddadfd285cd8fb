package queue

import (
	"context"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/redis/go-redis/v9"
)

// quietPeriod is the least time between two log lines of the same level. In an outage, every
// background loop fails many times a second for the same reason.
const quietPeriod = time.Minute

// A logger passes messages from asynq and go-redis on to slog, at most one for each level in each
// quietPeriod. It implements asynq.Logger.
type logger struct {
	passwords []string

	mu  sync.Mutex
	out *slog.Logger // nil once closed
	// nextLine holds, for each level, when the next line is allowed.
	nextLine map[slog.Level]time.Time
}

func newLogger(out *slog.Logger, passwords []string) *logger {
	l := &logger{out: out, passwords: passwords, nextLine: map[slog.Level]time.Time{}}
	driverLog.target.Store(l)
	installDriverLog()
	return l
}

func (l *logger) close() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.out = nil
}

func (l *logger) log(level slog.Level, detail string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	now := time.Now()
	if l.out == nil || now.Before(l.nextLine[level]) {
		return
	}
	l.nextLine[level] = now.Add(quietPeriod)
	l.out.LogAttrs(context.Background(), level, "the Redis queue reported an error", slog.String("error", detail))
}

func (l *logger) warn(err error) { l.log(slog.LevelWarn, err.Error()) }

// Debug logs a library's message. Those only repeat errors that this package reports in plain
// words, so they all get the debug level.
func (l *logger) Debug(args ...any) {
	l.log(slog.LevelDebug, redact(fmt.Sprint(args...), l.passwords))
}

func (l *logger) Info(args ...any)  { l.Debug(args...) }
func (l *logger) Warn(args ...any)  { l.Debug(args...) }
func (l *logger) Error(args ...any) { l.Debug(args...) }
func (l *logger) Fatal(args ...any) { l.Debug(args...) }

// go-redis has one log for the whole process. It goes to the broker that was opened last.
var (
	driverLog        driverLogger
	installDriverLog = sync.OnceFunc(func() { redis.SetLogger(&driverLog) })
)

type driverLogger struct{ target atomic.Pointer[logger] }

func (d *driverLogger) Printf(_ context.Context, format string, args ...any) {
	d.target.Load().Debug(fmt.Sprintf(format, args...))
}
