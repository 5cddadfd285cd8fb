package app

import (
	"context"
	"io"
	"math/big"
	"os"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"

	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/internal/ledger"
	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

// OpenLedger says what a job's ledger is, without reading its shards.
func (a *App) OpenLedger(ctx context.Context, id store.JobID) (*ledger.Ledger, error) {
	job, err := a.store.Job(ctx, id)
	if err != nil {
		return nil, explainJobError(id, err)
	}
	task, err := a.store.TaskOf(ctx, id)
	if err != nil {
		return nil, explainJobError(id, err)
	}
	method, known := solver.Find(a.methods, job.Method)
	if !known {
		method = solver.External(job.Method)
	}
	entries := func(visit func(ledger.Entry) error) (*big.Int, error) {
		recorded, err := a.store.Ledger(ctx, id, func(shard store.Entry) error { return visit(ledgerEntry(shard)) })
		return recorded.Int(), explainJobError(id, err)
	}
	own := ledger.New(method, task, entries)
	own.Job, own.Batch = int64(id), int64(job.Batch)
	own.Check, own.CutShort = ledger.Check(job.Check), job.CutShort
	own.Sample = job.RecountOf != 0 && job.Solutions.Absent()
	if !task.Problem.Empty() {
		own.Board = job.Board
	}
	return own, nil
}

func ledgerEntry(shard store.Entry) ledger.Entry {
	return ledger.Entry{
		Shard: shard.Shard, Units: ledger.Units{First: shard.FirstUnit, Last: shard.LastUnit},
		Subtotal: (*ledger.Count)(shard.Subtotal.Int()), CPUSeconds: shard.CPUSeconds,
		Worker: shard.Worker, CPU: shard.CPU, Kernel: shard.Kernel, Build: shard.Build, Confirmed: shard.Confirmed,
	}
}

// A LedgerQuery names the ledgers to join.
type LedgerQuery struct {
	// Sources are job ids, and the paths of files and folders. The path "-" is Stdin.
	Sources []string
	Stdin   io.Reader
	// N and Method are for files that do not say. Either may be left out.
	N      int
	Method string
}

// JobIn returns the job that a source names, if it is a number.
func JobIn(source string) (store.JobID, bool) {
	id, err := strconv.ParseInt(strings.TrimSpace(source), 10, 64)
	return store.JobID(id), err == nil
}

// JoinLedgers gathers the ledgers of a count's parts. It connects to a server only if one of them is a job's.
func JoinLedgers(ctx context.Context, config Config, query LedgerQuery) (*ledger.Join, error) {
	// The lines stay until the command ends, and cost the collector nothing to scan. By default it would double their memory.
	const spareMemoryPercent = 25
	debug.SetGCPercent(spareMemoryPercent)
	join := &ledger.Join{Methods: config.Methods, N: query.N, Method: solver.Name(input.Fold(query.Method))}
	var a *App
	if slices.ContainsFunc(query.Sources, namesJob) {
		var err error
		a, err = Open(ctx, config)
		if err != nil {
			return nil, err
		}
		defer a.Close()
	}
	for _, source := range query.Sources {
		var err error
		if id, isJob := JobIn(source); isJob {
			err = a.joinJob(ctx, join, id)
		} else {
			err = joinFiles(ctx, join, source, query.Stdin)
		}
		if err != nil {
			return nil, err
		}
	}
	if join.Joined == nil {
		return nil, input.Errorf("the ledger has no shards")
	}
	if folder := slices.IndexFunc(query.Sources, namesFolder); folder >= 0 {
		join.Joined.Folder = query.Sources[folder]
	}
	return join, nil
}

func namesJob(source string) bool {
	_, isJob := JobIn(source)
	return isJob
}

func namesFolder(source string) bool {
	info, err := os.Stat(source)
	return err == nil && info.IsDir() && !namesJob(source)
}

// joinFiles adds a file, or those in a folder.
func joinFiles(ctx context.Context, join *ledger.Join, source string, stdin io.Reader) error {
	paths, err := input.ExpandFolders("ledger", []string{source})
	if err != nil {
		return err
	}
	for _, path := range paths {
		if err := joinFile(ctx, join, path, stdin); err != nil {
			return err
		}
	}
	return nil
}

func joinFile(ctx context.Context, join *ledger.Join, path string, stdin io.Reader) error {
	file, name, err := input.Open(path, stdin)
	if err != nil {
		return err
	}
	defer file.Close()
	return join.AddFile(input.Interruptible{Context: ctx, Source: file}, name)
}

func (a *App) joinJob(ctx context.Context, join *ledger.Join, id store.JobID) error {
	own, err := a.OpenLedger(ctx, id)
	if err != nil {
		return err
	}
	return join.AddJob(own)
}
