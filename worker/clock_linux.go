package worker

import "golang.org/x/sys/unix"

const readableFromOtherThreads = true

// thisThread builds the clock id as pthread_getcpuclockid does.
func thisThread() threadClock {
	const perThreadSchedulerTime = 6
	return threadClock(^unix.Gettid()<<3 | perThreadSchedulerTime)
}
