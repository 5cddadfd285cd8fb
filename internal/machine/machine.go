// Package machine says what this machine is, reads its clocks, and tests the kernels that it can run.
package machine

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"io"
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"

	"github.com/klauspost/cpuid/v2"
	"go.uber.org/automaxprocs/maxprocs"
)

// UsableCPUs is the number of CPUs that the process may use, quotas considered.
var UsableCPUs = usableCPUs()

// usableCPUs reads the quota again, because Go takes any quota of less than two CPUs for two.
func usableCPUs() int {
	byGo := runtime.GOMAXPROCS(0)
	roundUp := func(quota float64) int { return int(math.Ceil(quota)) }
	undo, _ := maxprocs.Set(maxprocs.RoundQuotaFunc(roundUp)) // a quota that cannot be read changes nothing
	defer undo()
	return min(byGo, runtime.GOMAXPROCS(0))
}

// An Environment is the hardware and software that a timing depends on.
type Environment struct {
	CPU       string `json:"cpu"`
	Cores     int    `json:"cores"`
	OS        string `json:"os"`
	Build     string `json:"build"`
	GoVersion string `json:"go_version"`
}

// This describes this machine and this binary.
var This = sync.OnceValue(func() Environment {
	return Environment{
		CPU:       cpuModel(),
		Cores:     runtime.NumCPU(),
		OS:        runtime.GOOS + "/" + runtime.GOARCH,
		Build:     build(),
		GoVersion: runtime.Version(),
	}
})

// Host is this machine's name.
func Host() string {
	host, _ := os.Hostname()
	return cmp.Or(host, "unknown")
}

// cpuModel adds the family and model where a hypervisor hides them,
// as in "AMD EPYC", since different CPUs must never share a name.
func cpuModel() string {
	name := strings.Join(strings.Fields(cpuid.CPU.BrandName), " ")
	beforeSpeed, _, _ := strings.Cut(name, "@")
	if strings.ContainsAny(beforeSpeed, "0123456789") {
		return name
	}
	return fmt.Sprintf("%s (family %d model %d)", cmp.Or(name, cpuid.CPU.VendorString, runtime.GOARCH), cpuid.CPU.Family, cpuid.CPU.Model)
}

// Revision gives the git commit that the binary was built from, and whether the files had been changed.
func Revision() (commit string, modified bool) {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			switch setting.Key {
			case "vcs.revision":
				commit = setting.Value
			case "vcs.modified":
				modified = setting.Value == "true"
			}
		}
	}
	return commit, modified
}

// build names the code by its commit. Where that does not identify the code, a
// hash of the binary keeps two builds apart.
func build() string {
	commit, modified := Revision()
	name := cmp.Or(commit[:min(len(commit), 12)], "unknown")
	if commit != "" && !modified {
		return name
	}
	return name + "+" + executableHash()
}

// executableHash reads only the head of the file, which holds Go's build id.
func executableHash() string {
	const head = 64 << 10
	hash := sha256.New()
	path, _ := os.Executable()
	if file, err := os.Open(path); err == nil {
		defer file.Close()
		_, _ = io.CopyN(hash, file, head) // what could be read still tells builds apart
	}
	return fmt.Sprintf("%.4x", hash.Sum(nil))
}
