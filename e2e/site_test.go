//go:build long

package e2e

import (
	"bytes"
	"encoding/json"
	"net/http"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"ulpscope/internal/analysis"
	"ulpscope/internal/learn"
	"ulpscope/internal/testkit"
)

func TestSiteOpensEveryToolAndLesson(t *testing.T) {
	host, server := hostSite(t), start(t, t.TempDir())
	b := newTab(t, host.url)
	for i, each := range analysis.Tools {
		link := each.Link(each.Examples[1].Query)
		want := verdictOf(t, server.url, link)
		if i%2 == 0 {
			link = strings.Replace(link, "?", "/?", 1)
		}
		b.open(link)
		if b.text("h1") != want || !eval[bool](b, `[...document.querySelectorAll("form [name]")].some((e) => e.checkVisibility({visibilityProperty: true}))`) {
			t.Errorf("%s says %q, and the server %q; or its form is hidden", link, b.text("h1"), want)
		}
		if strays := eval[[]string](b, strayAddresses); len(strays) > 0 {
			t.Errorf("%s points outside the site: %v", link, strays)
		}
	}
	for _, lesson := range learn.Lessons {
		b.open(lesson.Link())
		if b.text("h1") != lesson.Title || len(eval[[]string](b, strayAddresses)) > 0 {
			t.Errorf("%s is headed %q, or points outside the site", lesson.Link(), b.text("h1"))
		}
	}
}

const strayAddresses = `[
	...[...document.querySelectorAll("[href]")].map((e) => new URL(e.getAttribute("href"), location.href).href),
	...performance.getEntriesByType("resource").map((e) => e.name),
].filter((address) => !address.startsWith(location.origin + "` + subPath + `/"))`

func TestSiteTypesGoesBackStopsAndExports(t *testing.T) {
	host, server := hostSite(t), start(t, t.TempDir())
	b := newTab(t, host.url)
	b.open("/quantize/")
	example := b.text("h1")
	b.choose("[name=resolution]", "0.7")
	b.until(`location.search.includes("resolution=0.7")`)
	b.settle()
	typed := b.text("h1")
	if want := verdictOf(t, server.url, "/quantize"+eval[string](b, "location.search")); typed != want || typed == example {
		t.Errorf("typing gave %q, and the server %q", typed, want)
	}
	downloads := b.keepDownloads()
	b.clickText("Export")
	b.clickText("Markdown")
	if exported := awaitFile(t, downloads, "quantize.md"); !bytes.Contains(exported, []byte("("+host.url+"/quantize?")) {
		t.Errorf("the export does not link to the site: %.300s", exported)
	}
	eval[bool](b, "history.back(), true")
	b.sees("h1", example)
	b.fill("[name=max]", "90")
	b.until(verdictIsFor("90"))

	host.bytesSent()
	b.do(chromedp.Navigate(b.base + "/drift/?at=30000&ops=rotate+z+1&steps=1e9"))
	b.sees("h1", "So far")
	b.stop()
	if sent := host.bytesSent(); sent > 300_000 {
		t.Errorf("a second page moved %d bytes", sent)
	}

	b.open("/")
	b.fill("#paste", "0.1"+kb.Enter)
	b.until(`location.pathname.endsWith("/float/")`)
	b.sees("h1", verdictOf(t, server.url, "/float?value=0.1"))
}

func TestSiteKeepsADroppedLevelInTheBrowser(t *testing.T) {
	host := hostSite(t)
	b := newTab(t, host.url)
	b.open("/")
	b.until(`document.body.innerText.includes("never leave your browser")`)
	b.upload(writeLevel(t, farRooms))
	b.sees("main", "cellar")
	b.settle()
	link := b.copied("[data-copy-link]")
	b.sees("#toast", "cannot be shared")

	b.open(strings.TrimPrefix(link, host.url))
	downloads := b.keepDownloads()
	b.click(`a[href*="/download?"][href*="as=glb"]`)
	if model := awaitFile(t, downloads, "*.glb"); !bytes.HasPrefix(model, []byte("glTF")) || !bytes.Contains(model, []byte("brick")) {
		t.Errorf("the download starts %.40q, or lost its material", model)
	}

	colleague := newTab(t, host.url)
	colleague.open(strings.TrimPrefix(link, host.url))
	colleague.sees("[data-result]", "Ask them for the file")
}

func TestSiteNeverShowsAVerdictForOtherInputs(t *testing.T) {
	host := hostSite(t)
	release := make(chan struct{})
	host.intercept = func(_ http.ResponseWriter, r *http.Request) bool {
		if strings.HasSuffix(r.URL.Path, ".wasm.gz") {
			select {
			case <-release:
			case <-r.Context().Done():
				return true
			}
		}
		return false
	}
	b := newTab(t, host.url)
	b.do(chromedp.Navigate(b.base + "/learn/"))
	b.clickText(learn.Lessons[0].Title)
	b.until(query(".exhibit svg"))

	b.do(chromedp.Navigate(b.base + "/float/?value=2.5"))
	b.until(`document.readyState === "complete"`)
	if !strings.HasPrefix(b.text("h1"), "Loading") || !eval[bool](b, query("[data-engine-progress]")+".checkVisibility()") {
		t.Errorf("while loading, the page says %q", b.text("h1"))
	}
	b.do(chromedp.Navigate(b.base + "/float/"))
	b.sees("h1", "0.1")
	b.fill("[name=value]", "2.5")
	b.sees("h1", "Loading")
	close(release)
	b.sees("h1", "2.5")
}

func TestSiteSaysWhatToDoWithoutWebAssembly(t *testing.T) {
	b := newTab(t, hostSite(t).url)
	b.beforeEachPage(`delete globalThis.WebAssembly`)
	b.do(chromedp.Navigate(b.base + "/float/?value=2.5"))
	b.sees("h1", "no WebAssembly")
	b.sees("[data-result]", "ulpscope run '/float?value=2.5'")
}

func TestAReportInALinkOpensOnTheSite(t *testing.T) {
	host := hostSite(t)
	author := newTab(t, start(t, t.TempDir(), "--site-url", host.url).url)
	author.open("/float?value=2.5")
	if link := author.copied("[data-copy-link]"); !strings.HasPrefix(link, host.url+"/float?") {
		t.Errorf("copied %s", link)
	}
	verdict := author.text("h1")
	author.clickText("Add to report")
	author.open("/reports")
	author.fill("#title", "<i>Why</i> 2.5")
	link := author.copied("[data-share-draft]")

	reader := newTab(t, "")
	reader.do(chromedp.Navigate(link))
	reader.sees("h1", "<i>Why</i> 2.5")
	reader.sees(".document .verdict", verdict)
}

func TestEngineGivesTheServersValuesOnEveryReleasedLink(t *testing.T) {
	host := hostSite(t)
	server := start(t, t.TempDir(), "--site-url", host.url, "--max-seconds", "3600")
	b := newTab(t, host.url)
	b.open("/float/")
	records, _ := filepath.Glob(filepath.Join(testkit.Root(t), "internal/analysis/testdata/links-*.jsonl"))
	seen := map[string]bool{}
	for _, record := range records {
		lines, _ := os.ReadFile(record)
		for line := range bytes.Lines(lines) {
			var promised struct{ Link string }
			if err := json.Unmarshal(line, &promised); err != nil || seen[promised.Link] {
				continue
			}
			seen[promised.Link] = true
			var got, want struct{ Values map[string]any }
			_ = json.Unmarshal([]byte(eval[string](b, askEngine("/api/v1"+promised.Link))), &got)
			_ = json.Unmarshal(fetch(t, server.url+"/api/v1"+promised.Link), &want)
			for key, value := range want.Values {
				if !reflect.DeepEqual(got.Values[key], value) {
					t.Errorf("%s: %s is %.200v in the browser, and %.200v on the server", promised.Link, key, got.Values[key], value)
				}
			}
		}
	}
	if len(seen) < 100 {
		t.Errorf("only %d links were compared", len(seen))
	}
}
