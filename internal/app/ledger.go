package app

import (
	"context"
	"fmt"
	"io"
	"math/big"
	"strings"

	"github.com/nqueens-batch/queens/internal/archive"
	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

// mostFlaws is how many flaws a ledger describes.
const mostFlaws = 100

// A Ledger is the shards of one job, or of several jobs and files together, with the result of checking them.
type Ledger struct {
	// Job is 0 if the ledger is joined from Sources.
	Job store.JobID `json:"job,omitempty"`
	archive.Subject
	Sources []LedgerSource `json:"sources,omitempty"`
	// Sample is set for a recount of only some of a job's ranges, which leaves gaps.
	Sample bool `json:"sample,omitempty"`
	// Shards is always empty. [Ledger.Read] streams them, and fills in the fields below.
	Shards []store.Entry `json:"shards"`

	// Total is the sum of the subtotals. It is the board's answer only if the ledger is Complete.
	Total    store.Count `json:"total"`
	Complete bool        `json:"complete"`
	// Missing are the board's units that no finished shard covers.
	Missing    []archive.Units `json:"missing"`
	Check      store.Check     `json:"check"`
	ShardsRead int             `json:"-"`
	ShardsDone int             `json:"shards_done"`
	// Confirmed is the number of shards on which a recount agrees.
	Confirmed int      `json:"shards_confirmed"`
	Flaws     []string `json:"flaws"`

	// Read streams the shards in the order of their units, and checks them. Call it once.
	Read func(visit func(store.Entry) error) error `json:"-"`

	// board is all the board's units, and counted is the last that a finished shard so far has reached.
	board     archive.Units
	counted   int64
	total     big.Int
	flawCount int
}

// newLedger gets the units from the method, so that a shard missing from either end shows too.
func newLedger(method solver.Method, task solver.Task, boardName string) *Ledger {
	covers := archive.Units(method.Split(task, 1)[0].Range)
	task.Units = nil
	board := archive.Units(method.Split(task, 1)[0].Range)
	subject := archive.Subject{N: task.Problem.N, Method: method.Describe().Name, Goal: task.Goal, Covers: &covers}
	subject.Board = render.If(!task.Problem.Empty(), boardName)
	return &Ledger{
		Subject: subject, Shards: []store.Entry{}, Missing: []archive.Units{}, Check: store.Unchecked, Flaws: []string{},
		board: board, counted: board.First - 1,
	}
}

// count adds the next shard to the sums.
func (l *Ledger) count(shard store.Entry) {
	l.ShardsRead++
	if shard.Subtotal.Absent() {
		return
	}
	l.noteMissingUpTo(shard.FirstUnit - 1)
	l.counted = max(l.counted, shard.LastUnit)
	l.total.Add(&l.total, shard.Subtotal.Int())
	l.ShardsDone++
	if shard.Confirmed > 0 {
		l.Confirmed++
	}
}

func (l *Ledger) noteMissingUpTo(last int64) {
	if last > l.counted {
		l.Missing = append(l.Missing, archive.Units{First: l.counted + 1, Last: last})
	}
}

// endCount follows the last shard.
func (l *Ledger) endCount() {
	l.noteMissingUpTo(l.board.Last)
	l.Total, l.Complete = store.CountOf(&l.total), len(l.Missing) == 0 && l.flawCount == 0
}

// OpenLedger says what a job's ledger is, without reading its shards.
func (a *App) OpenLedger(ctx context.Context, id store.JobID) (*Ledger, error) {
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
	l := newLedger(method, task, job.Board)
	l.Job, l.Sample, l.Check = id, job.RecountOf != 0 && job.Solutions.Absent(), job.Check
	l.Read = func(visit func(store.Entry) error) error { return a.readLedger(ctx, l, job, visit) }
	return l, nil
}

// readLedger checks that the shards, finished or not, cover each of the job's units once, and add up to its total.
func (a *App) readLedger(ctx context.Context, l *Ledger, job store.Job, visit func(store.Entry) error) error {
	covered := l.Covers.First - 1
	checkCoveredUpTo := func(last int64) {
		if last > covered && !l.Sample {
			l.addFlaw("no shard covers units %d-%d", covered+1, last)
		}
	}
	recorded, err := a.store.Ledger(ctx, l.Job, func(shard store.Entry) error {
		checkCoveredUpTo(shard.FirstUnit - 1)
		if shard.FirstUnit <= covered || shard.LastUnit < shard.FirstUnit || shard.LastUnit > l.Covers.Last {
			l.addFlaw("shard %d (units %d-%d) overlaps another or lies outside units %s", shard.Shard, shard.FirstUnit, shard.LastUnit, l.Covers)
		}
		covered = max(covered, shard.LastUnit)
		l.count(shard)
		return visit(shard)
	})
	if err != nil {
		return explainJobError(l.Job, err)
	}
	checkCoveredUpTo(l.Covers.Last)
	if l.total.Cmp(recorded.Int()) != 0 {
		l.addFlaw("the subtotals add up to %s, but the job records %s", &l.total, recorded)
	}
	l.endCount()
	l.Complete = l.Complete && !job.CutShort
	if l.Check == store.Disputed {
		l.addFlaw("its answer is disputed: `queens status %d` says why", job.Batch)
	} else if job.Units != nil {
		l.compareWithPublished()
	}
	return nil
}

// compareWithPublished checks a complete count of the empty board.
func (l *Ledger) compareWithPublished() {
	switch published, known := solver.Published(solver.Problem{N: l.N}); {
	case !l.Complete || !known:
	case l.total.Cmp(published) == 0:
		l.Check = store.Published
	default:
		l.Check = store.Disputed
		l.addFlaw("the total is %s, but the published count is %s", &l.total, published)
	}
}

func (l *Ledger) addFlaw(format string, args ...any) {
	l.flawCount++
	if len(l.Flaws) < mostFlaws {
		l.Flaws = append(l.Flaws, fmt.Sprintf(format, args...))
	}
}

// Write reads the ledger, and streams it as a table, CSV or JSON.
func (l *Ledger) Write(w io.Writer, format render.Format) error {
	if format == render.FormatJSON {
		return render.WriteJSONAround(w, l, render.JSONIndent, "shards", l.Read)
	}
	shards := render.StreamTables(w, format, func(page []store.Entry) render.Table { return render.Tabulate(page, archive.ShardFields(3)) })
	if format == render.FormatCSV {
		shards = archive.WriteLedgerCSV(w, l.Subject)
	}
	if err := l.Read(shards.Write); err != nil {
		return err
	}
	return shards.Close()
}

// Findings say in words what [Ledger.Read] found.
func (l *Ledger) Findings() []string {
	var lines []string
	switch {
	case l.flawCount > 0:
		return append([]string{"The subtotals do not make a count, because:"}, render.Map(l.Flaws, func(flaw string) string { return "- " + flaw })...)
	case l.Job == 0:
		lines = append(lines, fmt.Sprintf("N = %d, %s: the %stotal is %s, from %s.", l.N, l.Method, render.If(!l.Complete, "sub"), l.Total, render.Counted(l.ShardsDone, "shard")))
	default:
		coverage := "cover the job with no gap or overlap"
		if l.Sample {
			coverage = "are a sample, with no overlap"
		}
		lines = append(lines, fmt.Sprintf("The shards %s. Shards done: %d of %d. Their subtotals add up to %s. Shards confirmed by a recount: %d.",
			coverage, l.ShardsDone, l.ShardsRead, l.Total, l.Confirmed))
	}
	const mostNamed = 10
	switch missing := render.Map(l.Missing[:min(len(l.Missing), mostNamed)], archive.Units.String); {
	case l.Goal != solver.GoalCount || l.Sample:
	case !l.Complete:
		lines = append(lines, fmt.Sprintf("The count is not complete. The missing units are %s%s.", strings.Join(missing, ", "),
			render.If(len(l.Missing) > mostNamed, fmt.Sprintf(" and %s, which --format json lists", render.Counted(len(l.Missing)-mostNamed, "more range")))))
	case l.Check == store.Published:
		lines = append(lines, "The count is complete, and equals the published count.")
	default:
		lines = append(lines, "The count is complete. There is no published count to check it against.")
	}
	return lines
}

// Err is a failure if the ledger did not pass its checks.
func (l *Ledger) Err() error {
	if l.flawCount == 0 {
		return nil
	}
	return fmt.Errorf("the ledger%s fails its check: %s%s",
		render.If(l.Job != 0, fmt.Sprint(" of job ", l.Job)), l.Flaws[0], render.If(l.flawCount > 1, fmt.Sprintf(" (and %d more)", l.flawCount-1)))
}
