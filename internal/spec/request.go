package spec

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/solver"
)

// The limits of one batch.
const (
	maxSizes    = 10_000
	maxJobs     = 1_000_000
	maxText     = 200
	maxPriority = 1000
	// maxMethods has room for the programs of a large class.
	maxMethods = 1000
	// maxValueBytes bounds each value but the boards. It has room for the most sizes or squares.
	maxValueBytes = 256 << 10
)

const defaultSeed = 1

// A Request is a Spec that has been checked and expanded.
type Request struct {
	Spec Spec
	// Jobs are those of one repeat, ordered by N and then by method as the user listed them.
	Jobs   []JobSpec
	Repeat int
	// Timeout bounds each job's solving time. Zero means no bound.
	Timeout time.Duration
	Pool    string
}

// SameJobs reports whether two requests ask the same, however they were written.
func (r Request) SameJobs(other Request) bool {
	return r.Repeat == other.Repeat && slices.EqualFunc(r.Jobs, other.Jobs, func(a, b JobSpec) bool {
		return a.Method.Describe().Name == b.Method.Describe().Name && reflect.DeepEqual(a.Task, b.Task)
	})
}

// A JobSpec is one task for one method. Each repeat of it is a job.
type JobSpec struct {
	// Name is the board's name, or empty for a plain N.
	Name   string
	Task   solver.Task
	Method solver.Method
}

// place says which problem the job is on, for a message.
func (job JobSpec) place() string {
	if job.Name == "" {
		return fmt.Sprint("at N = ", job.Task.Problem.N)
	}
	return fmt.Sprintf("on %s (N = %d)", input.DisplayName(job.Name), job.Task.Problem.N)
}

// Resolve checks the spec and expands it for the given methods. Every error
// is an [*input.Error].
func (s Spec) Resolve(methods Methods) (Request, error) {
	request, err := s.settings()
	if err != nil {
		return Request{}, err
	}
	request.Jobs, err = s.jobs(methods)
	if err != nil {
		return Request{}, err
	}
	if err := checkJobCount(len(request.Jobs), request.Repeat); err != nil {
		return Request{}, err
	}
	if request.Timeout == 0 && !s.Yes {
		if err := refuseLongJobs(request.Jobs); err != nil {
			return Request{}, err
		}
	}
	return request, nil
}

func checkJobCount(inRepeat, repeats int) error {
	if jobs := int64(inRepeat) * int64(repeats); jobs > maxJobs {
		return input.Errorf("that makes %d jobs, and a batch holds at most %d: use fewer sizes, methods or repeats", jobs, maxJobs)
	}
	return nil
}

func (s Spec) checkLengths() error {
	for _, field := range s.Fields() {
		if text, isText := field.Value.Interface().(string); isText {
			if err := checkLength(field.Key, text); err != nil {
				return err
			}
		}
	}
	return nil
}

func checkLength(what, text string) error {
	if len(text) > maxValueBytes {
		return input.Errorf("%s is longer than the limit of %s", what, input.ByteSize(maxValueBytes))
	}
	return nil
}

// settings returns the request without its jobs.
func (s Spec) settings() (Request, error) {
	if err := s.checkLengths(); err != nil {
		return Request{}, err
	}
	if s.Repeat < 0 || s.Repeat > maxJobs {
		return Request{}, input.Errorf("repeat %d is out of range: use 1 to %d", s.Repeat, maxJobs)
	}
	if s.Priority < -maxPriority || s.Priority > maxPriority {
		return Request{}, input.Errorf("priority %d is out of range: use %d to %d",
			s.Priority, -maxPriority, maxPriority)
	}
	if err := checkText("label", s.Label); err != nil {
		return Request{}, err
	}
	if err := checkText("key", s.Key); err != nil {
		return Request{}, err
	}
	pool, err := ParsePool(s.Pool)
	if err != nil {
		return Request{}, err
	}
	request := Request{Spec: s, Repeat: max(s.Repeat, 1), Pool: pool}
	if s.Timeout == "" {
		return request, nil
	}
	request.Timeout, err = input.ParseDuration(s.Timeout)
	if err != nil {
		return Request{}, input.Errorf("timeout: %w", err)
	}
	return request, nil
}

// checkText accepts only what Postgres can store as text.
func checkText(field, text string) error {
	if length := utf8.RuneCountInString(text); length > maxText {
		return input.Errorf("the %s has %d characters: shorten it to %d", field, length, maxText)
	}
	if !utf8.ValidString(text) || strings.ContainsRune(text, 0) {
		return input.Errorf("the %s %s is not plain text: use UTF-8 without NUL", field, input.Quote(text))
	}
	return nil
}

func (s Spec) jobs(methods Methods) ([]JobSpec, error) {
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
	part, err := s.part(task.Goal)
	if err != nil {
		return nil, err
	}
	if err := checkJobCount(len(problems)*len(choice.named), max(s.Repeat, 1)); err != nil && !choice.all {
		return nil, err
	}
	var jobs []JobSpec
	for _, problem := range problems {
		task.Problem = problem.Problem
		chosen, err := choice.methodsFor(JobSpec{Name: problem.Name, Task: task}, part.candidates(methods))
		if err != nil {
			return nil, err
		}
		for _, method := range chosen {
			job := JobSpec{Name: problem.Name, Task: task, Method: method}
			if isSeeded(method) {
				job.Task.Seed = cmp.Or(s.Seed, defaultSeed)
			}
			if err := part.narrow(&job, methods); err != nil {
				return nil, err
			}
			if err := boundSolutions(&job, s.Yes); err != nil {
				return nil, err
			}
			jobs = append(jobs, job)
		}
	}
	return jobs, s.checkSeedIsUsed(jobs, methods)
}

func isSeeded(method solver.Method) bool { return method.Describe().Seeded }

func (s Spec) checkSeedIsUsed(jobs []JobSpec, methods Methods) error {
	if s.Seed == 0 || slices.ContainsFunc(jobs, func(job JobSpec) bool { return isSeeded(job.Method) }) {
		return nil
	}
	seeded := slices.DeleteFunc(slices.Clone(methods), func(method solver.Method) bool { return !isSeeded(method) })
	return input.Errorf("%s makes no random choices: drop %s, or use %s %s",
		jobs[0].Method.Describe().Name, seedFlag, methodsFlag, input.Alternatives(NamesOf(seeded)))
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
		return task, input.Errorf("limit %d is out of range: use 1 or more", s.Limit)
	case s.Limit > 0 && goal != solver.GoalAll:
		return task, input.Errorf("a limit applies only to the goal all, and the goal is %s: drop %s or use %s all",
			goal, limitFlag, goalFlag)
	case s.Units == "":
		return task, nil
	case goal != solver.GoalCount:
		return task, input.Errorf("units apply only to the goal count, and the goal is %s: drop %s or use %s count",
			goal, unitsFlag, goalFlag)
	}
	task.Units, err = parseUnits(s.Units)
	return task, err
}
