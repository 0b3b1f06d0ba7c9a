//go:build long

package e2e

import (
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func TestCellsPastedFromASpreadsheetAreARecording(t *testing.T) {
	b := visit(t, "/")
	b.pasteThroughClipboard("#paste", "frame\tturn\r\n1\t1.5\r\n2\t-2.25\r\n3\t0\r\n4\t8\r\n5\t3\r\n")
	b.press(kb.Enter)
	b.sees("main", "Which column?")
	b.settle()
	b.clickText("turn: 1.5, -2.25")
	b.sees("main", "5 values: 1.5, -2.25")
	b.settle()
	b.fill("[name=tolerance]", "0.1")
	b.sees("h1", "6 bits are enough: −2.25 to 8")
}
