//go:build long

package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"ulpscope/internal/testkit"
)

func (b *tab) fieldHolds(label, want string) {
	b.until(fmt.Sprintf("%s.value === %q", query("[data-result] input[aria-label='"+label+"']"), want))
}

func TestBitsToggleByClickDragAndKeyboard(t *testing.T) {
	b := visit(t, "/float?value=1")
	b.click("#section-bits button.bit")
	b.sees("h1", "0xbf800000 is −1")
	b.fieldHolds("Decimal", "-1")

	b.press(kb.ArrowRight + " ")
	b.sees("h1", "0xff800000 is −∞")
	b.settle()

	b.drag("#section-bits .bit-group:nth-child(3) .bit-row", 0.02, 0.98)
	b.sees("h1", "quiet NaN")
	b.until(`location.search.includes("bits=0xffffffff")`)
}

func TestEverySpellingFollowsTheOthers(t *testing.T) {
	b := visit(t, "/float?value=1")
	for _, edit := range []struct{ label, text, pattern string }{
		{"Exponent", "130", "0x41000000"},
		{"Significand", "0x400000", "0x41400000"},
		{"Sign", "1", "0xc1400000"},
		{"Hex float", "0x1.8p1", "0x40400000"},
		{"Bytes", "00 00 80 3F", "0x3f800000"},
		{"Decimal", "0.5", "0x3f000000"},
	} {
		b.fill("[data-result] input[aria-label='"+edit.label+"']", edit.text)
		b.fieldHolds("Pattern", edit.pattern)
		b.settle()
		b.fieldHolds(edit.label, edit.text)
	}
	b.clickText("Next value")
	b.fieldHolds("Decimal", "0.50000006")
}

func TestPastedBytesAreReadInBothOrders(t *testing.T) {
	b := visit(t, "/float")
	b.fill("[name=value]", "00 00 80 3F")
	b.sees(".field-error", "Read it as bytes")
	b.settle()
	b.clickText("Read it as bytes")
	b.sees("h1", "0x3f800000 is 1")
	b.clickText("4.6006e-41")
	b.sees("h1", "0x0000803f")
	b.until(query("[name=byte_order]") + `.value === "big"`)
}

func TestASyntaxErrorPointsAtItsPlace(t *testing.T) {
	b := visit(t, "/calc")
	b.fill("[name=expr]", "1 + * 2")
	b.until(query(".field-error") + `?.textContent.includes("1 + * 2\n    ^")`)
	b.fill("[name=expr]", "1e16 + 1")
	b.sees("#section-steps", "absorption")
}

// tabTo presses Tab until the focus is on a match of the selector.
func (b *tab) tabTo(selector string) {
	for range 60 {
		b.press(kb.Tab)
		if eval[bool](b, fmt.Sprintf("document.activeElement.matches(%q)", selector)) {
			return
		}
	}
	b.t.Fatalf("Tab never reaches %s", selector)
}

func TestALessonCanBeWalkedByKeyboard(t *testing.T) {
	b := visit(t, "/learn")
	b.tabTo(".syllabus a")
	b.press(kb.Enter)
	b.sees("h1", "small enough")
	b.settle()

	b.tabTo("#part1 button.bit")
	b.press(kb.End + " ")
	b.sees("#part1 .listing", "1 + 0/4")

	shown := func(selector string) bool { return eval[bool](b, query(selector)+".checkVisibility()") }
	if shown("#part2 .why") || shown("#part2 .figure") {
		t.Error("the answer shows before it is asked for")
	}
	b.tabTo("#part2 input[type=radio]")
	b.press(kb.ArrowRight)
	b.tabTo("#part2 summary")
	b.press(kb.Enter)
	if !shown("#part2 .if-wrong") || shown("#part2 .if-right") || !shown("#part2 .figure") {
		t.Error("a wrong guess is not marked, or the figure stays hidden")
	}

	b.tabTo("#part3 input[type=radio]")
	b.press(" ")
	b.tabTo("#part3 summary")
	b.press(kb.Enter)
	if !shown("#part3 .if-right") {
		t.Error("a right guess is not marked")
	}

	b.tabTo("#part4 button.bit")
	b.press(" ")
	b.sees("#part4 .listing", "−2.70")
	b.sees("#part1 .listing", "1 + 0/4")

	b.tabTo(".takeaway a")
	b.press(kb.Enter)
	b.sees("h1", "e3m2 stores 2.7 as 2.5")
	if !strings.HasPrefix(b.address(), "/float?") {
		t.Errorf("the lesson ends at %s", b.address())
	}
}

// Twelve floats make several lines in any dump.
const pastedFloats = "0.1 1 -2.5 3.1415927 10000 0.5 100 7 8 9 10 11"

// dumps returns what real programs print for pastedFloats.
func dumps(t *testing.T) map[string]string {
	run := func(name string, args ...string) string {
		out, err := exec.CommandContext(t.Context(), testkit.Program(t, name), args...).Output()
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		return string(out)
	}
	file := filepath.Join(t.TempDir(), "floats")
	source := "float floats[] = {" + strings.ReplaceAll(pastedFloats, " ", ", ") + "};"
	if err := os.WriteFile(file+".c", []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	run("gcc", "-g", "-c", file+".c", "-o", file+".o")
	gdb := func(command string) string { return run("gdb", "-q", "-nx", "-batch", "-ex", command, file+".o") }
	gdb("dump binary value " + file + " floats")
	return map[string]string{
		"xxd": run("xxd", file), "hexdump": run("hexdump", "-C", file),
		"gdb in hex": gdb("x/48xb floats"), "gdb in decimal": gdb("x/48db floats"),
	}
}

func (b *tab) listsPastedFloats() {
	b.t.Helper()
	b.until(fmt.Sprintf(`[...document.querySelectorAll("#section-bytes tbody tr")]
		.map(row => row.cells[2].textContent.trim().replace("−", "-")).join(" ") === %q`, pastedFloats))
}

func TestRealDumpsPasteThroughTheClipboard(t *testing.T) {
	b := visit(t, "/")
	for name, dump := range dumps(t) {
		if strings.Count(dump, "\n") < 3 {
			t.Fatalf("%s printed too few lines: %q", name, dump)
		}
		b.open("/float?bytes=00+00+00+00")
		b.pasteThroughClipboard("[name=bytes]", dump)
		b.listsPastedFloats()

		b.open("/")
		b.pasteThroughClipboard("#paste", dump)
		b.press(kb.Enter)
		b.listsPastedFloats()
	}
}

func TestFlippingABitOfPastedBytesMovesNothing(t *testing.T) {
	b := visit(t, "/float?bytes=3F+80+00+00&byte_order=big")
	top := query("#section-bits .bit-row") + ".getBoundingClientRect().top"
	before := eval[float64](b, top)
	b.drag("#section-bits .bit-group:nth-child(3) .bit-row", 0.02, 0.98)
	b.sees("h1", "0x3fffffff")
	b.settle()
	b.until(query("[name=bytes]") + `.value === "3F FF FF FF" && ` + query("[name=byte_order]") + `.value === "big"`)
	if after := eval[float64](b, top); after != before {
		t.Errorf("the bits moved from %v px to %v", before, after)
	}
}

func TestTabsAndFormatsKeepWhatWasMeant(t *testing.T) {
	b := visit(t, "/float?bits=0x7fa00001")
	b.clickText("Number")
	b.until(query("[name=value]") + "!== null")
	b.settle()
	b.sees("h1", "0x7fa00001 is a signalling NaN")
	b.fill("[name=value]", "2")
	b.sees("h1", "Exact: 2 fits")

	b.open("/float?bits=0x3dcccccd")
	b.choose("[name=format]", "f64")
	b.sees("#section-exact", "0.100000001490116119384765625")

	b.open("/float?bits=0x3c00")
	b.choose("[name=format]", "f16")
	b.sees("h1", "0x3c00 is 1 in f16")
}

func TestEachPresetGivesItsLanguagesAnswer(t *testing.T) {
	b := visit(t, "/calc?expr=round(-2.5)")
	b.click("#section-presets a[href*=python]")
	b.sees("h1", "exactly −2 in Python")
	b.choose("[name=language]", "c")
	b.sees("h1", "exactly −3 in C")
}
