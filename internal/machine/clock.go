package machine

import (
	"runtime"
	"time"

	"golang.org/x/sys/unix"
)

// A ThreadClock reads one thread's CPU time.
type ThreadClock int32

// Now is the CPU time that the thread has used.
func (c ThreadClock) Now() time.Duration {
	var reading unix.Timespec
	_ = unix.ClockGettime(int32(c), &reading) // fails only for a thread that has ended
	return time.Duration(reading.Nano())
}

// OnThread locks the goroutine to its thread, and calls measure with that thread's CPU clock.
func OnThread(measure func(cpu func() time.Duration)) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	measure(ThisThread().Now)
}
