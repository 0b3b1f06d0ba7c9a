//go:build long

package e2e

import (
	"bytes"
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"

	"ulpscope/internal/testkit"
)

func TestAMessageGoesFromRowsToCopiedCode(t *testing.T) {
	b := visit(t, "/packet")
	b.sees("h1", "the fields shrink from 80 bits to 12, the packet only from 38 bytes to 30")

	b.clickText("Add field")
	b.sees("h1", "bits to 13")
	b.settle()
	b.fill(inRow(3, "[data-part=name]"), "look")
	b.focus(inRow(3, "[data-part=kind]"))
	b.choose(inRow(3, "[data-part=kind]"), "quat-smallest-three")
	b.sees("#section-fields", "Smallest three")
	b.fill(inRow(3, "[data-key=bits]"), "9")
	b.sees("[data-result]", "41 bits")
	b.settle()

	b.click(inRow(3, "[data-move='-1']"))
	b.until(query(inRow(2, "[data-part=name]")) + `.value === "look"`)
	b.settle()
	b.click(inRow(1, "[data-remove]"))
	b.sees("[data-result]", "37 bits")
	b.settle()
	if text := eval[string](b, query("[name=fields]")+".value"); !strings.HasPrefix(text, "look quat-smallest-three bits=9\nturn range") {
		t.Errorf("the rows gave the text %q", text)
	}

	code := b.copied("#section-code [data-copy-code]")
	if !strings.Contains(code, "float look[4];") || !strings.Contains(code, "bool input_read(") || strings.Contains(code, "opcode") {
		t.Errorf("copied:\n%s", code)
	}

	b.click("#section-fields td a")
	b.until(`location.pathname === "/rotation" && location.search.includes("bits=9")`)
}

func TestAMessageAsTextNamesMistakesAndDecodesHex(t *testing.T) {
	b := visit(t, "/packet")
	b.fill("[name=fields]", "<b>hp</b> int max=100\rteam enum values=0")
	b.sees(inRow(2, ".problem"), "Line 2: values is")
	b.fill("[name=fields]", "<b>hp</b> int max=100\rteam enum values=3")
	b.sees("#section-map", "<b>hp</b>")
	b.until(query(inRow(2, "[data-key=values]")) + `.value === "3"`)

	b.fill("[name=hex]", "AA 00")
	b.until(`[...document.querySelectorAll("#section-decoded tbody td:last-child")].map((td) => td.textContent.trim()).join() === "42,1"`)
	b.fill("[name=hex]", "aa 01")
	b.sees("[data-result]", "No writer sends what is in team")

	b.fill("[name=entities]", "2000")
	b.sees("[data-result]", "does not fit the MTU")
	b.settle()
	b.clickText("Send 1308 entities")
	b.sees("h1", "a packet takes 1500 bytes")
}

// pasteThroughClipboard copies text from a box of its own, and pastes it into a field as a user would.
func (b *tab) pasteThroughClipboard(selector, text string) {
	b.t.Helper()
	edit := func(command string) {
		call(b, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyDown", Commands: []string{command}})
	}
	eval[bool](b, fmt.Sprintf(
		`document.body.appendChild(Object.assign(document.createElement("textarea"), {id: "source", value: %q})).select(), true`, text))
	b.focus("#source")
	edit("copy")
	eval[bool](b, query("#source")+".remove(), true")
	b.focus(selector)
	edit("selectAll")
	edit("paste")
}

func TestPastedDumpsGiveEachValueOfAPacketOnce(t *testing.T) {
	var data []byte
	var want []string
	for n := range 12 {
		data = append(data, byte(100+n), 0, 0, 0)
		want = append(want, fmt.Sprint(100+n))
	}
	b := visit(t, "/packet?entities=12&fields=n+raw+bits%3D32")
	for _, dumper := range [][]string{{"xxd"}, {"hexdump", "-C"}} {
		command := exec.Command(testkit.Program(t, dumper[0]), dumper[1:]...)
		command.Stdin = bytes.NewReader(data)
		dump, err := command.Output()
		if err != nil {
			t.Fatal(err)
		}
		b.pasteThroughClipboard("[name=hex]", string(dump))
		b.sees("form", "48 bytes, read as")
		b.until(fmt.Sprintf(`[...document.querySelectorAll("#section-decoded tbody td:last-child")].map((td) => td.textContent.trim()).join() === %q`,
			strings.Join(want, ",")))
		b.settle()
		b.clickText("Clear")
		b.until("!" + query("#section-decoded"))
		b.settle()
	}
}
