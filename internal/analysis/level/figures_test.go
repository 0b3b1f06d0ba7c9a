package level

import (
	"bytes"
	"fmt"
	"math"
	"net/url"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"ulpscope/internal/report"
	_ "ulpscope/internal/testkit/seeded"
	"ulpscope/internal/tool"
)

// Near 2^24 floats are 2 apart, so this can be worked by hand.
//
// The sliver's corners at x = 0 and 0.5 past 2^24 round together, which leaves it no area. The level's box is
// 12.5 by 4, so its centre rounds to (2^24 + 6.25, 2, 0), and its edge then lies at 6.25, where floats are 2^−21 apart.
const workedLevel = `o sliver
v 16777216.0 0.0 0.0
v 16777216.5 0.0 0.0
v 16777216.0 4.0 0.0
f 1 2 3
o slab
v 16777228.5 0.0 0.0
f 2 4 3
`

func TestFiguresOfAWorkedLevel(t *testing.T) {
	r := compute(t, "file=x", uploaded("a.obj", []byte(workedLevel)))
	expect(t, r, map[string]any{
		"objects": 2, "vertices": 6, "triangles": 2, "shared_vertices": 2,
		"min": []float64{1 << 24, 0, 0}, "max": []float64{1<<24 + 12.5, 4, 0}, "offset": []float64{1<<24 + 6.25, 2, 0},
		"ulp_before": 2.0, "ulp_after": 0x1p-21, "collapsed_before": 1, "collapsed_after": 0,
		"split_vertices": 0, "max_moved": 0.0, "file_resolution": 0.1,
	}, "")
	if want := "Trouble at 16,777\u00a0km out: positions snap to 2\u00a0m. Centring cures it."; r.Verdict != want {
		t.Errorf("the verdict is %q", r.Verdict)
	}
	// The sliver's centre is (2^24 + 0.25, 2, 0), and its half diagonal (0.25, 2, 0).
	arm, reach := math.Hypot(1<<24+0.25, 2), math.Hypot(1<<24+0.5, 4)/math.Hypot(0.25, 2)
	for i, want := range []float64{arm, arm, reach, 2, 0x1p-21} {
		if got := r.Tables()[0].Rows[0].Cells[2+i].Data.(float64); math.Abs(got-want) > 1e-12*want {
			t.Errorf("the sliver's %s is %v, not %v", measures[i].key, got, want)
		}
	}
}

// Floats are 2^−14 apart at 1,000, so a sliver 10^−5 wide at the level's edge stays flat once it is centred.
func TestCentringCannotSaveEveryTriangle(t *testing.T) {
	const text = "v 0 0 0\nv 2000 0 0\nv 1999.99999 0 0\nv 2000 1 0\nf 1 2 4\nf 2 3 4\n"
	expect(t, compute(t, "file=x", uploaded("a.obj", []byte(text))), map[string]any{"collapsed_before": 1, "collapsed_after": 1}, "")
}

// Each centre rounds to a float32 of its own, and so does the shared corner less that centre.
func TestSeamsAndMovesAgreeWithPlainFloat32(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		draw := func(from, to int) float64 { return float64(rapid.IntRange(from, to).Draw(t, "x")) / 1000 }
		left, shared, right := draw(-90_000, -70_000), draw(-999, 999), draw(140_000, 160_000)
		text := fmt.Sprintf("v %.3f 0 0\nv %.3f 0 0\nv %.3f 0 0\no a\nl 1 2\no b\nl 2 3\n", left, shared, right)
		middle := (float32(left) + float32(right)) / 2
		land := func(end float64) float32 {
			centre := (float32(end) + float32(shared)) / 2
			return float32(float32(shared)-centre) + float32(centre-middle)
		}
		crack := math.Abs(float64(land(left)) - float64(land(right)))

		r, err := Level.Compute(t.Context(), "file=x", uploaded("a.obj", []byte(text)))
		if err != nil {
			t.Fatal(err)
		}
		seams := r.Tables()[1].Rows
		if seams[0].Cells[2].Data != crack || (seams[0].Cells[1].Data == 1) != (crack > 0) || seams[1].Cells[1].Data != 0 {
			t.Fatalf("a crack of %v is reported as %v", crack, seams)
		}
		// The edge lies between 64 and 128, so everything is snapped to 2^−17.
		moved := 0.0
		for _, x := range []float64{left, shared, right} {
			moved = max(moved, math.Abs(math.Remainder(x, 0x1p-17)))
		}
		if got, _ := r.Value("max_moved"); math.Abs(got.Data.(float64)-moved) > 1e-12 {
			t.Fatalf("vertices move by %v, not %v", moved, got.Data)
		}
	})
}

func TestDetailThatWasLostIsToldFromDetailThatNeverWas(t *testing.T) {
	for _, c := range []struct {
		vertices, warning string
		resolution        float64
	}{
		{"3.91235e+06 301235 5.01235e+06,3.91236e+06 301242 5.01235e+06,3.91235e+06 301249 5.01236e+06", "digits-lost", 10},
		{"50001.2 1.23456 50010.7,50011.9 12.3456 50010.7,50001.2 3.5 50020.1", "digits-lost", 0.1},
		{"5.000012e+04 1.000000e+00 0,5.001012e+04 1.000000e+00 0,5.000012e+04 9.000000e+00 0", "digits-lost", 0.01},
		{"49995.0000 0.0000 49995.0000,50005.0000 0.0000 49995.0000,49995.0000 10.2500 49995.0000", "", 1e-4},
		{"50000 0 0,50010.5 0 0,50000 2.25 0", "", 0.01},
		{"5e4 0 0,50010 0 0,5e4 2 0", "", 1},
	} {
		text := "v " + strings.ReplaceAll(c.vertices, ",", "\nv ") + "\nf 1 2 3\n"
		r := compute(t, "file=x", uploaded("a.obj", []byte(text)))
		expect(t, r, map[string]any{"file_resolution": c.resolution}, c.warning)
		if c.warning == "" && strings.Contains(r.Verdict, "in the file itself") {
			t.Errorf("%s: %s", c.vertices, r.Verdict)
		}
	}
}

func follow(t *testing.T, link string, env tool.Env) *report.Report {
	t.Helper()
	address, err := url.Parse(link)
	if err != nil {
		t.Fatal(err)
	}
	return compute(t, address.RawQuery, env)
}

func TestAnyClusterCanBeCentred(t *testing.T) {
	const outpost = "o hut\nv -9000 0 0\nv -8990 0 0\nv -9000 4 0\nf -3 -2 -1\no shed\nv -8980 0 0\nv -8970 0 0\nv -8980 4 0\nf -3 -2 -1\n"
	env := uploaded("a.obj", append(tiles(25), outpost...))
	r := compute(t, "file=x", env)
	expect(t, r, map[string]any{"stray_objects": 2, "offset": []float64{50_121, 1, 1}}, "strays")
	for _, row := range r.Tables()[1].Rows {
		expect(t, follow(t, row.Link, env), map[string]any{"stray_objects": 25, "offset": []float64{-8985, 2, 0}}, "strays")
	}
	expect(t, compute(t, "file=x&cluster=7", env), map[string]any{"offset": []float64{50_121, 1, 1}}, "strays")
}

func TestAGLBInCentimetresOffersAScale(t *testing.T) {
	offer := compute(t, "unit=cm", tool.Env{}).Sections[0].Body
	if prose := offer[1].(report.Prose); !strings.Contains(string(prose), "200\u00a0m") {
		t.Errorf("beside the download it says %q", prose)
	}
	address, _ := url.Parse(offer[0].(report.Choices)[2].URL)
	_, plain := fetch(t, "unit=cm", "glb", tool.Env{})
	_, scaled := fetch(t, address.RawQuery, "glb", tool.Env{})
	_, again := fetch(t, "file=x&unit=cm&root_scale=true", "glb", uploaded("a.glb", plain))
	if _, same := fetch(t, "unit=cm&root_scale=true", "glb", tool.Env{}); !bytes.Equal(same, scaled) {
		t.Error("true is not the world unit")
	}
	corner := func(glb []byte) float64 {
		value, _ := compute(t, "file=x", uploaded("a.glb", glb)).Value("max")
		return value.Data.([]float64)[0]
	}
	for _, glb := range [][]byte{scaled, again} {
		if got, want := corner(glb), corner(plain)/100; math.Abs(got-want) > 1e-6 {
			t.Errorf("the level ends at %v, not %v", got, want)
		}
	}
}

func TestTheVerdictAgreesWithTheTolerance(t *testing.T) {
	for query, want := range map[string]string{
		"tolerance=4mm": "Fine at", "tolerance=3.9mm": "Centring cures", "tolerance=0.03mm": "Even centred", "format=e4m3fn&unit=km": "Trouble",
		"strays=keep": "Centring cures it.", "strays=move": "Centring cures all but 5",
	} {
		if verdict := compute(t, query, tool.Env{}).Verdict; !strings.Contains(verdict, want) {
			t.Errorf("%s: %s", query, verdict)
		}
	}
}
