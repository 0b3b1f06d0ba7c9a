package e2e

import (
	"fmt"
	"slices"
	"testing"
)

// moveAndPaint moves a slider some stops from where it began, and gives the milliseconds until its answer is painted.
const moveAndPaint = `new Promise((done) => {
	const slider = document.getElementById("field-%s-slider"), started = performance.now();
	window.home ??= slider.valueAsNumber;
	const painted = () => requestAnimationFrame(() => setTimeout(() => done(performance.now() - started)));
	document.addEventListener("frame", painted, {once: true});
	slider.valueAsNumber = (window.home + slider.max * 1 - %d) %% (slider.max * 1 + 1);
	slider.dispatchEvent(new Event("input", {bubbles: true}));
})`

// BenchmarkInputToPaint times moves of five sliders, each until the browser has painted its answer.
func BenchmarkInputToPaint(b *testing.B) {
	const movesEach = 100
	eachVersion(b, func(b *testing.B, server *program) {
		page := newTab(b, server.url)
		var times []float64
		for _, c := range []struct{ link, param string }{
			{"/quantize?" + turnQuery + "&resolution=0.48&value=29.6", "value"},
			{"/quantize?" + turnQuery + "&resolution=0.48&value=29.6", "resolution"},
			{"/distance?at=30000,30000,30000&unit=cm", "at"},
			{"/time?elapsed=1d", "elapsed"},
			{"/depth?near=0.1&far=2000&at=600&separation=5cm", "near"},
		} {
			page.open(c.link)
			for move := range movesEach {
				times = append(times, eval[float64](page, fmt.Sprintf(moveAndPaint, c.param, move%24)))
			}
		}
		slices.Sort(times)
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(times[len(times)/2], "p50-ms")
		b.ReportMetric(times[len(times)*95/100], "p95-ms")
	})
}
