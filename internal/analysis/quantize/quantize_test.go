package quantize

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"ulpscope/internal/quant"
	"ulpscope/internal/report"
	"ulpscope/internal/tool"
)

type fataler interface {
	Helper()
	Fatalf(string, ...any)
}

var files = fstest.MapFS{
	"turns.csv": {Data: []byte("tick,turn\n1,0\n2,29.6\n3,-45\n4,0\n")},
	"bad.csv":   {Data: []byte("turn\n1\n2\noops\n4\n")},
}

var env = tool.Env{Open: func(id string) (tool.Files, error) { return tool.Files{FS: files, Main: id}, nil }}

func compute(link string) (*report.Report, error) {
	name, query, _ := strings.Cut(link, "?")
	if name == "/pick" {
		return pickTool.Compute(context.Background(), query, env)
	}
	return quantizeTool.Compute(context.Background(), query, env)
}

func open(t fataler, link string) *report.Report {
	t.Helper()
	r, err := compute(link)
	if err != nil {
		t.Fatalf("%s: %v", link, err)
	}
	return r
}

func data(r *report.Report, key string) any {
	value, _ := r.Value(key)
	if lazy, ok := value.Data.(report.Lazy); ok {
		return lazy()
	}
	return value.Data
}

// everything is the text of a whole report, figures' data aside.
func everything(r *report.Report) string {
	text := fmt.Sprint(r.Verdict, r.Detail, data(r, "source_c"))
	for _, warning := range r.Warnings {
		text += warning.String() + warning.Fix.Label
	}
	for _, section := range r.Sections {
		for _, block := range section.Blocks() {
			if _, isFigure := block.(report.Figure); !isFigure {
				text += fmt.Sprintf(" %v", block)
			}
		}
	}
	return text
}

func TestPagesShowWhatTheyAreFor(t *testing.T) {
	for query, wants := range map[string][]string{
		"": {"Trouble at rest: 0 comes back as 0.24 every tick", "from −30 to 30 comes back within 0.2401",
			"124", "29.52", "turns the camera 14.4° a second", "Use 126 steps, still 7 bits",
			"A byte holding 255 codes would halve the error and keep zero"},
		"min=0&max=60&resolution=0.48":                 {"makes 126 codes, so it needs 7 bits"},
		overflowingByte:                                {"29.6° becomes 298, is stored as 42, and comes back as −21.6°"},
		slowTimer:                                      {"should take 300 s to reach, as a timer's does, takes 312.5 s"},
		"min=-30&max=30&bits=16&all_widths=true":       {"bounded, not proved"},
		"codec=fixed&min=-100&max=100&resolution=0.1":  {"Codes run from -1000 to 1000", "NetQuantize10", "not known to be bit-exact"},
		"codec=affine&min=0&max=6":                     {"the zero point is −128", "ulpscope bench"},
		"codec=float&format=f16&min=1&max=100000":      {"65,520 comes back as infinity"},
		"min=-30&max=30&bits=8&samples=sample":         {"Your data leaves the range"},
		"codec=nibbles&value=13":                       {"13 comes back as 12"},
		"codec=magnitude&min=-30&max=30&bits=7&value=": {"7 bits and a sign"},
	} {
		text := everything(open(t, "/quantize?"+query))
		for _, want := range wants {
			if !strings.Contains(text, want) {
				t.Errorf("%q does not say %q", query, want)
			}
		}
	}
}

func TestFloatRoundingMultipliesTheTextbookError(t *testing.T) {
	query := "/quantize?min=-8192&max=8192&resolution=0.001"
	if testing.Short() {
		query = "/quantize?min=8190&max=8192&resolution=0.0007"
	}
	r := open(t, query)
	warning, _ := r.Warning("float-limited")
	if !strings.Contains(warning.Message, "the half step that it should be") || !testing.Short() && !strings.Contains(warning.Message, "4.9×") {
		t.Errorf("got %q", warning.Message)
	}
}

func TestAbsentParametersTakeDefaults(t *testing.T) {
	for query, link := range map[string]string{
		"min=5":                        "codec=range&min=5&max=10&bits=8&",
		"max=-5":                       "codec=range&min=-10&max=-5&bits=8&",
		"codec=angle&resolution=3":     "codec=angle&min=-180&max=180&bits=16&",
		"codec=float&format=UF11":      "codec=float&min=0&max=65024&format=uf11&",
		"codec=affine&min=0&max=6":     "scale=0.023529412&zero_point=-128&",
		"codec=affine&max=9&scale=0.4": "scale=0.4&zero_point=0&",
		"max=90°&value=16ms":           "min=0&",
	} {
		if r := open(t, "/quantize?"+query); !strings.Contains(r.Link, link) {
			t.Errorf("%s gives %s", query, r.Link)
		}
	}
	if r := open(t, "/quantize?min=0&max=1"); data(r, "code") != nil || data(r, "timer_seconds") != nil {
		t.Error("values that need an absent value should be left out")
	}
}

func TestRefusals(t *testing.T) {
	for link, param := range map[string]string{
		"/quantize?min=3&max=1": "max", "/quantize?bits=32": "bits", "/quantize?storage=12": "storage", "/quantize?name=2fast": "name",
		"/quantize?codec=fixed&value=1e30": "value", "/quantize?duration=100d": "duration", "/quantize?value=12abc": "value",
		"/quantize?samples=bad.csv": "samples", "/quantize?samples=turns.csv": "column", "/quantize?samples=turns.csv&column=pitch": "column",
		"/quantize?codec=affine&qmin=5&qmax=5": "qmax", "/quantize?codec=affine&qmin=200": "qmax", "/quantize?codec=affine-tflite&qmax=-200": "qmax",
		"/pick?tolerance=-1": "tolerance", "/pick?bits=1&keep=0;0.3;1": "keep", "/pick?keep=2": "keep", "/pick?min=1&max=1": "max",
		"/pick?bits=4&whole_bytes=true": "bits", "/pick?max=9&library=monogame": "library", "/pick?tolerance=1e-9&library=tflite": "tolerance",
	} {
		_, err := compute(link)
		refusal, ok := errors.AsType[*tool.Error](err)
		if !ok || refusal.Param != param {
			t.Errorf("%s: got %#v, want a refusal of %s", link, err, param)
			continue
		}
		for _, fix := range refusal.Fixes {
			if !strings.Contains(fix.URL, "library=any") || !testing.Short() && !strings.Contains(link, "1e-9") {
				open(t, fix.URL)
			}
		}
	}
}

func TestLessThanAWholeByteOffersTheBestByte(t *testing.T) {
	for _, keep := range []string{"", "&keep=0"} {
		if _, err := compute("/pick?min=-30&max=30&bits=5&whole_bytes=true" + keep); err == nil || !strings.Contains(err.Error(), "in 8 bits, with an error of 0.1177") {
			t.Errorf("got %v", err)
		}
	}
}

func TestRecordedValues(t *testing.T) {
	r := open(t, "/quantize?min=-30&max=30&resolution=0.48&samples=turns.csv&column=TURN")
	bias := (2*0.24 - 0.08 + 15) / 4
	if data(r, "sample_count") != 4 || data(r, "sample_clamped") != 1 || data(r, "sample_max_error") != 15.0 || math.Abs(data(r, "sample_bias").(float64)-bias) > 1e-5 {
		t.Errorf("got %+v", r.Values)
	}
	picked := open(t, "/pick?tolerance=0.5&samples=turns.csv&column=turn")
	if query := data(picked, "query").(string); !strings.Contains(query, "min=-45&max=29.6") || data(picked, "sample_clamped") != 0 {
		t.Errorf("the range should come from the file: %s", query)
	}
}

// checkFixes checks that each warning's fix cures it and brings no other, and returns the warnings' codes.
func checkFixes(t fataler, link string, r *report.Report) (codes []string) {
	for _, warning := range r.Warnings {
		codes = append(codes, warning.Code)
		if warning.Fix.URL == "" {
			t.Fatalf("%s: %s has no fix", link, warning.Code)
		}
		fixed := open(t, warning.Fix.URL)
		for _, after := range fixed.Warnings {
			if _, before := r.Warning(after.Code); !before || after.Code == warning.Code {
				t.Fatalf("%s: the fix for %s, %s, has %s", link, warning.Code, warning.Fix.URL, after.Code)
			}
		}
	}
	return codes
}

func TestEachFixCuresItsWarning(t *testing.T) {
	for link, want := range map[string]string{
		"/quantize?" + mouseTurn:                                              "zero-lost",
		"/quantize?" + overflowingByte:                                        "overflow",
		"/quantize?min=-30&max=30&resolution=0.01&storage=8":                  "overflow zero-lost",
		"/quantize?min=-7.3&max=30&bits=8":                                    "zero-lost",
		"/quantize?codec=range-floor&min=-30&max=30&bits=8":                   "zero-lost",
		"/quantize?min=-30&max=30&steps=254&value=90":                         "clamped",
		"/quantize?codec=unorm&value=-2.5":                                    "clamped",
		"/quantize?codec=float&format=f16&value=1e6":                          "clamped",
		"/quantize?codec=fixed&min=1&max=2&value=7":                           "clamped",
		"/quantize?min=1000000&max=1000100&resolution=0.01":                   "float-limited",
		"/quantize?codec=float&format=e3m28":                                  "float-limited",
		"/quantize?codec=angle&min=179.9&max=180&bits=30":                     "float-limited",
		"/quantize?min=1000&max=1001&steps=8388609":                           "float-limited code-past-end",
		"/quantize?codec=symmetric&min=42.9&max=43&bits=24":                   "float-limited code-past-end",
		"/quantize?codec=unorm&min=0.999&max=1&bits=24":                       "float-limited code-past-end",
		"/quantize?codec=snorm&min=-30&max=30":                                "out-of-reach",
		"/quantize?codec=affine&min=-1&max=60&scale=0.2&zero_point=200":       "out-of-reach zero-lost",
		"/quantize?codec=half-meshopt&min=1&max=1e5":                          "out-of-reach",
		"/quantize?codec=float&format=e2m1fn&min=1&max=50":                    "out-of-reach",
		"/quantize?min=-30&max=30&steps=254&samples=sample":                   "samples-clamped",
		"/pick?min=-30&max=30&bits=8&library=serialize":                       "zero-lost",
		"/pick?min=0&max=30&relative=0.1&library=any":                         "relative-near-zero",
		"/quantize?" + halfFloatUV:                                            "texels-off",
		"/quantize?min=-30&max=30&steps=254&tolerance=0.1":                    "over-tolerance",
		"/quantize?min=-30&max=30&bits=8&tolerance=0.118":                     "zero-lost",
		"/quantize?min=-30&max=30&steps=254&tolerance=0.12&value=90":          "clamped",
		"/quantize?min=0&max=360&bits=8&value=-3":                             "clamped",
		"/quantize?codec=fixed&min=-30&max=30&resolution=0.48&samples=sample": "overflow samples-clamped",
		"/pick?tolerance=0.25&keep=0&samples=sample":                          "no-headroom",
		"/pick?bits=8&samples=sample":                                         "no-headroom no-clamp",
		"/pick?min=-30&max=30&bits=8&library=lidgren":                         "zero-lost",
		"/pick?min=-30&max=30&bits=8&keep=0":                                  "no-clamp",
		"/pick?min=-30&max=30&tolerance=1&samples=sample":                     "samples-clamped",
	} {
		if testing.Short() && strings.Contains(link, "relative") {
			link += "&max=1e-40"
		}
		if got := strings.Join(checkFixes(t, link, open(t, link)), " "); got != want {
			t.Errorf("%s warns of %q, want %q", link, got, want)
		}
	}
}

// anyQuery draws a codec of any kind whose proof is short: it has few codes, or few floats.
func anyQuery(t *rapid.T) string {
	size := math.Ldexp(1, rapid.OneOf(rapid.IntRange(-4, 16), rapid.IntRange(-140, 126)).Draw(t, "size"))
	low := float32(size * rapid.SampledFrom([]float64{-1, 0, -0.3, 0.7}).Draw(t, "min"))
	high, bits := float32(size), rapid.IntRange(1, 11).Draw(t, "bits")
	value := float32(size * rapid.Float64Range(-1.5, 1.5).Draw(t, "value"))
	if low != 0 && rapid.IntRange(0, 3).Draw(t, "narrow") == 0 {
		high, bits = quant.Next(low, 300), rapid.IntRange(1, 32).Draw(t, "many bits")
		value = quant.Next(low, rapid.Int64Range(-50, 350).Draw(t, "near value"))
	}
	step := quant.Text(float32(math.Ldexp(float64(high)-float64(low), -bits) * 1.3))
	kind := rapid.SampledFrom(quant.Kinds).Draw(t, "kind")
	query := "quantity=" + rapid.SampledFrom([]string{"", aLength, anAngle, aTime, aUV, aChange}).Draw(t, "quantity")
	query += fmt.Sprintf("&codec=%s&min=%s&max=%s&value=%s&duration=1s&scale=%s&digits=1&keep_bits=%d&format=%s&storage=%s", kind.Name, quant.Text(low), quant.Text(high),
		quant.Text(value), step, bits%24, rapid.SampledFrom([]string{"f16", "e4m3fn", "e2m1fn", "uf10", "e3m28", "e11m4"}).Draw(t, "format"),
		rapid.SampledFrom([]string{"", "8"}).Draw(t, "storage"))
	if rapid.Bool().Draw(t, "with a tolerance") {
		query += "&tolerance=" + quant.Text(float32(math.Ldexp(float64(high)-float64(low), -rapid.IntRange(1, 11).Draw(t, "fineness"))))
	}
	if kind.Name == "fixed" {
		return query + "&resolution=" + step
	}
	return query + fmt.Sprint("&bits=", bits)
}

func TestAnyPageDrawsAndItsFixesCure(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		query := anyQuery(t)
		args, err := quantizeTool.Parse(query)
		if err != nil {
			t.Skip(err)
		}
		if c, err := codecOf(args); err != nil || c.Work() > 1<<14 {
			t.Skip("refused, or long")
		}
		query = args.Query().String() // without the parameters that this codec ignores
		r, err := compute("/quantize?" + query)
		if refusal, ok := errors.AsType[*tool.Error](err); ok && refusal.Param == "value" {
			t.Skip(err)
		}
		if _, jsonErr := json.Marshal(r); err != nil || jsonErr != nil {
			t.Fatalf("%s: %v, %v", query, err, jsonErr)
		}
		for _, chart := range r.Charts() {
			if canvas := chart.Draw(300); len(canvas.Shapes) == 0 {
				t.Fatalf("%s: %s is empty", query, chart.ID)
			}
		}
		checkBoundsRoundOutward(t, args, r)
		if !testing.Short() {
			checkFixes(t, query, r)
		}
	})
}

func TestRowsLeadToWhatTheyShow(t *testing.T) {
	for _, link := range []string{"/quantize?" + mouseTurn, "/quantize?codec=affine&min=-1&max=5", "/quantize?codec=decimal&digits=1", "/pick?min=-7&max=30&bits=8&keep=0"} {
		for _, table := range open(t, link).Tables() {
			for _, row := range table.Rows {
				if row.Link == "" {
					continue
				}
				cells, target := map[string]any{}, open(t, row.Link)
				for i, column := range table.Columns {
					cells[column.Key] = row.Cells[i].Data
				}
				shown, proved := cells["max_error"].(float64), data(target, "max_error").(float64)
				if cells["bits"] != data(target, "bits") || shown < proved || shown != proved && cells["known"] != "bounded" {
					t.Errorf("%s shows %v, and its link gives %v bits and %v", link, cells, data(target, "bits"), proved)
				}
			}
		}
	}
}

func TestPickQueryGivesTheSameResult(t *testing.T) {
	for _, query := range []string{"min=-30&max=30&bits=8&keep=0", "min=0&max=10&tolerance=0.005", "min=999&max=1000&relative=1%25", "min=0&max=6&tolerance=0.1&library=tflite"} {
		picked := open(t, "/pick?"+query)
		again := open(t, "/quantize?"+data(picked, "query").(string))
		for _, key := range []string{"bits", "max_error", "source_c"} {
			if data(picked, key) != data(again, key) {
				t.Errorf("%s: %s is %v in pick and %v in quantize", query, key, data(picked, key), data(again, key))
			}
		}
	}
}

func TestLongWorkStreamsPartialPages(t *testing.T) {
	for target, query := range map[*tool.Tool]string{quantizeTool: "min=-30&max=30&bits=30&value=1", pickTool: "min=-30&max=30&bits=24"} {
		ctx, cancel := context.WithCancel(t.Context())
		var partial *report.Report
		_, err := target.Compute(ctx, query, tool.Env{Progress: func(_ float64, build func() *report.Report) {
			partial = build()
			cancel()
		}})
		cancel()
		if !errors.Is(err, context.Canceled) || partial == nil || len(partial.Charts()) == 0 || data(partial, "max_error") != nil {
			t.Errorf("%s: want a chart but no claim of a proof, got %+v, %v", target.Name, partial, err)
		}
	}
}
