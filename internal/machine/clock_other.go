//go:build !linux

package machine

import "golang.org/x/sys/unix"

// ReadableFromOtherThreads says whether one thread can read another's [ThreadClock].
const ReadableFromOtherThreads = false

// ThisThread is the clock of whichever thread reads it.
func ThisThread() ThreadClock { return unix.CLOCK_THREAD_CPUTIME_ID }
