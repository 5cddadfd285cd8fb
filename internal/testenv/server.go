package testenv

import (
	"context"
	"slices"

	"github.com/nqueens-batch/queens/internal/local"
)

// firstDatabase is the one that every new cluster has.
const firstDatabase = "postgres"

// A launcher starts one kind of server in a folder.
type launcher func(context.Context, *local.ServerDir) (*local.Process, error)

func postgresLauncher(settings ...string) launcher {
	// A killed server would leave its shared memory behind in /dev/shm.
	settings = slices.Concat([]string{"dynamic_shared_memory_type=mmap"}, settings)
	return func(ctx context.Context, serverDir *local.ServerDir) (*local.Process, error) {
		return serverDir.StartPostgres(ctx, local.PostgresOptions{Settings: settings, Disposable: true})
	}
}

func redisLauncher(args ...string) launcher {
	return func(ctx context.Context, serverDir *local.ServerDir) (*local.Process, error) {
		return serverDir.StartRedis(ctx, args...)
	}
}

// A server is a Postgres or a Redis in a temporary folder.
type server struct {
	serverDir    *local.ServerDir
	launch       launcher
	removeFolder func()

	// process is nil while the server is down.
	process  *local.Process
	frozen   []int
	resumers []func()
}

func newServer(launch launcher) (*server, error) {
	folder, removeFolder, err := tempFolder()
	if err != nil {
		return nil, err
	}
	serverDir, err := local.OpenServerDir(folder)
	if err != nil {
		removeFolder()
		return nil, err
	}
	s := &server{serverDir: serverDir, launch: launch, removeFolder: removeFolder}
	if err := s.start(); err != nil {
		s.remove()
		return nil, err
	}
	return s, nil
}

func (s *server) start() (err error) {
	if s.process == nil {
		ctx, cancel := context.WithTimeout(context.Background(), waitLimit)
		defer cancel()
		s.process, err = s.launch(ctx, s.serverDir)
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
