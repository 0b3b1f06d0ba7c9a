package floats

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"net/url"
	"os"
	"strings"
	"testing"

	"ulpscope/internal/ieee"
	"ulpscope/internal/number"
	"ulpscope/internal/report"
	"ulpscope/internal/testkit"
	"ulpscope/internal/tool"
)

func query(pairs ...string) string {
	values := url.Values{}
	for i := 0; i < len(pairs); i += 2 {
		values.Set(pairs[i], pairs[i+1])
	}
	return values.Encode()
}

func compute(t *testing.T, of *tool.Tool, query string) *report.Report {
	t.Helper()
	r, err := of.Compute(t.Context(), query, tool.Env{})
	if err != nil {
		t.Fatalf("%.200s: %v", query, err)
	}
	return r
}

func refusal(t *testing.T, of *tool.Tool, query string) *tool.Error {
	t.Helper()
	_, err := of.Compute(t.Context(), query, tool.Env{})
	refused, ok := errors.AsType[*tool.Error](err)
	if !ok {
		t.Fatalf("%s: got %v, want a refusal", query, err)
	}
	return refused
}

func follow(t *testing.T, of *tool.Tool, link string) *report.Report {
	t.Helper()
	_, query, _ := strings.Cut(link, "?")
	return compute(t, of, query)
}

func value(r *report.Report, key string) string {
	v, _ := r.Value(key)
	return fmt.Sprint(v.Data)
}

// find returns the first block of a type in a section.
func find[T report.Block](t *testing.T, r *report.Report, id string) (found T) {
	t.Helper()
	for _, section := range r.Sections {
		for _, b := range section.Blocks() {
			if found, ok := b.(T); ok && section.ID == id {
				return found
			}
		}
	}
	t.Fatalf("%s has no %T in %s", r.Link, found, id)
	return found
}

func drawAll(r *report.Report) {
	for _, section := range r.Sections {
		for _, b := range section.Blocks() {
			if figure, ok := b.(report.Figure); ok {
				figure.Draw(280)
			}
		}
	}
}

// Each row of the file names the independent programs that gave its answer.
func TestReferenceAnswers(t *testing.T) {
	file, err := os.ReadFile("testdata/references.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	for i, line := range strings.Split(strings.TrimSpace(string(file)), "\n") {
		if testing.Short() && i%8 != 0 {
			continue
		}
		var c struct {
			Tool   string
			Params map[string]string
			Expect map[string]any
		}
		if err := json.Unmarshal([]byte(line), &c); err != nil {
			t.Fatal(err)
		}
		var pairs []string
		for name, text := range c.Params {
			pairs = append(pairs, name, text)
		}
		r := compute(t, map[string]*tool.Tool{"float": Float, "calc": Calc}[c.Tool], query(pairs...))
		drawAll(r)
		for key, want := range c.Expect {
			if got := value(r, key); got != fmt.Sprint(want) {
				t.Errorf("%s: %s is %s, want %v", r.Link, key, got, want)
			}
		}
	}
}

func TestEveryWayToGiveAValue(t *testing.T) {
	for _, pairs := range [][]string{
		{"value", "1"}, {"value", "0x1p+0"}, {"value", "100 cm"}, {"value", "1000ms"},
		{"bits", "0X3F80_0000"}, {"bits", "0 01111111 00000000000000000000000"}, {"bits", "0b111111100000000000000000000000"},
		{"exponent", "127"}, {"bits", "0xbf800005", "sign", "0", "significand", "0"}, {"value", "4", "exponent", "0x7f"},
		{"bytes", "00 00 80 3F"}, {"bytes", "0000803f"}, {"bytes", "3F-80-00-00", "byte_order", "big"}, {"bytes", "{0x0, 0x00, 0x80, 0x3f}"},
		{"bytes", `\x00\x00\x80\x3f`}, {"bytes", `b'\x00\x00\x80?'`}, {"bytes", "00:00:80:3f"}, {"bytes", "00 00 80 3f 00 00 00 40"},
		{"bytes", "0x7fffffffe3dc <x>:\t0x00\t0x00\t0x80\t0x3f"}, {"bytes", "00000010  00 00 80 3f  |...?|"}, {"bytes", "00000010: 0000 803f"},
	} {
		if got := value(compute(t, Float, query(pairs...)), "bits"); got != "0x3f800000" {
			t.Errorf("%q gives %s", pairs, got)
		}
	}
	if got := value(compute(t, Float, "format=x87&bytes=00 00 00 00 00 00 00 80 ff 3f cc cc cc cc cc cc"), "exact"); got != "1" {
		t.Errorf("a padded long double gives %s", got)
	}
}

func TestSwitchingTheInputKeepsTheValue(t *testing.T) {
	for _, mode := range ieee.Roundings {
		for _, name := range []string{"e4m3fn", "f32", "f64", "x87"} {
			r := compute(t, Float, query("value", "-0.1", "format", name, "rounding", mode.String()))
			for param, text := range r.Equivalents {
				if got := value(compute(t, Float, query(param, text, "format", name, "rounding", mode.String())), "bits"); got != value(r, "bits") {
					t.Errorf("%s: %s=%s gives %s", r.Link, param, text, got)
				}
			}
		}
	}
}

func TestBytesAreShownInBothOrders(t *testing.T) {
	row := find[*report.Table](t, compute(t, Float, "bytes=00+00+80+3F"), "bytes").Rows[0]
	if row.Cells[2].Data != "1" || row.Cells[3].Data != "4.6006e-41" || value(follow(t, Float, row.Cells[3].Link), "bits") != "0x0000803f" {
		t.Errorf("got %v", row)
	}
}

func TestRefusalsOfferAWayOut(t *testing.T) {
	for query, want := range map[string]struct{ param, fixedBits string }{
		"value=00+00+80+3F":                  {"value", "0x3f800000"},
		"bits=00+00+80+3F":                   {"bits", "0x3f800000"},
		"bits=0x3ff0000000000000":            {"bits", "0x3ff0000000000000"},
		"bytes=00+3C":                        {"bytes", "0x3c00"},
		"bytes=0x3f800000":                   {"bytes", ""},
		"bytes=ff+ff&format=uf11":            {"bytes", ""},
		"bits=0x-1":                          {"bits", ""},
		"bits=0101":                          {"bits", ""},
		"bits=0x0&exponent=256":              {"exponent", ""},
		"sign=1&format=uf10":                 {"sign", ""},
		"value=nan&format=e2m1fn":            {"value", ""},
		"bytes=" + strings.Repeat("00", 260): {"bytes", ""},
	} {
		refused := refusal(t, Float, query)
		if refused.Param != want.param || want.fixedBits != "" && value(follow(t, Float, refused.Fixes[0].URL), "bits") != want.fixedBits {
			t.Errorf("%.40s: got %+v", query, refused)
		}
	}
	refused := refusal(t, Calc, "expr=1+2+3")
	if refused.Pointer != "1 2 3\n  ^" || value(follow(t, Calc, refused.Fixes[0].URL), "exact") != "6" {
		t.Errorf("a lost plus: got %+v", refused)
	}
}

func TestWarnings(t *testing.T) {
	for link, want := range map[string]string{
		"/float?value=0.1":                      "",
		"/float?value=1&format=e4m3":            "ml-namesake",
		"/float?value=0x3f800000":               "looks-like-bits",
		"/float?value=1e39":                     "overflow",
		"/float?value=1e-46":                    "underflow",
		"/calc?expr=0.1*3":                      "",
		"/calc?expr=1e8-1-1e8":                  "absorption cancellation",
		"/calc?expr=1/0*0":                      "divide-by-zero invalid",
		"/calc?expr=1/2*(0u-1)&language=c":      "integer-division wraparound",
		"/calc?expr=1.1**7&language=javascript": "library-power",
		"/calc?expr=1+100":                      "ambiguous-number",
		"/calc?expr=300*300&format=binary16":    "overflow",
	} {
		var codes []string
		for _, warning := range follow(t, map[byte]*tool.Tool{'f': Float, 'c': Calc}[link[1]], link).Warnings {
			codes = append(codes, warning.Code)
		}
		if got := strings.Join(codes, " "); got != want {
			t.Errorf("%s warns of %q, want %q", link, got, want)
		}
	}
}

func TestVariantsMarkThoseThatDiffer(t *testing.T) {
	for text, want := range map[string]string{
		"0.1*10 - 1":        "fused f64 x87 toward-zero up down",
		"1.5e-38 - 1.4e-38": "flush-to-zero",
		"1 + 2":             "",
	} {
		r := compute(t, Calc, query("expr", text))
		var differing []string
		for _, row := range find[*report.Table](t, r, "variants").Rows {
			if row.Cells[2].Data == true {
				differing = append(differing, row.Cells[0].Data.(string))
			}
			if got := value(follow(t, Calc, row.Link), "bits"); got != row.Cells[4].Data {
				t.Errorf("%s gives %s, but its row says %v", row.Link, got, row.Cells[4].Data)
			}
		}
		if got := strings.Join(differing, " "); !strings.HasPrefix(got, want) || want == "" && got != "" {
			t.Errorf("%s differs under %q, want %q", text, got, want)
		}
	}
}

func TestWorkOnPaper(t *testing.T) {
	var all strings.Builder
	for _, link := range []string{
		"/float?value=0.1", "/float?value=-13.625&format=f16", "/float?value=0.09&format=e3m2", "/float?value=65520&format=f16",
		"/calc?expr=0.1%2B0.2&format=f64", "/calc?expr=1e8%2B1-1e8", "/calc?expr=1.001-1&format=f16&step=3", "/calc?expr=1/3&format=f16&rounding=up",
		"/calc?expr=sqrt(2)&format=f16", "/calc?expr=fma(0.1,10,-1)&format=f16&step=4", "/calc?expr=0.003*0.007&format=f16&step=3&evaluation=flush-to-zero",
		"/calc?expr=floor(0.29*100)&format=f64", "/calc?expr=0/0", "/calc?expr=0.1%2B0.2==0.3&format=f64&step=4",
	} {
		r := follow(t, map[byte]*tool.Tool{'f': Float, 'c': Calc}[link[1]], link)
		fmt.Fprintf(&all, "== %s\n%s\n\n", link, strings.TrimSpace(r.Verdict+"\n"+r.Detail))
		for _, line := range find[report.Listing](t, r, "paper") {
			var text string
			for _, span := range line {
				text += span.Text
			}
			fmt.Fprintln(&all, strings.TrimRight(text, " "))
		}
		all.WriteString("\n")
	}
	testkit.Golden(t, "testdata/paper.txt", all.String())
}

// Every stop of the drag must round into the cells that stay on the line, or the line would move under the pointer.
func TestDraggingKeepsTheLineStill(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for _, f := range ieee.Formats {
		for _, mode := range ieee.Roundings {
			v := f.FromFields(rng.IntN(2) == 0, 1+rng.IntN(1<<f.ExpBits-2), big.NewInt(rng.Int64()))
			if v, _ = f.Convert(v, mode); v.IsNaN() {
				continue
			}
			line := newNeighbourLine(v, position(v), "x", mode)
			line.Drag = "value"
			stops := line.Draw(600).Drag.Stops
			for _, stop := range []string{stops[0], stops[len(stops)/2], stops[len(stops)-1]} {
				n, err := number.Parse(stop)
				if err != nil {
					t.Fatal(err)
				}
				landed, _ := f.Round(n.Real, mode)
				if moved := newNeighbourLine(landed, n.Rat(), "x", mode); moved.origin.Cmp(line.origin) != 0 {
					t.Errorf("%s %s: dragging %s to %s moves the line", f, mode, v, stop)
				}
			}
		}
	}
}

func TestEveryPatternOfTheSmallestFormatsHasAPage(t *testing.T) {
	for _, name := range []string{"e2m1", "e2m1fn", "e3m1"} {
		f, _ := ieee.ParseFormat(name)
		for bits := range 1 << f.Width() {
			r := compute(t, Float, fmt.Sprintf("format=%s&bits=%#x&rounding=%s", name, bits, ieee.Roundings[bits%5]))
			drawAll(r)
			grid := find[*report.Table](t, r, "patterns")
			if cells := len(grid.Rows) * (len(grid.Columns) - 1); cells != 1<<(f.Width()-1) {
				t.Fatalf("%s shows %d patterns of one sign", name, cells)
			}
		}
	}
}

func TestDecimalNeverRoundsAndSaysWhenItCuts(t *testing.T) {
	for text, want := range map[string]string{
		"2/3": "0.66666…", "-1/8": "−0.125", "12345": "12345", "123456": "1.2345…e5", "1200000": "1200000", "1e7": "1e7", "99999.5": "99999…", "1.5e-5000": "1.5e-5000",
	} {
		x, _ := new(big.Rat).SetString(text)
		if got := decimal(x, 5); got != want {
			t.Errorf("%s prints as %s, want %s", text, got, want)
		}
	}
}

func FuzzTools(f *testing.F) {
	for _, text := range []string{"-1e-999999", "0x7fc1", "00 00 80 3f", `b'\x00?'`, "sqrt(2)*fma(1e30,1e30,-0)/3<=inf", "f16(1e-6)-floor(-0.5)", "65520"} {
		f.Add(text, uint8(0), uint8(0))
	}
	for language := range languageOptions {
		for _, text := range []string{"7/2*0.5", "round(2.675, 2)", "2**0.5%0.1", "(unsigned)-1<0.1f", "10**40/3-abs(-0)"} {
			f.Add(text, uint8(language*len(ieee.Formats)), uint8(50))
		}
	}
	f.Fuzz(func(t *testing.T, text string, format, mode uint8) {
		for param, of := range map[string]*tool.Tool{"value": Float, "bits": Float, "bytes": Float, "expr": Calc} {
			language := languageOptions[int(format)/len(ieee.Formats)%len(languageOptions)].Value
			r, err := of.Compute(t.Context(), query(param, text, "language", language, "format", ieee.Formats[int(format)%len(ieee.Formats)].Name,
				"rounding", ieee.Roundings[mode%5].String(), "evaluation", evaluationKind().Options[mode/5%5].Value, "step", fmt.Sprint(1+mode/25)), tool.Env{})
			if _, refused := errors.AsType[*tool.Error](err); refused {
				continue
			}
			if err != nil || r.Verdict == "" {
				t.Fatalf("%s=%q: %v", param, text, err)
			}
			drawAll(r)
		}
	})
}

func TestAWiderFormatIsOfferedOnlyWhereItCures(t *testing.T) {
	for _, c := range []struct{ expr, format, code, cure string }{
		{"sqrt(300*300 + 400*400)", "f16", "overflow", "f32"},
		{"1e20 * 1e20", "f16", "overflow", "f64"},
		{"1e-30 * 1e-30", "f32", "underflow", "f64"},
		{"1e8 + 1 - 1e8", "f32", "absorption", "f64"},
		{"1e30 + 1", "f32", "absorption", ""},
		{"f16(70000) * 2", "f32", "overflow", ""},
		{"1e200 * 1e200", "f64", "overflow", ""},
	} {
		warning, warned := compute(t, Calc, query("expr", c.expr, "format", c.format)).Warning(c.code)
		cure, offered := strings.CutPrefix(warning.Fix.Label, "Use ")
		if !warned || offered != (c.cure != "") || offered && (cure != c.cure || len(follow(t, Calc, warning.Fix.URL).Warnings) > 0) {
			t.Errorf("%+v: got %+v", c, warning)
		}
	}
}
