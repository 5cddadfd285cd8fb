//go:build gpu

package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestGPUScripts runs whole commands with PoCL as the only OpenCL driver.
func TestGPUScripts(t *testing.T) {
	cache, err := os.UserCacheDir()
	if err != nil {
		t.Fatal(err)
	}
	job, err := filepath.Abs("../../deployments/slurm")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata/gpu",
		Setup: func(env *testscript.Env) error {
			env.Setenv("OCL_ICD_VENDORS", "pocl.icd")
			env.Setenv("XDG_CACHE_HOME", cache) // for the kernels that PoCL has compiled
			env.Setenv("SLURM_SCRIPTS", job)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "json": jsonField},
	})
}
