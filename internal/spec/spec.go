// Package spec reads what a user asked for, and turns it into work or into one
// clear line about what is wrong. It serves the queens command alone.
package spec

import (
	"cmp"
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

// A Spec is what the user typed. It is stored with the batch as JSON.
type Spec struct {
	Sizes string `json:"n,omitempty"`
	// Methods is names, or "all". None means the fastest for each problem.
	Methods []string `json:"methods,omitempty"`
	Goal    string   `json:"goal,omitempty"`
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
	// Yes accepts jobs that are predicted to take more than a core-day.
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

// Work is one task for one method. Each repeat of it is a job.
type Work struct {
	// Name is the board's name, or empty for a plain N.
	Name   string
	Task   solver.Task
	Method solver.Method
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
	tasks, err := s.tasks()
	if err != nil {
		return nil, err
	}
	choice, err := parseChoice(s.Methods, methods)
	if err != nil {
		return nil, err
	}
	var work []Work
	for _, task := range tasks {
		chosen, err := choice.methodsFor(task, methods)
		if err != nil {
			return nil, err
		}
		for _, method := range chosen {
			work = append(work, Work{Task: task, Method: method})
		}
	}
	return work, nil
}

func (s Spec) tasks() ([]solver.Task, error) {
	sizes, err := ParseSizes(s.Sizes)
	if err != nil {
		return nil, err
	}
	goal, err := ParseGoal(s.Goal)
	if err != nil {
		return nil, err
	}
	var units *solver.Range
	if s.Units != "" {
		if goal != solver.GoalCount {
			return nil, Errorf("units select part of a count, but the goal is %s: drop --units or use --goal count", goal)
		}
		if units, err = parseUnits(s.Units); err != nil {
			return nil, err
		}
	}
	tasks := make([]solver.Task, len(sizes))
	for i, n := range sizes {
		tasks[i] = solver.Task{Problem: solver.Problem{N: n}, Goal: goal, Units: units}
	}
	return tasks, nil
}
