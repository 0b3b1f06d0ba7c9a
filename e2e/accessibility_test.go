//go:build long

package e2e

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/chromedp/chromedp"

	"ulpscope/internal/analysis"
	"ulpscope/internal/testkit"
	"ulpscope/internal/tool"
)

// everyPage lists the home page, the lessons, the reports, errors, and each tool in each of its views.
func everyPage(b *tab) []string {
	b.open("/learn")
	pages := eval[[]string](b, `[...new Set([...document.querySelectorAll('main a[href^="/learn/"]')].map((a) => a.pathname))]`)
	saved := saveReport(b.t, b.base, "A report", "/quantize", "/distance", "/calc")
	pages = append(pages, "/", "/learn", "/reports", "/shared#link=%2Ffloat&version=1", "/r/"+saved, "/r/"+saved+"?recheck=true", "/nothing", "/open?text=what", "/calc?expr=1%2B", "/quantize?samples=sample")
	for _, each := range analysis.Tools {
		pages = append(pages, "/"+each.Name)
		if view := each.Param("view"); view != nil {
			for _, option := range view.Kind.Options[1:] {
				pages = append(pages, tool.ParseQuery(each.Examples[0].Query).With("view", option.Value).Link("/"+each.Name))
			}
		}
	}
	slices.Sort(pages)
	return pages
}

func TestEveryPageIsAccessibleAndFitsAPhone(t *testing.T) {
	axe, err := os.ReadFile(filepath.Join(testkit.NodeModule(t, "axe-core"), "axe.min.js"))
	if err != nil {
		t.Fatal(err)
	}
	b := visit(t, "/")
	// Preloading would fetch the stylesheet by script, which only adds a rule about screen orientation.
	const violations = `axe.run({preload: false, resultTypes: ["violations"]}).then(({violations}) =>
		violations.map((v) => v.id + ": " + v.nodes[0].html.slice(0, 200) + " " + v.nodes[0].failureSummary))`
	eval[bool](b, string(axe)+`; document.querySelector("h1").style.color = "#eee"; true`)
	if planted := eval[[]string](b, violations); len(planted) != 1 {
		t.Fatalf("one planted fault was reported as %v", planted)
	}
	audit := func(page, look string) {
		b.settle()
		for _, fault := range eval[[]string](b, violations) {
			t.Errorf("%s, %s: %s", page, look, fault)
		}
	}
	for _, page := range everyPage(b) {
		b.do(chromedp.EmulateViewport(1366, 660))
		b.emulate("prefers-color-scheme", "light")
		b.open(page)
		eval[bool](b, string(axe)+`; document.querySelectorAll("main details").forEach((d) => d.open = true); true`)
		audit(page, "light")

		b.do(chromedp.EmulateViewport(390, 800))
		b.emulate("prefers-color-scheme", "dark")
		audit(page, "dark, 390 px")
		if extra := eval[float64](b, "document.documentElement.scrollWidth - innerWidth"); extra > 0 {
			t.Errorf("%s overflows a phone by %v px", page, extra)
		}
	}
}
