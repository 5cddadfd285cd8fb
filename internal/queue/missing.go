package queue

import (
	"context"

	"github.com/redis/go-redis/v9"
)

// Missing returns those of the tickets that are not waiting in their queues: a worker has fetched them,
// or Redis has lost or never received them. The tickets of a queue that cannot be read are missing too.
func (b *Broker) Missing(ctx context.Context, tickets []RoutedTicket) (missing []Ticket) {
	pipeline := b.client.Pipeline()
	queues := map[Route]*redis.StringSliceCmd{}
	for _, routed := range tickets {
		if queues[routed.Route] == nil {
			queues[routed.Route] = pipeline.LRange(ctx, pendingKey(b.queueName(routed.Route)), 0, -1)
		}
	}
	_, _ = pipeline.Exec(ctx) // a command that fails has no values

	type task struct {
		route Route
		id    string
	}
	waiting := map[task]bool{}
	for route, queue := range queues {
		for _, id := range queue.Val() {
			waiting[task{route, id}] = true
		}
	}
	for _, routed := range tickets {
		if !waiting[task{routed.Route, routed.Ticket.taskID()}] {
			missing = append(missing, routed.Ticket)
		}
	}
	return missing
}
