package app

import (
	"github.com/nqueens-batch/queens/internal/machine"
	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

// A Version describes this binary and what it runs on.
type Version struct {
	machine.Environment
	Commit  string          `json:"commit"`
	Schema  int64           `json:"schema"`
	Kernels []solver.Kernel `json:"kernels"`
}

// ThisVersion describes the running binary.
func ThisVersion() Version {
	commit, _ := machine.Revision()
	return Version{Environment: machine.This(), Commit: commit, Schema: store.SchemaVersion(), Kernels: solver.Kernels()}
}
