package app

import (
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/internal/local"
	"github.com/nqueens-batch/queens/internal/queue"
	"github.com/nqueens-batch/queens/store"
)

// The variables that name the servers.
const (
	DatabaseVariable = "QUEENS_DATABASE_URL"
	RedisVariable    = "QUEENS_REDIS_URL"
	HomeVariable     = "QUEENS_HOME"
)

// Servers says which Postgres and Redis to use. With neither URL, they are
// local mode's, in Home.
type Servers struct {
	DatabaseURL string
	RedisURL    string
	Home        string
}

// ServersFromEnvironment reads the variables.
func ServersFromEnvironment() Servers {
	return Servers{
		// A secret made with echo ends in a line feed.
		DatabaseURL: strings.TrimSpace(os.Getenv(DatabaseVariable)),
		RedisURL:    strings.TrimSpace(os.Getenv(RedisVariable)),
		Home:        os.Getenv(HomeVariable),
	}
}

func (s Servers) check() error {
	if s.DatabaseURL != "" {
		if err := store.CheckURL(s.DatabaseURL); err != nil {
			return input.Errorf("%s: %w", DatabaseVariable, err)
		}
	}
	if s.RedisURL == "" {
		return nil
	}
	if err := queue.CheckURL(s.RedisURL); err != nil {
		return input.Errorf("%s: %w", RedisVariable, err)
	}
	if s.DatabaseURL == "" {
		return input.Errorf("%s is set but %s is not: set both, or neither for local mode", RedisVariable, DatabaseVariable)
	}
	return nil
}

func (s Servers) home() (string, error) {
	if s.Home != "" {
		return s.Home, nil
	}
	return local.DefaultHome()
}

func (s Servers) startLocal(ctx context.Context) (*local.Servers, error) {
	home, err := s.home()
	if err != nil {
		return nil, input.Errorf("%w", err)
	}
	servers, err := local.Connect(ctx, home)
	if err != nil {
		return nil, &ServerError{fmt.Errorf("local mode: %w", s.blameFullDisk(err))}
	}
	return servers, nil
}

// blameFullDisk adds that cause to an error of starting up, if local mode's disk is full.
func (s Servers) blameFullDisk(err error) error {
	if s.DatabaseURL != "" {
		return err
	}
	home, _ := s.home() // with no home, no disk is found to be full
	return local.BlameFullDisk(home, err)
}
