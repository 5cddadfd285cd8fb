package testenv

import (
	"context"
	"fmt"
	"io"
	"math"
	"net"
	"sync"
	"sync/atomic"
	"testing"
)

// A Relay passes connections on to a Postgres. It stands for the network between a client and
// that server, and can stop a client's bytes at an exact point.
type Relay struct {
	listener net.Listener
	target   Address
	// limit is how many bytes a client may send on one connection before the rest are held back.
	limit    int64
	holding  atomic.Bool
	released chan struct{}

	cancel  context.CancelFunc
	running sync.WaitGroup
}

// StartRelay starts a relay on a loopback port, to the database at url. It is closed with the test.
func StartRelay(t testing.TB, url string) *Relay {
	t.Helper()
	return StartHoldingRelay(t, url, math.MaxInt64)
}

// StartHoldingRelay is like [StartRelay], but once a client has sent that many bytes on a
// connection, the rest wait until Release is called.
func StartHoldingRelay(t testing.TB, url string, bytes int64) *Relay {
	t.Helper()
	return startRelay(t, "tcp", "127.0.0.1:0", AddressOf(t, url), bytes)
}

func startRelay(t testing.TB, network, address string, target Address, limit int64) *Relay {
	t.Helper()
	listener, err := new(net.ListenConfig).Listen(t.Context(), network, address)
	must(t, err)
	ctx, cancel := context.WithCancel(context.WithoutCancel(t.Context()))
	r := &Relay{listener: listener, target: target, limit: limit, released: make(chan struct{}), cancel: cancel}
	t.Cleanup(r.Close)
	r.running.Go(func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			r.running.Go(func() { r.forward(ctx, client) })
		}
	})
	return r
}

// forward copies bytes both ways, until either side or the relay is closed.
func (r *Relay) forward(ctx context.Context, client net.Conn) {
	defer client.Close()
	network, address := r.target.endpoint()
	server, err := new(net.Dialer).DialContext(ctx, network, address)
	if err != nil {
		return
	}
	defer server.Close()
	ctx, end := context.WithCancel(ctx)
	defer end()
	r.running.Go(func() {
		defer end()
		_, _ = io.Copy(client, server)
	})
	r.running.Go(func() {
		defer end()
		if _, err := io.CopyN(server, client, r.limit); err != nil {
			return
		}
		r.holding.Store(true)
		select {
		case <-r.released:
			_, _ = io.Copy(server, client)
		case <-ctx.Done():
		}
	})
	<-ctx.Done()
}

// HostAndPort returns where the relay listens.
func (r *Relay) HostAndPort() string { return r.listener.Addr().String() }

// URL returns the database's address through the relay.
func (r *Relay) URL() string {
	return fmt.Sprintf("postgres://%s@%s/%s?sslmode=disable", r.target.User, r.HostAndPort(), r.target.Database)
}

// HasHeld reports whether a client has reached the relay's limit of bytes.
func (r *Relay) HasHeld() bool { return r.holding.Load() }

// Release lets all bytes pass from now on. Call it at most once.
func (r *Relay) Release() { close(r.released) }

// Close cuts the relay's connections, and accepts no more.
func (r *Relay) Close() {
	_ = r.listener.Close()
	r.cancel()
	r.running.Wait()
}
