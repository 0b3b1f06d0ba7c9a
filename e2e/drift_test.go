//go:build long

package e2e

import (
	"strconv"
	"strings"
	"testing"
)

func TestALongDriftShowsProgressAndStops(t *testing.T) {
	// A loaded machine must not refuse the job as too slow.
	b := newTab(t, start(t, t.TempDir(), "--max-seconds", "3600").url)
	b.open("/drift?at=100,0,0&ops=rotate+z+1&steps=1000")
	const curve = `document.querySelector("#section-error svg").innerHTML`
	before := eval[string](b, curve)

	// Typed a key at a time, the steps would pass through shorter jobs.
	b.choose("[name=steps]", "1e9")
	b.sees("h1", "So far")
	b.until(query("progress") + "?.value > 0")
	first, drawn := eval[float64](b, query("progress")+".value"), eval[string](b, curve)
	b.until(`!document.querySelector("progress") || ` + curve + " !== " + strconv.Quote(drawn))
	b.stop() // not by its place, which each frame may change
	b.sees(".progress.stopped", "Stopped at")
	b.settle()
	if first >= 100 || drawn == before || !strings.HasPrefix(b.text("h1"), "So far") {
		t.Errorf("at %v%% the chart was not drawn anew, or the partial result went: %q", first, b.text("h1"))
	}

	b.choose("[name=steps]", "3600")
	b.sees("h1", "after 1 min")
	b.until(`!document.querySelector(".progress")`)
}

func TestDriftOperationsInRowsAndViews(t *testing.T) {
	b := visit(t, "/drift?at=300000,0,0&ops=translate+0+1+0&steps=600")
	b.clickText("Operations")
	b.sees("h1", "no operation has added any error")

	b.clickText("Add operation")
	const second = "[data-row]:nth-of-type(2) "
	b.focus(second + "[data-part=kind]")
	b.choose(second+"[data-part=kind]", "move")
	b.fill(second+"[data-part=arguments]", "0.9 0 0")
	b.sees("h1", "“move 0.9 0 0”, which adds 9 m")
	b.until(query("[name=ops]") + `.value.includes("move 0.9 0 0")`)
	b.settle()

	b.clickText("Cures")
	b.sees("#section-by_cure", "compensated summation")
	b.fill("[name=ops]", "rotate z 1")
	b.settle()
	b.clickText("Far pivot")
	b.sees("[data-result]", "another motion, not a cure")
	b.sees("#section-boom", "About its own centre")
}
