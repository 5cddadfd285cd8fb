package store

import (
	"context"
	"errors"
	"sync/atomic"
	"time"
)

// A Member is a running scheduler or worker, as the database knows it. All that it writes is
// checked against its tokens, so nothing from before a failover can change a later job that has the same id.
type Member struct {
	store        *Store
	registration Registration
	lease        time.Duration
	token        Token
	// id changes if the process has to register again.
	id atomic.Int64
}

// Join registers a process. It counts as alive for one lease, and after that for as long as it sends heartbeats.
func (s *Store) Join(ctx context.Context, r Registration, lease time.Duration) (*Member, error) {
	m := &Member{store: s, registration: r, lease: lease, token: newToken()}
	return m, m.register(ctx)
}

func (m *Member) register(ctx context.Context) error {
	id, err := m.store.register(ctx, m.registration, m.token, m.lease)
	if err == nil {
		m.id.Store(int64(id))
	}
	return err
}

// ID is the process's present id.
func (m *Member) ID() ProcessID { return ProcessID(m.id.Load()) }

// Beat keeps the process alive and renews its leases. It fills in the heartbeat's Process and Lease. If the database has
// gone back to before the process registered, it registers again. It returns a [*SchemaError] once the binary is too old.
func (m *Member) Beat(ctx context.Context, beat Heartbeat) (HeartbeatReply, error) {
	beat.Process, beat.Lease = m.ID(), m.lease
	reply, err := m.store.beat(ctx, beat, m.token)
	if errors.Is(err, errForgotten) {
		// None of its claims has survived either, so no lease is renewed.
		return HeartbeatReply{}, m.register(ctx)
	}
	return reply, err
}

// Claim leases a queued shard. It reports false for a stale ticket, and for a shard that may not start now.
func (m *Member) Claim(ctx context.Context, ticket Ticket) (Claim, bool, error) {
	return m.store.claim(ctx, m.ID(), m.token, ticket, m.lease)
}

// MarkAlone records that a suspect shard is about to run with nothing beside it.
func (m *Member) MarkAlone(ctx context.Context, claim Claim) error {
	return m.store.markAlone(ctx, claimedTicket{claim.Ticket, claim.Token})
}

// Commit is [Store.Commit] for this worker. Each outcome must carry the token of its claim.
func (m *Member) Commit(ctx context.Context, outcomes []Outcome) ([]Ticket, error) {
	return m.store.Commit(ctx, m.ID(), outcomes)
}

// Fail counts a failed attempt against a shard, and makes it wait again. Its job fails, with the cause, once no attempt is left.
func (m *Member) Fail(ctx context.Context, claim Claim, cause string) error {
	return m.store.fail(ctx, claimedTicket{claim.Ticket, claim.Token}, cause, MaxAttempts)
}

// FailJob fails a shard's job at once, with the cause.
func (m *Member) FailJob(ctx context.Context, claim Claim, cause string) error {
	return m.store.fail(ctx, claimedTicket{claim.Ticket, claim.Token}, cause, 1)
}

// HandBack gives up a claim, so that its shard is dispatched again. It does not count as a failed attempt.
func (m *Member) HandBack(ctx context.Context, claim Claim) error {
	statements := pipeline(byIndex)
	statements.Queue(`UPDATE shards s SET state = 'waiting' FROM `+tickets+` WHERE `+claimHolds, []claimedTicket{{claim.Ticket, claim.Token}})
	return m.store.send(ctx, "hand a shard back", statements)
}

// Recall makes queued shards wait again, for tickets that this process will not send or will not claim.
func (m *Member) Recall(ctx context.Context, unused ...Ticket) error {
	statements := pipeline(byIndex)
	statements.Queue(recallQueued, unused)
	return m.store.send(ctx, "recall shards", statements)
}

// Leave marks the process as gone.
func (m *Member) Leave(ctx context.Context) error { return m.store.deregister(ctx, m.ID(), m.token) }
