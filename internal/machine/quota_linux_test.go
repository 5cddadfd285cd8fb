package machine

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/nqueens-batch/queens/internal/testenv"
)

func TestUsableCPUsFollowsAContainersQuota(t *testing.T) {
	testenv.Isolate(t, func(sandbox testenv.Sandbox) {
		const threads = 4
		runtime.GOMAXPROCS(threads)
		t.Setenv("GOMAXPROCS", "")
		_ = os.Unsetenv("GOMAXPROCS")
		write := func(path, text string) {
			if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text+"\n"), 0o600)); err != nil {
				t.Fatal(err)
			}
		}
		// These files are as a container sees them.
		sandbox.MountDisk("/proc", "")
		sandbox.MountDisk("/sys/fs/cgroup", "")
		write("/proc/self/cgroup", "0::/")
		write("/proc/self/mountinfo", "30 24 0:26 / /sys/fs/cgroup ro,nosuid - cgroup2 cgroup rw")
		for quota, want := range map[string]int{"50000": 1, "100000": 1, "150000": 2, "300000": 3, "900000": threads, "max": threads, "?": threads} {
			write("/sys/fs/cgroup/cpu.max", quota+" 100000")
			if got := usableCPUs(); got != want || runtime.GOMAXPROCS(0) != threads {
				t.Errorf("a quota of %s in 100000 gives %d CPUs and %d threads, want %d and %d", quota, got, runtime.GOMAXPROCS(0), want, threads)
			}
		}
	})
}
