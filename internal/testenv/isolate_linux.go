package testenv

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"
)

const isolatedVariable = "QUEENS_TEST_ISOLATED"

// Isolate runs body in a copy of this process that has a network and mounts of its own, so that it can break them
// and harm nothing else. Call it first in a test. Where namespaces are not allowed, the test is skipped.
func Isolate(t *testing.T, body func(Sandbox)) {
	t.Helper()
	if os.Getenv(isolatedVariable) == t.Name() {
		sandbox := Sandbox{t}
		sandbox.setLoopback(unix.IFF_UP)
		body(sandbox)
		return
	}
	t.Parallel()
	pattern := "^" + strings.ReplaceAll(regexp.QuoteMeta(t.Name()), "/", "$/^") + "$"
	cmd := exec.CommandContext(t.Context(), "/proc/self/exe", "-test.v", "-test.run", pattern)
	cmd.Env = append(os.Environ(), isolatedVariable+"="+t.Name())
	cmd.SysProcAttr = &syscall.SysProcAttr{Unshareflags: syscall.CLONE_NEWNET | syscall.CLONE_NEWNS}
	output, err := cmd.CombinedOutput()
	if cmd.Process == nil {
		t.Skipf("this test needs the right to make namespaces, as root has: %v", err)
	}
	if strings.Contains(string(output), "--- SKIP") {
		t.Skipf("%s", output)
	}
	if err != nil || !strings.Contains(string(output), "--- PASS: "+t.Name()) {
		t.Fatalf("the isolated test did not pass (%v):\n%s", err, output)
	}
	t.Logf("%s", output)
}

// A Sandbox is the namespaces of an isolated test.
type Sandbox struct{ t *testing.T }

// DropPackets makes the network deliver nothing from now on. No connection is closed, and unix sockets still work.
func (s Sandbox) DropPackets() { s.setLoopback(0) }

func (s Sandbox) setLoopback(flags uint16) {
	socket, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM, 0)
	must(s.t, err)
	defer unix.Close(socket)
	request, err := unix.NewIfreq("lo")
	must(s.t, err)
	request.SetUint16(flags)
	must(s.t, unix.IoctlIfreq(socket, unix.SIOCSIFFLAGS, request))
}

// MountDisk covers a folder with an empty tmpfs that has those options, such as "size=1m", until the test ends.
func (s Sandbox) MountDisk(folder, options string) {
	must(s.t, unix.Mount("tmpfs", folder, "tmpfs", 0, options))
	s.t.Cleanup(func() { must(s.t, unix.Unmount(folder, unix.MNT_DETACH)) })
}
