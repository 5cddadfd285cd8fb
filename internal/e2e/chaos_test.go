package e2e

import (
	"errors"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/nqueens-batch/queens/internal/e2e/rig"
	"github.com/nqueens-batch/queens/internal/testenv"
	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

var (
	seedFlag     = flag.Uint64("seed", 0, "the seed that picks the chaos run's faults (default: a new one)")
	faultsFlag   = flag.Int("faults", len(faultDeck), "the least number of faults in the chaos run")
	unfencedFlag = flag.Bool("unfenced", false, "take the dispatch-number check out of the chaos run's binary, so that it must fail")
)

func TestChaos(t *testing.T) {
	t.Parallel()
	binary := riggedBinary
	if *unfencedFlag {
		binary = unfencedBinary
	}
	c := newChaos(t, binary, faultDeck)
	for c.thrown < *faultsFlag {
		c.round()
	}
	for _, flaw := range c.finish() {
		t.Error(flaw)
	}
}

func TestChaosFailsWithoutTheDispatchNumberCheck(t *testing.T) {
	go func() { _, _ = unfencedBinary() }() // built while the test waits for its turn
	t.Parallel()
	c := newChaos(t, unfencedBinary, []fault{workerFrozen})
	// A worker that wakes may hear of its loss before it commits, so one freeze is not always enough.
	const mostRounds = 40
	for round := 0; round < mostRounds && len(c.staleResults(c.batches...)) == 0; round++ {
		c.round()
	}
	flaws := c.finish()
	t.Log(strings.Join(flaws, "\n"))
	if !slices.ContainsFunc(flaws, func(flaw string) bool { return strings.HasPrefix(flaw, staleResult) }) {
		t.Errorf("the run did not find that %s", staleResult)
	}
}

// unfencedBinary takes any ticket of a shard for its latest.
var unfencedBinary = sync.OnceValues(func() (string, error) {
	const file, check = "store/ticket.go", " AND s.dispatch = t.dispatch"
	source, err := os.ReadFile(inModule(file))
	if err != nil {
		return "", err
	}
	before, after, found := strings.Cut(string(source), check)
	if !found {
		return "", errors.New(file + " no longer holds" + check)
	}
	return build("unfenced", map[string]string{file: before + after})
})

const (
	chaosLease     = time.Second
	chaosShardTime = 150 * time.Millisecond
	chaosSlots     = 2
)

// A chaos is a fleet at work, and the faults that are thrown at it. The seed
// fixes the faults and their lengths; what each one interrupts is up to the machine.
type chaos struct {
	*installation
	faultyRedis faultyRedis
	random      *rand.Rand
	seed        uint64
	began       time.Time

	deck, hand []fault
	thrown     int
	byKind     map[string]int

	workers    [3]*process
	schedulers [2]*process
	// sleepers are the frozen workers.
	sleepers map[*process]bool
	// everyone is each process ever started, and stopped those that were told to go.
	everyone []*process
	stopped  map[*process]bool
	batches  []store.BatchID
}

func newChaos(t *testing.T, binary func() (string, error), deck []fault) *chaos {
	t.Helper()
	c := &chaos{
		seed: *seedFlag, deck: deck,
		byKind: map[string]int{}, sleepers: map[*process]bool{}, stopped: map[*process]bool{},
	}
	if c.seed == 0 {
		c.seed = 1 + rand.Uint64N(1e9)
	}
	t.Logf("seed %d", c.seed)
	c.random = rand.New(rand.NewPCG(c.seed, 0))
	path, err := binary()
	must(t, err)
	c.installation, c.faultyRedis = installWithFaultyRedis(t,
		setup{binary: path, postgres: testenv.StartPostgres(t), lease: chaosLease, quiet: true})
	c.installation = c.audited().withShardTime(chaosShardTime)
	c.began = time.Now()
	return c
}

// round waits until the fleet is at work, throws a few faults at once, and mends them.
func (c *chaos) round() {
	c.awaitWork()
	if c.random.IntN(4) == 0 {
		c.faultyRedis.snapshot()
	}
	var mends []func()
	for _, fault := range c.deal(1 + c.random.IntN(4)) {
		c.thrown++
		c.byKind[fault.kind]++
		if mend := fault.inflict(c); mend != nil {
			mends = append(mends, mend)
		}
	}
	// Most outages are short, and about one in four outlasts a lease.
	if length := time.Duration(min(c.random.ExpFloat64()*0.7, 3) * float64(chaosLease)); len(mends) > 0 {
		time.Sleep(length)
	}
	for _, mend := range slices.Backward(mends) {
		mend()
	}
}

// deal draws up to that many faults with different targets. It goes through
// the whole deck before it repeats a card, so a short run meets every kind.
func (c *chaos) deal(most int) (dealt []fault) {
	if len(c.hand) == 0 {
		c.hand = slices.Clone(c.deck)
		c.random.Shuffle(len(c.hand), func(i, j int) { c.hand[i], c.hand[j] = c.hand[j], c.hand[i] })
	}
	c.hand = slices.DeleteFunc(c.hand, func(card fault) bool {
		if len(dealt) == most || slices.ContainsFunc(dealt, func(f fault) bool { return f.target == card.target }) {
			return false
		}
		dealt = append(dealt, card)
		return true
	})
	slices.SortFunc(dealt, func(a, b fault) int { return int(a.target - b.target) })
	return dealt
}

// awaitWork returns once a count and an `all` batch are both under way, a shard
// has been accepted since the last faults, and most workers are awake.
func (c *chaos) awaitWork() {
	since := value[int64](c.installation, `SELECT coalesce(max(place), 0) FROM audit`)
	testenv.Eventually(c.t, "the fleet to get on with its work", func() bool {
		ready := c.supervise() && len(c.sleepers) <= 1
		for _, goal := range []solver.Goal{solver.GoalCount, solver.GoalAll} {
			if value[int](c.installation, `SELECT count(*) FROM shards s JOIN jobs j ON j.id = s.job_id
				WHERE j.goal = $1 AND s.state = 'waiting'`, goal) < 2*chaosSlots*len(c.workers) {
				size := arg(int64(8 + len(c.batches)%5))
				c.batches = append(c.batches, c.submit("-m", rig.Paced, "-n", size, "--goal", string(goal)))
			}
		}
		return ready && value[bool](c.installation, `
			SELECT EXISTS (SELECT FROM audit WHERE place > $1 AND state = 'done')
				AND EXISTS (SELECT FROM shards WHERE state = 'running' AND lease_until > now())
				AND (SELECT count(DISTINCT goal) FROM jobs WHERE state = 'open' AND shards_done > 0) = 2`, since)
	})
}

// supervise replaces the processes that have gone, and wakes each frozen worker
// once others have its shards. It reports whether all have started.
func (c *chaos) supervise() (started bool) {
	started = true
	keep := func(places []*process, role string, args ...string) {
		for i, p := range places {
			if p == nil || c.stopped[p] || p.hasExited() {
				places[i] = c.startRole(role, args...)
				c.everyone = append(c.everyone, places[i])
			}
			started = started && places[i].hasStarted()
		}
	}
	keep(c.workers[:], "worker", "--slots", arg[int64](chaosSlots))
	keep(c.schedulers[:], "scheduler")
	for sleeper := range c.sleepers {
		if value[bool](c.installation, `
			SELECT p.alive_until < now() AND NOT EXISTS (
				SELECT FROM shards s WHERE s.worker_id = p.id AND s.state <> 'done' AND (s.state = 'running' OR p.id = ANY (s.lost_with)))
			FROM processes p WHERE p.pid = $1 ORDER BY p.id DESC LIMIT 1`, sleeper.pid()) {
			sleeper.thaw()
			delete(c.sleepers, sleeper)
		}
	}
	return started
}

func (p *process) hasStarted() bool { return strings.Contains(p.log.String(), " started") }

// finish lets the batches end by themselves, logs the run's figures, and lists what is wrong.
func (c *chaos) finish() (flaws []string) {
	testenv.Eventually(c.t, "every batch to end", func() bool {
		c.supervise()
		return value[bool](c.installation, `SELECT bool_and(ended_at IS NOT NULL) FROM batches`)
	})
	took := time.Since(c.began)
	for _, batch := range c.batches {
		flaws = append(flaws, c.flaws(batch)...)
	}
	refused := 0
	for _, p := range c.everyone {
		log := p.log.String()
		refused += strings.Count(log, refusedCommit)
		if p.hasExited() && p.hasStarted() && (!c.stopped[p] || p.wait() > 0) {
			flaws = append(flaws, fmt.Sprintf("%s ended by itself, with status %d:\n%s", p, p.wait(), p.log.tail()))
		}
		for line := range strings.Lines(log) {
			if strings.Contains(line, "level=ERROR") {
				flaws = append(flaws, fmt.Sprintf("%s logged %s", p, line))
			}
		}
	}

	var figures strings.Builder
	fmt.Fprintf(&figures, "seed %d: %d faults in %.0f s, and %d flaws\n", c.seed, c.thrown, took.Seconds(), len(flaws))
	for _, kind := range slices.Sorted(maps.Keys(c.byKind)) {
		fmt.Fprintf(&figures, "%8d %s\n", c.byKind[kind], kind)
	}
	figures.WriteString(value[string](c.installation, `
		SELECT concat_ws(e'\n',
			format('%8s count batches', (SELECT count(*) FROM jobs WHERE goal = 'count')),
			format('%8s all batches', (SELECT count(*) FROM jobs WHERE goal = 'all')),
			format('%8s solutions stored and checked', (SELECT sum(boards) FROM solution_blocks)),
			format('%8s shards', count(*)),
			format('%8s dispatches after a shard''s first', sum(dispatch - 1)),
			format('%8s starts after a shard''s first', (SELECT count(*) FROM audit WHERE state = 'running') - count(*)),
			format('%8s stale or repeated commits refused', $1::int))
		FROM shards`, refused))
	c.t.Log(figures.String())
	return flaws
}
