package deployments

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
)

// crashVariable makes the test binary crash in one of the ways below. The exit status of
// a crash comes from the Go runtime, so it is the same as that of queens.
const crashVariable = "QUEENS_TEST_CRASH"

var crashes = map[string]func(){
	"a panic":       func() { panic("on purpose") },
	"a fatal error": func() { new(sync.Mutex).Unlock() },
}

func crashIfAsked() {
	if crash, asked := crashes[os.Getenv(crashVariable)]; asked {
		crash()
	}
}

func TestSystemdRestartsAfterACrash(t *testing.T) {
	self, err := os.Executable()
	must(t, err)
	for _, name := range unitFiles(t) {
		unit := assignments(read(t, name))
		for kind := range crashes {
			t.Run(filepath.Base(name)+" after "+kind, func(t *testing.T) {
				if unit["LimitCORE"] != "0" {
					t.Error("a crash may leave a core dump, with the passwords in it")
				}
				cmd := exec.CommandContext(t.Context(), "/bin/sh", "-c", `ulimit -c 0; exec "$0" -test.list=none`, self)
				cmd.Env = append(strings.Fields(unit["Environment"]), crashVariable+"="+kind)
				output, _ := cmd.CombinedOutput() // ProcessState tells how it ended
				if !strings.Contains(string(output), "goroutine 1") {
					t.Fatalf("it did not crash: %s", output)
				}
				if !restarts(unit, cmd.ProcessState.ExitCode()) {
					t.Errorf("the service stays down after %v", cmd.ProcessState)
				}
			})
		}
		const badInput = 2
		if restarts(unit, badInput) {
			t.Errorf("%s restarts after a bad flag", name)
		}
	}
}

func TestTheWorkersUnitSuitsPrograms(t *testing.T) {
	unit := assignments(read(t, "systemd/queens-worker.service"))
	if unit["KillMode"] != "mixed" {
		t.Error("a program that is told to stop may print a partial count before its worker knows")
	}
	if _, set := unit["MemoryDenyWriteExecute"]; set {
		t.Error("a program cannot compile its code as it runs")
	}
}

// restarts follows systemd's rule. The status is -1 for a process that a signal such as SIGABRT ended.
func restarts(unit map[string]string, status int) bool {
	return unit["Restart"] == "on-failure" && status != 0 &&
		!slices.Contains(strings.Fields(unit["RestartPreventExitStatus"]), strconv.Itoa(status))
}
