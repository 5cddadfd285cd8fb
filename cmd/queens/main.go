// Queens runs batches of N-Queens jobs on any number of workers, checks the
// answers, and keeps every solution and timing for later comparison.
//
// `queens help` lists its commands, and docs/ is its manual.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/nqueens-batch/queens/internal/app"
	"github.com/nqueens-batch/queens/internal/local"
	"github.com/nqueens-batch/queens/internal/program"
	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/solver"
)

var methods = solver.Methods()

func main() {
	program.RunWardenIfAsked()
	local.RunSupervisorIfAsked()
	ctx := untilSignalled()
	root, out := newRoot(), &output{}
	root.SetOut(out)
	err := root.ExecuteContext(ctx)
	os.Exit(exitStatus(ctx, cmp.Or(out.failure, err), os.Stderr))
}

// exitStatus prints the error as one line, and gives the status that it calls for.
func exitStatus(ctx context.Context, err error, stderr io.Writer) int {
	if err == nil {
		return 0
	}
	status := int(app.KindOf(err))
	if cause := context.Cause(ctx); cause != nil {
		status = exitInterrupted
		if !errors.Is(err, cause) {
			err = cause
		}
	}
	oneLine := strings.NewReplacer(":\n\t", ": ", "\n\t", "; ", "\n", "; ").Replace(err.Error())
	fmt.Fprintln(stderr, "queens:", render.Printable(oneLine))
	return status
}
