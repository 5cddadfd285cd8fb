// Package web serves the pages and the JSON API, each a thin layer over package
// app. It serves the queens command alone.
package web

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"syscall"
	"time"

	"github.com/prometheus/procfs"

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

const shutdownGrace = 2 * time.Second

// Config says where to serve, and whom.
type Config struct {
	Address string
	// Token may be empty on loopback, and only this user and root are then served.
	Token    string
	ReadOnly bool
	Methods  []solver.Method
	Log      *slog.Logger

	// sockets is /proc if it is empty.
	sockets socketTable
}

// A Server holds an address.
type Server struct {
	config   Config
	listener net.Listener
	loopback bool
	// madeToken is set if the token is the server's own, since it cannot tell who its clients are.
	madeToken bool
}

// Listen takes the address. It needs no database, so a bad address starts none.
func Listen(config Config) (*Server, error) {
	address, err := net.ResolveTCPAddr("tcp", config.Address)
	if err != nil || config.Address == "" {
		return nil, input.Errorf("--listen %q is not an address: write host:port, such as %s", config.Address, DefaultAddress)
	}
	if config.Token != "" && isGuessable(config.Token) {
		return nil, input.Errorf("%s is so short or so regular that it could be guessed: set it to at least %d random characters, such as %s makes",
			TokenVariable, shortestToken, exampleOfSecret)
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
	config.sockets = cmp.Or(config.sockets, procfs.DefaultMountPoint)
	madeToken := config.Token == "" && !config.sockets.tellsUsers(listener)
	if madeToken {
		config.Token = rand.Text()
	}
	return &Server{config: config, listener: listener, loopback: loopback, madeToken: madeToken}, nil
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
		ConnContext:    s.config.sockets.withClientUser,
		ErrorLog:       slog.NewLogLogger(log.Handler(), slog.LevelWarn),
	}
	log.Info("serving the web view", "url", s.URL(), "read_only", s.config.ReadOnly)
	if s.madeToken {
		log.Warn("this system does not tell which user a request is from, so the web view has made a token: open this link to log in",
			"link", strings.TrimSuffix(s.URL(), "/")+loginPath+"?token="+s.config.Token)
	}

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
