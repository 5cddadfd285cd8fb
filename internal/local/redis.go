package local

import (
	"bufio"
	"context"
	"io"
	"net"
	"path/filepath"
	"strings"
	"syscall"
	"time"
)

const (
	redisSocket = "r.sock"
	pingTimeout = time.Second
)

// RedisURL returns the address of this folder's Redis.
func (s *ServerDir) RedisURL() string { return "unix://" + s.redisSocketPath() }

func (s *ServerDir) redisSocketPath() string {
	return filepath.Join(s.socketRoot, redisFolder, redisSocket)
}

// StartRedis starts Redis and waits until it answers. args override the default settings, with
// which it keeps nothing on disk.
func (s *ServerDir) StartRedis(ctx context.Context, args ...string) (*Process, error) {
	program, err := FindRedis(ctx)
	if err != nil {
		return nil, err
	}
	folder, err := s.lockFolder(ctx, redisFolder)
	if err != nil {
		return nil, err
	}
	defer folder.Close()

	return s.serve(ctx, command{
		program: program,
		args: append([]string{
			"--port", "0", "--unixsocket", redisSocket, "--unixsocketperm", "700",
			"--appendonly", "no", "--save", "", "--loglevel", "warning",
		}, args...),
		workDir: folder.Name(),
		folder:  folder,
		stop:    syscall.SIGTERM,
	}, s.redisAnswers)
}

// redisAnswers counts a refusal, such as a demand for a password, as an answer.
func (s *ServerDir) redisAnswers(ctx context.Context) bool {
	var dialer net.Dialer
	conn, err := dialer.DialContext(ctx, "unix", s.redisSocketPath())
	if err != nil {
		return false
	}
	defer conn.Close()
	if err := conn.SetDeadline(time.Now().Add(pingTimeout)); err != nil {
		return false
	}
	if _, err := io.WriteString(conn, "PING\r\n"); err != nil {
		return false
	}
	reply, err := bufio.NewReader(conn).ReadString('\n')
	return err == nil && !strings.HasPrefix(reply, "-LOADING")
}
