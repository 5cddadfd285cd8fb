package e2e

import (
	"strings"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/nqueens-batch/queens/internal/app"
	"github.com/nqueens-batch/queens/internal/e2e/rig"
	"github.com/nqueens-batch/queens/internal/testenv"
)

const (
	masterPassword   = "secret-of-the-master"
	sentinelPassword = "secret-of-the-sentinel"
)

// A watchedRedis is a master, its replica, and a sentinel that is ready to swap them.
type watchedRedis struct {
	master                  *testenv.RedisServer
	masterPort, replicaPort string
	sentinel                *testenv.Sentinel
}

func startWatchedRedis(t *testing.T) watchedRedis {
	t.Helper()
	start := func(args ...string) (*testenv.RedisServer, string) {
		port := testenv.FreePort(t)
		return testenv.StartRedis(t, append(args, "--bind", "127.0.0.1", "--port", port,
			"--requirepass", masterPassword, "--masterauth", masterPassword, "--repl-diskless-sync-delay", "0")...), port
	}
	var r watchedRedis
	r.master, r.masterPort = start()
	_, r.replicaPort = start("--replicaof", "127.0.0.1", r.masterPort)
	replica := redis.NewClient(&redis.Options{Addr: "127.0.0.1:" + r.replicaPort, Password: masterPassword})
	defer replica.Close()
	testenv.Eventually(t, "the replica to follow", func() bool {
		return strings.Contains(replica.Info(t.Context(), "replication").Val(), "master_link_status:up")
	})

	r.sentinel = testenv.StartSentinel(t, "port $PORT", "requirepass "+sentinelPassword,
		"sentinel monitor main 127.0.0.1 "+r.masterPort+" 1", "sentinel auth-pass main "+masterPassword,
		"sentinel down-after-milliseconds main 2000", "sentinel failover-timeout main 3000")
	sentinel := redis.NewSentinelClient(&redis.Options{Addr: r.sentinel.Address, Password: sentinelPassword})
	defer sentinel.Close()
	testenv.Eventually(t, "the sentinel to know the replica", func() bool {
		replicas := sentinel.Replicas(t.Context(), "main").Val()
		return len(replicas) == 1 && replicas[0]["master-link-status"] == "ok"
	})
	return r
}

func TestABatchStaysExactThroughARedisFailover(t *testing.T) {
	t.Parallel()
	for name, lose := range map[string]func(*testenv.RedisServer){
		"the master dies":    (*testenv.RedisServer).Kill,
		"the master freezes": (*testenv.RedisServer).Freeze,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			const shards = 8
			watched := startWatchedRedis(t)
			dead := testenv.StartSentinel(t, "port $PORT")
			dead.Kill()
			in := install(t, setup{redis: watched.master, lease: shortLease}).audited().with(app.RedisVariable + "=redis+sentinel://:" +
				masterPassword + "@" + dead.Address + "," + watched.sentinel.Address + "/main/2?sentinel_password=" + sentinelPassword)
			fleet := []*process{in.scheduler("--log-level", "debug"), in.worker(2, "--log-level", "debug")}
			batch := in.submitRigged(rig.Gated, shards, time.Second)
			in.awaitShards(batch, 2, "running")
			in.awaitShards(batch, 1, "queued")

			lose(watched.master)
			in.openGate(shards)
			in.wantExact(batch)

			outputs := in.run("doctor")
			for _, want := range []string{"names the master 127.0.0.1:" + watched.replicaPort, "the sentinel at " + dead.Address + " is unreachable"} {
				if !strings.Contains(outputs, want) {
					t.Errorf("doctor does not say %q:\n%s", want, outputs)
				}
			}
			outputs += in.run("run", "-n", "6", "-m", "bitboard")
			for _, p := range fleet {
				if outputs += p.log.String(); p.hasExited() {
					t.Errorf("%s exited", p)
				}
			}
			if strings.Contains(outputs, masterPassword) || strings.Contains(outputs, sentinelPassword) {
				t.Errorf("a password was shown:\n%s", outputs)
			}
		})
	}
}
