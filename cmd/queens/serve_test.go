package main

import (
	"bufio"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"reflect"
	"strings"
	"syscall"
	"testing"

	"github.com/nqueens-batch/queens/internal/app"
	"github.com/nqueens-batch/queens/internal/testenv"
	"github.com/nqueens-batch/queens/internal/web"
)

func TestServeAndUp(t *testing.T) {
	t.Parallel()
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	database, redis := testenv.Database(t), testenv.Redis(t)
	queens := func(redisURL, line string) *exec.Cmd {
		cmd := exec.CommandContext(t.Context(), "queens", strings.Fields(line)...)
		cmd.Env = append(os.Environ(), app.DatabaseVariable+"="+database, app.RedisVariable+"="+redisURL,
			web.TokenVariable+"=", "GORACE=atexit_sleep_ms=0")
		return cmd
	}
	// start returns the URL that the process logs.
	start := func(cmd *exec.Cmd) *url.URL {
		log, err := cmd.StderrPipe()
		check(err)
		check(cmd.Start())
		for lines := bufio.NewScanner(log); lines.Scan(); {
			var entry struct{ URL string }
			if json.Unmarshal(lines.Bytes(), &entry) == nil && entry.URL != "" {
				address, err := url.Parse(entry.URL)
				check(err)
				return address
			}
			t.Log(lines.Text())
		}
		t.Fatalf("%v logged no URL", cmd.Args)
		return nil
	}
	call := func(method string, address *url.URL, body string) (answer any) {
		request, err := http.NewRequestWithContext(t.Context(), method, address.String(), strings.NewReader(body))
		check(err)
		response, err := http.DefaultClient.Do(request)
		check(err)
		defer response.Body.Close()
		text, err := io.ReadAll(response.Body)
		check(err)
		if response.StatusCode >= http.StatusBadRequest {
			t.Fatalf("%s %s: %s", method, address, text)
		}
		check(json.Unmarshal(text, &answer))
		return answer
	}

	check(queens("", "migrate").Run())
	serve, up := queens("", "serve --listen 127.0.0.1:0 --log-format json"), queens(redis, "up --listen 127.0.0.1:0 --log-format json")
	served := start(serve)

	clash := queens(redis, "up --listen "+served.Host)
	if said, _ := clash.CombinedOutput(); clash.ProcessState.ExitCode() != 2 || strings.Count(string(said), "\n") != 1 || !strings.Contains(string(said), "is taken") {
		t.Errorf("on a taken port, up ends with %v and says %q", clash.ProcessState, said)
	}
	check(queens(redis, "up --no-web --exit-when-idle 10ms --listen "+served.Host).Run())
	check(queens(redis, "up --listen 127.0.0.1:0 --exit-when-idle 10ms").Run())

	call(http.MethodPost, start(up).JoinPath("api/v1/batches"), "n: 6-8")
	check(queens("", "wait 1 --max-wait 1m").Run())
	printed, err := queens("", "status 1 --format json").Output()
	check(err)
	var want any
	check(json.Unmarshal(printed, &want))
	if got := call(http.MethodGet, served.JoinPath("api/v1/batches/1"), ""); !reflect.DeepEqual(got, want) {
		t.Errorf("the API gives %v, but status prints %v", got, want)
	}

	for _, cmd := range []*exec.Cmd{serve, up} {
		check(cmd.Process.Signal(syscall.SIGTERM))
		check(cmd.Wait())
	}
}
