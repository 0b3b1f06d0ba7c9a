// Package e2e drives the real program, in Chromium and from a shell.
package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"ulpscope/internal/testkit"
)

// patience bounds every wait. It is no speed goal: a loaded machine must pass too.
const patience = 60 * time.Second

// tab is a browser with a fresh profile, pointed at a running program. Any script error or CSP violation fails the test.
type tab struct {
	t    testing.TB
	ctx  context.Context
	base string
}

// visit starts the program and a browser, and opens path.
func visit(t testing.TB, path string) *tab {
	t.Helper()
	b := newTab(t, "")
	b.base = start(t, t.TempDir()).url
	b.open(path)
	return b
}

func newTab(t testing.TB, base string) *tab {
	t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(testkit.Program(t, "chromium", "chromium-browser", "google-chrome")),
		chromedp.WindowSize(1400, 1000), chromedp.DisableGPU, chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	allocator, release := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, closeTab := chromedp.NewContext(allocator)
	b := &tab{t, ctx, base}
	var mu sync.Mutex
	var faults []string
	t.Cleanup(func() {
		closeTab()
		release()
		mu.Lock()
		defer mu.Unlock()
		for _, fault := range faults {
			t.Errorf("in the browser: %s", fault)
		}
	})
	if err := chromedp.Do(ctx); err != nil {
		t.Fatal(err)
	}
	err := chromedp.Listen(ctx, func(event any) {
		mu.Lock()
		defer mu.Unlock()
		switch event := event.(type) {
		case *runtime.EventExceptionThrown:
			details, _ := json.Marshal(event.ExceptionDetails.Exception)
			faults = append(faults, string(details))
		case *log.EventEntryAdded:
			if event.Entry.Source == "security" || event.Entry.Source == "rendering" && event.Entry.Level == "error" {
				faults = append(faults, event.Entry.Text)
			}
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	// A window that is not in front sends no focus events.
	call(b, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	return b
}

func (b *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	if err := chromedp.Do(ctx, steps...); err != nil {
		b.t.Fatal(err)
	}
}

// call sends one DevTools command.
func call[P, R any](b *tab, command cdp.Command[P, R], params P) R {
	b.t.Helper()
	result, err := chromedp.Call(b.ctx, command, params)
	if err != nil {
		b.t.Fatal(err)
	}
	return result
}

func try[T any](b *tab, expression string) (T, error) {
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	return chromedp.Run(ctx, chromedp.Evaluate[T](expression, func(p *runtime.EvaluateParams) { p.AwaitPromise = new(true) }))
}

// eval returns the value of a JavaScript expression, awaited if it is a promise.
func eval[T any](b *tab, expression string) T {
	b.t.Helper()
	value, err := try[T](b, expression)
	if err != nil {
		b.t.Fatalf("%.200s: %v", expression, err)
	}
	return value
}

// query is the JavaScript for the first element that matches a selector.
func query(selector string) string { return fmt.Sprintf("document.querySelector(%q)", selector) }

// until waits for a JavaScript condition, across navigations too.
func (b *tab) until(condition string) {
	b.t.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(20 * time.Millisecond) {
		if met, _ := try[bool](b, "Boolean("+condition+")"); met {
			return
		}
		if time.Now().After(deadline) {
			b.t.Fatalf("never true: %s\nat %s\n%.1500s", condition, b.address(), b.text("h1")+"\n"+b.text("[data-result], main > :not([data-live])"))
		}
	}
}

// open loads a path, and waits until its live parts are connected and at rest.
func (b *tab) open(path string) {
	b.t.Helper()
	b.do(chromedp.Navigate(b.base + path))
	b.settle()
}

// settle waits until the page has loaded and no request is under way.
func (b *tab) settle() {
	b.t.Helper()
	b.until(`document.readyState === "complete" && (!document.querySelector("[data-live]") || document.body.dataset.socket === "open")`)
	eval[bool](b, `new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => done(true))))`)
	b.until(`!document.querySelector("[aria-busy]")`)
}

func (b *tab) address() string { return eval[string](b, "location.pathname + location.search") }

// text returns an element's text, with every kind of space made plain, or "" if there is no such element.
func (b *tab) text(selector string) string {
	return strings.Join(strings.Fields(eval[string](b, query(selector)+`?.textContent ?? ""`)), " ")
}

// sees waits until an element's text contains want.
func (b *tab) sees(selector, want string) {
	b.t.Helper()
	b.until(fmt.Sprintf(`%s?.textContent.replace(/\s+/g, " ").includes(%q)`, query(selector), want))
}

func (b *tab) focus(selector string) {
	b.t.Helper()
	b.until(query(selector))
	eval[bool](b, query(selector)+".focus(), true")
}

// fill replaces a field's text, a key at a time.
func (b *tab) fill(selector, text string) {
	b.t.Helper()
	b.focus(selector)
	eval[bool](b, query(selector)+".select(), true")
	b.press(kb.Backspace + text)
}

// press sends keys to whatever has the focus.
func (b *tab) press(keys string) {
	b.t.Helper()
	b.do(chromedp.KeyEvent(keys))
}

// choose picks an option of a list.
func (b *tab) choose(selector, value string) {
	b.t.Helper()
	eval[bool](b, fmt.Sprintf(`Object.assign(%s, {value: %q}).dispatchEvent(new Event("input", {bubbles: true}))`, query(selector), value))
}

// pointAt scrolls an element into view, and returns the point at those shares of its width and height.
func (b *tab) pointAt(element string, across, down float64) (x, y float64) {
	b.t.Helper()
	b.until(element)
	point := eval[[2]float64](b, fmt.Sprintf(
		`((e) => { e.scrollIntoView({block: "center"}); const r = e.getClientRects()[0]; return [r.x + r.width * %v, r.y + r.height * %v]; })(%s)`, across, down, element))
	return point[0], point[1]
}

// click clicks the first match of a selector with a real mouse event.
func (b *tab) click(selector string) {
	b.t.Helper()
	b.do(chromedp.MouseClickXY(b.pointAt(query(selector), 0.5, 0.5)))
}

// clickText clicks the first visible link, button, label or summary whose text contains label.
func (b *tab) clickText(label string) {
	b.t.Helper()
	element := fmt.Sprintf(`[...document.querySelectorAll("a, button, label, summary")].find((e) => e.checkVisibility() && e.textContent.replace(/\s+/g, " ").includes(%q))`, label)
	b.do(chromedp.MouseClickXY(b.pointAt(element, 0.5, 0.5)))
}

// drag sweeps the mouse across an element, between two shares of its width.
func (b *tab) drag(selector string, from, to float64) {
	b.t.Helper()
	x1, y := b.pointAt(query(selector), from, 0.5)
	x2, _ := b.pointAt(query(selector), to, 0.5)
	left := func(p *input.DispatchMouseEventParams) { chromedp.ButtonLeft(p); chromedp.ClickCount(1)(p) }
	b.do(chromedp.MouseEvent(chromedp.MousePressed, x1, y, left), chromedp.MouseEvent(chromedp.MouseMoved, (x1+x2)/2, y, chromedp.ButtonLeft),
		chromedp.MouseEvent(chromedp.MouseMoved, x2, y, chromedp.ButtonLeft), chromedp.MouseEvent(chromedp.MouseReleased, x2, y, left))
}

// upload chooses files in the page's file field.
func (b *tab) upload(paths ...string) {
	b.t.Helper()
	b.do(chromedp.SetUploadFiles(chromedp.CSS("input[type=file]"), paths))
}

// copied returns what clicking selector puts on the clipboard.
func (b *tab) copied(selector string) string {
	b.t.Helper()
	eval[bool](b, `window.copied = undefined, navigator.clipboard.writeText = async (text) => { window.copied = text; }, true`)
	b.click(selector)
	b.until("window.copied")
	return eval[string](b, "window.copied")
}

// emulate sets a media feature, such as prefers-color-scheme.
func (b *tab) emulate(feature, value string) {
	b.t.Helper()
	call(b, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: feature, Value: value}}})
}
