package service

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"

	"github.com/klauspost/cpuid/v2"

	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

// Identity describes this process, its machine and its build.
var Identity = sync.OnceValue(func() store.Identity {
	host, _ := os.Hostname()
	return store.Identity{
		Host: cmp.Or(host, "unknown"),
		PID:  os.Getpid(),
		Environment: store.Environment{
			CPU:       cpuModel(),
			Cores:     runtime.NumCPU(),
			OS:        runtime.GOOS + "/" + runtime.GOARCH,
			Build:     build(),
			GoVersion: runtime.Version(),
		},
	}
})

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

// revision gives the git commit that the binary was built from, and whether the files had been changed.
func revision() (commit string, modified bool) {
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
	commit, modified := revision()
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

// A Version describes this binary and what it runs on.
type Version struct {
	store.Environment
	Commit  string          `json:"commit"`
	Schema  int64           `json:"schema"`
	Kernels []solver.Kernel `json:"kernels"`
}

// ThisVersion describes the running binary.
func ThisVersion() Version {
	commit, _ := revision()
	return Version{Environment: Identity().Environment, Commit: commit, Schema: store.SchemaVersion(), Kernels: solver.Kernels()}
}
