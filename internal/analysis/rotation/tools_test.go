package rotation

import (
	"context"
	"errors"
	"fmt"
	"math"
	"net/url"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"ulpscope/internal/quant/rotation"
	"ulpscope/internal/report"
	_ "ulpscope/internal/testkit/seeded"
	"ulpscope/internal/tool"
)

// memo lets the tests share searches, as requests do.
type memo map[any]any

func (m memo) Do(_ context.Context, key any, compute func() (any, error)) (any, error) {
	if kept, ok := m[key]; ok {
		return kept, nil
	}
	value, err := compute()
	if err == nil {
		m[key] = value
	}
	return value, err
}

var shared = memo{}

func toolOf(link string) (*tool.Tool, string) {
	name, query, _ := strings.Cut(strings.TrimPrefix(link, "/"), "?")
	return Tools[slices.IndexFunc(Tools, func(t *tool.Tool) bool { return t.Name == name })], query
}

func open(tb testing.TB, link string) *report.Report {
	tb.Helper()
	t, query := toolOf(link)
	r, err := t.Compute(tb.Context(), query, tool.Env{Memo: shared})
	if err != nil {
		tb.Fatalf("%s: %v", link, err)
	}
	return r
}

// frameWith returns the first partial report that has a value, and stops the work there.
func frameWith(tb testing.TB, link, key string) (r *report.Report) {
	tb.Helper()
	ctx, cancel := context.WithCancel(tb.Context())
	defer cancel()
	t, query := toolOf(link)
	_, err := t.Compute(ctx, query, tool.Env{Progress: func(done float64, build func() *report.Report) {
		// Until the first stage is over, every frame is the same.
		if r == nil || done > 0 && ctx.Err() == nil {
			if r = build(); data(r, key) != nil {
				cancel()
			}
		}
	}})
	if !errors.Is(err, context.Canceled) {
		tb.Fatalf("%s: %v", link, err)
	}
	return r
}

func firstFrame(tb testing.TB, link string) *report.Report { return frameWith(tb, link, "total_bits") }

func data(r *report.Report, key string) any {
	value, _ := r.Value(key)
	return value.Data
}

func warnings(r *report.Report) string {
	var codes []string
	for _, warning := range r.Warnings {
		codes = append(codes, warning.Code)
	}
	return strings.Join(codes, " ")
}

func TestTheFirstFrameHasTheRoundTrip(t *testing.T) {
	r := firstFrame(t, "rotation?codec=quat-smallest-three&bits=9&value=0.5 0.5 0.5 0.5")
	if data(r, "total_bits") != 29 || data(r, "code") != "0x1ad168b4" || math.Abs(data(r, "error_deg").(float64)-0.34286732314870727) > 1e-12 ||
		!slices.Equal(data(r, "decoded").([]float32), []float32{0.5025889873504639, 0.49913403391838074, 0.49913403391838074, 0.49913403391838074}) {
		t.Errorf("got %+v", r.Values[:8])
	}
	if want := "Probably fine for objects, but not for aim: 29 bits keep every rotation within 0.553°."; r.Verdict != want {
		t.Errorf("got %q", r.Verdict)
	}
	if pixels := data(r, "bound_pixels").(float64); math.Abs(pixels-9.262) > 0.001 {
		t.Errorf("got %v pixels", pixels)
	}
}

func TestEveryFormGivesTheSameRotation(t *testing.T) {
	want := data(firstFrame(t, "rotation?value=0.5 0.5 0.5 0.5"), "encoded").([]float32)
	for _, query := range []string{"value=(3, 3, 3, 3)", "value=1e-400 1e-400 1e-400 1e-400", "axis_angle=2 2 2 120°", "euler=0 90 90", "euler=90 90 0&order=XYZ"} {
		r := firstFrame(t, "rotation?"+query)
		if got := data(r, "encoded").([]float32); !slices.Equal(got, want) {
			t.Errorf("%s: got %v", query, got)
		}
		if got := r.Equivalents["axis_angle"]; got != "0.57735 0.57735 0.57735 120" {
			t.Errorf("%s: as an axis and angle, got %s", query, got)
		}
	}
}

func TestWarnings(t *testing.T) {
	for link, want := range map[string]string{
		"rotation?value=0 0 0 1.001":                              "",
		"rotation?value=0 0 0 0.999":                              "",
		"rotation?value=0 0 0 1.0010001":                          "not-unit",
		"rotation?value=0 0.6 0 -0.8":                             "sign-flip",
		"rotation?codec=quat-netcode&value=0.707812 0 0 0.707812": "past-bound",
		"rotation?bits=10":                                        "sign-flip",
		"rotation?codec=quat-float":                               "",
		"rotation?codec=quat-mirror&value=0 0 0 1":                "identity-lost second-trip",
		"rotation?codec=quat-drop-one&value=0 0 0 1":              "axis-lost",
		"rotation?codec=quat-heist&offset=1&value=0 0 0 1":        "offset-clamps",
		"direction?codec=oct-godot":                               "axis-lost second-trip",
		"direction?codec=oct&bits=8&tolerance=1":                  "over-tolerance",
		"direction?codec=oct&bits=12&tolerance=2":                 "spare-bits",
		"direction?codec=dir-snorm&bits=16&tolerance=0.0000001":   "over-tolerance",
	} {
		if got := warnings(frameWith(t, link, "mean_error_deg")); got != want {
			t.Errorf("%s: got %q, want %q", link, got, want)
		}
	}
}

// The warnings that a fix can cure are all in the first frame. Those from the survey have no fix.
func TestEveryFixCuresAndBreaksNothing(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		s := rapid.SampledFrom([]subject{rotations, directions}).Draw(rt, "subject")
		c := rapid.SampledFrom(rapid.SampledFrom(s.Kinds()).Draw(rt, "kind").Sizes()).Draw(rt, "codec")
		link := s.codecLink(c) + "&tolerance=" + rapid.SampledFrom([]string{"", "0.0001", "0.01", "0.2", "3", "100"}).Draw(rt, "tolerance")
		if c.Kind.Takes("offset") {
			link = strings.Replace(link, "offset=0.5", "offset="+rapid.SampledFrom([]string{"0.5", "1", "0.4"}).Draw(rt, "offset"), 1)
		}
		before := firstFrame(t, link)
		for _, warning := range before.Warnings {
			if warning.Fix.URL == "" {
				continue
			}
			after := firstFrame(t, warning.Fix.URL)
			for _, left := range after.Warnings {
				if _, had := before.Warning(left.Code); !had || left.Code == warning.Code {
					rt.Fatalf("%s: the fix for %s gives %s", link, warning.Code, left.Code)
				}
			}
			if strings.HasSuffix(link, "tolerance=") && data(after, "bound_deg").(float64) > data(before, "bound_deg").(float64) {
				rt.Fatalf("%s: the fix for %s is coarser", link, warning.Code)
			}
		}
	})
}

// A codec's behaviour comes from what it declares, never from its name.
func TestARenamedCopyBehavesAlike(t *testing.T) {
	for _, kind := range rotation.Kinds {
		describe := func(name string) string {
			copied := *kind
			copied.Name = name
			c, _ := copied.New(kind.Defaults())
			s := []subject{rotations, directions}[kind.Family]
			args, _ := Tools[kind.Family].Parse("value=" + []string{"0.1 -0.7 0.5 0.5", "0.6 0 -0.8"}[kind.Family])
			p, err := s.newPage(args, c, tool.Env{})
			if err != nil || p.runRivals(t.Context(), tool.Env{Memo: shared}) != nil {
				t.Fatal(err)
			}
			survey, _ := c.Survey(t.Context(), 100)
			p.survey = &survey
			r := p.report()
			text := fmt.Sprintln(r.Verdict, r.Detail, r.Warnings, len(r.Sections), p.tripBlocks(p.trip())[:2])
			for _, value := range r.Values {
				if !strings.HasPrefix(value.Key, "source_") || value.Key == "source_c" {
					text += fmt.Sprintln(value.Key, report.Portable(value.Data))
				}
			}
			return strings.ReplaceAll(text, name, kind.Name)
		}
		if original, renamed := describe("first-name"), describe(kind.Name); original != renamed {
			t.Errorf("%s, renamed, gives\n%s\nand not\n%s", kind.Name, original, renamed)
		}
	}
}

func TestRefusalsBlameTheirParameter(t *testing.T) {
	for link, param := range map[string]string{
		"rotation?value=0 0 0 0": "value", "rotation?value=0 0 1": "value", "direction?value=0 nan 1": "value", "direction?value=0 0 0": "value",
		"rotation?axis_angle=0 0 0 5": "axis_angle", "rotation?value=0 0 0 1&euler=1 2 3": "euler",
		"rotation?codec=quat-meshopt&bits=3": "bits", "direction?bits=17": "bits", "direction?codec=euler": "codec",
		"rotation?codec=quat-float&format=f32": "format", "rotation?codec=quat-heist&offset=1e9": "offset",
		"rotation?tolerance=0": "tolerance", "direction?name=1st": "name",
	} {
		tl, query := toolOf(link)
		_, err := tl.Compute(t.Context(), query, tool.Env{})
		if refusal, ok := errors.AsType[*tool.Error](err); !ok || refusal.Param != param {
			t.Errorf("%s: got %#v", link, err)
		}
	}
}

func TestAToleranceChoosesTheSmallestCodec(t *testing.T) {
	r := firstFrame(t, "rotation?tolerance=0.1")
	if data(r, "total_bits") != 38 || data(r, "smallest_query") != "codec=quat-smallest-three&bits=12" || r.Warnings != nil {
		t.Errorf("got %s %v", r.Verdict, r.Warnings)
	}
}

func TestTheVerdictAnswersFirst(t *testing.T) {
	for link, want := range map[string]string{
		"rotation?bits=13":                   "Probably fine, even for aim: 41 bits",
		"rotation?bits=12":                   "Probably fine for objects, but not for aim: 38 bits",
		"rotation?bits=12&width=1280":        "Probably fine, even for aim: 38 bits",
		"rotation?bits=8":                    "Probably trouble: with 26 bits",
		"rotation?codec=quat-mirror":         "Trouble at rest",
		"rotation?codec=quat-heist&offset=1": "Trouble: with these 64 bits",
		"rotation?bits=12&tolerance=0.1":     "38 bits are enough for 0.1°",
		"rotation?bits=11&tolerance=0.1":     "35 bits are not enough for 0.1°",
		"direction?codec=oct-snorm":          "Probably fine for lighting, but not for aim: 16 bits keep every direction within 0.958°.",
		"direction?bits=12":                  "uses 24 of its 32 bits. At 16 bits each it costs no more, and stays within 0.00537°.",
	} {
		if r := firstFrame(t, link); !strings.Contains(r.Verdict+" "+r.Detail, want) {
			t.Errorf("%s: got %q %q", link, r.Verdict, r.Detail)
		}
	}
}

// A point at 50 m that is turned about the eye, and projected on a screen, by plain trigonometry.
func TestMissAndPixelsByHand(t *testing.T) {
	r := firstFrame(t, "direction?codec=oct-snorm&bits=4&distance=50m&fov=60&width=1000")
	sin, cos := math.Sincos(data(r, "bound_deg").(float64) * math.Pi / 180)
	for key, want := range map[string]float64{
		"bound_miss":   math.Hypot(50*sin, 50*cos-50),
		"bound_pixels": sin / cos * 500 * math.Sqrt(3),
	} {
		if got := data(r, key).(float64); math.Abs(got/want-1) > 1e-9 {
			t.Errorf("%s is %v, want %v", key, got, want)
		}
	}
}

func TestOctSnormJoinsTheSearchButNotTheDefaults(t *testing.T) {
	r := firstFrame(t, "direction?tolerance=0.5")
	if data(r, "smallest_query") != "codec=oct-snorm&bits=9" || data(r, "smallest_bits") != 18 || data(r, "total_bits") != 24 {
		t.Errorf("got %s, and %v", r.Verdict, data(r, "smallest_query"))
	}
}

func TestATabNeverChangesTheValue(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		q := rotation.Exact(rapid.SliceOfN(rapid.Float64Range(-1, 1), 4, 4).Draw(rt, "q"))
		if q.Length() < 1e-3 {
			return
		}
		v := q.Unit().Scaled(rapid.SampledFrom([]float64{1, 1.0005}).Draw(rt, "length")).Round()
		args, _ := rotationTool.Parse("value=" + url.QueryEscape(rotations.typed(v)))
		for _, form := range []string{"euler", "axis_angle", "euler", "value"} {
			var r report.Report
			in, _ := rotations.readInput(args)
			(&page{subject: rotations, args: args, input: in}).addEquivalents(&r)
			kept := tool.ParseQuery(r.Kept[form]).Get("rounded_from")
			_, query := toolOf(args.With(form, r.Equivalents[form], "rounded_from", kept))
			args, _ = rotationTool.Parse(query)
			if in, err := rotations.readInput(args); err != nil || in.Vec != v {
				rt.Fatalf("%v became %v as %s: %v", v, in.Vec, form, err)
			}
		}
	})
	if got := data(firstFrame(t, "rotation?euler=0 90 90&rounded_from=0 0 0 1"), "encoded").([]float32); got[0] != 0.5 {
		t.Errorf("edited angles gave %v", got)
	}
}

func TestTheWitnessLoadsAndReachesItsFigure(t *testing.T) {
	links := []string{"direction?codec=oct&bits=12", "rotation?codec=quat-heist&bits=8"}
	if testing.Short() {
		links = links[:1]
	}
	for _, link := range links {
		r := open(t, link)
		worst, _ := r.Value("max_error_deg")
		if data(r, "code") != nil || data(r, "error_deg") != nil {
			t.Errorf("%s has a round trip, but no value", link)
		}
		loaded := open(t, worst.Link)
		if data(loaded, "error_deg") != worst.Data || data(loaded, "max_error_deg") != worst.Data || strings.Contains(warnings(loaded), "not-unit") {
			t.Errorf("%s loses %v, not %v", worst.Link, data(loaded, "error_deg"), worst.Data)
		}
		for _, chart := range loaded.Charts() {
			if canvas := chart.Draw(280); len(canvas.Shapes) < 2 || len(chart.Data().Rows) == 0 {
				t.Errorf("%s: %s is empty", link, chart.ID)
			}
		}
	}
}

func TestSwingTakesOneVectorToAnother(t *testing.T) {
	vectors := []rotation.Exact{{0, 0, 1}, {0, 0, -1}, {0.6, 0.8}, {-0.6, -0.8}, {0.48, 0.6, 0.64}}
	for _, from := range vectors {
		for _, to := range vectors {
			if got := swing(from, to).Turn(from); got.Dot(to) < 1-1e-12 {
				t.Errorf("%v to %v: got %v", from, to, got)
			}
		}
	}
}

// BenchmarkKeystroke is the cost of a new value once the codec's figures are remembered.
func BenchmarkKeystroke(b *testing.B) {
	open(b, "rotation?bits=10")
	for b.Loop() {
		for _, chart := range open(b, "rotation?bits=10&euler=10 20 30").Charts() {
			chart.Draw(600)
		}
	}
}

// A pixel is atan(1/960), or 0.0597°. Heist's 16 bits tilt by 0.003°, and its 8 bits by 0.78°.
func TestATiltIsCalledVisibleOnlyAboveAPixel(t *testing.T) {
	for bits, want := range map[string]string{"16": "under a pixel", "8": "walls and floors do not line up"} {
		warning, _ := firstFrame(t, "rotation?codec=quat-heist&bits="+bits).Warning("identity-lost")
		if !strings.Contains(warning.Message, want) {
			t.Errorf("%s bits: got %q", bits, warning.Message)
		}
	}
}
