package e2e

import (
	"os"
	"os/exec"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/prometheus/procfs"

	"github.com/nqueens-batch/queens/internal/testenv"
)

// A process is one run of the command. It is killed with its test.
type process struct {
	t           testing.TB
	cmd         *exec.Cmd
	stdout, log transcript
	exited      chan struct{}
}

func (in *installation) start(args ...string) *process {
	in.t.Helper()
	p := &process{t: in.t, cmd: exec.CommandContext(in.t.Context(), in.binary, args...), exited: make(chan struct{})}
	p.cmd.Env = append(os.Environ(), in.env...)
	p.cmd.Stdout, p.cmd.Stderr, p.cmd.SysProcAttr = &p.stdout, &p.log, dieWithParent()
	must(in.t, p.cmd.Start())
	go func() {
		_ = p.cmd.Wait() // ProcessState tells how it ended
		close(p.exited)
	}()
	in.t.Cleanup(func() {
		<-p.exited
		if in.t.Failed() && !in.quiet && p.log.String() != "" {
			in.t.Logf("%s logged:\n%s", p, p.log.tail())
		}
	})
	return p
}

func (p *process) String() string {
	return "`queens " + strings.Join(p.cmd.Args[1:], " ") + "` (pid " + arg(int64(p.pid())) + ")"
}

func (p *process) pid() int { return p.cmd.Process.Pid }

// signal returns before the process has taken the signal, and does nothing to one that has exited.
func (p *process) signal(signal syscall.Signal) { _ = p.cmd.Process.Signal(signal) }

func (p *process) kill() {
	p.signal(syscall.SIGKILL)
	<-p.exited
}

func (p *process) freeze() {
	p.t.Helper()
	p.signal(syscall.SIGSTOP)
	testenv.AwaitFrozen(p.t, p.pid())
}

func (p *process) thaw() { p.signal(syscall.SIGCONT) }

func (p *process) hasExited() bool {
	select {
	case <-p.exited:
		return true
	default:
		return false
	}
}

// wait returns the exit status, which is -1 after a fatal signal.
func (p *process) wait() int {
	p.t.Helper()
	select {
	case <-p.exited:
	case <-time.After(2 * time.Minute):
		p.t.Fatalf("gave up waiting for %s to exit", p)
	}
	return p.cmd.ProcessState.ExitCode()
}

// wantExit waits for that exit status, and checks that the log has those words.
func (p *process) wantExit(status int, words ...string) {
	p.t.Helper()
	if got := p.wait(); got != status {
		p.t.Fatalf("%s exited with status %d, want %d:\n%s", p, got, status, p.log.tail())
	}
	for _, word := range words {
		if !strings.Contains(p.log.String(), word) {
			p.t.Errorf("%s did not say %q", p, word)
		}
	}
}

// wantRunning checks that none of the processes has exited.
func wantRunning(processes ...*process) {
	for _, p := range processes {
		p.t.Helper()
		if p.hasExited() {
			p.t.Fatalf("%s exited with status %d:\n%s", p, p.wait(), p.log.tail())
		}
	}
}

// postgresFailed is what a scheduler or worker logs when an outage of Postgres begins.
const postgresFailed = "Postgres failed"

// wantNoErrorLogged checks that the processes met no error, not even one that they got over.
func wantNoErrorLogged(processes ...*process) {
	for _, p := range processes {
		p.t.Helper()
		for line := range strings.Lines(p.log.String()) {
			if strings.Contains(line, "level=ERROR") || strings.Contains(line, "SQLSTATE") || strings.Contains(line, postgresFailed) {
				p.t.Errorf("%s logged %s", p, line)
			}
		}
	}
}

func (p *process) awaitLog(words string) *process {
	p.t.Helper()
	testenv.Eventually(p.t, p.String()+" to log "+words, func() bool {
		exited := p.hasExited()
		found := strings.Contains(p.log.String(), words)
		if exited && !found {
			p.t.Fatalf("%s exited without logging %q", p, words)
		}
		return found
	})
	return p
}

// cpu is the CPU time that the process has used so far.
func (p *process) cpu() time.Duration {
	p.t.Helper()
	return time.Duration(p.stat().CPUTime() * float64(time.Second))
}

// rss is the process's resident memory in bytes.
func (p *process) rss() int {
	p.t.Helper()
	return p.stat().ResidentMemory()
}

func (p *process) stat() procfs.ProcStat {
	p.t.Helper()
	if _, err := procfs.NewDefaultFS(); err != nil {
		p.t.Skip("measuring a process needs /proc")
	}
	proc, err := procfs.NewProc(p.pid())
	must(p.t, err)
	stat, err := proc.Stat()
	must(p.t, err)
	return stat
}

// A transcript is a process's output, which may be read while it is written.
type transcript struct {
	mu   sync.Mutex
	text strings.Builder
}

func (t *transcript) Write(data []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.text.Write(data)
}

func (t *transcript) tail() string {
	const most = 2000
	text := t.String()
	return text[max(0, len(text)-most):]
}

func (t *transcript) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.text.String()
}
