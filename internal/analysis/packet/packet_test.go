package packet

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"ulpscope/internal/analysis/quantize"
	"ulpscope/internal/analysis/rotation"
	"ulpscope/internal/quant"
	"ulpscope/internal/report"
	"ulpscope/internal/tool"
)

func query(fields string, rest ...string) string {
	return strings.Join(append(rest, tool.Query{{Name: "fields", Text: fields}}.String()), "&")
}

// compute also draws every figure and makes the JSON, so that each test covers those.
func compute(tb testing.TB, query string) *report.Report {
	tb.Helper()
	r, err := Packet.Compute(tb.Context(), strings.TrimPrefix(query, "/packet?"), tool.Env{})
	if err != nil {
		tb.Fatalf("%.200s: %v", query, err)
	}
	for _, chart := range r.Charts() {
		for _, width := range []float64{280, 1100} {
			if canvas := chart.Draw(width); !(canvas.Height > 0) {
				tb.Errorf("%.200s: %s is empty", query, chart.ID)
			}
		}
	}
	if _, err := json.Marshal(r); err != nil {
		tb.Fatal(err)
	}
	return r
}

func value(r *report.Report, key string) string {
	v, _ := r.Value(key)
	if x, ok := v.Data.(float64); ok && x == math.Trunc(x) {
		return fmt.Sprintf("%.0f", x)
	}
	if lazy, ok := v.Data.(report.Lazy); ok {
		return lazy()
	}
	return fmt.Sprint(v.Data)
}

func column(r *report.Report, id, key string) (data []any) {
	for _, table := range r.Tables() {
		at := slices.IndexFunc(table.Columns, func(c report.Column) bool { return c.Key == key })
		for i := 0; table.ID == id && i < len(table.Rows); i++ {
			data = append(data, table.Rows[i].Cells[at].Data)
		}
	}
	return data
}

func TestValues(t *testing.T) {
	for q, want := range map[string]string{
		presets[0].Query: "payload_bits=12 packet_bytes=30 bytes_per_second=540000 client_bytes_per_second=1800 unpacked_bits=80 unpacked_packet_bytes=38 entities_per_mtu=981 sample_hex=4a0b",
		presets[1].Query: "payload_bits=100 packet_bytes=1153 bytes_per_second=737920 entities_per_mtu=117",
		presets[2].Query: "payload_bits=207 unpacked_bits=288",
		presets[3].Query: "payload_bits=112",
		presets[4].Query: "payload_bits=65 sample_bits=49 joint_saving_bits=4",
		query("id varint max=16384\nhealth int min=0 max=100\nvelocity float format=f16 count=3\naim oct-godot", "entities=7&clients=64&tick=128&overhead=48"): "payload_bits=111 packet_bytes=146 bytes_per_second=1196032",
		query("a bool", "tick=1/3&clients=3"):               "bytes_per_second=29",
		query("a enum values=1", "overhead=0&hex=00"):       "payload_bits=0 packet_bytes=0 header_share=0 entities_per_mtu=<nil>",
		query("a raw bits=64 count=65536", "entities=1e6"):  "packet_bytes=524288000028 entities_per_mtu=0",
		query("a varint min=-2^63 max=9223372036854775807"): "payload_bits=80",
		query("a raw bits=3", "entities=5&hex=05"):          "decoded_entities=1",
		query("a raw bits=3", "entities=2&hex=05"):          "decoded_entities=2",
		query("a raw bits=3", "entities=5&hex=0d"):          "decoded_entities=2",
		query("a raw bits=64", "entities=9&hex=00000000: 0000 803f 0000 0040 0000 4040 0000 8040  ...?...@..@@...@%0A00000010: 0102 0304 0506 0708                      ........"): "decoded_entities=3",
		query("p range min=-100 max=100 within=1mm count=3"): "payload_bits=51",
		query("a raw bits=32", "overhead=12"):                "header_share=0.75",
		"clients=3":                                          "payload_bits=<nil>",
	} {
		r := compute(t, q)
		for pair := range strings.FieldsSeq(want) {
			if key, want, _ := strings.Cut(pair, "="); value(r, key) != want {
				t.Errorf("%s: %s is %s, want %s", q, key, value(r, key), want)
			}
		}
	}
}

func TestTheMovementInputSaysWhyThePacketBarelyShrinks(t *testing.T) {
	r := compute(t, "")
	if !strings.HasSuffix(r.Verdict, "mostly header: the fields shrink from 80 bits to 12, the packet only from 38 bytes to 30.") || len(r.Warnings) > 0 {
		t.Errorf("%s %s %v", r.Verdict, r.Detail, r.Warnings)
	}
}

func TestWarningsAppearAndTheirFixesCureThem(t *testing.T) {
	for q, code := range map[string]string{
		query("a raw bits=64", "entities=184"):    "",
		query("a raw bits=64", "entities=185"):    "over-mtu",
		query("a bool", "mtu=20"):                 "over-mtu",
		query("a range min=-30 max=30 steps=125"): "zero-lost",
		query("a range bits=9 storage=8"):         "overflow",
		query("a float format=f16 max=1e5"):       "out-of-reach",
		query("a unorm max=5"):                    "out-of-reach",
		query("a float format=f16"):               "",
		query("a range bits=24"):                  "code-past-end",
		query("a unorm value=2"):                  "clamped",
		query("a int max=30,000", "hex=0000"):     "ambiguous-number",
		query("a oct value=0,0,2"):                "not-unit",
		query("a raw bits=12", "hex=4500001e0000400040110000c0a80002c0a800019c401e61000a00004a0b"): "hex-headers",
		query("a raw bits=12", "hex=ff"):                 "hex-short",
		query("a enum values=3", "hex=03"):               "hex-impossible",
		query("a raw bits=12", "hex=ffffff"):             "hex-extra",
		query("a raw bits=12", "hex=ff0f&entities=5"):    "",
		query("a varint max=1e9", "hex=0102&entities=2"): "",
	} {
		r := compute(t, q)
		var codes []string
		for _, warning := range r.Warnings {
			codes = append(codes, warning.Code)
			if !strings.HasPrefix(warning.Fix.URL, "/packet") {
				continue
			}
			if _, still := compute(t, warning.Fix.URL).Warning(code); still {
				t.Errorf("%s: the fix leaves %s", q, code)
			}
		}
		if strings.Join(codes, " ") != code {
			t.Errorf("%s: got warnings %v, want %q", q, codes, code)
		}
	}
}

func TestTheSampleDecodesToWhatWasReadBack(t *testing.T) {
	for _, example := range presets {
		r := compute(t, example.Query)
		decoded := compute(t, example.Query+"&hex="+value(r, "sample_hex"))
		if got, want := fmt.Sprint(column(decoded, "decoded", "value")), fmt.Sprint(column(r, "sample", "read")); got != want || value(decoded, "decoded_entities") != "1" {
			t.Errorf("%s: decoded %s, want %s", example.Label, got, want)
		}
	}
}

func TestEveryRowKindStartsValidAndLinksToTheSameError(t *testing.T) {
	var fields string
	for i, kind := range rowEditor().Kinds {
		fields += fmt.Sprintf("f%d %s %s\n", i, kind.Name, kind.Arguments)
	}
	r, tools := compute(t, query(fields)), slices.Concat(quantize.Tools, rotation.Tools)
	worst := column(r, "fields", "max_error")
	for i, link := range column(r, "fields", "link") {
		name, q, linked := strings.Cut(link.(string), "?")
		if !linked {
			continue
		}
		own := tools[slices.IndexFunc(tools, func(t *tool.Tool) bool { return "/"+t.Name == name })]
		args, err := own.Parse(q)
		if err != nil || len(args.Annotate(&report.Report{}).Warnings) > 0 {
			t.Fatalf("%s: %v %v", link, err, args.Annotate(&report.Report{}).Warnings)
		}
		if own.Name != "quantize" {
			continue // a search is slow, and its bound comes from the same call
		}
		theirs, err := own.Compute(t.Context(), q, tool.Env{})
		if err != nil {
			t.Fatal(link, err)
		}
		if proved, _ := theirs.Value("max_error"); proved.Data != worst[i] {
			t.Errorf("%s: the packet says %v, and its own tool %v", link, worst[i], proved.Data)
		}
	}
}

func wideFields(count, bits int) string {
	var fields strings.Builder
	for i := range count {
		fmt.Fprintf(&fields, "f%d range max=%d bits=%d\n", i, i+1, bits)
	}
	return fields.String()
}

func TestLongProofsGiveWayToBounds(t *testing.T) {
	r := compute(t, query("wide range bits=31\n"+wideFields(20, 17)))
	known, sizes := column(r, "fields", "known"), column(r, "fields", "max_error")
	if known[0] != "bounded" || known[1] != "proved" || known[20] != "bounded" {
		t.Fatalf("known as %v", known)
	}
	proved := column(compute(t, query("a range max=20 bits=17")), "fields", "max_error")[0].(float64)
	if bound := sizes[20].(float64); bound < proved || bound > 1.1*proved {
		t.Errorf("the bound is %g, and the proof gives %g", bound, proved)
	}
}

func TestALongTableIsPaged(t *testing.T) {
	if names := column(compute(t, query(wideFields(70, 31), "page=9")), "fields", "name"); len(names) != 6 || names[0] != "f64" {
		t.Errorf("the last page holds %v", names)
	}
}

func TestLongCodeWaitsToBeAskedFor(t *testing.T) {
	codeBlock := func(r *report.Report) report.Block { return r.Sections[len(r.Sections)-1].Body[0] }
	r := compute(t, query(wideFields(100, 31)))
	offer, waits := codeBlock(r).(report.Choices)
	if !waits {
		t.Fatal("the page holds all the code")
	}
	if code := codeBlock(compute(t, offer[0].URL)).(report.Code); code[0].Source() != value(r, "source_c") {
		t.Error("the code shown differs from source_c")
	}
}

func TestAMistakeNamesItsLine(t *testing.T) {
	_, err := Packet.Compute(t.Context(), query("\na bool\nturn range min=3 max=1"), tool.Env{})
	got := tool.AsError(err)
	if got.Param != "fields" || !strings.HasPrefix(got.Message, "Line 3: ") || got.Pointer != "turn range min=3 max=1\n                 ^" {
		t.Errorf("got %#v", got)
	}
}

func BenchmarkPacket(b *testing.B) {
	for _, c := range []struct{ name, query string }{
		{"movement", presets[0].Query}, {"snapshot", presets[1].Query},
		{"1024 distinct 31-bit fields", query(wideFields(1024, 31))}, {"1024 distinct 16-bit fields", query(wideFields(1024, 16))},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				if _, err := Packet.Compute(b.Context(), c.query, tool.Env{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestEveryCodecsPagePutsItInAPacket(t *testing.T) {
	for _, from := range slices.Concat(quantize.Tools, rotation.Tools) {
		queries := []string{"tolerance=5"}
		if from.Name == "quantize" {
			queries = []string{"bits=9&storage=8&fused=true"}
			for _, kind := range quant.Kinds {
				queries = append(queries, "codec="+kind.Name)
			}
		}
		for _, q := range queries {
			r, err := from.Compute(t.Context(), q, tool.Env{})
			if err != nil {
				t.Fatal(err)
			}
			code := r.Sections[slices.IndexFunc(r.Sections, func(s report.Section) bool { return s.Title == "Take it with you" })]
			bits := value(compute(t, code.Actions[1].URL), "payload_bits")
			if bits != value(r, "bits") && bits != value(r, "total_bits") {
				t.Errorf("%s?%s: the packet has %s bits", from.Name, q, bits)
			}
		}
	}
}

func TestThePageSaysWhatWouldHelp(t *testing.T) {
	for q, want := range map[string]string{
		query("a bool", "mtu=28"):       "The header alone fills it",
		query("a raw bits=9", "mtu=29"): "send fewer fields",
		query("a oct bits=12"):          "may save nothing",
	} {
		r := compute(t, q)
		if text := fmt.Sprint(r.Warnings, r.Sections[2].Body); !strings.Contains(text, want) {
			t.Errorf("%s: got %s", q, text)
		}
	}
}
