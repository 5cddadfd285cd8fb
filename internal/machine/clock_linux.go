package machine

import "golang.org/x/sys/unix"

// ReadableFromOtherThreads says whether one thread can read another's [ThreadClock].
const ReadableFromOtherThreads = true

// ThisThread is the calling thread's clock. It builds the clock's id as pthread_getcpuclockid does.
func ThisThread() ThreadClock {
	const perThreadSchedulerTime = 6
	return ThreadClock(^unix.Gettid()<<3 | perThreadSchedulerTime)
}
