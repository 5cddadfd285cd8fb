package e2e

import (
	"flag"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/nqueens-batch/queens/internal/testenv"
)

var (
	seedFlag     = flag.Uint64("seed", 0, "the seed that picks the chaos run's faults (default: a new one)")
	faultsFlag   = flag.Int("faults", len(allFaults), "the least number of faults in the chaos run")
	unfencedFlag = flag.Bool("unfenced", false,
		"take the checks of the dispatch number and the token out of the chaos run's binary, so that it must fail")
)

func TestChaos(t *testing.T) {
	t.Parallel()
	binary := riggedBinary
	if *unfencedFlag {
		binary = unfencedBinary
	}
	faults := allFaults
	if !testenv.HasPgBouncer(t) {
		t.Log("PgBouncer is not installed, so this run has no pooler")
		faults = slices.DeleteFunc(slices.Clone(faults), fault.needsPooler)
	}
	c := newChaos(t, binary, faults)
	for c.injected < *faultsFlag {
		c.round()
	}
	for _, violation := range c.finish() {
		t.Error(violation)
	}
}

func TestChaosFailsWithoutTheDispatchNumberAndTokenChecks(t *testing.T) {
	go func() { _, _ = unfencedBinary() }() // built while the test waits for its turn
	t.Parallel()
	c := newChaos(t, unfencedBinary, []fault{workerFrozen})
	// A worker that wakes may hear of its loss before it commits, so one freeze is not always enough.
	const mostRounds = 40
	for round := 0; round < mostRounds && len(c.staleResults(c.storedBatches()...)) == 0; round++ {
		c.round()
	}
	violations := c.finish()
	t.Log(strings.Join(violations, "\n"))
	if !slices.ContainsFunc(violations, func(violation string) bool { return strings.HasPrefix(violation, staleResult) }) {
		t.Errorf("the run did not find that %s", staleResult)
	}
}

const (
	chaosLease     = time.Second
	chaosShardTime = 150 * time.Millisecond
	chaosSlots     = 2
)

// A chaos is a fleet at work, and the faults that are injected into it. The seed
// fixes the faults and their lengths; what each one interrupts is up to the machine.
type chaos struct {
	*installation
	faultyRedis faultyRedis
	// pooler is nil unless a fault needs it.
	pooler *testenv.PgBouncer
	random *rand.Rand
	seed   uint64
	began  time.Time

	sequence  faultSequence
	injected  int
	byKind    map[string]int
	lastRound []string

	workers       [3]*process
	schedulers    [2]*process
	frozenWorkers map[*process]bool
	// everyone is each process ever started, and stopped those that were told to go.
	everyone []*process
	stopped  map[*process]bool

	submissions []submission
	// standbyLags is set while a batch that is submitted would be lost in a failover.
	standbyLags bool
}

func newChaos(t *testing.T, binary func() (string, error), faults []fault) *chaos {
	t.Helper()
	c := &chaos{
		seed: *seedFlag, sequence: faultSequence{faults: faults},
		byKind: map[string]int{}, frozenWorkers: map[*process]bool{}, stopped: map[*process]bool{},
	}
	if c.seed == 0 {
		c.seed = 1 + rand.Uint64N(1e9)
	}
	t.Logf("seed %d", c.seed)
	c.random = rand.New(rand.NewPCG(c.seed, 0))
	path, err := binary()
	must(t, err)
	s := setup{binary: path, postgres: testenv.StartPostgres(t), lease: chaosLease, quiet: true}
	if slices.ContainsFunc(faults, fault.needsStandby) {
		s.standby = testenv.NewPostgres(t)
		s.standby.Follow(s.postgres)
	}
	if slices.ContainsFunc(faults, fault.needsPooler) {
		c.pooler = testenv.StartPgBouncer(t, s.postgres.URL(), 4)
	}
	c.installation, c.faultyRedis = installWithFaultyRedis(t, s)
	c.installation = c.audited().withShardTime(chaosShardTime)
	c.began = time.Now()
	return c
}

// round waits until the fleet is at work, injects a few faults at once, and undoes them.
func (c *chaos) round() {
	c.awaitWork()
	if c.random.IntN(4) == 0 {
		c.faultyRedis.snapshot()
	}
	faults := c.sequence.next(c.random, 1+c.random.IntN(int(targetCount)))
	for _, fault := range faults {
		if fault.prepare != nil {
			fault.prepare(c)
		}
	}
	var undos []func()
	c.lastRound = nil
	for _, fault := range faults {
		c.injected++
		c.byKind[fault.kind]++
		c.lastRound = append(c.lastRound, fault.kind)
		if undo := fault.inject(c); undo != nil {
			undos = append(undos, undo)
		}
	}
	if length := c.randomLength(); len(undos) > 0 {
		time.Sleep(length)
	}
	for _, undo := range slices.Backward(undos) {
		undo()
	}
}

// randomLength is how long a fault lasts. Most are short, and about one in four outlasts a lease.
func (c *chaos) randomLength() time.Duration {
	return time.Duration(min(c.random.ExpFloat64()*0.7, 3) * float64(chaosLease))
}
