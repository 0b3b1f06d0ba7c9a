//go:build long

package e2e

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestStopDoesNotWaitBehindOldFramesOnASlowClient(t *testing.T) {
	b := newTab(t, start(t, t.TempDir(), "--max-seconds", "3600").url)
	b.open("/drift?at=30000&ops=rotate+z+1;rotate+x+2;rotate+y+3;rotate+z+4;rotate+x+5&steps=1000")
	call(b, emulation.SetCPUThrottlingRate, emulation.SetCPUThrottlingRateParams{Rate: 10})
	eval[bool](b, `window.drawn = 0, addEventListener("frame", () => window.drawn++), true`)
	b.choose("[name=steps]", "1e9")
	b.until("window.drawn >= 8")
	// Frames are counted, since a loaded machine could miss any deadline. At most one can be on its way.
	eval[bool](b, query("[data-stop]")+`.addEventListener("click", () => (window.drawn = 0)), true`)
	took := b.stop()
	if drawn := eval[int](b, "window.drawn"); drawn > 2 {
		t.Errorf("Stop waited behind %d frames", drawn-1)
	}
	t.Logf("stopped in %.0f ms", took)

	call(b, emulation.SetCPUThrottlingRate, emulation.SetCPUThrottlingRateParams{Rate: 1})
	b.clickText("Export")
	b.clickText("Markdown")
	b.sees("#toast", "was stopped")
}

func TestARefusedFileTakesTheResultsPlaceAndSurvivesAReload(t *testing.T) {
	b := visit(t, "/quantize")
	b.do(chromedp.EmulateViewport(1366, 660))
	table := filepath.Join(t.TempDir(), "log.csv")
	if err := os.WriteFile(table, []byte("turn,speed,height\n0.5,2.25,1.5\n-1.5,3.75,2.5\n0.25,1.5,0.5\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	b.upload(table)
	b.sees("[data-result]", "speed")
	b.until(`location.search.includes("samples=")`)
	b.open(b.address())
	choice := `[...document.querySelectorAll("[data-result] a")].find((a) => a.textContent.includes("speed"))`
	b.until(choice + ".getBoundingClientRect().bottom < innerHeight")
	eval[bool](b, choice+".click(), true")
	b.until(`location.search.includes("column=speed") && location.search.includes("samples=")`)
}

func TestTheDraftLosesNothing(t *testing.T) {
	b := visit(t, "/float")
	saved := saveReport(t, b.base, "Earlier", "/float?value=2", "/float?value=3")
	b.open("/reports")
	b.fill("#links", "/calc"+kb.Enter+b.base+"/r/"+saved)
	b.open("/reports")
	b.fill("#title", "<i>Three</i>")
	link := b.copied("[data-share-draft]")
	b.until(`document.querySelectorAll("[data-items] li").length === 3`)

	reader := newTab(t, start(t, t.TempDir()).url)
	reader.open(strings.TrimPrefix(link, b.base))
	reader.sees("h1", "<i>Three</i>")
	reader.until(`document.querySelectorAll(".document .inputs").length === 3`)
	reader.open(strings.TrimPrefix(link[:len(link)-20], b.base))
	reader.sees("h1", "cannot be opened")
}

func TestWhatIsTakenRightAfterAnEditIsForThatEdit(t *testing.T) {
	b := newTab(t, delayingProxy(t, start(t, t.TempDir()).url, 300*time.Millisecond))
	b.open("/float?value=1")
	b.fill("[name=value]", "2.5")
	if link := b.copied("[data-copy-link]"); !strings.Contains(link, "value=2.5") {
		t.Errorf("copied %s", link)
	}
	b.fill("[name=value]", "twelve")
	b.clickText("Add to report")
	b.sees("#toast", "Nothing was added")
}

func TestCodeKeepsItsLanguageAndDownloads(t *testing.T) {
	b := visit(t, "/quantize?min=0&max=1&bits=8&name=health")
	const unfold = `document.querySelectorAll("details.section").forEach((d) => (d.open = true)), true`
	eval[bool](b, unfold)
	b.click(`[data-language="rust"]`)
	b.sees(".code pre", "pub fn health_encode")
	downloads := b.keepDownloads()
	b.click("[data-save-code]")
	if got, want := awaitFile(t, downloads, "health.rs"), fetch(t, b.base+"/api/v1"+b.address()+"&output=rust"); !bytes.Equal(got, want) {
		t.Errorf("the download differs from the API's source:\n%s", got)
	}
	b.open("/direction")
	eval[bool](b, unfold)
	b.sees(".code pre", "pub fn")
}

func TestAFoldedSectionIsDrawnWhenItIsOpened(t *testing.T) {
	b := visit(t, "/float")
	b.fill("[name=value]", "2.5")
	b.until(query("#command [data-deferred]"))
	b.settle()
	b.click("#command summary")
	b.sees("#command pre", "--value 2.5")
	b.fill("[name=value]", "7")
	b.sees("#command pre", "--value 7")
}

func TestTheHomeBoxNamesItsReadingAndTakesAFile(t *testing.T) {
	b := visit(t, "/")
	b.fill("#paste", "3f800000"+kb.Enter)
	b.until(`location.pathname === "/float"`)
	b.sees(".readings", "Read as")
	b.open("/")
	model, _ := writeLevel(t, farRooms)
	b.upload(model)
	b.until(`location.pathname === "/level"`)
	b.sees("main", "cellar")
}

func TestAPasteTooLongForALinkIsTakenAsAFile(t *testing.T) {
	b := visit(t, "/")
	eval[bool](b, query("#paste")+`.value = Array.from({length: 9000}, (_, i) => Math.sin(i)).join("\n"), true`)
	b.clickText("Look")
	b.until(`location.search.includes("samples=")`)
	b.sees("main", "9000")
}
