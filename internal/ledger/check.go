package ledger

import (
	"fmt"
	"math/big"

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
	counted int64
	// overlap is the latest, while it may still grow.
	overlap *overlap
}

// An overlap is units that are covered twice, and the first two entries to do so.
type overlap struct {
	Units
	first, second Entry
}

func newChecker(l *Ledger) *checker {
	return &checker{Ledger: l, furthest: Entry{Units: Units{Last: l.Covers.First - 1}}, counted: l.allUnits.First - 1}
}

func (c *checker) add(entry Entry) {
	c.ShardsRead++
	c.checkCoveredUpTo(entry.First - 1)
	if !c.Covers.holds(entry.Units) {
		c.addFlaw("%s (units %s) lies outside units %s", entry.place(), entry.Units, c.Covers)
	} else if entry.First <= c.furthest.Last {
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
	if entry.Confirmed > 0 {
		c.Confirmed++
	}
}

// checkCoveredUpTo finds a gap between a job's shards. A join or a sample may have gaps.
func (c *checker) checkCoveredUpTo(last int64) {
	if last > c.furthest.Last && c.job != nil && !c.Sample {
		c.addFlaw("no shard covers units %d-%d", c.furthest.Last+1, last)
	}
}

func (c *checker) noteMissingUpTo(last int64) {
	if last > c.counted {
		c.Missing = append(c.Missing, Units{First: c.counted + 1, Last: last})
	}
}

// addOverlap makes one flaw of overlaps that touch each other.
func (c *checker) addOverlap(entry Entry) {
	twice := Units{First: entry.First, Last: min(entry.Last, c.furthest.Last)}
	if c.overlap != nil && twice.First <= c.overlap.Last+1 {
		c.overlap.widen(twice)
		return
	}
	c.endOverlap()
	c.overlap = &overlap{twice, c.furthest, entry}
}

func (c *checker) endOverlap() {
	if o := c.overlap; o != nil {
		c.addFlaw("the shards overlap on units %s, starting with %s and %s", o.Units, o.first.place(), o.second.place())
	}
}

// end follows the last entry.
func (c *checker) end(recorded *big.Int) {
	c.endOverlap()
	c.checkCoveredUpTo(c.Covers.Last)
	c.noteMissingUpTo(c.allUnits.Last)
	if recorded != nil && recorded.Cmp(c.Total.Int()) != 0 {
		c.addFlaw("the subtotals add up to %s, but the job records %s", c.Total, recorded)
	}
	cutShort := c.job != nil && c.job.CutShort
	c.Complete = len(c.Missing) == 0 && c.flawCount == 0 && !cutShort
	switch {
	case c.job == nil:
		c.compareWithPublished(solver.Problem{N: c.N})
	case c.job.Check == Disputed:
		c.addFlaw("its answer is disputed: `queens status %d` says why", c.job.Batch)
	case c.job.Task.Units != nil: // such a job has no answer, so nothing else compares it
		c.compareWithPublished(c.job.Task.Problem)
	}
}

func (c *checker) compareWithPublished(problem solver.Problem) {
	published, known := solver.Published(problem)
	if !c.Complete || !known {
		return
	}
	c.Check = Published
	if published.Cmp(c.Total.Int()) != 0 {
		c.Check = Disputed
		c.addFlaw("the total is %s, but the published count is %s", c.Total, published)
	}
}

func (l *Ledger) addFlaw(format string, args ...any) {
	l.flawCount++
	if len(l.Flaws) < mostFlaws {
		l.Flaws = append(l.Flaws, fmt.Sprintf(format, args...))
	}
}

// Err is a failure if the ledger did not pass its checks.
func (l *Ledger) Err() error {
	if l.flawCount == 0 {
		return nil
	}
	name, flaws := "the ledger", l.Flaws[0]
	if l.job != nil {
		name += fmt.Sprintf(" of job %d", l.Job)
	}
	if l.flawCount > 1 {
		flaws += fmt.Sprintf(" (and %d more)", l.flawCount-1)
	}
	return fmt.Errorf("%s fails its check: %s", name, flaws)
}
