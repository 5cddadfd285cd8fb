package queue

import (
	"context"
	"errors"
	"fmt"
	"net"
	"slices"
	"strings"
	"sync"

	"github.com/redis/go-redis/v9"
)

// A watchedMaster is whichever Redis its sentinels name as the master. Its clients follow a failover.
type watchedMaster struct{ options redis.FailoverOptions }

func (m watchedMaster) newClient() *redis.Client { return redis.NewFailoverClient(&m.options) }

func (m watchedMaster) String() string { return "Redis master " + m.options.MasterName }

func (m watchedMaster) passwords() []string {
	return []string{m.options.Password, m.options.SentinelPassword}
}

// A SentinelReply is what one sentinel says of the master.
type SentinelReply struct {
	// Sentinel and Master are addresses. Master is empty if there is an Err.
	Sentinel, Master string
	// Err says in plain words why the sentinel named no master.
	Err error
}

// AskSentinels asks each sentinel in the URL for the master's address. It returns nothing if the URL has no sentinels.
func (b *Broker) AskSentinels(ctx context.Context) []SentinelReply {
	m, watched := b.endpoint.(watchedMaster)
	if !watched {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	replies := make([]SentinelReply, len(m.options.SentinelAddrs))
	var asking sync.WaitGroup
	for i, sentinel := range m.options.SentinelAddrs {
		asking.Go(func() {
			master, err := m.ask(ctx, sentinel)
			if err != nil {
				err = fmt.Errorf("the sentinel at %s %s", sentinel, b.meaningFromSentinel(err))
			}
			replies[i] = SentinelReply{sentinel, master, err}
		})
	}
	asking.Wait()
	return replies
}

func (m watchedMaster) ask(ctx context.Context, sentinel string) (master string, err error) {
	client := redis.NewSentinelClient(&redis.Options{
		Addr: sentinel, Username: m.options.SentinelUsername, Password: m.options.SentinelPassword, TLSConfig: m.options.TLSConfig,
		ContextTimeoutEnabled: true, DisableIdentity: true, DialerRetries: 1, MaxRetries: -1,
	})
	defer func() { _ = client.Close() }()
	hostAndPort, err := client.GetMasterAddrByName(ctx, m.options.MasterName).Result()
	if err != nil {
		return "", err
	}
	return net.JoinHostPort(hostAndPort[0], hostAndPort[1]), nil
}

// sentinelErrors returns the sentinels' errors if none of them named the master, and otherwise nothing.
// go-redis has no type for that failure, so it is known by its words.
func sentinelErrors(err error) []error {
	if !strings.Contains(err.Error(), "all sentinels") {
		return nil
	}
	if joined, ok := errors.AsType[joinedError](err); ok {
		return joined.Unwrap()
	}
	return []error{err} // asynq has turned it into text
}

type joinedError interface {
	error
	Unwrap() []error
}

// sentinelRefusals are the errors that mean something else when they come from a sentinel.
var sentinelRefusals = []refusal{
	{"WRONGPASS ", "refused the password: check sentinel_username and sentinel_password in the Redis URL"},
	{"NOAUTH ", "refused to work without a password: add sentinel_password to the Redis URL"},
	{"without any password configured", "does not use a password: remove sentinel_password from the Redis URL"},
	{"NOPERM ", "denies this user a command: grant " + neededSentinelRights},
	{"unknown command", "is not a sentinel: give the sentinels' addresses in the Redis URL"},
	{redis.Nil.Error(), "watches no master of that name: correct the name in the Redis URL"},
}

// neededSentinelRights is an ACL rule that allows everything that a broker asks of a sentinel.
const neededSentinelRights = "allchannels +@connection +subscribe +sentinel|get-master-addr-by-name +sentinel|sentinels"

func (b *Broker) meaningFromSentinel(err error) string {
	if meaning, found := lookUp(sentinelRefusals, err); found {
		return meaning
	}
	return b.meaningOf(err)
}

// whyNoMaster gives each different reason once.
func (b *Broker) whyNoMaster(causes []error) string {
	var reasons []string
	for _, cause := range causes {
		reasons = append(reasons, "a sentinel "+b.meaningFromSentinel(cause))
	}
	slices.Sort(reasons)
	return "cannot be found, since " + strings.Join(slices.Compact(reasons), "; and ")
}
