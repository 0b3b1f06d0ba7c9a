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
		const difference = (shown, sent) => shown.isEqualNode(sent) ? "" : shown.outerHTML + "\nis not\n" + sent.outerHTML;
		const result = document.querySelector("[data-result]"), forms = document.querySelector("[data-forms]");
		done(difference(result, Object.assign(result.cloneNode(), {innerHTML: frame.html})) +
			difference(forms, Object.assign(document.createElement("div"), {innerHTML: frame.form}).firstChild));
	}, listening);
	document.querySelectorAll(".examples a")[%d].click();
})`

func TestAMorphedPageIsTheOneThatWasSent(t *testing.T) {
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
