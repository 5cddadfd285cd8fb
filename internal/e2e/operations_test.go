package e2e

import (
	"encoding/json"
	"io"
	"net/http"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/nqueens-batch/queens/internal/e2e/rig"
	"github.com/nqueens-batch/queens/internal/testenv"
)

var listeningAddress = regexp.MustCompile(`127\.0\.0\.1:\d+`)

// url returns the address of a page that the process serves.
func (p *process) url(path string) string {
	p.t.Helper()
	p.awaitLog("127.0.0.1:")
	return "http://" + listeningAddress.FindString(p.log.String()) + path
}

// awaitPage waits until the process serves a page with that status and those words.
func (p *process) awaitPage(path string, status int, words string) {
	p.t.Helper()
	url := p.url(path)
	testenv.Eventually(p.t, url+" to say "+words, func() bool {
		request, err := http.NewRequestWithContext(p.t.Context(), http.MethodGet, url, nil)
		must(p.t, err)
		response, err := http.DefaultClient.Do(request)
		must(p.t, err)
		defer response.Body.Close()
		body, err := io.ReadAll(response.Body)
		must(p.t, err)
		return response.StatusCode == status && strings.Contains(string(body), words)
	})
}

func TestMetricsHealthAndJSONLogs(t *testing.T) {
	t.Parallel()
	in, redis := installWithFaultyRedis(t, setup{lease: shortLease})
	flags := []string{"--metrics", "127.0.0.1:0", "--log-format", "json", "--log-level", "debug"}
	scheduler := in.audited().scheduler(flags...)
	batch := in.submitRigged(rig.Gated, 4, 5*time.Second)
	scheduler.awaitPage("/metrics", http.StatusOK, `queens_backlog_core_seconds{pool="default"} 20`)
	worker := in.worker(2, flags...)
	worker.awaitPage("/metrics", http.StatusOK, "queens_worker_solving_slots 2")

	both := []*process{scheduler, worker}
	undo := redis.fill()
	for _, p := range both {
		p.awaitPage("/readyz", http.StatusServiceUnavailable, "is full")
		p.awaitPage("/healthz", http.StatusOK, "ok")
	}
	undo()
	in.openGate(4)
	in.wantExact(batch)
	worker.awaitPage("/metrics", http.StatusOK, `queens_worker_shards_total{method="gated",outcome="done"} 4`)
	scheduler.awaitPage("/metrics", http.StatusOK, `queens_backlog_core_seconds{pool="default"} 0`)
	scheduler.awaitPage("/metrics", http.StatusOK, `queens_ended_batches_total{state="done"} 1`)
	scheduler.awaitPage("/metrics", http.StatusOK, `queens_ended_batches_total{state="failed"} 0`)

	for _, p := range both {
		p.awaitPage("/readyz", http.StatusOK, "ok")
		p.signal(syscall.SIGTERM)
		p.wantExit(0)
		for line := range strings.Lines(p.log.String()) {
			var record struct{ Time, Level, Msg string }
			if err := json.Unmarshal([]byte(line), &record); err != nil || record.Time == "" || record.Level == "" || record.Msg == "" {
				t.Errorf("%s logged %q, which is no JSON record", p, line)
			}
		}
	}
}
