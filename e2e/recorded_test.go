package e2e

import (
	"os"
	"path/filepath"
	"testing"
)

func TestARecordingsColumnIsAskedForInViewAndSurvivesAReload(t *testing.T) {
	log := filepath.Join(t.TempDir(), "Player.log")
	const lines = "frame=100 turn=1.5\nUnityEngine.Debug:Log (object)\nframe=101 turn=-2.25\nUnityEngine.Debug:Log (object)\n"
	if err := os.WriteFile(log, []byte(lines), 0o644); err != nil {
		t.Fatal(err)
	}
	b := visit(t, "/quantize?min=-30&max=30&bits=8")
	b.upload(log)
	b.sees("main", "Which column?")
	b.settle()
	b.until(`[...document.querySelectorAll("a")].some((a) =>
		a.textContent.startsWith("turn: 1.5") && a.getBoundingClientRect().bottom < Math.min(innerHeight, 660))`)
	b.until(`location.search.includes("samples=")`)

	b.open(b.address())
	b.clickText("turn: 1.5, -2.25")
	b.sees("main", "2 values: 1.5, -2.25")
	b.sees("main", "2 stack trace lines")
	b.settle()
	b.clickText("frame")
	b.sees("main", "2 values: 100, 101")
}
