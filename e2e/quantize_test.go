package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestFromARangeAndAToleranceToCopiedCode(t *testing.T) {
	b := visit(t, "/pick")
	b.fill("[name=min]", "0")
	b.fill("[name=max]", "10")
	b.fill("[name=tolerance]", "0.005")
	b.sees("h1", "10 bits are enough: 0° to 10° comes back within 0.004889°")
	b.settle()
	b.clickText("Rust")
	b.sees("#section-source", "fn turn_encode")
	b.settle()
	code := b.copied("#section-source [data-copy-code]")
	for _, want := range []string{"fn turn_encode", "fn turn_decode", "[0, 10] in 10 bits", "Worst error 0.004888057708740234", "/quantize?codec=range&min=0&max=10&bits=10"} {
		if !strings.Contains(code, want) {
			t.Errorf("the copied code lacks %q:\n%s", want, code)
		}
	}
	b.clickText("See how it works")
	b.sees("h1", "in 10 bits, 0° to 10° comes back within 0.004889°")
}

func TestFixesRowsAndGesturesChangeTheCodec(t *testing.T) {
	b := visit(t, "/quantize")
	b.clickText("Use 126 steps, still 7 bits")
	b.until(`document.querySelector("[name=steps]")?.value === "126" && !document.body.textContent.includes("Zero does not survive")`)
	b.settle()

	b.click("#section-by_bits tbody tr:first-child")
	b.until(`document.querySelector("[name=steps]")?.value === "62"`)
	b.settle()

	b.drag("#section-round_trip .figure svg", 0.8, 0.3)
	b.until(`Number(document.querySelector("[name=value]").value) < 28`)
	b.settle()

	b.drag("#section-errors .figure svg", 0.6, 0.8)
	b.until(`Number(new URLSearchParams(location.search).get("zoom_min")) > 0`)
	b.settle()
	b.clickText("Reset")
	b.sees("#section-errors", "sweep to zoom")
}

func TestChoosingAffineDerivesItsScaleFromTheRange(t *testing.T) {
	b := visit(t, "/quantize?min=0&max=6&bits=8")
	b.choose("[name=codec]", "affine")
	b.sees("#section-lesson", "zero point −128")
	b.settle()
	b.fill("[name=max]", "255")
	b.until(`document.querySelector("[name=scale]").value === "1"`)
	b.settle()

	// Once the scale is the user's own, a new range leaves it alone.
	b.fill("[name=scale]", "2")
	b.sees("#section-lesson", "Each code is worth 2,")
	b.settle()
	b.fill("[name=max]", "300")
	b.sees("h1", "0 to 300 comes back")
	b.sees("#section-lesson", "Each code is worth 2,")
}

func TestADroppedFileOffersItsColumns(t *testing.T) {
	path := filepath.Join(t.TempDir(), "turns.csv")
	if err := os.WriteFile(path, []byte("tick;yaw\r\n1;0,5\r\n2;-45\r\n3;12,25\r\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	b := visit(t, "/quantize")
	b.upload(path)
	b.sees("#field-column-error", "yaw")
	b.clickText("yaw")
	b.sees("#section-samples", "3 values")
	b.sees("#section-sample_errors", "−45 to 12.25")
}

func TestSayingWhatTheNumberIsChangesTheUnits(t *testing.T) {
	b := visit(t, "/quantize?codec=float&format=f16&min=0&max=1")
	b.choose("[name=quantity]", "uv")
	b.sees("h1", "2048-pixel texture")
	b.settle()
	b.fill("[name=texture]", "4096")
	b.sees("h1", "Not enough: in 16 bits, UVs can be 1")
	b.settle()
	b.clickText("Use a range of 65,535 steps, still 16 bits")
	b.sees("h1", "Enough: in 16 bits")
}
