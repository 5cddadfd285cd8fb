// Package spec reads what a user asked for, and turns it into work or into one
// clear line about what is wrong. It serves the queens command alone.
package spec

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/nqueens-batch/queens/solver"
)

// The limits of one batch.
const (
	maxN        = 50_000_000
	maxSizes    = 10_000
	maxJobs     = 1_000_000
	maxText     = 200
	maxPriority = 1000
)

const defaultSeed = 1

// A Spec is what the user typed. It is stored with the batch as JSON.
type Spec struct {
	Sizes string `json:"n,omitempty"`
	// Queens and Blocked are squares on each of the sizes, such as "4,4 5,2".
	Queens  string `json:"queens,omitempty"`
	Blocked string `json:"blocked,omitempty"`
	// Boards stand in place of the sizes.
	Boards []Board `json:"boards,omitempty"`
	// Methods is names, or "all". None means the fastest for each problem.
	Methods []string `json:"methods,omitempty"`
	Goal    string   `json:"goal,omitempty"`
	// Limit stops the goal all after that many solutions. Zero means no limit.
	Limit int64 `json:"limit,omitempty"`
	// Seed is for the methods that draw at random. Zero means defaultSeed.
	Seed int64 `json:"seed,omitempty"`
	// Repeat is how often each job runs. Zero means once.
	Repeat   int    `json:"repeat,omitempty"`
	Timeout  string `json:"timeout,omitempty"`
	Units    string `json:"units,omitempty"`
	Label    string `json:"label,omitempty"`
	Priority int    `json:"priority,omitempty"`
	Pool     string `json:"pool,omitempty"`
	// Exclusive runs each job with its worker's other slots idle.
	Exclusive bool `json:"exclusive,omitempty"`
	// Unique also counts the solutions up to rotation and reflection.
	Unique bool `json:"unique,omitempty"`
	// Key names a submission, so that sending it twice makes one batch.
	Key string `json:"key,omitempty"`
	// Yes accepts jobs that are predicted to take more than a core-day, or much room.
	Yes bool `json:"yes,omitempty"`
}

// A Request is a Spec that has been checked and expanded.
type Request struct {
	Spec Spec
	// Work is ordered by N, and then by method as the user listed them.
	Work   []Work
	Repeat int
	// Timeout bounds each job's solving time. Zero means no bound.
	Timeout time.Duration
	Pool    string
}

// SameJobs reports whether two requests ask the same, however they were written.
func (r Request) SameJobs(other Request) bool {
	return r.Repeat == other.Repeat && slices.EqualFunc(r.Work, other.Work, func(a, b Work) bool {
		return a.Method.Describe().Name == b.Method.Describe().Name && reflect.DeepEqual(a.Task, b.Task)
	})
}

// Work is one task for one method. Each repeat of it is a job.
type Work struct {
	// Name is the board's name, or empty for a plain N.
	Name   string
	Task   solver.Task
	Method solver.Method
}

// place says which problem the work is on, for a message.
func (w Work) place() string {
	if w.Name == "" {
		return fmt.Sprint("at N = ", w.Task.Problem.N)
	}
	return fmt.Sprintf("on %s (N = %d)", displayName(w.Name), w.Task.Problem.N)
}

// Resolve checks the spec and expands it for the given methods. Every error
// is an *Error.
func (s Spec) Resolve(methods []solver.Method) (Request, error) {
	request, err := s.settings()
	if err != nil {
		return Request{}, err
	}
	if request.Work, err = s.work(methods); err != nil {
		return Request{}, err
	}
	if jobs := int64(len(request.Work)) * int64(request.Repeat); jobs > maxJobs {
		return Request{}, Errorf("that makes %d jobs, and a batch holds at most %d: use fewer sizes, methods or repeats", jobs, maxJobs)
	}
	if request.Timeout == 0 && !s.Yes {
		if err := refuseLongJobs(request.Work); err != nil {
			return Request{}, err
		}
	}
	return request, nil
}

// settings returns the request without its work.
func (s Spec) settings() (Request, error) {
	if s.Repeat < 0 || s.Repeat > maxJobs {
		return Request{}, Errorf("repeat %d is out of range: use 1 to %d", s.Repeat, maxJobs)
	}
	if s.Priority < -maxPriority || s.Priority > maxPriority {
		return Request{}, Errorf("priority %d is out of range: use %d to %d", s.Priority, -maxPriority, maxPriority)
	}
	if err := cmp.Or(checkText("label", s.Label), checkText("key", s.Key)); err != nil {
		return Request{}, err
	}
	pool, err := ParsePool(s.Pool)
	if err != nil {
		return Request{}, err
	}
	request := Request{Spec: s, Repeat: max(s.Repeat, 1), Pool: pool}
	if s.Timeout != "" {
		if request.Timeout, err = ParseDuration(s.Timeout); err != nil {
			return Request{}, Errorf("timeout: %w", err)
		}
	}
	return request, nil
}

// checkText admits only what Postgres can store as text.
func checkText(field, text string) error {
	if length := utf8.RuneCountInString(text); length > maxText {
		return Errorf("the %s has %d characters: shorten it to %d", field, length, maxText)
	}
	if !utf8.ValidString(text) || strings.ContainsRune(text, 0) {
		return Errorf("the %s %s is not plain text: use UTF-8 without NUL", field, quote(text))
	}
	return nil
}

func (s Spec) work(methods []solver.Method) ([]Work, error) {
	problems, err := s.Problems()
	if err != nil {
		return nil, err
	}
	task, err := s.task()
	if err != nil {
		return nil, err
	}
	choice, err := parseChoice(s.Methods, methods)
	if err != nil {
		return nil, err
	}
	var work []Work
	for _, problem := range problems {
		task.Problem = problem.Problem
		chosen, err := choice.methodsFor(Work{Name: problem.Name, Task: task}, methods)
		if err != nil {
			return nil, err
		}
		for _, method := range chosen {
			w := Work{Name: problem.Name, Task: task, Method: method}
			if isSeeded(method) {
				w.Task.Seed = cmp.Or(s.Seed, defaultSeed)
			}
			if err := boundSolutions(&w, s.Yes); err != nil {
				return nil, err
			}
			work = append(work, w)
		}
	}
	return work, s.checkSeedIsUsed(work, methods)
}

func isSeeded(method solver.Method) bool { return method.Describe().Seeded }

func (s Spec) checkSeedIsUsed(work []Work, methods []solver.Method) error {
	if s.Seed == 0 || slices.ContainsFunc(work, func(w Work) bool { return isSeeded(w.Method) }) {
		return nil
	}
	seeded := slices.DeleteFunc(slices.Clone(methods), func(method solver.Method) bool { return !isSeeded(method) })
	return Errorf("%s draws nothing at random: drop --seed, or use -m %s", work[0].Method.Describe().Name, alternatives(namesOf(seeded)))
}

// task returns what is wanted of every problem.
func (s Spec) task() (solver.Task, error) {
	goal, err := ParseGoal(s.Goal)
	if err != nil {
		return solver.Task{}, err
	}
	task := solver.Task{Goal: goal, Limit: s.Limit, Unique: s.Unique}
	switch {
	case s.Limit < 0:
		err = Errorf("limit %d is out of range: use 1 or more", s.Limit)
	case s.Limit > 0 && goal != solver.GoalAll:
		err = Errorf("a limit bounds the solutions kept, but the goal is %s: drop --limit or use --goal all", goal)
	case s.Units == "":
	case goal != solver.GoalCount:
		err = Errorf("units select part of a count, but the goal is %s: drop --units or use --goal count", goal)
	default:
		task.Units, err = parseUnits(s.Units)
	}
	return task, err
}
