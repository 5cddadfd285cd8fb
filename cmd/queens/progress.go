package main

import (
	"fmt"
	"os"
	"strings"
	"sync/atomic"
	"time"

	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"

	"github.com/nqueens-batch/queens/internal/app"
	"github.com/nqueens-batch/queens/internal/render"
)

// A progressDisplay shows a batch's progress while a command waits.
type progressDisplay interface {
	show(app.Progress)
	close()
}

// newProgressDisplay takes what is being waited for, such as "batch 7".
func newProgressDisplay(title string) progressDisplay {
	if isTerminal(os.Stderr) {
		return &progressBar{title: title}
	}
	return &progressLines{title: title, began: time.Now()}
}

func describe(progress app.Progress) string {
	if len(progress.Stalled) > 0 {
		return render.Printable(strings.Join(progress.Stalled, "; "))
	}
	return render.Printable(strings.Join(append([]string{progress.String()}, progress.Failures...), "; "))
}

// A progressBar redraws one line of a terminal. A quick batch never shows it.
type progressBar struct {
	title string
	bars  *mpb.Progress
	bar   *mpb.Bar
	text  atomic.Pointer[string]
}

func (p *progressBar) show(progress app.Progress) {
	p.text.Store(new(describe(progress)))
	if p.bars == nil {
		p.bars = mpb.New(mpb.WithOutput(os.Stderr), mpb.WithRefreshRate(100*time.Millisecond))
		p.bar = p.bars.AddBar(100, mpb.BarWidth(24),
			mpb.PrependDecorators(decor.Name(p.title), decor.NewPercentage(" %d")),
			mpb.AppendDecorators(decor.Any(func(decor.Statistics) string { return *p.text.Load() })))
	}
	p.bar.SetCurrent(int64(progress.Percent()))
}

func (p *progressBar) close() {
	if p.bars != nil {
		p.bar.Abort(true)
		p.bars.Wait()
	}
}

// progressLines suits a log: lines grow rarer as the wait grows, and a new
// reason for a stall is printed at once.
type progressLines struct {
	title         string
	began, nextAt time.Time
	stalled       string
}

func (p *progressLines) show(progress app.Progress) {
	stalled := strings.Join(progress.Stalled, "; ")
	if stalled == p.stalled && (stalled != "" || time.Now().Before(p.nextAt)) {
		return
	}
	gap := min(max(time.Since(p.began), 2*time.Second), time.Minute)
	p.stalled, p.nextAt = stalled, time.Now().Add(gap)
	fmt.Fprintf(os.Stderr, "%s: %d%%, %s\n", p.title, progress.Percent(), describe(progress))
}

func (*progressLines) close() {}
