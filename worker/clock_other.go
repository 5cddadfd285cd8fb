//go:build !linux

package worker

import "golang.org/x/sys/unix"

const readableFromOtherThreads = false

func thisThread() threadClock { return unix.CLOCK_THREAD_CPUTIME_ID }
