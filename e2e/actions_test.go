package e2e

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/page"
)

// quoted returns text as a JavaScript string.
func quoted(text string) string {
	encoded, _ := json.Marshal(text)
	return string(encoded)
}

// verdictOf returns a server's verdict on a link, spaced as tab.text would give it.
func verdictOf(t testing.TB, server, link string) string {
	t.Helper()
	var result struct{ Verdict string }
	if err := json.Unmarshal(fetch(t, server+"/api/v1"+link), &result); err != nil {
		t.Fatal(err)
	}
	return strings.Join(strings.Fields(result.Verdict), " ")
}

// beforeEachPage runs a script ahead of each page's own.
func (b *tab) beforeEachPage(script string) {
	b.t.Helper()
	call(b, page.Enable, page.EnableParams{})
	call(b, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script})
}

// stop presses Stop, and returns the milliseconds until the page says that the job has stopped.
func (b *tab) stop() float64 {
	b.t.Helper()
	b.until(query("[data-stop]"))
	return eval[float64](b, `new Promise((done) => {
		const started = performance.now();
		document.addEventListener("frame", () => document.querySelector(".progress.stopped") && done(performance.now() - started));
		document.querySelector("[data-stop]").click();
	})`)
}

// keepDownloads returns the folder that downloads go to from now on.
func (b *tab) keepDownloads() string {
	b.t.Helper()
	dir := b.t.TempDir()
	call(b, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: dir})
	return dir
}

// awaitFile returns the first whole download whose name fits a pattern.
func awaitFile(t testing.TB, dir, pattern string) []byte {
	t.Helper()
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		if names, _ := filepath.Glob(filepath.Join(dir, pattern)); names != nil {
			if content, err := os.ReadFile(names[0]); err == nil && len(content) > 0 {
				return content
			}
		}
	}
	t.Fatalf("%s was never downloaded", pattern)
	return nil
}
