// Package queue carries tickets from schedulers to workers, through asynq on Redis. Each ticket is
// one asynq task. Only the queens command uses this package.
//
// A ticket only tells a worker to look at a shard's row in Postgres. It may be lost, late or
// repeated, so nothing here retries one or reports how it ended.
package queue

import (
	"encoding/json"
	"fmt"
	"log/slog"
	"net/url"
	"sync/atomic"

	"github.com/redis/go-redis/v9"
	"golang.org/x/time/rate"
)

// A Ticket identifies one dispatch of one shard.
type Ticket struct {
	Job      int64 `json:"job"`
	Shard    int32 `json:"shard"`
	Dispatch int32 `json:"dispatch"`
}

// A Route names a queue. There is one for each method in each pool.
type Route struct{ Pool, Method string }

// A RoutedTicket is a ticket and the queue that it goes to.
type RoutedTicket struct {
	Route  Route
	Ticket Ticket
}

// A Broker sends and receives one installation's tickets. It is safe for concurrent use.
type Broker struct {
	endpoint     endpoint
	client       *redis.Client
	installation string
	log          *slog.Logger
	warnings     rate.Sometimes
	closed       atomic.Bool
}

// Open returns a broker without contacting Redis. Brokers of different installations
// never see each other's tickets.
func Open(url, installation string, log *slog.Logger) (*Broker, error) {
	endpoint, err := parseURL(url)
	if err != nil {
		return nil, err
	}
	silenceDriver()
	return &Broker{
		endpoint: endpoint, client: endpoint.newClient(), installation: installation,
		log: log, warnings: rate.Sometimes{Interval: quietPeriod},
	}, nil
}

// Close closes the broker's connections and silences its log. Consumers have
// connections of their own, so it is safe while one is still shutting down.
func (b *Broker) Close() error {
	b.closed.Store(true)
	return b.client.Close()
}

// The parts of a name are escaped, so that they hold no colon, no brace (asynq
// puts names between braces) and nothing special in a key pattern.

func (b *Broker) namespace() string { return "queens:" + url.QueryEscape(b.installation) + ":" }

func (b *Broker) poolPrefix(pool string) string { return b.namespace() + url.QueryEscape(pool) + ":" }

func (b *Broker) queueName(r Route) string { return b.poolPrefix(r.Pool) + url.QueryEscape(r.Method) }

const (
	taskType       = "shard"
	payloadVersion = 1
)

type payload struct {
	Version int `json:"v"`
	Ticket
}

func (t Ticket) taskID() string { return fmt.Sprintf("%d.%d.%d", t.Job, t.Shard, t.Dispatch) }

func encodeTicket(t Ticket) ([]byte, error) {
	return json.Marshal(payload{Version: payloadVersion, Ticket: t})
}

func decodeTicket(data []byte) (Ticket, error) {
	var p payload
	if err := json.Unmarshal(data, &p); err != nil {
		return Ticket{}, err
	}
	if p.Version != payloadVersion {
		return Ticket{}, fmt.Errorf("its version is %d, and this build reads version %d", p.Version, payloadVersion)
	}
	return p.Ticket, nil
}
