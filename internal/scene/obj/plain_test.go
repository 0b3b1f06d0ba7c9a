package obj

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"ulpscope/internal/scene"
)

// The first zero after a point ends the count of digits, before which no vertex is plain.
const opening = "v 0.0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvt 0 1\nvn 0 0 1\nvn 0 1 0\nf 1 2 3\n"

// closing fills a window after the last line that matters.
var closing = "\n#" + strings.Repeat("-", len(window{}))

var plainLines = []string{
	"f 1 2 3", "f 4 3 2 ", "f 01 2 3\r", "f 1/1 2/2 4/1", "f 1//2 2//1 3//1", "f 1/2/1 2/1/2 3/1/1 4/2/2 \r",
	"f" + strings.Repeat(" 0000001/0000002/0000001", maxPlainCorners) + " \r",
	"v 7 7 7", "v -0.000 1. 50000.123456", "v 0.1 -2.25 9876543.2109876\r", "vt 0.3", "vt 0.1 0.7 0.2", "vn -1 0.33 0",
}

var otherLines = []string{
	"f -1 -2 -3", "f 1 2 5", "f 1 2", "f 0 1 2", "f 1/1 2 3", "f 1/1/ 2/1/ 3/1/", "f 1/ 2/ 3/", "f 1/3 2/3 3/3", "f 1///1 2 3",
	"f 1 2 3/1/1/1", "f 1 2 3 # 4", "f 1 2 3x", "f 1 2 3 \\", "f 1 2 18446744073709551619", "f  1 2 3", "fo 1 2 3",
	"f" + strings.Repeat(" 1 2 3", 3), "f 1 2 " + strings.Repeat("0", 300) + "3",
	"v 1 2", "v 1 2 3 1 0 0", "v .5 +1 1e3", "v 1,5 2 3", "v - 1 1", "v 1 2 3.4.5", "v 1 2 9.007199254740993", "v nan 0 0",
	"v 12345678 0.12345678 1", "f 1 2 00000003", "f 1  2", "f 1 2/3", "f 1 2 3\xb0", "f 1: 2 3",
	"v 1 2 0." + strings.Repeat("1", 300), "vt", "vt 1 2 3 4", "vtx 1 2", "vn 1 2", "vn nan 0 1",
	"l 1 2", "p 1", "g a", "g b", "usemtl m", "",
}

// describe gives all that is read from a file, or its fault.
func describe(text string) string {
	file, err := Read(work(), upload(text))
	if err != nil {
		return err.Error()
	}
	all := []any{file.vertices, file.sources, file.Level.Digit, file.Level.Significant}
	for _, o := range file.Level.Objects {
		all = append(all, o.Name, o.Mesh.Points)
		for _, part := range o.Mesh.Parts {
			surface, _ := part.Surface()
			all = append(all, part.Shape, part.Material, part.Corners)
			for _, attribute := range []scene.Attribute{surface.UVs, surface.Normals, surface.Colours} {
				all = append(all, attribute.Index)
				for i := range uint32(attribute.Count) {
					all = append(all, *attribute.Value(i))
				}
			}
		}
	}
	return fmt.Sprintln(all...)
}

func checkShortcut(t *testing.T, lines string) {
	text := opening + lines + "\nf -1 -2 -3" + closing
	indented := strings.ReplaceAll(text, "\n", "\n ") // no indented line is plain
	if quick, slow := describe(text), describe(indented); quick != slow {
		t.Fatalf("%q gives\n%s, not\n%s", lines, quick, slow)
	}
}

func TestPlainLinesAreReadLikeAnyOther(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 500 {
		var lines []string
		for range 8 {
			from := plainLines
			if random.IntN(4) == 0 {
				from = otherLines
			}
			lines = append(lines, from[random.IntN(len(from))])
		}
		checkShortcut(t, strings.Join(lines, "\n"))
	}
}

func TestPlainLinesTakeTheShortcut(t *testing.T) {
	var r reader
	for line := range strings.Lines(opening) {
		if err := r.statement(trim([]byte(line))); err != nil {
			t.Fatal(err)
		}
	}
	if _, taken := r.plainLines([]byte(strings.Join(plainLines, "\n") + closing)); taken != len(plainLines) {
		t.Errorf("it stops at %q", plainLines[taken])
	}
}

func FuzzPlainLines(f *testing.F) {
	for _, line := range append(otherLines, plainLines...) {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, lines string) {
		if strings.Contains(lines, "\x00") {
			t.Skip("zero bytes can make one of the two files pass for UTF-16")
		}
		checkShortcut(t, lines)
	})
}
