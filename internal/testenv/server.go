package testenv

import (
	"context"
	"slices"

	"github.com/nqueens-batch/queens/internal/local"
)

// firstDatabase is the one that every new cluster has.
const firstDatabase = "postgres"

// A serverProcess is the main process of a running server.
type serverProcess interface {
	Pid() int
	// Stop shuts the server down, if it still runs, and waits for it.
	Stop()
}

// A launcher starts one kind of server in a folder.
type launcher func(context.Context, *local.ServerDir) (serverProcess, error)

func postgresLauncher(settings ...string) launcher {
	// A killed server would leave its shared memory behind in /dev/shm.
	settings = slices.Concat([]string{"dynamic_shared_memory_type=mmap"}, settings)
	return func(ctx context.Context, serverDir *local.ServerDir) (serverProcess, error) {
		return serverDir.StartPostgres(ctx, local.PostgresOptions{Settings: settings, Disposable: true})
	}
}

func redisLauncher(args ...string) launcher {
	return func(ctx context.Context, serverDir *local.ServerDir) (serverProcess, error) {
		return serverDir.StartRedis(ctx, args...)
	}
}

// A server is a Postgres, a Redis or a PgBouncer in a temporary folder.
type server struct {
	serverDir    *local.ServerDir
	launch       launcher
	removeFolder func()

	// process is nil while the server is down.
	process  serverProcess
	frozen   []int
	resumers []func()
}

// newStoppedServer makes a server's folder, which fixes its address.
func newStoppedServer(launch launcher) (*server, error) {
	folder, removeFolder, err := tempFolder()
	if err != nil {
		return nil, err
	}
	serverDir, err := local.OpenServerDir(folder)
	if err != nil {
		removeFolder()
		return nil, err
	}
	return &server{serverDir: serverDir, launch: launch, removeFolder: removeFolder}, nil
}

func newServer(launch launcher) (*server, error) {
	s, err := newStoppedServer(launch)
	if err != nil {
		return nil, err
	}
	if err := s.start(); err != nil {
		s.remove()
		return nil, err
	}
	return s, nil
}

func (s *server) start() error {
	if s.process != nil {
		return nil
	}
	ctx, cancel := context.WithTimeout(context.Background(), waitLimit)
	defer cancel()
	process, err := s.launch(ctx, s.serverDir)
	if err == nil {
		s.process = process
	}
	return err
}

// Stop shuts the server down cleanly.
func (s *server) Stop() {
	s.Thaw()
	if s.process != nil {
		s.process.Stop()
		s.process = nil
	}
}

// Thaw undoes Freeze.
func (s *server) Thaw() {
	for _, resume := range slices.Backward(s.resumers) {
		resume()
	}
	s.frozen, s.resumers = nil, nil
}

func (s *server) remove() {
	s.Stop()
	_ = s.serverDir.Close()
	s.removeFolder()
}
