package opencl

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

// Oclgrind simulates a device, and reports races and accesses out of bounds, which PoCL would hide. A
// process has one set of drivers, so the test runs itself again with only that one.
func TestUnderOclgrind(t *testing.T) {
	const inChild = "OCLGRIND_DATA_RACES"
	if os.Getenv(inChild) != "" {
		countOnOclgrind(t)
		return
	}
	const driver = "/usr/lib/oclgrind/liboclgrind-rt-icd.so"
	if _, err := os.Stat(driver); err != nil {
		skipUnlessRequired(t, err)
	}
	t.Parallel()
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^TestUnderOclgrind$")
	child.Env = append(os.Environ(), inChild+"=1", "OCLGRIND_CHECK_API=1", "OCLGRIND_MAX_ERRORS=3", "OCL_ICD_VENDORS="+driver)
	// The optimiser finds an instruction for reversing bits, which the simulator lacks.
	child.Env = append(child.Env, "OCLGRIND_BUILD_OPTIONS=-cl-opt-disable")
	var reports strings.Builder
	child.Stderr = &reports
	if output, err := child.Output(); err != nil || reports.Len() > 0 {
		t.Errorf("%v\n%s%s", err, output, &reports)
	}
}

func countOnOclgrind(t *testing.T) {
	t.Helper()
	found, err := List()
	if err != nil || !strings.Contains(found[0].Name, "Oclgrind") {
		t.Fatalf("found %+v, %v", found, err)
	}
	// Its check for races keeps a record for every byte.
	l := limits{tableEntries: 1 << 14, prefixes: 1 << 10, localBytes: 32 << 10, launchTime: 1 << 40, tallied: 1 << 31, largestEntry: 1 << 26}
	d, err := open(found[0], l, 1)
	if err != nil {
		t.Fatal(err)
	}
	inPasses := l
	inPasses.localBytes = 512 + 4<<5
	total := checkUnits(t, d, l, boardOf("necklace", 14), only(100))
	if total.Sign() == 0 || checkUnits(t, d, inPasses, boardOf("colour", 15), only(500)).Sign() == 0 {
		t.Error("a unit is empty, and so tests little")
	}
}
