//go:build long

package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"ulpscope/internal/testkit"
)

// racers is a recording of five karts that speed up along a track.
func racers() string {
	var text strings.Builder
	text.WriteString("tick,entity,pos_x,pos_y,lap,<b>team</b>\n")
	for tick := range 90 {
		for kart := range 5 {
			fmt.Fprintf(&text, "%d,%d,%.3f,%d.5,%d,red\n", tick, kart, float64(tick*tick*(kart+1))/900, kart, 1+tick/30)
		}
	}
	return text.String()
}

// drop lets a file fall on the page's first drop zone.
func (b *tab) drop(name, text string) {
	b.t.Helper()
	eval[bool](b, fmt.Sprintf(`(() => {
		const dataTransfer = new DataTransfer();
		dataTransfer.items.add(new File([%q], %q));
		const zone = document.querySelector("input[type=file]").parentElement;
		for (const type of ["dragenter", "dragover", "drop"]) zone.dispatchEvent(new DragEvent(type, {dataTransfer, bubbles: true, cancelable: true}));
		return true;
	})()`, text, name))
}

func TestDroppedRecordingBecomesCopiedCode(t *testing.T) {
	b := visit(t, "/trace")
	b.sees("h1", "times less than full state")
	b.settle()
	b.drop("twice.csv", racers()+"3,1,0,0,1,red\n")
	b.sees("body", "Row 452 repeats")

	b.drop("racers.csv", racers())
	b.sees("main", "Not sent: “<b>team</b>”")
	b.settle()
	b.fill("[name=tolerances]", "pos=0.01")
	b.sees("h1", "every position within 0.01")
	b.settle()
	b.click("main a[href*='at=']")
	b.sees("main", "5 changed")
	b.settle()

	b.clickText("Correct the fields")
	b.until(query("textarea[name=fields]") + `?.value.includes("lap int min=-1 max=5 from=lap")`)
	b.settle()
	b.fill("textarea[name=fields]", "place fixed min=-99 max=99 resolution=1/64 count=2 from=pos_x,pos_y")
	b.sees("#section-code", "float place[2]")
	b.settle()

	source := filepath.Join(t.TempDir(), "main.c")
	code := b.copied("#section-code [data-copy-code]") + `
int main(void) {
    static StateSnapshot in, out;
    static StateBaseline sent, received;
    uint8_t data[STATE_MAX_BYTES];
    in.present[4] = true;
    in.entity[4].place[1] = 12.26f;
    size_t size = state_encode(NULL, 0, &in, &sent, data, sizeof data);
    return !(state_decode(NULL, 0, data, size, &received, &out) && out.entity[4].place[1] == 12.265625f);
}`
	if err := os.WriteFile(source, []byte(code), 0o644); err != nil {
		t.Fatal(err)
	}
	for _, command := range []*exec.Cmd{exec.Command(testkit.Program(t, "gcc"), source, "-lm", "-o", source+".out"), exec.Command(source + ".out")} {
		if output, err := command.CombinedOutput(); err != nil {
			t.Fatalf("%v: %v\n%s", command.Args, err, output)
		}
	}
}
