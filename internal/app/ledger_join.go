package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/nqueens-batch/queens/internal/archive"
	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/internal/spec"
	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

// A LedgerQuery names the ledgers to join.
type LedgerQuery struct {
	// Sources are job ids and paths. The path "-" is Stdin.
	Sources []string
	Stdin   io.Reader
	// Size and Method are for files that do not say. Either may be empty.
	Size, Method string
}

// JobIn returns the job that a source names, if it is a number.
func JobIn(source string) (store.JobID, bool) {
	id, err := strconv.ParseInt(strings.TrimSpace(source), 10, 64)
	return store.JobID(id), err == nil
}

// A LedgerSource sums up one of the ledgers that were joined.
type LedgerSource struct {
	Name     string        `json:"name"`
	Covers   archive.Units `json:"covers"`
	Shards   int           `json:"shards_done"`
	Subtotal store.Count   `json:"subtotal"`
}

// A joinedLine is a finished shard, and where it came from.
type joinedLine struct {
	*archive.LedgerLine
	source string
}

func (l joinedLine) String() string {
	if l.Line == 0 {
		return fmt.Sprintf("%s, shard %d", l.source, l.Shard)
	}
	return fmt.Sprintf("%s, line %d", l.source, l.Line)
}

// A join gathers ledgers of one count. It holds their lines in memory, since a file's may be in any order.
type join struct {
	config Config
	query  LedgerQuery
	// given is what the flags say of the count.
	given archive.Subject
	// app is nil until a job needs it.
	app *App

	ledger *Ledger
	method solver.Method
	lines  []joinedLine
}

// JoinLedgers reads the ledgers of several parts of a count as one. It connects to a server only if one of them is a job's.
func JoinLedgers(ctx context.Context, config Config, query LedgerQuery) (*Ledger, error) {
	j, err := readJoin(ctx, config, query)
	if err != nil {
		return nil, err
	}
	j.ledger.Read = j.read
	return j.ledger, nil
}

func readJoin(ctx context.Context, config Config, query LedgerQuery) (_ *join, err error) {
	j := &join{config: config, query: query}
	if j.given, err = query.subject(config.Methods); err != nil {
		return nil, err
	}
	defer func() {
		if j.app != nil {
			j.app.Close()
		}
	}()
	for _, source := range query.Sources {
		if id, isJob := JobIn(source); isJob {
			err = j.addJob(ctx, id)
		} else {
			err = j.addFile(source)
		}
		if err := cmp.Or(ctx.Err(), err); err != nil {
			return nil, err
		}
	}
	slices.SortStableFunc(j.lines, func(a, b joinedLine) int { return cmp.Compare(a.FirstUnit, b.FirstUnit) })
	return j, nil
}

func (q LedgerQuery) subject(methods []solver.Method) (given archive.Subject, err error) {
	if q.Size != "" {
		sizes, err := spec.ParseSizes(q.Size)
		if err != nil || len(sizes) > 1 {
			return given, cmp.Or(err, input.Errorf("a ledger is of one board: give one size"))
		}
		given.N = sizes[0]
	}
	if q.Method != "" {
		given.Method, err = input.ParseWord("method", q.Method, render.Map(methods, func(m solver.Method) solver.Name { return m.Describe().Name }))
	}
	return given, err
}

func (j *join) addFile(path string) error {
	file, name, err := input.Open(path, j.query.Stdin)
	if err != nil {
		return err
	}
	defer file.Close()
	ledger, err := archive.ReadLedger(file, name)
	if err != nil {
		return err
	}
	return input.InFile(name, j.add(name, ledger))
}

func (j *join) addJob(ctx context.Context, id store.JobID) (err error) {
	if j.app == nil {
		if j.app, err = Open(ctx, j.config); err != nil {
			return err
		}
	}
	own, err := j.app.OpenLedger(ctx, id)
	if err != nil {
		return err
	}
	name, file := fmt.Sprint("job ", id), archive.LedgerFile{Subject: own.Subject}
	err = own.Read(func(shard store.Entry) error {
		if !shard.Subtotal.Absent() {
			file.Lines = append(file.Lines, archive.LedgerLine{Entry: shard})
		}
		return nil
	})
	if err != nil {
		return err
	}
	if err := j.add(name, file); err != nil {
		return input.InFile(name, err)
	}
	for _, flaw := range own.Flaws {
		j.ledger.addFlaw("%s: %s", name, flaw)
	}
	return nil
}

func (j *join) add(name string, file archive.LedgerFile) error {
	if err := j.agreeOn(file.Subject); err != nil {
		return err
	}
	l, subtotal := j.ledger, new(big.Int)
	allowed, reached := *cmp.Or(file.Covers, &l.board), archive.Units{First: l.board.Last, Last: l.board.First}
	if allowed.First < l.board.First || allowed.Last > l.board.Last {
		return fmt.Errorf("it covers units %s, but %s has units %s at N = %d", allowed, l.Method, l.board, l.N)
	}
	for i, line := range file.Lines {
		if line.FirstUnit < allowed.First || line.LastUnit > allowed.Last {
			return input.AtLine(line.Line, "units %d-%d lie outside this ledger's, which are %s for %s at N = %d", line.FirstUnit, line.LastUnit, allowed, l.Method, l.N)
		}
		reached = archive.Units{First: min(reached.First, line.FirstUnit), Last: max(reached.Last, line.LastUnit)}
		subtotal.Add(subtotal, line.Subtotal.Int())
		j.lines = append(j.lines, joinedLine{&file.Lines[i], name})
	}
	if file.Covers == nil && len(file.Lines) > 0 {
		allowed = reached
	}
	if len(l.Sources) == 0 {
		*l.Covers = allowed
	}
	*l.Covers = archive.Units{First: min(l.Covers.First, allowed.First), Last: max(l.Covers.Last, allowed.Last)}
	l.Sources = append(l.Sources, LedgerSource{Name: name, Covers: allowed, Shards: len(file.Lines), Subtotal: store.CountOf(subtotal)})
	return nil
}

// agreeOn checks that one more ledger is of the same count as the others, and as the flags say.
func (j *join) agreeOn(s archive.Subject) error {
	s.N, s.Method = cmp.Or(s.N, j.given.N), cmp.Or(s.Method, j.given.Method)
	switch {
	case s.N == 0 || s.Method == "":
		return errors.New("it does not say what it counts, because an earlier release wrote it: give its size and method, as in -n 24 -m colour")
	case s.N != cmp.Or(j.given.N, s.N) || s.Method != cmp.Or(j.given.Method, s.Method):
		return fmt.Errorf("it is of %s at N = %d, which is not what -n and -m say", s.Method, s.N)
	case s.Board != "" || cmp.Or(s.Goal, solver.GoalCount) != solver.GoalCount:
		return errors.New("it is not a count of an empty board, and only such ledgers can be joined or recounted")
	case j.ledger == nil:
		return j.start(s)
	case s.N != j.ledger.N || s.Method != j.ledger.Method:
		return fmt.Errorf("it is of %s at N = %d, but %s is of %s at N = %d: only ledgers of one size and one method can be joined",
			s.Method, s.N, input.DisplayName(j.ledger.Sources[0].Name), j.ledger.Method, j.ledger.N)
	default:
		return nil
	}
}

func (j *join) start(s archive.Subject) error {
	method, known := solver.Find(j.config.Methods, s.Method)
	if !known {
		return fmt.Errorf("this binary has no method %s: upgrade queens", input.Quote(string(s.Method)))
	}
	task := solver.Task{Problem: solver.Problem{N: s.N}, Goal: solver.GoalCount}
	if err := solver.Supports(method, task); err != nil {
		return err
	}
	j.method, j.ledger = method, newLedger(method, task, "")
	return nil
}

// read checks that no unit is counted twice. Overlaps that touch each other make one flaw.
func (j *join) read(visit func(store.Entry) error) error {
	type overlap struct {
		archive.Units
		first, second joinedLine
	}
	var (
		overlaps []overlap
		furthest joinedLine // the line so far that ends last
	)
	for _, line := range j.lines {
		if line.FirstUnit <= j.ledger.counted {
			twice := archive.Units{First: line.FirstUnit, Last: min(line.LastUnit, furthest.LastUnit)}
			if latest := len(overlaps) - 1; latest >= 0 && twice.First <= overlaps[latest].Last+1 {
				overlaps[latest].Last = max(overlaps[latest].Last, twice.Last)
			} else {
				overlaps = append(overlaps, overlap{twice, furthest, line})
			}
		}
		if line.LastUnit > j.ledger.counted {
			furthest = line
		}
		j.ledger.count(line.Entry)
		if err := visit(line.Entry); err != nil {
			return err
		}
	}
	for _, o := range overlaps {
		j.ledger.addFlaw("the ledgers overlap on units %s, starting with %s and %s", o.Units, o.first, o.second)
	}
	j.ledger.endCount()
	j.ledger.compareWithPublished()
	return nil
}
