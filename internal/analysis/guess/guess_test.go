package guess

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"ulpscope/internal/analysis"
	"ulpscope/internal/tool"
)

// outline names each reading by its tool, its first parameter, and any format or language: float.bits/f32.
func outline(readings []Reading) string {
	var parts []string
	for _, r := range readings {
		name, raw := tool.SplitLink(r.Link)
		query := tool.ParseQuery(raw)
		if name == "float" {
			name += "." + query.Without("format")[0].Name
		}
		parts = append(parts, strings.TrimSuffix(name+"/"+query.Get("format")+query.Get("language"), "/"))
	}
	return strings.Join(parts, " ")
}

func TestValuesAndTheirOtherReadings(t *testing.T) {
	for want, texts := range map[string][]string{
		"float.value":                         {"0.1", "-5", "13.1f", "1e-40", "12", "1,000,000", "1 000 000"},
		"float.value calc/f64":                {"1/3", "2^-10"},
		"float.value distance":                {"16,777,217", "30 000", "2048", "1e10", "1,5", "16777217", "100,200,300"},
		"float.value geo":                     {"-122.419416"},
		"float.value distance float.bits/f32": {"40000000"},
		"float.value time":                    {"2.5d"},
		"float.bits/f32 float.value":          {"0x3f800000", "0x3DCCCCCD"},
		"float.bits/f64 float.value":          {"0x3FB999999999999A"},
		"float.bits/f32":                      {"0 01111111 00000000000000000000000"},
		"float.bits/f32 float.bytes/f32":      {"3f800000", "40490fdb"},
		"float.bits/f16 float.bytes/f16":      {"3c00"},
		"float.bytes/f32 float.bits/f32":      {"db0f4940"},
		"float.bytes/f32":                     {`b'\x00\x00\x80?'`, "00 00 80 40", "<Buffer cd cc cc 3d>", "0x4030 <f>:\t-51\t-52\t-52\t61"},
		"float.bytes/f32 rotation":            {"[51, 51, 19, 64]", "{0x00, 0x00, 0x80, 0x3f}"},
		"float.bytes/f64 float.bytes/f32":     {"9a 99 99 99 99 99 b9 3f", "00 00 00 00 00 00 f0 3f"},
		"float.bytes/f32 float.bytes/f64":     {"00000000: cdcc cc3d 0000 803f  ...=...?", "00 00 80 3f 00 00 00 40"},
		"distance":                            {"10, 20", "(1200, 3400)", "10 20 30", "2.5 km", "Vector3(1f, 2f, 3f)", "x=1 y=2 z=3", "(1, 2, 3) km"},
		"distance float.value":                {"100 200 300"},
		"distance distance":                   {"X=120000.000 Y=-35000.500 Z=210.000", "(X=1.0,Y=2.0,Z=3.0)"},
		"distance time":                       {"5m"},
		"time":                                {"8h", "1h30m"},
		"time float.value":                    {"3d"},
		"direction distance":                  {"0, 0.6, 0.8"},
		"rotation":                            {"0 0 0.6 0.8", "Quaternion(0, 0.707, 0, 0.707)"},
		"geo distance":                        {"37.7749, -122.4194"},
		"geo":                                 {`37°46'29.6"N 122°25'09.8"W`},
		"pick":                                {"-30..30", "0 to 1000", "0.1 0.25 0.5 0.75 0.9 1.3 2.2", "[0.5,1.5,2,3,-4]", "0.5 1 2\n3 4.5 6"},
		"color":                               {"RGBA(1.000, 0.500, 0.250, 1.000)", "(R=1.000000,G=0.500000,B=0.250000,A=1.000000)"},
		"float.value/bf16 float.bits/f16 float.bytes/f16": {"bf16"},
		"calc/f64":                 {"sqrt(2)", "fma(0.1,10,-1)", "0.1+0.2 == 0.3", "10-20", "1 +", "(1.0/3)"},
		"calc/f64 calc/python":     {"round(2.5)"},
		"calc/f64 calc/c":          {"1/2*3.0"},
		"calc/f64 float.value":     {"0.3/0.1"},
		"calc/f32":                 {"1f + 2f"},
		"calc/c":                   {"0.1f + 0.2f == 0.3f", "(int)(0.29*100)", "sqrtf(2)"},
		"calc/python":              {"10 % 0.1", "0.1**2 == 0.01", "round(2.675, 2)", "pow(2, 3)"},
		"calc/python calc/f64":     {"2**53 + 1"},
		"calc/javascript calc/f64": {"Math.round(-2.5)"},
		"":                         {"what is this", "", "abc", "0.1 0.2 # 0.3", "https://example.com/other"},
	} {
		for _, text := range texts {
			if got := outline(Text(text)); got != want {
				t.Errorf("%q is read as %q, want %q", text, got, want)
			}
		}
	}
}

func TestThePageReachedGivesTheAnswer(t *testing.T) {
	for text, want := range map[string]struct{ key, value string }{
		"3f800000":                       {"exact", "1"},
		"3dcccccd":                       {"shortest", "0.1"},
		"0000803f":                       {"exact", "1"},
		"3F-80-00-00":                    {"bits", "0x0000803f"},
		"1,000,000":                      {"exact", "1000000"},
		"10, 20":                         {"stored", "[10 20 0]"},
		"0.1f + 0.2f == 0.3f":            {"comparison", "true"},
		"0.1f == 0.1":                    {"comparison", "false"},
		"-nan(ind)":                      {"class", "nan"},
		"-1.#INF00":                      {"bits", "0xff800000"},
		"1.5\n2.25\n-3.75\n10\n0.5\n7.7": {"sample_count", "6"},
		"array([1.2345, 2.5   , 3.75  ,\n  4.1, 9.9], dtype=float32)": {"sample_count", "5"},
		"turn: 1.5\nturn: 2\nturn: -1\nturn: 0\nturn: 0.25":           {"sample_column", "turn"},
		"0.1**2": {"shortest", "0.010000000000000002"},
	} {
		args, err := analysis.ParseLink(Text(text)[0].Link)
		if err != nil {
			t.Fatal(err)
		}
		r, err := args.Tool.Run(t.Context(), args, tool.Env{}.Complete())
		if err != nil {
			t.Fatal(err)
		}
		if got, _ := r.Value(want.key); fmt.Sprint(got.Data) != want.value {
			t.Errorf("%q leads to %s, where %s is %v", text, args.Link(), want.key, got.Data)
		}
	}
}

func TestSymptomsInWords(t *testing.T) {
	for text, want := range map[string]string{
		"nan": "float.value", "jitter": "distance", "My models are jittery!": "distance", "z-fighting": "depth", "Z fighting on far walls": "depth",
		"lockstep desync": "calc", "GPS": "geo", "drift": "drift", "the camera shakes": "distance", "0.1 + 0.2 is not 0.3": "calc",
	} {
		if got := outline(Text(text)); !strings.HasPrefix(got, want) {
			t.Errorf("%q is read as %q, want %s", text, got, want)
		}
	}
}

func TestEverySymptomIsFoundByItsLabelAndItsWords(t *testing.T) {
	for _, each := range analysis.Tools {
		for _, symptom := range each.Symptoms {
			for _, text := range append([]string{symptom.Label}, symptom.Words...) {
				leadsThere := func(r Reading) bool { return strings.HasPrefix(r.Link, "/"+each.Name) }
				if !slices.ContainsFunc(Text(text), leadsThere) {
					t.Errorf("%q leads to %v, not to %s", text, Text(text), each.Name)
				}
			}
		}
	}
}

func TestFormulas(t *testing.T) {
	for _, text := range []string{
		"acos(dot(a, b))", "time * speed", "sin(0.5)", "a - b", "1/time", "atan2(1, 2)", "x*x-1", "p.xy/size", "// fade\nx * 2", "/* fade */ x * 2",
		"float f(float x) {\n  return sqrt(x + 1.0) - sqrt(x);\n}", "for (;;) x += 1;",
		"float a = 1.0;\nfloat b = 2.0;\nfloat c = 3.0;\nfloat d = 4.0;\nfloat e = 5.0;\nreturn a*x + b;",
		"x = x * 2.0;\nx = x + 1.5;\nx = x * 3.0;\nx = x - 0.5;\nx = x * 4.0;",
		"1.0 + x*(0.5 + x*(0.166 + x*(0.041 + x*0.008)))", "dot(vec3(0.2, 0.7, 0.1), c) * 2.0 + 0.5",
	} {
		if got := outline(Text(text)); got != "formula" {
			t.Errorf("%q is read as %q", text, got)
		}
	}
}

func TestLinksFromAnyHostStayOnThisOne(t *testing.T) {
	for text, want := range map[string]string{
		"https://team.example/prefix/quantize?bits=8#top":     "/quantize?bits=8",
		"http://10.example:9/api/v1/drift?steps=5&output=csv": "/drift?steps=5",
		"<https://team.example/r/abcdefgh2345>":               "/r/abcdefgh2345",
		"localhost:8080/learn/gaps":                           "/learn/gaps",
		"float?value=1":                                       "/float?value=1",
	} {
		if got := Text(text); len(got) != 1 || got[0].Link != want {
			t.Errorf("%q leads to %v", text, got)
		}
	}
}

func TestFiles(t *testing.T) {
	for _, c := range []struct{ name, head, want string }{
		{"Room.GLB", "", "level"},
		{"export", "glTF\x02\x00", "level"},
		{"scene.json", `{"asset": {"version": "2.0"}}`, "level"},
		{"mesh.txt", "# Blender\nv 1.0 -2 3\n", "level"},
		{"turns.csv", "turn\n0.5\n", "pick"},
		{"turns.csv", "frame,turn\n1,0.5\n", "pick trace"},
		{"state.csv", "\xff\xfet\x00i\x00c\x00k\x00,\x00i\x00d\x00,\x00x\x00", "trace pick"},
		{"state.jsonl", `{"tick": 0, "entity": 1, "x": 2}`, "trace pick"},
	} {
		if _, err := analysis.Find("trace"); err != nil && strings.Contains(c.want, "trace") {
			continue
		}
		if got := outline(File(c.name, "abc", []byte(c.head))); got != c.want {
			t.Errorf("%s is read as %q, want %q", c.name, got, c.want)
		}
	}
}

func FuzzText(f *testing.F) {
	for _, text := range []string{"0x3c00", "00 00 80 3f", "(1, 2) km", "2**0.5", "z-fighting", "//a/r/b", "sin(x)", "1..2"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, r := range slices.Concat(Text(text), File(text, "abc", []byte(text))) {
			if r.Label == "" || !strings.HasPrefix(r.Link, "/") || strings.HasPrefix(r.Link, "//") {
				t.Errorf("%q is read as %+v", text, r)
			}
		}
	})
}
