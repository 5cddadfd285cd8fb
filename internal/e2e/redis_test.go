package e2e

import (
	"crypto/x509"
	"encoding/pem"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/nqueens-batch/queens/internal/app"
	"github.com/nqueens-batch/queens/internal/e2e/rig"
	"github.com/nqueens-batch/queens/internal/testenv"
)

func TestRedisMayLoseItsData(t *testing.T) {
	t.Parallel()
	for name, lose := range map[string]func(faultyRedis){
		"FLUSHALL":             faultyRedis.flush,
		"an old snapshot":      faultyRedis.restoreSnapshot,
		"pending list deleted": func(r faultyRedis) { r.deleteKeys("*:pending") },
		"tasks deleted":        func(r faultyRedis) { r.deleteKeys("*:t:*") },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			in, redis := installWithFaultyRedis(t, setup{lease: shortLease})
			in.audited().scheduler()
			in.worker(2)
			for _, shards := range []int{4, 5} {
				batch := in.submitRigged(rig.Gated, shards, time.Second)
				in.awaitShards(batch, 2, "running")
				testenv.Eventually(t, "tasks to wait in Redis", func() bool { return len(redis.keys("*:pending")) > 0 })
				if shards == 4 {
					redis.snapshot()
				} else {
					lose(redis)
				}
				in.openGate(shards)
				in.wantExact(batch)
				in.wantStarts(batch, shards)
			}
		})
	}
}

func TestALostTicketIsSentAgainWhileOtherWorkFlows(t *testing.T) {
	t.Parallel()
	for queue, method := range map[string]string{"in its queue": rig.Sleep, "in another queue": rig.Gated} {
		t.Run(queue, func(t *testing.T) {
			t.Parallel()
			const slots, shardTime = 2, 50 * time.Millisecond
			in, redis := installWithFaultyRedis(t, setup{lease: shortLease})
			in.audited().scheduler()
			in.worker(slots)
			blocking := in.submitRigged(rig.Gated, slots, time.Second)
			in.awaitShards(blocking, slots, "running")
			urgent := in.submitRigged(method, 1, shardTime, "--priority", "9")
			for range 3 {
				in.awaitShards(urgent, 1, "queued")
				in.run("pause", arg(urgent))
				in.run("resume", arg(urgent))
			}
			testenv.Eventually(t, "the last ticket to reach Redis", func() bool {
				return len(redis.keys(value[string](in, `SELECT format('*:t:%s.%s.4', job_id, number) FROM shards WHERE job_id = 2`))) > 0
			})
			redis.flush()
			in.submitRigged(rig.Sleep, 1000, shardTime)
			in.openGate(1)
			in.openGate(slots)
			in.wantExact(urgent)
			if most, inALease := in.mostStartsPastAQueuedShard(), slots*int(shortLease/shardTime); most > inALease {
				t.Errorf("%d shards started while the ticket was lost, and %d fit in a lease", most, inALease)
			}
		})
	}
}

func TestATicketThatWaitsInRedisOrForItsClaimIsNotSentAgain(t *testing.T) {
	t.Parallel()
	in := install(t, setup{lease: shortLease}).audited()
	// This holds each claim back before it has locked its shard.
	in.exec(`
		CREATE FUNCTION stall() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
			IF current_query() LIKE '%attempts = coalesce%' THEN PERFORM pg_advisory_xact_lock_shared(1); END IF;
			RETURN NULL;
		END $$;
		CREATE TRIGGER stall BEFORE UPDATE ON shards EXECUTE FUNCTION stall()`)
	release := in.lock(`SELECT pg_advisory_xact_lock(1)`)
	in.scheduler()
	in.worker(2)
	batch := in.submitRigged(rig.Sleep, 4, 10*time.Millisecond)
	in.awaitBlocked(2)
	in.await("a lease to pass", `SELECT now() > min(at) + $1 FROM audit`, shortLease)
	release()
	in.wantExact(batch)
	if again := value[int](in, `SELECT count(*) FROM shards WHERE dispatch > 1`); again > 0 {
		t.Errorf("%d shards were dispatched more than once", again)
	}
}

func TestASolveOutlastsAMinuteWithoutRedis(t *testing.T) {
	in := install(t, setup{}).audited()
	in.scheduler()
	worker := in.worker(1)
	batch := in.submitRigged(rig.Gated, 2, time.Minute)
	in.awaitShards(batch, 1, "running")
	in.redis.Kill()
	back := time.Now().Add(time.Minute)
	t.Parallel() // only now, so that the minute passes while the others run

	in.awaitStall(batch, "is unreachable")
	time.Sleep(time.Until(back))
	in.redis.Start()
	worker.awaitLog("Redis works again")
	in.awaitShards(batch, 1, "queued")
	// asynq has given up on the first task, and fetches another for the busy slot.
	time.Sleep(time.Second)
	in.wantStarts(batch, 1)

	in.openGate(2)
	in.wantExact(batch)
	in.wantStarts(batch, 2)
}

func TestARedisThatRefusesIsNamedAndWaitedOut(t *testing.T) {
	t.Parallel()
	for cause, inject := range map[string]func(faultyRedis) func(){
		"is full":              faultyRedis.fill,
		"is read-only":         faultyRedis.makeReadOnly,
		"refused the password": faultyRedis.refusePassword,
	} {
		t.Run(cause, func(t *testing.T) {
			t.Parallel()
			in, redis := installWithFaultyRedis(t, setup{})
			scheduler, worker := in.audited().scheduler(), in.worker(2)
			undo := inject(redis)
			batch := in.submit("-n", "8", "-m", "bitboard")
			in.awaitStall(batch, cause)

			const span = 4 * time.Second
			before := worker.cpu()
			time.Sleep(span)
			share := float64(worker.cpu()-before) / float64(span)
			t.Logf("the idle worker used %.1f%% of a core", 100*share)
			if share >= 0.05 {
				t.Error("that is 5% or more")
			}

			undo()
			in.wantExact(batch)
			for _, p := range []*process{scheduler, worker} {
				if log := p.log.String(); strings.Count(log, "\n") > 6 || !strings.Contains(log, cause) || strings.Contains(log, redisPassword) {
					t.Errorf("want a short log from %s, with the cause and no password", p)
				}
			}
		})
	}
}

func TestARefusalIsForgottenOnceRedisWorksAgain(t *testing.T) {
	t.Parallel()
	in, redis := installWithFaultyRedis(t, setup{lease: shortLease})
	scheduler := in.scheduler()
	worker := in.worker(1)
	// The probes still pass, and only tasks are refused.
	redis.do("acl", "setuser", redisUser, "-evalsha", "-eval")
	batch := in.submit("-n", "8", "-m", "bitboard")
	in.awaitStall(batch, "denies this user")

	// With no worker there is nothing to send, and so no success to clear the refusal.
	worker.kill()
	in.awaitStall(batch, "no worker is running")
	redis.do("acl", "setuser", redisUser, "+@all")
	in.await(scheduler.String()+" to forget", `SELECT trouble = '' FROM processes WHERE role = 'scheduler'`)
}

func TestInstallationsShareARedis(t *testing.T) {
	t.Parallel()
	const shards = 12
	first := install(t, setup{}).audited()
	second := install(t, setup{redis: first.redis}).audited()
	for _, in := range []*installation{first, second} {
		in.scheduler()
		in.worker(2)
		// The two batches have the same ids and tickets.
		in.submitRigged(rig.Gated, shards, time.Second)
		in.awaitShards(1, 2, "running")
		in.awaitShards(1, 2, "queued")
	}
	for _, in := range []*installation{first, second} {
		in.openGate(shards)
		in.wantExact(1)
		// A task taken by the wrong worker would have had to be sent again.
		if again := value[int](in, `SELECT count(*) FROM shards WHERE dispatch > 1`); again > 0 {
			t.Errorf("%d shards were dispatched more than once", again)
		}
	}
}

func TestARedisURLWithAUserADatabaseAndTLS(t *testing.T) {
	t.Parallel()
	if runtime.GOOS != "linux" {
		t.Skip("SSL_CERT_FILE is Linux's way to trust a certificate")
	}
	port, certificate := testenv.FreePort(t), loopbackCertificate(t)
	in, redis := installWithFaultyRedis(t, setup{})
	redis.do("config", "set", "bind", "127.0.0.1")
	redis.do("config", "set", "tls-cert-file", certificate, "tls-key-file", certificate, "tls-auth-clients", "no", "tls-port", port)
	redis.do("acl", "setuser", "default", "-@scripting")
	withPassword := func(password string) *installation {
		return in.with(app.RedisVariable+"=rediss://"+redisUser+":"+password+"@127.0.0.1:"+port+"/3", "SSL_CERT_FILE="+certificate)
	}

	in = withPassword(redisPassword).audited()
	outputs := []*process{in.scheduler("--log-level", "debug"), in.worker(1, "--log-level", "debug")}
	in.wantExact(in.submit("-n", "8", "-m", "bitboard"))
	if keyspace := redis.do("info", "keyspace").String(); !strings.Contains(keyspace, "db3:") || strings.Contains(keyspace, "db0:") {
		t.Errorf("want database 3 alone in use: %s", keyspace)
	}

	refused := withPassword(redisPassword + "x").startRole("worker")
	refused.wantExit(3, "refused the password")
	doctor := withPassword(redisPassword + "x").start("doctor")
	doctor.wait()
	for _, p := range append(outputs, refused, doctor) {
		if strings.Contains(p.stdout.String()+p.log.String(), redisPassword) {
			t.Errorf("%s showed the password", p)
		}
	}
}

// loopbackCertificate returns a file with a certificate for 127.0.0.1, and its key.
func loopbackCertificate(t *testing.T) string {
	t.Helper()
	donor := httptest.NewTLSServer(nil)
	donor.Close()
	key, err := x509.MarshalPKCS8PrivateKey(donor.TLS.Certificates[0].PrivateKey)
	must(t, err)
	text := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: donor.Certificate().Raw})
	text = append(text, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})...)
	file := filepath.Join(t.TempDir(), "loopback.pem")
	must(t, os.WriteFile(file, text, 0o600))
	return file
}

func TestAnUnfitRedisIsRefusedAtStart(t *testing.T) {
	t.Parallel()
	for words, args := range map[string][]string{
		"noeviction":   {"--maxmemory-policy", "allkeys-lru"},
		"cluster mode": {"--bind", "127.0.0.1", "--cluster-enabled", "yes", "--cluster-port", testenv.FreePort(t)},
	} {
		t.Run(words, func(t *testing.T) {
			in := install(t, setup{redis: testenv.StartRedis(t, args...)})
			in.startRole("scheduler").wantExit(3, words)
			in.startRole("worker").wantExit(3, words)
			in.start("run", "-n", "8").wantExit(3, words)
		})
	}
}
