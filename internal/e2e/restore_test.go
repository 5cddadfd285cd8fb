package e2e

import (
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/nqueens-batch/queens/internal/local"
	"github.com/nqueens-batch/queens/internal/testenv"
)

func TestTheManualsRestoreWorksWhileTheWebViewIsConnected(t *testing.T) {
	t.Parallel()
	postgres := testenv.StartPostgres(t, "fsync=off")
	manual, err := os.ReadFile(inModule("docs/fleet.md"))
	must(t, err)
	_, section, _ := strings.Cut(string(manual), "## Backup")
	steps := regexp.MustCompile(`(?m)^runuser -u postgres -- (.*)`).FindAllStringSubmatch(section, -1)
	programs, err := local.FindPostgres(t.Context())
	must(t, err)
	folder, server := t.TempDir(), testenv.AddressOf(t, postgres.URL())
	shell := func(line string) {
		t.Helper()
		cmd := exec.CommandContext(t.Context(), "/bin/sh", "-c", line)
		cmd.Dir = folder
		cmd.Env = []string{"PATH=" + programs + ":" + os.Getenv("PATH"), "PGHOST=" + server.Folder, "PGUSER=" + server.User}
		if output, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%s: %v\n%s", line, err, output)
		}
	}
	shell("createdb queens")
	in := install(t, setup{postgres: postgres, unmigrated: true}).withDatabaseURL(strings.Replace(postgres.URL(), "/postgres?", "/queens?", 1))
	in.run("migrate")
	unfinished := in.submit("-n", "8", "-m", "bitboard")
	backup, restore := steps[0], steps[1:]
	shell(backup[1])
	later := in.submit("-n", "9", "-m", "bitboard")
	serve := in.start("serve", "--listen", "127.0.0.1:0")
	serve.awaitPage("/batches/"+arg(later), http.StatusOK, "bitboard")

	for _, step := range restore {
		shell(step[1])
	}
	in.scheduler()
	in.worker(1)
	serve.awaitPage("/batches/"+arg(later), http.StatusNotFound, "")
	serve.awaitPage("/api/v1/batches/"+arg(unfinished), http.StatusOK, `"solutions":"92"`)
}
