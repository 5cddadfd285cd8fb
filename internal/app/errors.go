package app

import (
	"errors"
	"fmt"

	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/store"
)

// An ErrorKind says whose problem an error is. Its value is the exit status.
type ErrorKind int

// The kinds of error.
const (
	// Failure is a failed job, a disputed answer, a failed gate, or anything unforeseen.
	Failure ErrorKind = iota + 1
	// BadInput is a request that cannot be done as asked.
	BadInput
	// ServerFailure is a server that cannot be reached or used.
	ServerFailure
)

// KindOf classifies an action's error.
func KindOf(err error) ErrorKind {
	_, badInput := errors.AsType[*input.Error](err)
	_, server := errors.AsType[*ServerError](err)
	switch {
	case badInput:
		return BadInput
	case server || store.IsFatal(err) || store.Unavailable(err):
		return ServerFailure
	default:
		return Failure
	}
}

// A ServerError means that a server cannot be reached or used.
type ServerError struct{ cause error }

func (e *ServerError) Error() string { return e.cause.Error() }
func (e *ServerError) Unwrap() error { return e.cause }

// A missingError is store.ErrNotFound in the user's terms.
type missingError struct{ text string }

func (e missingError) Error() string { return e.text }
func (e missingError) Unwrap() error { return store.ErrNotFound }

func notFound(format string, args ...any) error {
	return input.Errorf("%w", missingError{fmt.Sprintf(format, args...)})
}

// explainBatchError turns the store's refusals into bad input, and says what to do.
func explainBatchError(id store.BatchID, err error) error {
	refusal, refused := errors.AsType[*store.StateError](err)
	switch {
	case errors.Is(err, store.ErrNotFound):
		return notFound("there is no batch %d: `queens status` lists the batches", id)
	case errors.Is(err, store.ErrImported):
		return input.Errorf("batch %d was imported, and %w: submit a batch of your own", id, store.ErrImported)
	case !refused:
		return err
	case refusal.State == store.BatchDone:
		return input.Errorf("%w: `queens rerun %d` runs it again as a new batch", refusal, id)
	default:
		return input.Errorf("%w: `queens retry %d` reopens it", refusal, id)
	}
}

func explainJobError(id store.JobID, err error) error {
	if errors.Is(err, store.ErrNotFound) {
		return notFound("there is no job %d: `queens status BATCH` lists a batch's jobs", id)
	}
	return err
}
