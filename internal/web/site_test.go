package web

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"log/slog"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/nqueens-batch/queens/internal/app"
	"github.com/nqueens-batch/queens/internal/spec"
	"github.com/nqueens-batch/queens/internal/testenv"
	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

const (
	token  = "a-secret-0f-s0me-length"
	markup = `<b>bold</b> & "quoted"`
)

func TestMain(m *testing.M) { testenv.Main(m) }

// A fixture is a server on loopback, with a database of its own and no Redis.
type fixture struct {
	app    *app.App
	config app.Config
	url    string
	// headers go with every request.
	headers []string
}

func newFixture(t *testing.T, config Config) *fixture {
	t.Helper()
	return serve(t, config, testenv.Database(t))
}

func serve(t *testing.T, config Config, databaseURL string) *fixture {
	t.Helper()
	config.Address, config.Methods = cmp.Or(config.Address, "127.0.0.1:0"), solver.Methods()
	config.Log = cmp.Or(config.Log, slog.New(slog.NewTextHandler(t.Output(), nil)))
	f := &fixture{config: app.Config{Servers: app.Servers{DatabaseURL: databaseURL}, Methods: config.Methods, Log: config.Log}}
	_, err := app.Migrate(t.Context(), f.config)
	check(t, err)
	f.app, err = app.Open(t.Context(), f.config)
	check(t, err)
	t.Cleanup(f.app.Close)
	server, err := Listen(config)
	check(t, err)
	f.url = strings.TrimSuffix(server.URL(), "/")
	inBackground(t, func(ctx context.Context) error { return server.Serve(ctx, f.app) })
	return f
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func inBackground(t *testing.T, run func(context.Context) error) {
	t.Helper()
	ended := make(chan error, 1)
	go func() { ended <- run(t.Context()) }()
	t.Cleanup(func() {
		if err := <-ended; err != nil {
			t.Error(err)
		}
	})
}

func (f *fixture) withRedis(t *testing.T) *app.App {
	t.Helper()
	config := f.config
	config.Servers.RedisURL = testenv.Redis(t)
	a, err := app.Open(t.Context(), config)
	check(t, err)
	t.Cleanup(a.Close)
	return a
}

// startFleet runs a scheduler and a worker until the test ends.
func (f *fixture) startFleet(t *testing.T) {
	t.Helper()
	a := f.withRedis(t)
	roles := app.Roles{Scheduler: true, Worker: &app.WorkerRole{Slots: app.Slots{Count: 2}}, Lease: app.DefaultLease}
	inBackground(t, func(ctx context.Context) error { return a.RunRoles(ctx, roles) })
}

func (f *fixture) submit(t *testing.T, text string) store.BatchID {
	t.Helper()
	var created struct{ Batch store.BatchID }
	f.do(t, "POST /api/v1/batches", text).expect(t, http.StatusCreated).decode(t, &created)
	return created.Batch
}

// submitPrivate leaves a batch as an interrupted `queens run` does.
func (f *fixture) submitPrivate(t *testing.T, asked spec.Spec) store.BatchID {
	t.Helper()
	a := f.withRedis(t)
	plan, err := app.Prepare(asked, f.config.Methods)
	check(t, err)
	submitted, err := a.Submit(t.Context(), plan.Private())
	check(t, err)
	check(t, a.Pause(t.Context(), submitted.ID))
	return submitted.ID
}

func (f *fixture) state(t *testing.T, id store.BatchID) store.BatchState {
	t.Helper()
	batch, err := f.app.Batch(t.Context(), id)
	check(t, err)
	return batch.State
}

func (f *fixture) finish(t *testing.T, specs ...string) {
	t.Helper()
	for _, text := range specs {
		id := f.submit(t, text)
		testenv.Eventually(t, "the batch to be done", func() bool { return f.state(t, id) == store.BatchDone })
	}
}

type answer struct {
	status int
	header http.Header
	body   string
}

// do makes a request such as "GET /", with headers such as "Host: localhost". It follows no redirect.
func (f *fixture) do(t *testing.T, line, body string, headers ...string) answer {
	t.Helper()
	method, path, _ := strings.Cut(line, " ")
	request, err := http.NewRequestWithContext(t.Context(), method, f.url+path, strings.NewReader(body))
	check(t, err)
	request.Close = true
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded") // as curl -d does
	for _, header := range slices.Concat(f.headers, headers) {
		name, value, _ := strings.Cut(header, ": ")
		request.Header.Set(name, value)
	}
	request.Host = request.Header.Get("Host")
	response, err := new(http.Transport).RoundTrip(request)
	check(t, err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	check(t, err)
	return answer{response.StatusCode, response.Header, string(text)}
}

func (a answer) expect(t *testing.T, status int, phrases ...string) answer {
	t.Helper()
	if a.status != status {
		t.Fatalf("status %d, want %d:\n%.3000s", a.status, status, a.body)
	}
	for _, phrase := range phrases {
		if !strings.Contains(a.body, phrase) {
			t.Errorf("the body lacks %q:\n%.6000s", phrase, a.body)
		}
	}
	return a
}

func (a answer) lacks(t *testing.T, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if strings.Contains(a.body, phrase) {
			t.Errorf("the body holds %q:\n%.6000s", phrase, a.body)
		}
	}
}

func (a answer) decode(t *testing.T, into any) {
	t.Helper()
	check(t, json.Unmarshal([]byte(a.body), into))
}
