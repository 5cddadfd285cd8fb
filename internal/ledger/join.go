package ledger

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math/big"
	"slices"

	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/solver"
)

// A Join gathers ledgers of one count. It holds their entries in memory, since a file's may be in any order.
type Join struct {
	// Methods are those that the ledgers may name.
	Methods []solver.Method
	// N and Method are for files that do not say. If they are set, every ledger must agree with them.
	N      int
	Method solver.Name

	// These are set by the first ledger to be added.
	joined *Ledger
	method solver.Method

	entries []*Entry
}

// A Source sums up one of the ledgers that were joined.
type Source struct {
	Name     string `json:"name"`
	Covers   Units  `json:"covers"`
	Shards   int    `json:"shards_done"`
	Subtotal *Count `json:"subtotal"`
}

// AddFile adds a ledger in CSV or JSON.
func (j *Join) AddFile(file io.Reader, name string) error {
	found, err := readFile(file, name)
	if err != nil {
		return err
	}
	return input.InFile(name, j.add(name, found))
}

// AddJob reads and adds a ledger from [OfJob]. Its flaws become the join's.
func (j *Join) AddJob(own *Ledger) error {
	found := contents{Subject: own.Subject}
	if err := own.Read(found.add); err != nil {
		return err
	}
	found.flaws = own.Flaws
	name := fmt.Sprint("job ", own.Job)
	return input.InFile(name, j.add(name, found))
}

// Ledger returns the joined ledger, which has not yet been read. At least one must have been added.
func (j *Join) Ledger() *Ledger { return j.joined }

func (j *Join) add(name string, found contents) error {
	if err := j.agreeOn(found.Subject); err != nil {
		return err
	}
	l := j.joined
	allowed := *cmp.Or(found.Covers, &l.allUnits)
	if !l.allUnits.holds(allowed) {
		return fmt.Errorf("it covers units %s, but %s has units %s at N = %d", allowed, l.Method, l.allUnits, l.N)
	}
	source := Source{Name: name, Covers: allowed, Shards: len(found.entries), Subtotal: new(Count)}
	if found.Covers == nil && len(found.entries) > 0 {
		source.Covers = found.entries[0].Units // it covers what its entries reach
	}
	for _, entry := range found.entries {
		if !allowed.holds(entry.Units) {
			return input.AtLine(entry.line, "units %s lie outside this ledger's, which are %s for %s at N = %d",
				entry.Units, allowed, l.Method, l.N)
		}
		entry.source = name
		source.Covers.widen(entry.Units)
		source.Subtotal.add(entry.Subtotal.Int())
	}
	if len(l.Sources) == 0 {
		*l.Covers = source.Covers
	}
	l.Covers.widen(source.Covers)
	l.Sources = append(l.Sources, source)
	for _, flaw := range found.flaws {
		l.addFlaw("%s: %s", name, flaw)
	}
	j.entries = append(j.entries, found.entries...)
	return nil
}

// agreeOn checks that one more ledger is of the same count as the others, and as the flags say.
func (j *Join) agreeOn(s Subject) error {
	const sizeFlag, methodFlag = input.Flag("-n"), input.Flag("-m")
	n, method := cmp.Or(s.N, j.N), cmp.Or(s.Method, j.Method)
	switch {
	case n == 0 || method == "":
		return input.Errorf("it does not say what it counts, because an earlier release wrote it: "+
			"give its size and method, as in %s 24 %s colour", sizeFlag, methodFlag)
	case j.N != 0 && n != j.N, j.Method != "" && method != j.Method:
		return input.Errorf("it is of %s at N = %d, which is not what %s and %s say",
			input.DisplayName(string(method)), n, sizeFlag, methodFlag)
	case s.Board != "", s.Goal != "" && s.Goal != solver.GoalCount:
		return errors.New("it is not a count of an empty board, and only such ledgers can be joined or recounted")
	case j.joined == nil:
		return j.start(n, method)
	case n != j.joined.N || method != j.joined.Method:
		return fmt.Errorf("it is of %s at N = %d, but %s is of %s at N = %d: "+
			"only ledgers of one size and one method can be joined",
			input.DisplayName(string(method)), n, input.DisplayName(j.joined.Sources[0].Name), j.joined.Method, j.joined.N)
	default:
		return nil
	}
}

func (j *Join) start(n int, name solver.Name) error {
	method, known := solver.Find(j.Methods, name)
	if !known {
		return fmt.Errorf("this binary has no method %s: upgrade queens", input.Quote(string(name)))
	}
	if err := solver.Supports(method, countOf(n)); err != nil {
		return err
	}
	j.method = method
	j.joined = newLedger(method, countOf(n), j.stream)
	return nil
}

func countOf(n int) solver.Task {
	return solver.Task{Problem: solver.Problem{N: n}, Goal: solver.GoalCount}
}

func (j *Join) sort() {
	slices.SortStableFunc(j.entries, func(a, b *Entry) int { return cmp.Compare(a.First, b.First) })
}

// stream is the joined ledger's [Entries].
func (j *Join) stream(visit func(Entry) error) (*big.Int, error) {
	j.sort()
	for _, entry := range j.entries {
		if err := visit(*entry); err != nil {
			return nil, err
		}
	}
	return nil, nil
}
