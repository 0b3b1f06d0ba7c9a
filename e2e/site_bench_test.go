//go:build long

package e2e

import (
	"fmt"
	"slices"
	"testing"

	"github.com/chromedp/chromedp"
)

// BenchmarkSite visits the static site with nothing cached, types, stops a long job, and visits again.
func BenchmarkSite(b *testing.B) {
	host := hostSite(b)
	page := newTab(b, host.url)
	page.beforeEachPage(`
		addEventListener("frame", () => (window.firstResult ??= performance.now()));
		new MutationObserver(() => {
			if (document.querySelector("[data-engine-progress]")?.value === 1) window.downloaded ??= performance.now();
		}).observe(document, {subtree: true, attributeFilter: ["value"]});`)
	page.open("/quantize/?min=-30&max=30&resolution=0.48&value=1")
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(host.bytesSent())/1e6, "first-visit-MB")
	b.ReportMetric(eval[float64](page, "firstResult - downloaded"), "first-result-ms")

	var keystrokes []float64
	for i := range 60 {
		field := []string{"value", "max"}[i%2]
		keystrokes = append(keystrokes, eval[float64](page, fmt.Sprintf(`new Promise((done) => {
			const field = document.querySelector("[name=%s]"), started = performance.now();
			const painted = () => requestAnimationFrame(() => setTimeout(() => done(performance.now() - started)));
			document.addEventListener("frame", painted, {once: true});
			Object.assign(field, {value: "%d"}).dispatchEvent(new Event("input", {bubbles: true}));
		})`, field, 20+i)))
		page.settle()
	}
	slices.Sort(keystrokes)
	b.ReportMetric(keystrokes[len(keystrokes)*95/100], "keystroke-p95-ms")

	page.do(chromedp.Navigate(host.url + "/drift/?at=30000&ops=rotate+z+1&steps=1e9"))
	page.sees("h1", "So far")
	b.ReportMetric(page.stop(), "stop-ms")

	host.bytesSent()
	page.open("/quantize/?min=-30&max=30&resolution=0.48&value=1")
	b.ReportMetric(float64(host.bytesSent()), "second-visit-bytes")
	b.ReportMetric(eval[float64](page, "firstResult"), "second-result-ms")
}
