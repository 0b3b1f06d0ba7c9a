package e2e

import (
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const charts = `[...document.querySelectorAll("section .figure svg")].map((svg) => svg.innerHTML).join("")`

// verdictIsFor is the condition that quantize's result is for a range that ends at max.
func verdictIsFor(max string) string {
	return query(".section-actions .file") + `?.href.includes("&max=` + max + `&")`
}

func TestTypingUpdatesChartsThroughTheSocket(t *testing.T) {
	b := visit(t, "/quantize")
	before := eval[string](b, charts)
	eval[bool](b, `window.sameDocument = true, window.fetch = () => { throw new Error("not through the socket"); }, true`)

	b.fill("[name=max]", "90")
	b.until(verdictIsFor("90"))
	b.until(`location.search.includes("max=90")`)
	b.settle()
	if !eval[bool](b, `window.sameDocument && document.activeElement.name === "max" && document.activeElement.selectionStart === 2`) {
		t.Error("the page reloaded, or the caret moved")
	}
	typed, result := eval[string](b, charts), b.text(".answer")
	if typed == before {
		t.Error("the charts did not change")
	}

	link := b.copied("[data-copy-link]")
	b.sees("#toast", "only on this machine")
	if link != b.base+b.address() || !strings.Contains(link, "codec=range") {
		t.Errorf("copied %s at %s", link, b.address())
	}

	eval[bool](b, "history.back(), true")
	b.until(verdictIsFor("30"))
	b.until(query("[name=max]") + `.value === "30"`)

	b.open(strings.TrimPrefix(link, b.base))
	if eval[string](b, charts) != typed || b.text(".answer") != result {
		t.Error("the link gives another page")
	}
}

func TestBadInputKeepsTheLastGoodResult(t *testing.T) {
	b := visit(t, "/quantize")
	verdict := b.text("h1")
	b.focus("[name=resolution]")
	b.press(kb.End + "x")
	b.sees("#field-resolution-error", "0.48x")
	b.sees("[data-status]", "last good result")
	if b.text("h1") != verdict {
		t.Errorf("the verdict became %q", b.text("h1"))
	}
	b.press(kb.Backspace)
	b.until(`!document.querySelector(".stale, .field-error")`)
}

func TestAnEmptiedFieldKeepsItsPlace(t *testing.T) {
	b := visit(t, "/quantize?min=0&max=1&steps=9")
	b.fill("[name=steps]", "")
	b.settle()
	b.press("1000")
	b.sees(".answer", "10 bits")
}

func TestPlainRequestsServeUntilTheSocketIsBack(t *testing.T) {
	data := t.TempDir()
	server := start(t, data)
	b := newTab(t, server.url)
	b.open("/quantize")
	eval[bool](b, `window.Real = WebSocket, window.WebSocket = class extends Real { constructor(url) { super(window.mended ? url : url + "-gone"); } }, true`)
	server.kill()
	b.fill("[name=max]", "60")
	b.sees("[data-status]", "cannot be reached")

	start(t, data, "--addr", strings.TrimPrefix(server.url, "http://"))
	b.fill("[name=max]", "70")
	b.until(verdictIsFor("70"))
	b.until(`document.body.dataset.socket === "closed" && (window.mended = true)`)
	b.until(`document.body.dataset.socket === "open"`)
}

func TestFormWorksWithoutJavaScript(t *testing.T) {
	b := newTab(t, start(t, t.TempDir()).url)
	call(b, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
	b.do(chromedp.Navigate(b.base + "/quantize"))
	b.fill("[name=max]", "90")
	b.clickText("Compute")
	b.until(verdictIsFor("90"))
	if !eval[bool](b, `!document.body.dataset.socket && document.querySelectorAll(".figure svg path").length > 5`) {
		t.Error("scripts ran, or there are no charts")
	}
}

func TestChartsReadOffValuesByMouseAndKeyboard(t *testing.T) {
	b := visit(t, "/quantize")
	const chart = ".figure[tabindex]:not(.draggable)"
	x, y := b.pointAt(query(chart), 0.3, 0.5)
	b.settle()
	b.do(chromedp.MouseEvent(chromedp.MouseMoved, x, y))
	b.until(`!tip.hidden && /\d/.test(tip.textContent)`)
	hovered := b.text("#tip")
	b.focus(chart)
	b.press(kb.ArrowRight)
	if stepped := b.text("#tip"); stepped == hovered || stepped == "" {
		t.Errorf("the keyboard read %q after the mouse read %q", stepped, hovered)
	}
}

func TestANewFormatKeepsTheNumberThatTheBitsMade(t *testing.T) {
	b := visit(t, "/float?bits=0x3fc00000")
	b.choose("[name=format]", "f16")
	b.sees("h1", "1.5")
	b.until(`location.search.includes("value=1.5") && !document.querySelector(".stale")`)
}

func TestRowsKeepTheirSettingsShowTheirErrorsAndUndo(t *testing.T) {
	b := visit(t, "/packet?fields=on+bool%0Aat+range+min%3D-512+max%3D512+bits%3D16+count%3D3+was%3D64")
	b.focus(inRow(2, "[data-part=kind]"))
	b.choose(inRow(2, "[data-part=kind]"), "symmetric")
	b.until(query("[name=fields]") + `.value.includes("at symmetric min=-512 max=512 bits=16 count=3 was=64")`)
	b.settle()
	b.click(inRow(2, "[data-remove]"))
	b.until(`!location.search.includes("symmetric")`)
	eval[bool](b, "history.back(), true")
	b.fill(inRow(2, "[data-key=bits]"), "99")
	b.sees(inRow(2, ".problem"), "Line 2")
}

func TestChooserKeepsTheFocus(t *testing.T) {
	b := visit(t, "/quantize")
	b.focus(".chooser a:nth-child(3)")
	b.press(kb.Enter)
	b.until(query("[name=steps]"))
	b.press(kb.Tab)
	b.until(`document.activeElement.name === "steps"`)
}

func TestBackRestoresAListThatWasTypedOver(t *testing.T) {
	b := visit(t, "/float")
	eval[bool](b, `((list) => { list.querySelector("[data-other]").selected = true; return list.dispatchEvent(new Event("input", {bubbles: true})); })(`+query("[name=format]")+`)`)
	b.fill("input[name=format]", "e3m4")
	b.until(`location.search.includes("format=e3m4")`)
	eval[bool](b, "history.back(), true")
	b.until(query("select[name=format]") + `?.value === "f32"`)
}
