// Package web serves the pages and the JSON API, each a thin layer over package
// app. It serves the queens command alone.
package web

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"syscall"
	"time"

	"github.com/nqueens-batch/queens/internal/app"
	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/solver"
)

const (
	// DefaultAddress is where to listen unless the user says otherwise.
	DefaultAddress = "127.0.0.1:8080"
	// TokenVariable holds the secret that requests must bring.
	TokenVariable = "QUEENS_TOKEN"
)

// What one client may take.
const (
	headerTimeout  = 5 * time.Second
	readTimeout    = 30 * time.Second
	workTimeout    = 2 * time.Minute
	writeTimeout   = workTimeout + 30*time.Second
	idleTimeout    = time.Minute
	maxHeaderBytes = 64 << 10
)

const (
	shutdownGrace   = 2 * time.Second
	shortestToken   = 16
	exampleOfSecret = "`openssl rand -hex 16`"
)

// Config says where to serve, and whom.
type Config struct {
	Address string
	// Token may be empty on loopback, and nothing is then asked of a request.
	Token    string
	ReadOnly bool
	Methods  []solver.Method
	Log      *slog.Logger
}

// A Server holds an address.
type Server struct {
	config   Config
	listener net.Listener
	loopback bool
}

// Listen takes the address. It needs no database, so a bad address starts none.
func Listen(config Config) (*Server, error) {
	address, err := net.ResolveTCPAddr("tcp", config.Address)
	if err != nil || config.Address == "" {
		return nil, input.Errorf("--listen %q is not an address: write host:port, such as %s", config.Address, DefaultAddress)
	}
	loopback := address.IP.IsLoopback()
	if !loopback && config.Token == "" {
		return nil, input.Errorf("other machines could reach %s: set %s to a secret, such as %s makes, or listen on %s",
			config.Address, TokenVariable, exampleOfSecret, DefaultAddress)
	}
	listener, err := net.ListenTCP("tcp", address)
	switch {
	case errors.Is(err, syscall.EADDRINUSE):
		return nil, input.Errorf("%s is taken: give --listen another address, or 127.0.0.1:0 for any free port", config.Address)
	case err != nil:
		return nil, input.Errorf("%w: give --listen another address, such as %s", err, DefaultAddress)
	}
	return &Server{config: config, listener: listener, loopback: loopback}, nil
}

// URL is the address of the first page.
func (s *Server) URL() string { return "http://" + s.listener.Addr().String() + "/" }

// Close gives the address back.
func (s *Server) Close() { s.listener.Close() }

// Serve answers requests until ctx ends, and then gives those under way a moment to finish.
func (s *Server) Serve(ctx context.Context, a *app.App) error {
	log := s.config.Log
	server := &http.Server{
		Handler:           newSite(a, s.config, s.loopback),
		ReadHeaderTimeout: headerTimeout, ReadTimeout: readTimeout, WriteTimeout: writeTimeout, IdleTimeout: idleTimeout,
		MaxHeaderBytes: maxHeaderBytes,
		ErrorLog:       slog.NewLogLogger(log.Handler(), slog.LevelWarn),
	}
	if length := len(s.config.Token); length > 0 && length < shortestToken {
		log.Warn(TokenVariable + " is short enough to guess: " + exampleOfSecret + " makes a good one")
	}
	log.Info("serving the web view", "url", s.URL(), "read_only", s.config.ReadOnly)

	failed := make(chan error, 1)
	go func() { failed <- server.Serve(s.listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownGrace)
	defer cancel()
	if err := server.Shutdown(grace); err != nil {
		return server.Close()
	}
	return nil
}
