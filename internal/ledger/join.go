package ledger

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"sort"

	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/solver"
)

const (
	// maxEntries is the most shards in a batch, and so in a file.
	maxEntries = 5_000_000
	// maxJoined is the most finished shards in all the ledgers of a join.
	maxJoined = 100_000_000
)

// noUnits widens to any other range.
var noUnits = Units{First: math.MaxInt64, Last: -1}

// A Join gathers ledgers of one count. It holds their finished shards in memory, since a file's may be in any order.
type Join struct {
	// Methods are those that the ledgers may name.
	Methods []solver.Method
	// N and Method are for files that do not say. If they are set, every ledger must agree with them.
	N      int
	Method solver.Name
	// Joined is set by the first ledger to be added. Read it after the last.
	Joined *Ledger

	// source is the ledger that is being added.
	source Source
	// names are those of the ledgers so far.
	names map[string]bool
	lines lines
	// header is the last that was read from CSV.
	header string
}

// A Source sums up one of the ledgers that were joined.
type Source struct {
	Name     string `json:"name"`
	Covers   Units  `json:"covers"`
	Shards   int    `json:"shards_done"`
	Subtotal *Count `json:"subtotal"`

	// start is how many of the join's lines came before its own. entries counts its unfinished shards too.
	start, entries               int
	hasDisputedLine, allDisputed bool
}

// AddJob reads and adds a job's ledger. Its flaws become the join's.
func (j *Join) AddJob(own *Ledger) error {
	name := fmt.Sprint("job ", own.Job)
	err := j.addSource(name, func() error {
		return own.Read(func(entry Entry) error { return input.InFile(name, j.add(own.Subject, entry)) })
	})
	if err != nil {
		return err
	}
	for _, flaw := range own.Flaws {
		j.Joined.addFlaw("%s: %s", name, flaw)
	}
	return nil
}

// addSource sums up the entries that read adds. It skips a ledger that it has had, which cannot confirm itself.
func (j *Join) addSource(name string, read func() error) error {
	if j.names[name] {
		return nil
	}
	if j.names == nil {
		j.names = map[string]bool{}
	}
	j.names[name] = true
	j.source = Source{Name: name, Covers: noUnits, Subtotal: new(Count), start: j.lines.count}
	if err := read(); err != nil {
		return err
	}
	if j.source.Covers == noUnits { // it has only a header
		return nil
	}
	j.Joined.Covers.widen(j.source.Covers)
	j.Joined.Sources = append(j.Joined.Sources, j.source)
	return nil
}

// add takes one shard, and what its ledger or its line says that it counts.
func (j *Join) add(subject Subject, entry Entry) error {
	if err := j.agreeOn(subject); err != nil {
		return err
	}
	if err := j.Joined.verify(entry); err != nil {
		return err
	}
	allowed := cmp.Or(subject.Covers, &j.Joined.allUnits)
	switch {
	case entry.First > entry.Last:
		return fmt.Errorf("units %s are not a range", entry.Units)
	case !allowed.holds(entry.Units):
		return fmt.Errorf("units %s lie outside this ledger's, which are %s", entry.Units, allowed)
	case j.source.entries == maxEntries:
		return fmt.Errorf("a ledger file holds at most %d shards", maxEntries)
	case j.lines.count == maxJoined:
		return fmt.Errorf("a join holds at most %d shards", maxJoined)
	}
	j.source.entries++
	j.source.Covers.widen(entry.Units)
	if entry.Subtotal == nil {
		return nil
	}
	j.source.Shards++
	j.source.Subtotal.add(entry.Subtotal.Int())
	j.source.hasDisputedLine = j.source.hasDisputedLine || entry.Disputed
	return j.lines.add(entry)
}

// entry returns the finished shard that was added after i others.
func (j *Join) entry(i int) Entry {
	entry, sources := j.lines.entry(i), j.Joined.Sources
	if after := sort.Search(len(sources), func(s int) bool { return sources[s].start > i }); after > 0 {
		entry.source = sources[after-1].Name
		entry.Disputed = entry.Disputed || sources[after-1].allDisputed
	}
	return entry
}

// agreeOn checks that a subject is the count that the flags and the earlier shards are of, and notes what it covers.
func (j *Join) agreeOn(s Subject) error {
	const sizeFlag, methodFlag = input.Flag("-n"), input.Flag("-m")
	n, name := cmp.Or(s.N, j.N), cmp.Or(s.Method, j.Method)
	switch {
	case n == 0 || name == "":
		return input.Errorf("it does not say what it counts, because an earlier release wrote it: "+
			"give its size and method, as in %s 24 %s colour", sizeFlag, methodFlag)
	case j.N != 0 && n != j.N, j.Method != "" && name != j.Method:
		return input.Errorf("it is of %s at N = %d, which is not what %s and %s say",
			input.DisplayName(string(name)), n, sizeFlag, methodFlag)
	case s.Board != "", s.Goal != "" && s.Goal != solver.GoalCount:
		return errors.New("it is not a count of an empty board, and only such ledgers can be joined or recounted")
	case j.Joined == nil:
		if err := j.start(n, name); err != nil {
			return err
		}
	case n != j.Joined.N || name != j.Joined.Method:
		return fmt.Errorf("it is of %s at N = %d, but what came before is of %s at N = %d: "+
			"only ledgers of one size and one method can be joined", input.DisplayName(string(name)), n, j.Joined.Method, j.Joined.N)
	}
	if s.Covers == nil {
		return nil
	}
	if !j.Joined.allUnits.holds(*s.Covers) {
		return fmt.Errorf("it covers units %s, but %s has units %s at N = %d", s.Covers, name, j.Joined.allUnits, n)
	}
	j.source.Covers.widen(*s.Covers)
	return nil
}

func (j *Join) start(n int, name solver.Name) error {
	method, known := solver.Find(j.Methods, name)
	if !known {
		return fmt.Errorf("this binary has no method %s: see `queens methods`, or upgrade queens", input.Quote(string(name)))
	}
	task := solver.Task{Problem: solver.Problem{N: n}, Goal: solver.GoalCount}
	if err := solver.Supports(method, task); err != nil {
		return err
	}
	j.Joined = New(method, task, j.stream)
	*j.Joined.Covers = noUnits
	return nil
}

// summary checks the shards so far, and leaves Joined unread.
func (j *Join) summary(ctx context.Context) (*Ledger, error) {
	l := New(j.Joined.method, j.Joined.taskOf(nil), j.stream)
	l.Covers = j.Joined.Covers
	return l, l.Read(func(Entry) error { return context.Cause(ctx) })
}

// stream is the joined ledger's [Entries]. It makes one of the lines that have the same units and subtotal.
func (j *Join) stream(visit func(Entry) error) (*big.Int, error) {
	for order := j.lines.byUnits(); len(order) > 0; {
		entry := j.entry(int(order[0]))
		for order = order[1:]; len(order) > 0 && j.lines.sameResult(int(order[0]), entry); order = order[1:] {
			entry.absorb(j.entry(int(order[0])))
		}
		if err := visit(entry); err != nil {
			return nil, err
		}
	}
	return nil, nil
}
