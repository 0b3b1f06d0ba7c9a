//go:build long

package e2e

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
)

const farRooms = `mtllib rooms.mtl
usemtl brick
o hall
v 50000.1 0 0
v 50100.1 0 0
v 50100.1 30 80
f 1 2 3
o <b>cellar</b>
v 50200.1 0 0
f 2 4 3
o door
v 0 0 0
v 1 0 0
v 0 2 0
f 5 6 7
`

func writeLevel(t *testing.T, text string) (model, materials string) {
	t.Helper()
	dir := t.TempDir()
	model, materials = filepath.Join(dir, "rooms.obj"), filepath.Join(dir, "rooms.mtl")
	for path, text := range map[string]string{model: text, materials: "newmtl brick\nKd 0.75 0.25 0.125\n"} {
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return model, materials
}

func TestLevelIsDroppedAndComesBackCentred(t *testing.T) {
	b := visit(t, "/level")
	broken, _ := writeLevel(t, "v 1 2\n")
	b.upload(broken)
	b.sees("body", "rooms.obj, line 1")

	b.upload(writeLevel(t, farRooms))
	b.sees("main", "2 of 3 objects have their pivots far outside them")
	b.sees("main", "50100, 15, 40")
	b.settle()
	b.clickText("Every object")
	b.settle()
	b.clickText("<b>cellar</b>")
	b.sees("main", "Turning <b>cellar</b>")
	b.settle()
	b.clickText("How it is centred, step by step")
	b.settle()
	b.clickText("3. Subtract")
	b.sees("main", "Less its pivot")
	b.settle()

	downloads := t.TempDir()
	call(b, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: downloads})
	b.clickText("Download GLB")
	mended := filepath.Join(downloads, "rooms-centred.glb")
	var data []byte
	for deadline := time.Now().Add(patience); data == nil && time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		data, _ = os.ReadFile(mended)
	}
	for _, want := range []string{`"offset":[50100,15,40]`, `"translation":[50,0,0]`, `"baseColorFactor":[0.75,0.25,0.125,1]`} {
		if !bytes.Contains(data, []byte(want)) {
			t.Errorf("the download lacks %s", want)
		}
	}
	b.upload(mended)
	b.sees("main", "already near the origin")
}

func TestLevelCommandNeverOverwritesItsInput(t *testing.T) {
	model, _ := writeLevel(t, farRooms)
	if out, err := exec.Command(binary(t), "level", "--file", model, "--out", model).CombinedOutput(); err == nil {
		t.Errorf("it agreed: %s", out)
	}
	mended := filepath.Join(filepath.Dir(model), "mended.obj")
	if out, err := exec.Command(binary(t), "level", "--file", model, "--out", mended).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	before, _ := os.ReadFile(model)
	after, _ := os.ReadFile(mended)
	if string(before) != farRooms || !strings.Contains(string(after), "\nv -99.9 -15 -40\n") {
		t.Errorf("the input is now\n%s\nand the output\n%s", before, after)
	}
}
