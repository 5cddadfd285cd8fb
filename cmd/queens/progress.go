package main

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync/atomic"
	"time"

	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"
	"golang.org/x/term"

	"github.com/nqueens-batch/queens/internal/app"
	"github.com/nqueens-batch/queens/internal/report"
	"github.com/nqueens-batch/queens/store"
)

// A progressDisplay shows a batch's progress while a command waits.
type progressDisplay interface {
	show(app.Progress)
	close()
}

func newProgressDisplay(w io.Writer, id store.BatchID) progressDisplay {
	if file, ok := w.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		return &progressBar{out: w, id: id}
	}
	return &progressLines{out: w, id: id, began: time.Now()}
}

func describe(progress app.Progress) string {
	if len(progress.Stalled) > 0 {
		return report.Printable(strings.Join(progress.Stalled, "; "))
	}
	return progress.String()
}

// A progressBar redraws one line of a terminal. A quick batch never shows it.
type progressBar struct {
	out  io.Writer
	id   store.BatchID
	bars *mpb.Progress
	bar  *mpb.Bar
	text atomic.Pointer[string]
}

const barSteps = 1000

func (p *progressBar) show(progress app.Progress) {
	p.text.Store(new(describe(progress)))
	if p.bars == nil {
		p.bars = mpb.New(mpb.WithOutput(p.out), mpb.WithRefreshRate(100*time.Millisecond))
		p.bar = p.bars.AddBar(barSteps, mpb.BarWidth(24),
			mpb.PrependDecorators(decor.Name(fmt.Sprintf("batch %d", p.id)), decor.NewPercentage(" %d")),
			mpb.AppendDecorators(decor.Any(func(decor.Statistics) string { return *p.text.Load() })))
	}
	// A full bar would count as complete, and take no more updates.
	p.bar.SetCurrent(min(int64(progress.Share*barSteps), barSteps-1))
}

func (p *progressBar) close() {
	if p.bars != nil {
		p.bar.Abort(true)
		p.bars.Wait()
	}
}

// progressLines suits a log: lines grow rarer as the wait grows, and a new
// reason for a stall is told at once.
type progressLines struct {
	out           io.Writer
	id            store.BatchID
	began, nextAt time.Time
	stalled       string
}

func (p *progressLines) show(progress app.Progress) {
	stalled := strings.Join(progress.Stalled, "; ")
	if stalled == p.stalled && (stalled != "" || time.Now().Before(p.nextAt)) {
		return
	}
	p.stalled, p.nextAt = stalled, time.Now().Add(min(max(time.Since(p.began), 2*time.Second), time.Minute))
	fmt.Fprintf(p.out, "batch %d: %d%%, %s\n", p.id, int(100*progress.Share), describe(progress))
}

func (*progressLines) close() {}
