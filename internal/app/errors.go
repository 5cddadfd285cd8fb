package app

import (
	"errors"
	"fmt"

	"github.com/nqueens-batch/queens/internal/spec"
	"github.com/nqueens-batch/queens/store"
)

// A Fault is the kind of an error, which decides the exit status.
type Fault int

// The faults.
const (
	// FaultOutcome is a failed job, a disagreement, or anything unforeseen.
	FaultOutcome Fault = iota + 1
	// FaultInput is a request that cannot be done as asked.
	FaultInput
	// FaultServer is a server that cannot be reached or used.
	FaultServer
)

// FaultOf classifies an action's error.
func FaultOf(err error) Fault {
	_, input := errors.AsType[*spec.Error](err)
	_, verdict := errors.AsType[*VerdictError](err)
	_, server := errors.AsType[*ServerError](err)
	switch {
	case input:
		return FaultInput
	case !verdict && (server || store.Dismissed(err) || store.Unavailable(err)):
		return FaultServer
	default:
		return FaultOutcome
	}
}

// A ServerError means that a server cannot be reached or used.
type ServerError struct{ cause error }

func (e *ServerError) Error() string { return e.cause.Error() }
func (e *ServerError) Unwrap() error { return e.cause }

// A VerdictError means that the action worked and its news is bad.
type VerdictError struct{ news string }

func (e *VerdictError) Error() string { return e.news }

// Verdictf makes a [*VerdictError].
func Verdictf(format string, args ...any) error {
	return &VerdictError{fmt.Sprintf(format, args...)}
}

// A missingError words store.ErrNotFound for the user.
type missingError struct{ text string }

func (e missingError) Error() string { return e.text }
func (e missingError) Unwrap() error { return store.ErrNotFound }

// aboutBatch turns the store's refusals into bad input, with the way out.
func aboutBatch(id store.BatchID, err error) error {
	if errors.Is(err, store.ErrNotFound) {
		return spec.Errorf("%w", missingError{fmt.Sprintf("there is no batch %d: `queens status` lists the batches", id)})
	}
	refusal, refused := errors.AsType[*store.StateError](err)
	switch {
	case !refused:
		return err
	case refusal.State == store.BatchDone:
		return spec.Errorf("%w: `queens rerun %d` runs it anew", refusal, id)
	default:
		return spec.Errorf("%w: `queens retry %d` reopens it", refusal, id)
	}
}

func aboutJob(id store.JobID, err error) error {
	if errors.Is(err, store.ErrNotFound) {
		return spec.Errorf("%w", missingError{fmt.Sprintf("there is no job %d: `queens status BATCH` lists a batch's jobs", id)})
	}
	return err
}
