package queue

import (
	"context"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hibiken/asynq"

	"github.com/nqueens-batch/queens/internal/testenv"
)

func TestAQueuedTicketIsNotAddedTwice(t *testing.T) {
	t.Parallel()
	b, _ := open(t, testenv.Redis(t))
	send(t, b, mainRoute, 1, 2)
	want := send(t, b, mainRoute, 1, 3)
	again := Ticket{Job: 1, Shard: 0, Dispatch: 2}
	must(t, b.Enqueue(t.Context(), []RoutedTicket{{mainRoute, again}}))
	wantTickets(t, collect(t, b, mainRoute), append(want, again))
}

func TestTicketsKeepToTheirInstallationAndRoute(t *testing.T) {
	t.Parallel()
	ours, _ := open(t, testenv.Redis(t))
	theirs, _ := open(t, testenv.Redis(t))
	route, lookalike := Route{"a:b", "c"}, Route{"a", "b:c"}
	got := collect(t, ours, route)
	foreign := send(t, theirs, route, 1, 2)
	send(t, ours, lookalike, 2, 2)
	wantTickets(t, got, send(t, ours, route, 3, 2))
	wantTickets(t, collect(t, theirs, route), foreign)
}

func TestDeliveryGoesOnAfterRedisLosesItsData(t *testing.T) {
	t.Parallel()
	server := testenv.StartRedis(t)
	b, _ := open(t, server.URL())
	got := collect(t, b, sevenRoutes()...)
	want := send(t, b, mainRoute, 1, 3)
	wantTickets(t, got, want)

	must(t, b.client.FlushAll(t.Context()).Err())
	want = append(want, send(t, b, mainRoute, 2, 3)...)
	wantTickets(t, got, want)

	server.Kill()
	server.Start()
	want = append(want, send(t, b, mainRoute, 3, 3)...)
	wantTickets(t, got, want)
}

func TestMissingListsTheTicketsThatAreNotInTheirQueue(t *testing.T) {
	t.Parallel()
	server := testenv.StartRedis(t)
	b, _ := open(t, server.URL())
	sent := send(t, b, mainRoute, 1, 2)
	unsent := Ticket{Job: 1, Shard: 0, Dispatch: 2}
	asked := []RoutedTicket{{mainRoute, sent[0]}, {mainRoute, unsent}, {Route{"another", "queue"}, sent[1]}}
	if got, want := b.Missing(t.Context(), asked), []Ticket{unsent, sent[1]}; !slices.Equal(got, want) {
		t.Errorf("%v are missing, want %v", got, want)
	}
	server.Kill()
	if got := b.Missing(t.Context(), asked); len(got) != len(asked) {
		t.Errorf("with no Redis, only %v are missing", got)
	}
}

func TestAnUnreadableTicketIsDropped(t *testing.T) {
	t.Parallel()
	b, log := open(t, testenv.Redis(t))
	_, err := asynq.NewClientFromRedisClient(b.client).
		Enqueue(asynq.NewTask(taskType, []byte(`{"v":2,"job":9}`)), asynq.Queue(b.queueName(mainRoute)))
	must(t, err)
	want := send(t, b, mainRoute, 1, 1)
	wantTickets(t, collect(t, b, mainRoute), want)
	if !strings.Contains(log.text(), "version is 2") {
		t.Errorf("the log does not say why: %s", log.text())
	}
}

func TestDropPoolRemovesThatPoolAlone(t *testing.T) {
	t.Parallel()
	b, _ := open(t, testenv.StartRedis(t).URL())
	finished, neighbour := Route{"run:1", "m"}, Route{"run:17", "m"}
	var got record[Ticket]
	consumer := consume(t, b, 1, got.add, finished)
	wantTickets(t, &got, send(t, b, finished, 1, 2))
	consumer.Shutdown(t.Context())
	send(t, b, finished, 2, 2000)
	kept := send(t, b, neighbour, 3, 2)

	must(t, b.DropPool(t.Context(), finished.Pool))
	names := append(b.client.Keys(t.Context(), "*").Val(), b.client.SMembers(t.Context(), queueRegistry).Val()...)
	for _, name := range names {
		if strings.Contains(name, b.queueName(finished)) {
			t.Fatalf("%s is left", name)
		}
	}
	wantTickets(t, collect(t, b, neighbour), kept)
}

func TestConsumersEmptyTheArchive(t *testing.T) {
	t.Parallel()
	b, _ := open(t, testenv.Redis(t))
	send(t, b, mainRoute, 1, 3)
	if n, err := asynq.NewInspectorFromRedisClient(b.client).ArchiveAllPendingTasks(b.queueName(mainRoute)); n != 3 {
		t.Fatalf("archived %d tasks: %v", n, err)
	}
	collect(t, b, mainRoute)
	testenv.Eventually(t, "the archived tasks to go", func() bool {
		keys, err := b.client.Keys(t.Context(), "*"+b.queueName(mainRoute)+"*").Result()
		return err == nil && len(keys) == 0
	})
}

func TestStoppingDoesNotWaitForAFrozenRedis(t *testing.T) {
	t.Parallel()
	server := testenv.StartRedis(t)
	b, _ := open(t, server.URL()+"?read_timeout=1h")
	var got record[Ticket]
	consumer := consume(t, b, 1, got.add, mainRoute)
	wantTickets(t, &got, send(t, b, mainRoute, 1, 1))

	server.Freeze()
	defer server.Thaw()
	wantError(t, b.Probe(t.Context()), "unreachable")
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	consumer.Stop(ctx)
	consumer.Shutdown(ctx)
	must(t, b.Close())
}

// BenchmarkTrivialTasks measures the whole cost of a ticket, with six of seven routes empty.
func BenchmarkTrivialTasks(b *testing.B) {
	const window = 500
	broker, _ := open(b, testenv.Redis(b))
	handled := make(chan Ticket, window)
	consume(b, broker, 2, func(t Ticket) { handled <- t }, sevenRoutes()...)
	var job int64
	for b.Loop() {
		job++
		for range send(b, broker, mainRoute, job, window) {
			<-handled
		}
	}
	b.ReportMetric(float64(job*window)/b.Elapsed().Seconds(), "tasks/s")
}
