package deployments

import (
	"encoding/json"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/nqueens-batch/queens/internal/app"
	"github.com/nqueens-batch/queens/internal/queue"
	"github.com/nqueens-batch/queens/internal/testenv"
	"github.com/nqueens-batch/queens/store"
)

// slowestStop is about the longest that a worker takes to stop, with both servers away.
const slowestStop = 15 * time.Second

func TestMain(m *testing.M) {
	crashIfAsked()
	testenv.Main(m)
}

func TestEachDeploymentRunsABatch(t *testing.T) {
	binary := buildAsTheImageDoes(t)
	readers := map[string]func(*testing.T) deployment{"compose": readCompose, "kubernetes": readKubernetes, "systemd": readSystemd}
	for name, readFiles := range readers {
		t.Run(name, func(t *testing.T) {
			d := readFiles(t)
			site := site{binary, testenv.Database(t), testenv.Redis(t)}
			for _, p := range d.setUp {
				site.run(t, p)
			}
			metrics, api := map[string]string{}, ""
			for _, p := range d.services {
				if p.args[0] == "serve" {
					api = site.serveWeb(t, p)
				} else {
					metrics[p.args[0]] = site.serveRole(t, p)
				}
			}

			batch := site.run(t, process{
				args: strings.Fields("submit -n 8 --wait --max-wait 1m --format json"),
				env:  map[string]string{app.DatabaseVariable: site.database},
			})
			var status struct{ Jobs []struct{ Solutions string } }
			must(t, json.Unmarshal(batch, &status))
			if len(status.Jobs) != 1 || status.Jobs[0].Solutions != "92" {
				t.Errorf("want one job with 92 solutions, got %s", batch)
			}

			if _, reply := get(t, api+"/jobs/1", "Bearer "+token); !strings.Contains(reply, `"solutions":"92"`) {
				t.Errorf("the web view does not give the job: %s", reply)
			}

			_, scrape := get(t, metrics["scheduler"])
			if series := autoscalerSeries(t); !strings.Contains(scrape, "\n"+series+" ") {
				t.Errorf("the scheduler does not report %s:\n%s", series, scrape)
			}
			manual := read(t, "../docs/fleet.md")
			for role, url := range metrics {
				_, scrape := get(t, url)
				for _, metric := range regexp.MustCompile(`# TYPE (queens_\w+)`).FindAllStringSubmatch(scrape, -1) {
					if !strings.Contains(manual, "`"+metric[1]+"`") {
						t.Errorf("docs/fleet.md lacks the %s's metric %s", role, metric[1])
					}
				}
			}
		})
	}
}

func autoscalerSeries(t *testing.T) string {
	t.Helper()
	resources := kubernetesResources(t)
	at := slices.IndexFunc(resources, func(r resource) bool { return r.Kind == "ScaledObject" })
	if at < 0 {
		t.Fatal("the manifests have no autoscaler")
	}
	query := resources[at].Spec.Triggers[0].Metadata.Query
	series, ok := strings.CutPrefix(query, "max(")
	if !ok {
		t.Fatalf("every scheduler reports the whole backlog, so %s must take their max", query)
	}
	return strings.TrimSuffix(series, ")")
}

// buildAsTheImageDoes runs the Dockerfile's go build, with its output moved.
func buildAsTheImageDoes(t *testing.T) string {
	t.Helper()
	dockerfile := read(t, "Dockerfile")
	line := regexp.MustCompile(`(?m)^RUN (.*go build .*-o )(\S+)(.*)$`).FindStringSubmatch(dockerfile)
	if line == nil || !strings.Contains(dockerfile, `ENTRYPOINT ["`+line[2]+`"]`) {
		t.Fatal("the Dockerfile does not build its entry point")
	}
	binary := filepath.Join(t.TempDir(), "queens")
	build := exec.CommandContext(t.Context(), "sh", "-c", line[1]+`"$0"`+line[3], binary)
	build.Dir = ".."
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", line[0], err, output)
	}
	return binary
}

// A site stands in for the machines that a deployment is meant for.
type site struct{ binary, database, redis string }

// command gives the process its own variables alone, with the URLs in them
// moved to the site's servers. Having no home, it cannot fall back on local mode.
func (s site) command(t *testing.T, p process) *exec.Cmd {
	t.Helper()
	cmd := exec.Command(s.binary, p.args...) //nolint:noctx // A service is stopped as its supervisor would.
	cmd.Dir, cmd.Stderr, cmd.Env = t.TempDir(), t.Output(), []string{}
	for name, value := range p.env {
		switch {
		case strings.HasPrefix(value, "postgres"):
			must(t, store.CheckURL(value))
			value = s.database
		case strings.HasPrefix(value, "redis"):
			must(t, queue.CheckURL(value))
			value = s.redis
		}
		cmd.Env = append(cmd.Env, name+"="+value)
	}
	return cmd
}

func (s site) run(t *testing.T, p process) []byte {
	t.Helper()
	output, err := s.command(t, p).Output()
	if err != nil {
		t.Fatalf("queens %v: %v", p.args, err)
	}
	return output
}

// serveRole starts a scheduler or a worker, and returns the URL of its metrics.
func (s site) serveRole(t *testing.T, p process) string {
	t.Helper()
	url, _ := s.serve(t, p, "--metrics=", "/readyz")
	return url + "/metrics"
}

// serveWeb starts the web view, and returns the URL of its API.
func (s site) serveWeb(t *testing.T, p process) string {
	t.Helper()
	url, exposed := s.serve(t, p, "--listen=", "/static/style.css")
	api := url + "/api/v1"
	if exposed && len(p.published) == 0 {
		t.Error("nothing sends requests to the web view's container")
	}
	// Beyond loopback it would refuse to start without a token.
	if status, _ := get(t, api+"/batches"); exposed && status != http.StatusUnauthorized {
		t.Errorf("the web view has no token: it answers with %d", status)
	}
	return api
}

// serve starts a service with the address in a flag moved to loopback, waits until readyPath answers, and
// sees its probes pass. It returns its URL, and whether its own address was open to other machines.
func (s site) serve(t *testing.T, p process, flag, readyPath string) (url string, exposed bool) {
	t.Helper()
	if p.grace <= slowestStop {
		t.Errorf("queens %v gets %v to stop, and may need %v", p.args, p.grace, slowestStop)
	}
	at := slices.IndexFunc(p.args, func(arg string) bool { return strings.HasPrefix(arg, flag) })
	if at < 0 {
		t.Fatalf("queens %v lacks %s", p.args, flag)
	}
	host, port, err := net.SplitHostPort(strings.TrimPrefix(p.args[at], flag))
	must(t, err)
	address := net.JoinHostPort("127.0.0.1", testenv.FreePort(t))
	p.args[at] = flag + address

	ended := start(t, s.command(t, p), p.grace)
	testenv.Eventually(t, "the "+p.args[0]+" to be ready", func() bool {
		select {
		case <-ended:
			t.Fatalf("queens %v ended", p.args)
		default:
		}
		status, _ := get(t, "http://"+address+readyPath)
		return status == http.StatusOK
	})
	for _, probe := range p.probes {
		if host != "" || probe.port != port {
			t.Errorf("the %s listens on %s:%s, but is probed from outside on port %q", p.args[0], host, port, probe.port)
		}
		if status, body := get(t, "http://"+address+probe.path); status != http.StatusOK {
			t.Errorf("the %s answers %q with %d %s", p.args[0], probe.path, status, body)
		}
	}
	for _, published := range p.published {
		if host != "" || published != port {
			t.Errorf("the %s listens on %s:%s, but requests from outside go to port %q", p.args[0], host, port, published)
		}
	}
	return "http://" + address, host != "127.0.0.1"
}

// start runs cmd until the test ends, when it must stop cleanly within its grace.
func start(t *testing.T, cmd *exec.Cmd, grace time.Duration) (ended <-chan struct{}) {
	t.Helper()
	must(t, cmd.Start())
	done := make(chan struct{})
	go func() {
		defer close(done)
		if err := cmd.Wait(); err != nil {
			t.Errorf("queens %v: %v", cmd.Args[1:], err)
		}
	}()
	t.Cleanup(func() {
		_ = cmd.Process.Signal(syscall.SIGTERM)
		defer time.AfterFunc(grace, func() { _ = cmd.Process.Signal(os.Kill) }).Stop()
		<-done
	})
	return done
}

// get returns the status 0 if nothing answers.
func get(t *testing.T, url string, authorization ...string) (status int, body string) {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, url, nil)
	must(t, err)
	request.Header["Authorization"] = authorization
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return 0, err.Error()
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	must(t, err)
	return response.StatusCode, string(text)
}
