package store

import (
	"context"
	"sync/atomic"
	"time"
)

// A Member is a running scheduler or worker, as the database knows it. What it writes to a running shard is checked
// against the token of that claim, and what it writes about itself against its own. So nothing from before a
// failover can change a later job or process that has the same id.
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
	r := m.registration
	id, err := value[int64](ctx, m.store, "register", `
		WITH environment AS (
			INSERT INTO environments (cpu, cores, os, build, go_version) VALUES ($1, $2, $3, $4, $5)
			ON CONFLICT (cpu, cores, os, build, go_version) DO UPDATE SET cpu = excluded.cpu
			RETURNING id
		), forgotten AS (
			UPDATE processes SET gone = true WHERE id IN (
				SELECT id FROM processes WHERE NOT gone AND alive_until < now() - interval '1 hour' FOR UPDATE SKIP LOCKED)
		)
		INSERT INTO processes (environment_id, role, host, pid, pool, methods, slots, kernel, alive_until, token, name)
		SELECT id, $6, $7, $8, $9, coalesce($10::text[], '{}'), $11, $12, now() + $13, $14, nullif($15, '') FROM environment
		RETURNING id`,
		r.CPU, r.Cores, r.OS, r.Build, r.GoVersion,
		r.Role, r.Host, r.PID, r.Pool, r.Methods, r.Slots, r.Kernel, m.lease, m.token, r.Name)
	if err != nil {
		return err
	}
	m.id.Store(id)
	return nil
}

// ID is the process's present id.
func (m *Member) ID() ProcessID { return ProcessID(m.id.Load()) }

// Leave marks the process as gone.
func (m *Member) Leave(ctx context.Context) error {
	return m.store.exec(ctx, "deregister",
		`UPDATE processes SET gone = true, seen_at = now() WHERE id = $1 AND token = $2`, m.ID(), m.token)
}
