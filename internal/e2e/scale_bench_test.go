//go:build bench

package e2e

import (
	"context"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/hibiken/asynq"
	"github.com/redis/go-redis/v9"

	"github.com/nqueens-batch/queens/internal/e2e/rig"
	"github.com/nqueens-batch/queens/internal/testenv"
	"github.com/nqueens-batch/queens/store"
)

// Each benchmark is one long experiment: run them with -benchtime 1x.

const megabyte = 1e6

func durableInstallation(b *testing.B) *installation {
	b.Helper()
	return install(b, setup{postgres: testenv.StartPostgres(b)})
}

// watchUntilDone calls sample at intervals until the batch has ended, which it must do well.
func (in *installation) watchUntilDone(id store.BatchID, sample func()) {
	deadline := time.Now().Add(15 * time.Minute)
	for time.Now().Before(deadline) && value[bool](in, `SELECT ended_at IS NULL FROM batches WHERE id = $1`, id) {
		sample()
		time.Sleep(50 * time.Millisecond)
	}
	if state := value[string](in, `SELECT state FROM batches WHERE id = $1`, id); state != "done" {
		in.t.Fatalf("batch %d is %s", id, state)
	}
}

func (in *installation) redisClient() *redis.Client {
	options, err := redis.ParseURL(in.redis.URL())
	must(in.t, err)
	client := redis.NewClient(options)
	in.t.Cleanup(func() { client.Close() })
	return client
}

// bareAsynqRate is how many no-op tasks a second asynq alone enqueues and processes.
func bareAsynqRate(b *testing.B, in *installation) float64 {
	b.Helper()
	const tasks, enqueuers = 20_000, 4
	var handled atomic.Int64
	done := make(chan struct{})
	server := asynq.NewServerFromRedisClient(in.redisClient(), asynq.Config{
		Concurrency: 4 * runtime.NumCPU(), TaskCheckInterval: 10 * time.Millisecond, LogLevel: asynq.ErrorLevel,
	})
	must(b, server.Start(asynq.HandlerFunc(func(context.Context, *asynq.Task) error {
		if handled.Add(1) == tasks {
			close(done)
		}
		return nil
	})))
	defer server.Shutdown()

	client, began := asynq.NewClientFromRedisClient(in.redisClient()), time.Now()
	var enqueueing sync.WaitGroup
	for range enqueuers {
		enqueueing.Go(func() {
			for range tasks / enqueuers {
				if _, err := client.Enqueue(asynq.NewTask("noop", nil)); err != nil {
					b.Error(err)
					return
				}
			}
		})
	}
	enqueueing.Wait()
	if b.Failed() {
		b.FailNow()
	}
	<-done
	return tasks / time.Since(began).Seconds()
}

func BenchmarkTrivialJobs(b *testing.B) {
	for _, jobs := range []int{20_000, 200_000} {
		b.Run(strconv.Itoa(jobs), func(b *testing.B) {
			in := durableInstallation(b)
			bare := bareAsynqRate(b, in)
			scheduler, worker := in.scheduler(), in.worker(runtime.NumCPU())
			var schedulerPeak, workerPeak int
			began := time.Now()
			id := in.submit("-n", "4", "-m", "bitboard", "--repeat", strconv.Itoa(jobs))
			in.watchUntilDone(id, func() {
				schedulerPeak, workerPeak = max(schedulerPeak, scheduler.rss()), max(workerPeak, worker.rss())
			})
			rate := float64(jobs) / time.Since(began).Seconds()
			if right := value[int](in, `SELECT count(*) FROM jobs WHERE solutions = 2`); right != jobs {
				b.Fatalf("%d of %d jobs are right", right, jobs)
			}
			b.ReportMetric(rate, "jobs/s")
			b.ReportMetric(bare, "bare-tasks/s")
			b.ReportMetric(rate/bare, "of-bare")
			b.ReportMetric(float64(schedulerPeak)/megabyte, "scheduler-MB")
			b.ReportMetric(float64(workerPeak)/megabyte, "worker-MB")
		})
	}
}

// BenchmarkCountOnEveryCore gives each core a worker process, and times from submit to the last commit.
func BenchmarkCountOnEveryCore(b *testing.B) {
	in := durableInstallation(b)
	in.scheduler()
	for range runtime.NumCPU() {
		in.worker(1)
	}
	began := time.Now()
	id := in.submit("-n", "20", "-m", "colour")
	in.watchUntilDone(id, func() {})
	took := time.Since(began).Seconds()
	if job := in.status(id).Jobs[0]; job.Solutions != "39029188884" {
		b.Fatalf("Q(20) = %s", job.Solutions)
	}
	b.ReportMetric(100*value[float64](in, `SELECT wall_seconds FROM jobs`)/took/float64(runtime.NumCPU()), "%solving")
	b.ReportMetric(value[float64](in, `SELECT count(DISTINCT worker_id) FROM shards`), "workers-used")
}

func BenchmarkThousandSlots(b *testing.B) {
	const workers, slotsEach, rounds, shardTime = 20, 50, 12, 5 * time.Second
	in := durableInstallation(b)
	in.scheduler()
	for range workers {
		in.worker(slotsEach)
	}
	connections, began := 0, time.Now()
	id := in.submitRigged(rig.Sleep, workers*slotsEach*rounds, shardTime)
	in.watchUntilDone(id, func() {
		connections = max(connections, value[int](in, `SELECT count(*) FROM pg_stat_activity WHERE application_name = 'queens'`))
	})
	b.ReportMetric(100*rounds*shardTime.Seconds()/time.Since(began).Seconds(), "%busy")
	b.ReportMetric(float64(connections), "connections")
}

// BenchmarkMillionShards submits a count of N = 28, and looks at it while it runs.
func BenchmarkMillionShards(b *testing.B) {
	in := durableInstallation(b)
	began := time.Now()
	id := in.submit("-n", "28", "-m", "colour", "--yes")
	b.ReportMetric(time.Since(began).Seconds(), "s-to-accept")
	b.ReportMetric(value[float64](in, `SELECT count(*) FROM shards`), "shards")

	in.scheduler()
	in.worker(1)
	in.await("a shard to run and another to wait in Redis", `SELECT count(DISTINCT state) = 2 FROM shards WHERE state IN ('queued', 'running')`)
	var slowest time.Duration
	for range 10 {
		began := time.Now()
		in.run("status", arg(id))
		slowest = max(slowest, time.Since(began))
	}
	b.ReportMetric(slowest.Seconds()*1000, "slowest-status-ms")

	info, err := in.redisClient().Info(b.Context(), "memory").Result()
	must(b, err)
	_, after, _ := strings.Cut(info, "used_memory_peak:")
	peak, err := strconv.ParseFloat(strings.Fields(after)[0], 64)
	must(b, err)
	b.ReportMetric(peak/megabyte, "redis-MB")
}
