package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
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
