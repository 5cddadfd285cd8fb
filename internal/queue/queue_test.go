package queue

import (
	"context"
	"crypto/rand"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/nqueens-batch/queens/internal/testenv"
)

func TestMain(m *testing.M) { testenv.Main(m) }

var mainRoute = Route{Pool: "default", Method: "bitboard"}

// sevenRoutes are a worker's usual routes. The first is mainRoute.
func sevenRoutes() []Route {
	var routes []Route
	for _, method := range []string{mainRoute.Method, "b", "c", "d", "e", "f", "g"} {
		routes = append(routes, Route{Pool: mainRoute.Pool, Method: method})
	}
	return routes
}

// A record collects values from several goroutines.
type record[T any] struct {
	mu     sync.Mutex
	values []T
}

func (r *record[T]) add(v T) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.values = append(r.values, v)
}

func (r *record[T]) all() []T {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.values)
}

func (r *record[T]) await(t testing.TB, n int) []T {
	t.Helper()
	testenv.Eventually(t, "enough values", func() bool { return len(r.all()) >= n })
	return r.all()
}

type logRecord struct{ record[string] }

func (r *logRecord) Write(line []byte) (int, error) {
	r.add(string(line))
	return len(line), nil
}

func (r *logRecord) text() string { return strings.Join(r.all(), "") }

// open returns the broker of a new installation, and all that it logs.
func open(t testing.TB, url string) (*Broker, *logRecord) {
	t.Helper()
	var log logRecord
	b, err := Open(url, rand.Text(), slog.New(slog.NewTextHandler(&log, &slog.HandlerOptions{Level: slog.LevelDebug})))
	must(t, err)
	t.Cleanup(func() { _ = b.Close() })
	return b, &log
}

func consume(t testing.TB, b *Broker, concurrency int, handle func(Ticket), routes ...Route) *Consumer {
	t.Helper()
	c, err := b.Consume(routes, concurrency, handle)
	must(t, err)
	t.Cleanup(func() { c.Shutdown(context.Background()) })
	return c
}

// collect consumes with one slot, so that the record keeps the queue's order.
func collect(t testing.TB, b *Broker, routes ...Route) *record[Ticket] {
	t.Helper()
	var got record[Ticket]
	consume(t, b, 1, got.add, routes...)
	return &got
}

// send enqueues the first n shards of a job and returns their tickets.
func send(t testing.TB, b *Broker, route Route, job int64, n int32) []Ticket {
	t.Helper()
	var tickets []Ticket
	var routed []RoutedTicket
	for shard := range n {
		ticket := Ticket{Job: job, Shard: shard, Dispatch: 1}
		tickets = append(tickets, ticket)
		routed = append(routed, RoutedTicket{route, ticket})
	}
	must(t, b.Enqueue(t.Context(), routed))
	return tickets
}

func wantTickets(t *testing.T, got *record[Ticket], want []Ticket) {
	t.Helper()
	if tickets := got.await(t, len(want)); !slices.Equal(tickets, want) {
		t.Errorf("got tickets %v, want %v", tickets, want)
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestTicketsArriveInOrder(t *testing.T) {
	t.Parallel()
	b, _ := open(t, testenv.StartRedis(t).URL()) // A new server lacks asynq's scripts.
	want := send(t, b, mainRoute, 1<<62+1, 2*maxPipeline+1)
	wantTickets(t, collect(t, b, sevenRoutes()...), want)
}

func TestQueuesTakeTurns(t *testing.T) {
	t.Parallel()
	const each = 30
	b, _ := open(t, testenv.StartRedis(t).URL())
	routes := sevenRoutes()
	for job, route := range routes[:3] {
		send(t, b, route, int64(job)+1, each)
	}
	for i, ticket := range collect(t, b, routes...).await(t, 3*each) {
		if round := i / 3; int(ticket.Shard) != round {
			t.Fatalf("ticket %d is %v, want shard %d of a job", i, ticket, round)
		}
	}
}

func TestAQueueThatFailsLosesItsTurn(t *testing.T) {
	t.Parallel()
	b, _ := open(t, testenv.StartRedis(t).URL())
	routes := sevenRoutes()
	send(t, b, routes[0], 1, 10)
	active := strings.TrimSuffix(pendingKey(b.queueName(routes[0])), "pending") + "active"
	client := b.endpoint.newClient()
	defer client.Close()
	must(t, client.Set(t.Context(), active, "not a list", 0).Err())

	want := send(t, b, routes[1], 2, 3)
	wantTickets(t, collect(t, b, routes...), want)
}
