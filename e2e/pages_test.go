package e2e

import (
	"testing"
)

func TestFirstLoadIsSmallAndLocal(t *testing.T) {
	const budget = 300_000
	b := visit(t, "/healthz")
	for _, page := range []string{"/", "/quantize"} {
		b = newTab(t, b.base) // with nothing cached
		b.open(page)
		const entries = `[...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")]`
		size := eval[float64](b, `document.fonts.ready.then(() => `+entries+`.reduce((sum, e) => sum + e.transferSize, 0))`)
		t.Logf("%s: %.0f bytes", page, size)
		if size > budget || size < 50_000 || !eval[bool](b, entries+`.every((e) => e.name.startsWith(location.origin))`) {
			t.Errorf("%s loads %v bytes, or something from outside", page, size)
		}
	}
}

func TestAnimationsRespectReducedMotion(t *testing.T) {
	b := visit(t, "/distance?at=300000&unit=cm&view=mesh")
	b.sees("[data-play]", "Pause")
	b.emulate("prefers-reduced-motion", "reduce")
	b.open(b.address())
	b.sees("[data-play]", "Play")
	const shown = `[...document.querySelector(".player").parentElement.querySelectorAll("[data-frame]")].findIndex((f) => !f.hasAttribute("display"))`
	eval[int](b, "window.still = "+shown)
	b.click("[data-play]")
	b.until(shown + " !== window.still")
}
