package e2e

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/redis/go-redis/v9"

	"github.com/nqueens-batch/queens/internal/app"
	"github.com/nqueens-batch/queens/internal/testenv"
)

// The account that the command uses on a faultyRedis.
const redisUser, redisPassword = "ada", "hunter2"

// A faultyRedis is a server with an administrator who does it harm. Each lasting
// fault returns the function that undoes it.
type faultyRedis struct {
	*testenv.RedisServer
	t     testing.TB
	admin *redis.Options
}

func installWithFaultyRedis(t testing.TB, s setup) (*installation, faultyRedis) {
	t.Helper()
	s.redis = testenv.StartRedis(t, "--user", redisUser, "on", ">"+redisPassword, "~*", "&*", "+@all")
	admin, err := redis.ParseURL(s.redis.URL())
	must(t, err)
	admin.ReadTimeout = -1
	url := strings.Replace(s.redis.URL(), "://", "://"+redisUser+":"+redisPassword+"@", 1)
	return install(t, s).with(app.RedisVariable + "=" + url), faultyRedis{s.redis, t, admin}
}

// do connects anew for each command, since the server may have been restarted.
func (r faultyRedis) do(command ...any) *redis.Cmd {
	r.t.Helper()
	client := redis.NewClient(r.admin)
	defer client.Close()
	reply := client.Do(r.t.Context(), command...)
	must(r.t, reply.Err())
	return reply
}

func (r faultyRedis) flush() { r.do("flushall") }

// snapshot saves the data to which the server goes back whenever it starts.
func (r faultyRedis) snapshot() { r.do("save") }

func (r faultyRedis) restoreSnapshot() {
	r.Kill()
	r.Start()
}

func (r faultyRedis) keys(pattern string) []string {
	keys, err := r.do("keys", pattern).StringSlice()
	must(r.t, err)
	return keys
}

func (r faultyRedis) deleteKeys(pattern string) {
	for _, key := range r.keys(pattern) {
		r.do("del", key)
	}
}

func (r faultyRedis) deleteSomeKeys(random *rand.Rand) {
	r.deleteKeys([]string{"*:pending", "*:active", "*:lease", "*:t:*", "*:t:*[13579].?", "asynq:queues"}[random.IntN(6)])
}

// loseNewestTickets takes the last ticket out of each queue, so that the other tickets keep the workers busy.
func (r faultyRedis) loseNewestTickets() {
	for _, queue := range r.keys("*:pending") {
		r.do("ltrim", queue, 1, -1)
	}
}

func (r faultyRedis) fill() (undo func()) {
	r.do("config", "set", "maxmemory", 1)
	return func() { r.do("config", "set", "maxmemory", 0) }
}

func (r faultyRedis) makeReadOnly() (undo func()) {
	port := testenv.FreePort(r.t)
	primary := testenv.StartRedis(r.t, "--bind", "127.0.0.1", "--port", port, "--requirepass", "so-that-it-never-syncs")
	r.do("replicaof", "127.0.0.1", port)
	return func() {
		r.do("replicaof", "no", "one")
		primary.Stop()
	}
}

func (r faultyRedis) refusePassword() (undo func()) {
	r.do("acl", "setuser", redisUser, "resetpass")
	r.do("client", "kill", "user", redisUser)
	return func() { r.do("acl", "setuser", redisUser, ">"+redisPassword) }
}
