package e2e

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/nqueens-batch/queens/internal/e2e/rig"
	"github.com/nqueens-batch/queens/internal/testenv"
	"github.com/nqueens-batch/queens/store"
)

// largeBatchSize is the size of a large batch's board, and its number of shards.
const largeBatchSize = 20_000

// freezeSubmit starts to submit a large batch to the database at url, and freezes the command when
// Postgres has received a part of it. The rest follows once the command is thawed and the relay released.
func (in *installation) freezeSubmit(url string, args ...string) (*process, *testenv.Relay) {
	in.t.Helper()
	// This is far more than a command sends before its batch, and far less than the batch.
	const bytes = 100_000
	relay := testenv.StartHoldingRelay(in.t, url, bytes)
	submitter := in.withDatabaseURL(relay.URL()).withShardTime(time.Second).
		start(append([]string{"submit", "-m", rig.Sleep, "-n", arg[int64](largeBatchSize), "--yes"}, args...)...)
	testenv.Eventually(in.t, "a part of the batch to be sent", func() bool {
		wantRunning(submitter)
		return relay.HasHeld()
	})
	submitter.freeze()
	return submitter, relay
}

func TestASubmitFrozenHalfWayHoldsUpNobody(t *testing.T) {
	t.Parallel()
	const key = "nightly"
	in := install(t, setup{}).audited()
	// The web view, the scheduler and the worker of `up` share a few connections to Postgres.
	up := in.startRole("up", "--slots", "1", "--listen", "127.0.0.1:0")
	batches := up.url("/api/v1/batches")
	in.awaitRegistered(up)
	frozen, relay := in.freezeSubmit(in.databaseURL, "--key", key)

	// More submits than `up` has connections, of the frozen one's board or with its key.
	var posts sync.WaitGroup
	for range 4 {
		for _, spec := range []string{fmt.Sprintf("{n: %d, goal: first, methods: [construct]}", largeBatchSize), "{n: 8, key: " + key + "}"} {
			posts.Go(func() {
				if err := post(t.Context(), batches, spec); err != nil {
					t.Errorf("submit %s: %v", spec, err)
				}
			})
		}
	}
	posts.Wait()
	if t.Failed() {
		t.FailNow()
	}
	in.run("submit", "-n", arg[int64](largeBatchSize), "--goal", "first", "-m", "construct", "--wait")
	keyed := value[store.BatchID](in, `SELECT id FROM batches WHERE key = $1`, key)
	in.wantExact(keyed)
	up.awaitPage("/batches/"+arg(keyed), http.StatusOK, "92")
	in.await("every process to send another heartbeat", `SELECT bool_and(seen_at > $1) FROM processes`, value[time.Time](in, `SELECT now()`))

	// Nothing had to end the frozen command's connection, so it goes on, and finds its key taken.
	relay.Release()
	frozen.thaw()
	frozen.wantExit(0, "already has this key")
	if got := strings.TrimSpace(frozen.stdout.String()); got != arg(keyed) {
		t.Errorf("the frozen submit printed the id %s, want %d", got, keyed)
	}
	if stored := value[int](in, `SELECT count(*) FROM jobs WHERE method = $1`, rig.Sleep); stored > 0 {
		t.Errorf("the frozen submit stored %d jobs", stored)
	}
}

// post returns an error unless the request succeeds in good time.
func post(ctx context.Context, url, body string) error {
	ctx, cancel := context.WithTimeout(ctx, 30*time.Second)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, url, strings.NewReader(body))
	if err != nil {
		return err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	reply, err := io.ReadAll(response.Body)
	if response.StatusCode >= http.StatusBadRequest {
		return fmt.Errorf("%s: %s", response.Status, reply)
	}
	return err
}
