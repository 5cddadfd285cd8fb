package store

import (
	"errors"
	"fmt"
	"io"
	"net"
	"slices"
	"syscall"

	"github.com/jackc/pgx/v5/pgconn"
)

// The error codes of Postgres that are told apart here.
const (
	codeProtocol       = "08P01"
	codeDuplicateKey   = "23505"
	codeReadOnly       = "25006"
	codeDeadlock       = "40P01"
	codeUndefinedTable = "42P01"
	codeLockTimeout    = "55P03"
	codeDiskFull       = "53100"
)

func codeOf(err error) string {
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok {
		return refusal.Code
	}
	return ""
}

// WhyNoWrites says in plain words why Postgres refuses writes, if that is what the error means. Otherwise it returns "".
func WhyNoWrites(err error) string {
	switch codeOf(err) {
	case codeDiskFull:
		return "Postgres's disk is full: free some space on it, or enlarge it"
	case codeReadOnly:
		return "Postgres is read-only: let it accept writes again, or point the database URL at the primary"
	default:
		return ""
	}
}

// ErrNotFound means that no batch or job has the id.
var ErrNotFound = errors.New("not found")

// ErrImported means that a batch cannot run, because it came from an export file.
var ErrImported = errors.New("nothing that was imported is ever run")

// IsFatal reports whether the error means that this process must stop, since trying again would never help.
func IsFatal(err error) bool {
	_, outdated := errors.AsType[*SchemaError](err)
	return outdated
}

// A StateError means that a batch's state does not allow the change.
type StateError struct {
	Batch BatchID
	State BatchState
}

func (e *StateError) Error() string {
	return fmt.Sprintf("batch %d is %s", e.Batch, e.State)
}

// Unavailable reports whether the error comes from the server or the connection,
// and not from the request, so that the same request may work later.
func Unavailable(err error) bool {
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok {
		// Connection, transaction state, authorisation, missing database, deadlock,
		// resources, locks, shutdown and I/O.
		temporary := []string{"08", "25", "28", "3D", "40", "53", "55", "57", "58"}
		return slices.Contains(temporary, refusal.Code[:2])
	}
	_, connecting := errors.AsType[*pgconn.ConnectError](err)
	cause, network := errors.AsType[net.Error](err)
	// A system error has the methods of a net.Error too, even that of a full disk. The network's come wrapped in a *net.OpError.
	_, notFromNetwork := cause.(syscall.Errno)
	return connecting || network && !notFromNetwork || pgconn.Timeout(err) || pgconn.SafeToRetry(err) ||
		errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, pgconn.ErrConnClosed)
}

func failedTo(action string, err error) error {
	if err == nil {
		return nil
	}
	if why := WhyNoWrites(err); why != "" {
		return fmt.Errorf("%s: %s (%w)", action, why, err)
	}
	return fmt.Errorf("%s: %w", action, err)
}
