package ledger

import (
	"errors"
	"fmt"
	"math/big"

	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/solver"
)

// mostFlaws is how many flaws a ledger describes.
const mostFlaws = 100

// A checker fills in a ledger's sums and flaws from its entries, which come in the order of their first units.
type checker struct {
	*Ledger
	// furthest is the entry so far that ends last, finished or not.
	furthest Entry
	// counted is the last unit that a finished entry has reached.
	counted  int64
	overlaps []overlap
	// disputed is how many of a join's lines came with a dispute, and firstDisputed is the place of the first.
	disputed      int
	firstDisputed string
}

// An overlap is units that are covered twice, and the places of the first two entries to do so.
type overlap struct {
	Units
	first, second string
}

// Read streams the entries in the order of their units, and checks them. Call it once. The flaws that it finds are
// not its error, but that of [Ledger.Err].
func (l *Ledger) Read(visit func(Entry) error) error {
	c := checker{Ledger: l, counted: l.allUnits.First - 1}
	c.furthest.Last = l.Covers.First - 1
	recorded, err := l.entries(func(entry Entry) error {
		entry.Disputed = entry.Disputed || l.Job != 0 && l.Check == Disputed
		c.add(entry)
		return visit(entry)
	})
	if err == nil {
		c.end(recorded)
	}
	return err
}

// Sum is [Ledger.Read] for a caller that needs no entry.
func (l *Ledger) Sum() error {
	return l.Read(func(Entry) error { return nil })
}

func (c *checker) add(entry Entry) {
	c.ShardsRead++
	c.checkCoveredUpTo(entry.First - 1)
	switch {
	case !c.Covers.holds(entry.Units):
		c.addFlaw("%s (units %s) lies outside units %s", entry.place(), entry.Units, c.Covers)
	case entry.Units == c.furthest.Units && c.Job == 0:
		c.Check = Disputed
		c.addFlaw("units %s have the subtotal %s in %s, but %s in %s",
			entry.Units, c.furthest.Subtotal, c.furthest.place(), entry.Subtotal, entry.place())
	case entry.First <= c.furthest.Last:
		c.addOverlap(entry)
	}
	if entry.Last > c.furthest.Last {
		c.furthest = entry
	}
	if entry.Subtotal == nil {
		return
	}
	c.noteMissingUpTo(entry.First - 1)
	c.counted = max(c.counted, entry.Last)
	c.Total.add(entry.Subtotal.Int())
	c.ShardsDone++
	c.cpuSeconds += entry.CPUSeconds
	c.usedGPU = c.usedGPU || entry.Kernel == solver.KernelGPU
	if entry.Confirmed > 0 {
		c.Confirmed++
	}
	c.Repeats += entry.repeats
	if entry.Disputed && c.Job == 0 {
		c.disputed++
		if c.disputed == 1 {
			c.firstDisputed = entry.place()
		}
	}
}

// checkCoveredUpTo finds a gap between a job's shards. A join or a sample may have gaps.
func (c *checker) checkCoveredUpTo(last int64) {
	if last > c.furthest.Last && c.Job != 0 && !c.Sample {
		c.addFlaw("no shard covers units %d-%d", c.furthest.Last+1, last)
	}
}

func (c *checker) noteMissingUpTo(last int64) {
	if last > c.counted {
		c.Missing = append(c.Missing, Units{First: c.counted + 1, Last: last})
	}
}

// addOverlap makes one of overlaps that touch each other.
func (c *checker) addOverlap(entry Entry) {
	twice := Units{First: entry.First, Last: min(entry.Last, c.furthest.Last)}
	if latest := len(c.overlaps) - 1; latest >= 0 && twice.First <= c.overlaps[latest].Last+1 {
		c.overlaps[latest].widen(twice)
	} else if len(c.overlaps) < mostFlaws {
		c.overlaps = append(c.overlaps, overlap{twice, c.furthest.place(), entry.place()})
	}
}

func (c *checker) end(recorded *big.Int) {
	for _, o := range c.overlaps {
		c.addFlaw("the shards overlap on units %s, starting with %s and %s", o.Units, o.first, o.second)
	}
	c.checkCoveredUpTo(c.Covers.Last)
	c.noteMissingUpTo(c.allUnits.Last)
	if recorded != nil && recorded.Cmp(c.Total.Int()) != 0 {
		c.addFlaw("the subtotals add up to %s, but the job records %s", c.Total, recorded)
	}
	if c.disputed > 0 {
		c.Check = Disputed
		c.addFlaw("it has %s from a disputed count, starting with %s", render.Counted(c.disputed, "line"), c.firstDisputed)
	}
	c.Complete = len(c.Missing) == 0 && len(c.Flaws) == 0 && !c.CutShort
	switch {
	case c.Check == Disputed && c.Job != 0:
		c.addFlaw("its answer is disputed: `queens status %d` says why", c.Batch)
	case c.Complete && c.Goal != solver.GoalFirst:
		c.checkTotal()
	}
}

func (c *checker) checkTotal() {
	if err := solver.CheckCount(c.problem, c.Total.Int()); err != nil {
		c.Check = Disputed
		c.addFlaw("the total is %s, but %v", c.Total, err)
	} else if _, known := solver.Published(c.problem); known {
		c.Check = Published
	}
}

func (l *Ledger) addFlaw(format string, args ...any) {
	if len(l.Flaws) < mostFlaws {
		l.Flaws = append(l.Flaws, fmt.Sprintf(format, args...))
	}
}

// Err is a failure if the ledger did not pass its checks.
func (l *Ledger) Err() error { return failure("the ledger", l.Flaws) }

// ErrUnlessComplete is like [Ledger.Err], but missing units are a failure too.
func (l *Ledger) ErrUnlessComplete() error {
	if err := l.Err(); err != nil || l.Complete {
		return err
	}
	return errors.New("the count is not complete")
}

func failure(what string, flaws []string) error {
	switch len(flaws) {
	case 0:
		return nil
	case 1:
		return fmt.Errorf("%s fails its check: %s", what, flaws[0])
	default:
		return fmt.Errorf("%s fails its check: %s (and more, which --format json lists)", what, flaws[0])
	}
}
