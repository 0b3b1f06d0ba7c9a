//go:build long

package e2e

import (
	"fmt"
	"testing"
)

// openExampleAndCompare gives the page's HTML if it differs from what the example's last frame holds.
const openExampleAndCompare = `new Promise((done) => {
	const listening = new AbortController();
	addEventListener("frame", ({detail: frame}) => {
		if (!frame.done) return;
		listening.abort();
		const shown = document.querySelector("[data-result]");
		const sent = Object.assign(shown.cloneNode(), {innerHTML: frame.html});
		done(shown.isEqualNode(sent) ? "" : shown.innerHTML + "\nis not\n" + sent.innerHTML);
	}, listening);
	document.querySelectorAll(".examples a")[%d].click();
})`

func TestAMorphedResultIsTheOneThatWasSent(t *testing.T) {
	b := visit(t, "/")
	for _, path := range []string{"/quantize", "/float", "/calc", "/geo"} {
		b.open(path)
		for i := range eval[int](b, `document.querySelectorAll(".examples a").length`) {
			if difference := eval[string](b, fmt.Sprintf(openExampleAndCompare, i)); difference != "" {
				t.Fatalf("%s, example %d: %s", path, i, difference)
			}
		}
	}
}
