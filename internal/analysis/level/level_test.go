package level

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"ulpscope/internal/draw"
	"ulpscope/internal/ieee"
	"ulpscope/internal/report"
	"ulpscope/internal/scene"
	"ulpscope/internal/tool"
)

type memo map[any]any

func (m memo) Do(_ context.Context, key any, compute func() (any, error)) (value any, err error) {
	if m[key] == nil {
		if value, err = compute(); err != nil {
			return nil, err
		}
		m[key] = value
	}
	return m[key], nil
}

func uploaded(name string, data []byte) tool.Env {
	files := tool.Files{FS: fstest.MapFS{name: {Data: data}}, Main: name}
	return tool.Env{Memo: memo{}, Open: func(string) (tool.Files, error) { return files, nil }}.Complete()
}

func compute(t *testing.T, query string, env tool.Env) *report.Report {
	t.Helper()
	r, err := Level.Compute(context.Background(), query, env)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func fetch(t *testing.T, query, as string, env tool.Env) (string, []byte) {
	t.Helper()
	args, err := Level.Parse(query)
	if err != nil {
		t.Fatal(err)
	}
	file, err := Level.Download(context.Background(), args, env.Complete(), as)
	if err != nil {
		t.Fatal(err)
	}
	var out bytes.Buffer
	if err := file.Write(&out); err != nil {
		t.Fatal(err)
	}
	return file.Name, out.Bytes()
}

func expect(t *testing.T, r *report.Report, values map[string]any, warnings string) {
	t.Helper()
	for key, want := range values {
		if got, _ := r.Value(key); !reflect.DeepEqual(got.Data, want) {
			t.Errorf("%s: %s is %v, not %v", r.Link, key, got.Data, want)
		}
	}
	var codes []string
	for _, w := range r.Warnings {
		codes = append(codes, w.Code)
	}
	if got := strings.Join(codes, " "); got != warnings {
		t.Errorf("%s: warnings %q, not %q", r.Link, got, warnings)
	}
}

func TestTheSample(t *testing.T) {
	r := compute(t, "", tool.Env{})
	expect(t, r, map[string]any{"objects": 45, "stray_objects": 5, "ulp_before": 0x1p-8, "ulp_after": 0x1p-15, "split_vertices": 0, "collapsed_after": 0}, "strays")
	for _, key := range []string{"split_vertices_literal", "collapsed_before"} {
		if value, _ := r.Value(key); value.Data == 0 {
			t.Errorf("the sample does not show %s", key)
		}
	}
	expect(t, compute(t, "format=f16", tool.Env{}), map[string]any{"ulp_before": 32.0, "ulp_after": 0.25}, "strays still-coarse")
	expect(t, compute(t, "format=e4m3fn", tool.Env{}), map[string]any{"ulp_before": math.Inf(1)}, "strays still-coarse")
	expect(t, compute(t, "format=f64", tool.Env{}), map[string]any{"ulp_before": 0x1p-37}, "strays glb-is-float32")
}

func TestDownloadsComeBackCentred(t *testing.T) {
	for _, as := range Level.Downloads {
		name, data := fetch(t, "strays=keep", as, tool.Env{})
		if name != "spaceport-centred."+as {
			t.Errorf("it is called %s", name)
		}
		lacking := map[string]string{"obj": " files-missing"}[as] // it is not beside its MTL
		centred := map[string]any{"objects": 45, "offset": []float64{0, 0, 0}, "ulp_before": 0x1p-15}
		expect(t, compute(t, "file=x", uploaded(name, data)), centred, strings.TrimSpace(lacking))
		name, data = fetch(t, "strays=move", as, tool.Env{})
		expect(t, compute(t, "file=x", uploaded(name, data)), map[string]any{"stray_objects": 5, "offset": []float64{0, 0, 0}}, "strays"+lacking)
	}
}

// tiles returns an OBJ of n triangles in a square, each a little larger than the last.
func tiles(n int) []byte {
	var text []byte
	for i := range n {
		x, z, size := 50_000+10*(i%100), 10*(i/100), 1+float64(i)/float64(n)
		text = fmt.Appendf(text, "o tile_%d\nv %d 0 %d\nv %g 0 %d\nv %d 1 %d\nf -3 -2 -1\n", i, x, z, float64(x)+size, z, x, z+1)
	}
	return text
}

func TestASkyBoxHidesNothing(t *testing.T) {
	const skyAndDoor = "o sky\nv -1e5 -1e5 -1e5\nv 1e5 -1e5 1e5\nv 0 1e5 0\nf -3 -2 -1\no door\nv 0 0 0\nv 1 0 0\nv 0 2 0\nf -3 -2 -1\n"
	env := uploaded("a.obj", append(tiles(25), skyAndDoor...))
	expect(t, compute(t, "file=x", env), map[string]any{"stray_objects": 1, "offset": []float64{50_121, 1, 1}, "ulp_before": 0x1p-8, "ulp_after": 0x1p-17}, "strays backdrop")
	for _, as := range Level.Downloads {
		again := compute(t, "file=x", uploaded(fetch(t, "file=x", as, env)))
		expect(t, again, map[string]any{"stray_objects": 0, "offset": []float64{0, 1, 0}, "ulp_before": 0x1p-17, "max": []float64{49_879, 99_999, 99_999}}, "backdrop")
	}
}

func TestSortingAndPaging(t *testing.T) {
	env := uploaded("a.obj", tiles(25))
	for query, want := range map[string]string{
		"": "tile_0", "page=2": "tile_10", "page=99": "tile_20", "sort=distance": "tile_24",
		"sort=distance&order=ascending&page=3": "tile_20", "sort=name&order=descending": "tile_9", "sort=inflation": "tile_0",
	} {
		table := compute(t, "file=x&"+query, env).Tables()[0]
		rows := 0
		for range table.Every {
			rows++
		}
		if got := table.Rows[0].Cells[1].Data; got != want || table.Total != 25 || rows != 25 {
			t.Errorf("%s: starts with %v, of %d and %d rows", query, got, table.Total, rows)
		}
	}
}

func TestRefusalsBlameTheParameter(t *testing.T) {
	for param, c := range map[string]struct{ query, text string }{"file": {"file=x", "v 1 2"}, "object": {"file=x&object=2", string(tiles(1))}} {
		_, err := Level.Compute(context.Background(), c.query, uploaded("a.obj", []byte(c.text)))
		if refusal, ok := errors.AsType[*tool.Error](err); !ok || refusal.Param != param {
			t.Errorf("%s: got %v", param, err)
		}
	}
}

func TestLostDigitsAreReported(t *testing.T) {
	const single = "v 50000.003906 0 0\nv 50100.007812 0 0\nv 50000 9 0\nf 1 2 3"
	expect(t, compute(t, "file=x", uploaded("a.obj", []byte(single))), map[string]any{"file_resolution": 0x1p-8}, "digits-lost")
	double := strings.Replace(single, "003906", "001000", 1)
	expect(t, compute(t, "file=x", uploaded("a.obj", []byte(double))), map[string]any{"file_resolution": 1e-6}, "")
}

func weigh(shapes []*draw.Shape) (size int) {
	for _, s := range shapes {
		size += 60 + len(s.Path) + len(s.Link) + weigh(s.Children)
	}
	return size
}

func TestFiguresStaySmallWithManyObjects(t *testing.T) {
	for _, text := range [][]byte{tiles(100), tiles(500), tiles(5000), []byte("v 7 7 7\np 1")} {
		env := uploaded("a.obj", text)
		for step := 1; step <= 6; step++ {
			for _, chart := range compute(t, fmt.Sprintf("file=x&zoom=level&step=%d", step), env).Charts() {
				if size := weigh(chart.Draw(1000).Shapes); size > 60_000 {
					t.Errorf("%s takes %d bytes at step %d", chart.ID, size, step)
				}
			}
		}
	}
}

func TestPrecisionAgreesWithExactRounding(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for _, format := range ieee.Formats {
		p, round := precisionOf(format), rounder(format)
		for range 500 {
			x := math.Ldexp(float64(random.IntN(1<<random.IntN(30))*(random.IntN(3)-1)), random.IntN(60)-45)
			want, _ := format.Round(ieee.FromFloat64(x), ieee.NearestEven)
			point := []scene.Vec{{0, x, 0}}
			round(point, point)
			if got := point[0][1]; want.IsFinite() == math.IsInf(got, 0) || want.IsFinite() && got != want.Float64() {
				t.Fatalf("%s rounds %v to %v, not %v", format, x, want, got)
			}
			if want.IsFinite() && x >= 0 {
				if gap, _ := want.Gap().Float64(); p.gap(x) != gap {
					t.Fatalf("%s has a gap of %v at %v, not %v", format, gap, x, p.gap(x))
				}
			}
		}
	}
}

func TestAMendThatFallsShortSaysSo(t *testing.T) {
	p := &page{study: &study{Survey: &scene.Survey{}}, metres: 1, tolerance: 1, precision: precisionOf(ieee.F32), ulpBefore: 0x1p-9, ulpAfter: 0x1p-23}
	p.args, _ = Level.Parse("")
	p.centred = scene.BoxOf(scene.Vec{1, 1, 1})
	for _, moved := range []float64{0x1p-23, 0x1p-10} {
		p.add(&scene.Measured{Moved: moved})
		r := &report.Report{}
		p.warn(r)
		short := moved > p.ulpAfter
		expect(t, r, nil, map[bool]string{true: "vertices-move"}[short])
		if verdict := p.verdict(); strings.HasPrefix(verdict, "Fine") == short {
			t.Errorf("vertices move by %g, and the verdict is %q", moved, verdict)
		}
	}
}
