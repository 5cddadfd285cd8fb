package web

import (
	"context"
	"flag"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/nqueens-batch/queens/internal/spec"
	"github.com/nqueens-batch/queens/internal/testenv"
	"github.com/nqueens-batch/queens/store"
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

func (b browser) eventually(condition string) {
	b.t.Helper()
	testenv.Eventually(b.t, condition, func() bool {
		holds, err := chromedp.Run(b.step(), chromedp.Evaluate[bool](condition))
		return err == nil && holds // it fails while one page gives way to the next
	})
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
	}{{"light", 390}, {"dark", 390}, {"dark", 1100}, {"light", 1100}} {
		_, err := chromedp.Call(b.step(), emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
			Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: look.scheme}},
		})
		check(b.t, err)
		b.do(chromedp.EmulateViewport(look.width, 600))
		b.eventually(fmt.Sprintf(`[...document.querySelectorAll(".plot img")].every(plot => plot.complete && plot.currentSrc.includes("narrow") == %t)`, look.width < 700))
		for flaw, condition := range map[string]string{
			"is wider than the window": `document.documentElement.scrollWidth > innerWidth`,
			"has a table that scrolls": `[...document.querySelectorAll(".scroll")].some(box => box.scrollWidth > box.clientWidth)`,
			"names a flag":             `/(^|\s)--?[a-z]/.test(document.body.innerText)`,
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
		"pivot": "/report?batch=5&pivot=true&measure=examined", "row": "/report/jobs?n=7&job=5", "own-board": "/batches/4", "filtered": "/?state=failed",
	} {
		visit(name, path)
	}
	visit("private", batchPath(private))
	b.press("#stalls button")
	b.await("h1 .done")

	b.press("footer button")
	b.await(".login")
}

// centreOf is where a finger would press the element.
func (b browser) centreOf(selector string) [2]float64 {
	b.t.Helper()
	centre, err := chromedp.Run(b.step(), chromedp.Evaluate[[2]float64](fmt.Sprintf(
		`{ const element = document.querySelector(%q); element.scrollIntoView({block: "nearest"}); const box = element.getBoundingClientRect(); [box.x + box.width/2, box.y + box.height/2] }`, selector)))
	check(b.t, err)
	return centre
}

func TestHabitsInABrowser(t *testing.T) {
	t.Parallel()
	f, b := newFixture(t, Config{Token: token}), newBrowser(t)
	f.headers = []string{"Authorization: Bearer " + token}
	b.do(chromedp.Navigate(f.url + formPath))
	b.enter("[name=token]", token)
	b.press(".login button")

	// Both submissions of a double click reach the server.
	b.enter("[name=n]", "6")
	b.holds(`{ const form = document.getElementById("submit"); fetch(form.action, {method: "post", body: new URLSearchParams(new FormData(form))}).then(() => window.sent = true); true }`)
	b.eventually(`window.sent === true`)
	b.press("#submit button")
	b.eventually(`location.pathname == "/batches/1"`)
	f.do(t, "GET /batches/2", "").expect(t, http.StatusNotFound)

	for _, width := range []int64{390, 1100} {
		b.do(chromedp.EmulateViewport(width, 600))
		for _, step := range [][2]string{{"pause", "paused"}, {"resume", "running"}, {"cancel", "cancelled"}, {"retry", "running"}} {
			at := b.centreOf("button." + step[0])
			b.do(chromedp.MouseClickXY(at[0], at[1]))
			b.eventually(fmt.Sprintf(`document.readyState == "complete" && document.querySelector("h1 .%s") !== null`, step[1]))
			if at != b.centreOf("button."+step[0]) || !b.holds(fmt.Sprintf(`document.elementFromPoint(%v, %v).disabled`, at[0], at[1])) {
				t.Errorf("at %d px, a second click on %s would not land on that button, disabled", width, step[0])
			}
		}
	}

	b.do(chromedp.Navigate(f.url + "/report?n=6"))
	b.enter("[name=n]", "7")
	b.press("main form button")
	b.holds(`history.back(), true`)
	b.eventually(`location.search == "?n=6" && document.querySelector("[name=n]").value == "6"`)

	// The script ends its loop in the same step in which it shows either notice.
	b.do(chromedp.Navigate(f.url + "/batches/1"))
	b.holds(`fetch("/logout", {method: "post"}), true`)
	b.await("#logged-out")
	b.press("#logged-out a")
	b.enter("[name=token]", token)
	b.press(".login button")
	b.await("h1 .running")
	check(t, f.app.DeleteAll(t.Context(), []store.Batch{{ID: 1}}))
	b.await("#deleted")
	if !b.holds(`[...document.querySelectorAll(".actions button")].every(button => button.disabled)`) {
		t.Error("a deleted batch still offers its buttons")
	}
}
