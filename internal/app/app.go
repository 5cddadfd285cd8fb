// Package app does each user action once, for the command line and the web
// alike. It serves the queens command alone.
package app

import (
	"context"
	"crypto/x509"
	"errors"
	"fmt"
	"log/slog"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/internal/local"
	"github.com/nqueens-batch/queens/internal/queue"
	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

// Config is what every action needs.
type Config struct {
	Servers Servers
	Methods []solver.Method
	Log     *slog.Logger
}

// An App is a connection to one installation.
type App struct {
	store        *store.Store
	methods      []solver.Method
	log          *slog.Logger
	databaseURL  string
	redisURL     string
	installation string
	writeTests   rate.Sometimes
	writeRefusal atomic.Pointer[string]
	// local is nil unless the servers are local mode's.
	local *local.Servers
}

// Open connects to Postgres, and refuses a schema that this binary cannot work
// with. Local mode migrates itself. Redis is left alone until an action needs it.
func Open(ctx context.Context, config Config) (*App, error) {
	a, err := connect(ctx, config)
	if err != nil {
		return nil, err
	}
	if err := a.checkSchema(ctx); err != nil {
		a.Close()
		return nil, config.Servers.blameFullDisk(err)
	}
	return a, nil
}

func connect(ctx context.Context, config Config) (*App, error) {
	if err := config.Servers.check(); err != nil {
		return nil, err
	}
	a := &App{methods: config.Methods, log: config.Log, writeTests: rate.Sometimes{Interval: 10 * time.Second}}
	a.databaseURL, a.redisURL = config.Servers.DatabaseURL, config.Servers.RedisURL
	var err error
	if a.databaseURL == "" {
		a.local, err = config.Servers.startLocal(ctx)
		if err != nil {
			return nil, err
		}
		a.databaseURL, a.redisURL = a.local.DatabaseURL(), a.local.RedisURL()
	}
	a.store, err = store.Open(ctx, a.databaseURL)
	if err != nil {
		a.Close()
		return nil, &ServerError{fmt.Errorf("%w; %s", config.Servers.blameFullDisk(err), postgresAdvice(err))}
	}
	return a, nil
}

func postgresAdvice(err error) string {
	if _, untrusted := errors.AsType[x509.UnknownAuthorityError](err); untrusted {
		return "add sslrootcert=FILE to " + DatabaseVariable + ", with the certificate of the authority that signed the server's"
	}
	return "check that it is running, and check " + DatabaseVariable
}

func (a *App) checkSchema(ctx context.Context) error {
	if a.local != nil {
		if _, err := a.store.Migrate(ctx); err != nil {
			return err
		}
	}
	schema, err := a.store.Schema(ctx)
	if err != nil {
		return err
	}
	a.installation = schema.Installation
	return schema.Usable()
}

// Close disconnects from the servers.
func (a *App) Close() {
	if a.store != nil {
		a.store.Close()
	}
	if a.local != nil {
		_ = a.local.Close() // it only drops a lock
	}
}

// A Migration is the result of [Migrate].
type Migration struct {
	Applied int   `json:"applied"`
	Version int64 `json:"version"`
}

// Migrate brings the schema up to this binary's version.
func Migrate(ctx context.Context, config Config) (Migration, error) {
	a, err := connect(ctx, config)
	if err != nil {
		return Migration{}, err
	}
	defer a.Close()
	applied, err := a.store.Migrate(ctx)
	if err != nil {
		return Migration{}, err
	}
	schema, err := a.store.Schema(ctx)
	return Migration{Applied: applied, Version: schema.Version}, err
}

// openBroker returns a broker for a Redis that queens can use. The caller closes it.
func (a *App) openBroker(ctx context.Context) (broker *queue.Broker, version string, err error) {
	if a.redisURL == "" {
		return nil, "", input.Errorf("%s is not set, and this command needs Redis: set it, or unset %s for local mode",
			RedisVariable, DatabaseVariable)
	}
	broker, err = queue.Open(a.redisURL, a.installation, a.log)
	if err != nil {
		return nil, "", err
	}
	version, err = broker.Check(ctx)
	if err != nil {
		return nil, "", errors.Join(&ServerError{err}, broker.Close())
	}
	return broker, version, nil
}
