//go:build long

package e2e

import (
	"strings"
	"testing"
)

func TestRotationFromAToleranceToCopiedCode(t *testing.T) {
	b := visit(t, "/rotation")
	b.sees("h1", "32 bits keep every rotation within 0.276°")

	b.fill("[name=tolerance]", "0.1")
	b.sees("h1", "32 bits are not enough for 0.1°")
	b.settle()
	b.clickText("Use 38 bits")
	b.sees("h1", "38 bits are enough")
	b.until(query("[name=bits]") + `.value === "12"`)
	b.settle()

	if code := b.copied("#section-code [data-copy-code]"); !strings.Contains(code, "rotation_encode") || !strings.Contains(code, "bits=12") {
		t.Errorf("copied %.200s", code)
	}
}

func TestRotationKeepsItsMeaningAcrossForms(t *testing.T) {
	b := visit(t, "/rotation?codec=quat-smallest-three&bits=20&euler=0+90+90")
	b.clickText("Quaternion")
	b.until(query("[name=value]") + `?.value === "0.5 0.5 0.5 0.5"`)
	b.settle()

	// 20 bits are too many for this codec, so choosing it must drop them.
	b.choose("[name=codec]", "quat-heist")
	b.sees("h1", "64 bits")
	b.settle()
	b.clickText("Where this codec comes from")
	b.sees("#section-heist", "does not beat smallest three")
	b.settle()

	b.clickText("How often the error is large")
	b.until(query("#section-by_angle svg"))
	b.settle()
	b.drag("#section-by_angle svg", 0.6, 0.3)
	b.until(`/map_angle=[34]\d/.test(location.search)`)
}

func TestTheWorstRotationOutlastsItsTabs(t *testing.T) {
	b := visit(t, "/rotation")
	b.clickText("Show the worst")
	b.until(query("[name=value]"))
	b.settle()
	value, outcome := eval[string](b, query("[name=value]")+".value"), b.text("#section-pose h2")
	for _, tab := range [][2]string{{"Euler", "euler"}, {"Axis-angle", "axis_angle"}, {"Quaternion", "value"}} {
		b.clickText(tab[0])
		b.until(query("[name=" + tab[1] + "]:not([type=hidden])"))
		b.settle()
		if got := b.text("#section-pose h2"); got != outcome || got == "" {
			t.Errorf("as %s: %q, and not %q", tab[0], got, outcome)
		}
	}
	if got := eval[string](b, query("[name=value]")+".value"); got != value {
		t.Errorf("%s became %s", value, got)
	}
}

func TestDirectionLoadsItsWitness(t *testing.T) {
	b := visit(t, "/direction")
	b.clickText("Show the worst")
	b.sees("#section-pose", "Yours comes back 0.957° off")
	b.settle()

	b.fill("[name=value]", "0 0 2")
	b.sees("main", "This direction has length 2, not 1.")
	b.sees("#section-pose", "comes back unchanged")
}

func TestColourFromATintToItsCure(t *testing.T) {
	const isTinted = `[...document.querySelectorAll("#section-gradient rect[color]")].some((r) => !/^#(..)\1\1$/.test(r.getAttribute("color")))`
	b := visit(t, "/color")
	b.sees("h1", "tints greys")
	b.until(isTinted)
	b.drag("#section-by_brightness svg", 0.5, 0.7)
	b.until(`location.search.includes("at=")`)
	b.settle()
	b.clickText("Use RGB9E5")
	b.sees("h1", "Enough for 1%")
	b.until("!" + isTinted)
}
