package web

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/nqueens-batch/queens/internal/spec"
)

var screenshots = flag.String("screenshots", "", "save a picture of each page, in each look, in this `folder`")

type browser struct {
	t   *testing.T
	ctx context.Context
}

func newBrowser(t *testing.T) browser {
	t.Helper()
	var path string
	for _, name := range []string{"google-chrome", "chromium-browser", "chromium"} {
		if found, err := exec.LookPath(name); err == nil {
			path = found
		}
	}
	if path == "" && os.Getenv("CI") == "true" {
		t.Fatal("CI must test the pages in a browser, and no chromium is on PATH")
	}
	if path == "" {
		t.Skip("no chromium or google-chrome is on PATH, so the pages go untested in a browser")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path), chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.Flag("disable-gpu", true),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-background-networking", true),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-sync", true),
	)
	ctx, quit := chromedp.NewExecAllocator(t.Context(), options...)
	t.Cleanup(quit)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(closeTab)
	check(t, chromedp.Do(ctx)) // the browser lives as long as the context that starts it
	return browser{t, ctx}
}

// step bounds one wait, so that a failure names its line.
func (b browser) step() context.Context {
	ctx, cancel := context.WithTimeout(b.ctx, 45*time.Second)
	b.t.Cleanup(cancel)
	return ctx
}

func (b browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	check(b.t, chromedp.Do(b.step(), steps...))
}

func (b browser) holds(condition string) bool {
	b.t.Helper()
	holds, err := chromedp.Run(b.step(), chromedp.Evaluate[bool](condition))
	check(b.t, err)
	return holds
}

// press clicks something that leads to another page, and waits for that page.
func (b browser) press(selector chromedp.CSS) {
	b.t.Helper()
	_, err := chromedp.RunResponse(b.step(), chromedp.Click(selector))
	check(b.t, err)
}

func (b browser) await(selector chromedp.CSS) {
	b.t.Helper()
	b.do(chromedp.WaitVisible(selector))
}

func (b browser) enter(selector chromedp.CSS, text string) {
	b.t.Helper()
	b.do(chromedp.SendKeys(selector, text))
}

// inspect checks the page that is open, on a desk and on a phone, in light and in dark.
func (b browser) inspect(name string) {
	b.t.Helper()
	for _, look := range []struct {
		scheme string
		width  int64
	}{{"light", 360}, {"dark", 360}, {"dark", 1100}, {"light", 1100}} {
		_, err := chromedp.Call(b.step(), emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
			Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: look.scheme}},
		})
		check(b.t, err)
		b.do(chromedp.EmulateViewport(look.width, 600))
		for flaw, condition := range map[string]string{
			"is wider than the window": `document.documentElement.scrollWidth > innerWidth`,
			"has a broken image":       `[...document.images].some(image => image.complete && !image.naturalWidth)`,
			"has the wrong background": fmt.Sprintf(`getComputedStyle(document.body).backgroundColor.match(/\d+/)[0] > 128 != %t`, look.scheme == "light"),
		} {
			if b.holds(condition) {
				b.t.Errorf("the page %s %s in %v", name, flaw, look)
			}
		}
		if *screenshots != "" {
			picture, err := chromedp.Run(b.step(), chromedp.FullScreenshot(100))
			check(b.t, err)
			check(b.t, os.WriteFile(filepath.Join(*screenshots, fmt.Sprintf("%s-%s-%d.png", name, look.scheme, look.width)), picture, 0o666))
		}
	}
}

func TestInABrowser(t *testing.T) {
	t.Parallel()
	f, b := newFixture(t, Config{Token: token}), newBrowser(t)
	f.headers = []string{"Authorization: Bearer " + token}
	visit := func(name, path string) {
		t.Helper()
		b.do(chromedp.Navigate(f.url + path))
		b.inspect(name)
	}

	visit("login", "/workers")
	b.enter("[name=token]", token)
	b.press(".login button")
	b.await(`[href="/workers"][aria-current]`)
	b.inspect("no-workers")
	visit("no-batches", "/")
	visit("no-report", "/report")

	b.press(`[href="/batches/new"]`)
	b.await("h1 + .warning")
	b.inspect("form")
	b.enter("[name=n]", "5-7")
	b.enter("[name=repeat]", "2")
	b.enter("[name=label]", markup)
	b.do(chromedp.Click(chromedp.CSS("[value=backtrack]")), chromedp.Click(chromedp.CSS("[value=permute]")))
	b.press("#submit button")
	b.await("#stalls .warning")
	b.inspect("held-up")
	if !b.holds(fmt.Sprintf(`document.querySelector(".lead").textContent === %q`, markup)) {
		t.Error("the label is not shown as it was typed")
	}
	for _, step := range [][2]chromedp.CSS{{"pause", "paused"}, {"resume", "running"}, {"cancel", "cancelled"}, {"retry", "running"}} {
		b.press("[formaction$=" + step[0] + "]")
		b.await("h1 ." + step[1])
	}

	b.holds(`window.unreloaded = true`)
	f.startFleet(t)
	b.await("h1 .done")
	b.await(".plot img")
	if !b.holds(`window.unreloaded === true`) {
		t.Error("the page was reloaded, and not refreshed in place")
	}
	b.inspect("batch")

	f.finish(t, "{n: 8, goal: all}", "{n: 5000, goal: first}", `{n: 8, goal: all, queens: "4,4", blocked: "1,1 8,8"}`,
		"{n: 5-7, methods: [backtrack, permute], repeat: 2, label: nightly}")
	visit("boards", "/jobs/13")
	b.press("[rel=next]")
	b.await(`[aria-label="Solution 13"]`)
	private := f.submitPrivate(t, spec.Spec{Sizes: "6"})
	for name, path := range map[string]string{
		"batches": "/", "large-board": "/jobs/14", "puzzle": "/jobs/15", "ledger": "/jobs/2", "workers": "/workers",
		"report": "/report?n=5-7", "compare": "/compare?old=1&new=5", "history": "/history?n=7&method=permute", "missing": "/jobs/99",
	} {
		visit(name, path)
	}
	visit("private", batchPath(private))
	b.press("#stalls button")
	b.await("h1 .done")

	b.press("footer button")
	b.await(".login")
}
