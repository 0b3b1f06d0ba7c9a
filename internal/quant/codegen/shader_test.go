package codegen

import (
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"ulpscope/internal/printer"
	"ulpscope/internal/program"
	"ulpscope/internal/testkit"
)

// A record is one question and then its answer: the unit, four floats, a code, and two words of padding.
type record struct {
	Unit   uint32
	Floats [4]float32
	Code   uint32
	_      [2]uint32
}

// A shaderchain says how to call many units from one compute shader, and how to run it.
type shaderchain struct {
	key string
	// main is a format of the calls. Each call is a format of the unit's number, and of scalar or vector.
	main, call, scalar, vector string
	usage                      string // a format of a function that holds the lines of use
	run                        func(w workspace, units, main string) []byte
}

var shaderchains = []shaderchain{
	{
		key:   "glsl",
		usage: "void %s_use(float x, vec3 position, vec3 normal, vec4 tint, uint code) {\nif (x > 0.0) {\n%s\n}}\n",
		main: `layout(local_size_x = 64) in;
			layout(std430, binding = 0) buffer Words { uint words[]; };
			void main() {
				uint at = gl_GlobalInvocationID.x * 8u, unit = words[at], code = words[at + 5u], got = 0u;
				vec4 v = uintBitsToFloat(uvec4(words[at + 1u], words[at + 2u], words[at + 3u], words[at + 4u])), back = vec4(0.0);
				%s
				for (uint i = 0u; i < 4u; i++) words[at + 1u + i] = floatBitsToUint(back[i]);
				words[at + 5u] = got;
			}`,
		call:   "if (unit == %du) { %s }\n",
		scalar: "got = uint($_encode(v.x)); back.x = $_decode(int(code));",
		vector: "got = $_encode(v.%[1]s); back.%[1]s = $_decode(code);",
		run: func(w workspace, units, main string) []byte {
			w.write("oldest.frag", "#version 300 es\n"+units+"void main() {}\n")
			w.write("oldest.vert", "#version 330\n"+units+"void main() {}\n")
			w.run(nil, testkit.Program(w, "glslangValidator"), "oldest.frag", "oldest.vert")
			w.write("desktop.comp", "#version 450\n"+units+main)
			w.run(nil, testkit.Program(w, "glslangValidator"), "desktop.comp")
			w.write("main.comp", "#version 310 es\n"+units+main)
			return runOnMesa(w, "es")
		},
	},
	{
		key:   "hlsl",
		usage: "void %s_use(float x, float3 position, float3 normal, float4 tint, uint code) {\nif (x > 0.0) {\n%s\n}}\n",
		main: `RWStructuredBuffer<uint> words : register(u0);
			[numthreads(64, 1, 1)] void main(uint3 id : SV_DispatchThreadID) {
				uint at = id.x * 8, unit = words[at], code = words[at + 5], got = 0;
				float4 v = asfloat(uint4(words[at + 1], words[at + 2], words[at + 3], words[at + 4])), back = 0;
				%s
				for (uint i = 0; i < 4; i++) words[at + 1 + i] = asuint(back[i]);
				words[at + 5] = got;
			}`,
		call:   "if (unit == %du) { %s }\n",
		scalar: "got = uint($_encode(v.x)); back.x = $_decode(int(code));",
		vector: "got = $_encode(v.%[1]s); back.%[1]s = $_decode(code);",
		run: func(w workspace, units, main string) []byte {
			w.write("main.hlsl", units+main)
			w.run(nil, testkit.Program(w, "glslangValidator"), "-D", "-V", "-Od", "-S", "comp", "-e", "main", "-o", "main.spv", "main.hlsl")
			w.run(nil, testkit.Program(w, "spirv-cross"), "--version", "450", "--output", "main.comp", "main.spv")
			return runOnMesa(w, "desktop")
		},
	},
	{
		key:   "wgsl",
		usage: "fn %s_use(x: f32, position: vec3f, normal: vec3f, tint: vec4f, code: u32) {\nif x > 0.0 {\n%s\n}}\n",
		main: `@group(0) @binding(0) var<storage, read_write> words: array<u32>;
			@compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3u) {
				let at = id.x * 8; let unit = words[at]; let code = words[at + 5]; var got = 0u; var back = vec4f();
				let v = bitcast<vec4f>(vec4u(words[at + 1], words[at + 2], words[at + 3], words[at + 4]));
				%s
				for (var i = 0u; i < 4; i++) { words[at + 1 + i] = bitcast<u32>(back[i]); }
				words[at + 5] = got;
			}`,
		call:   "if unit == %du { %s }\n",
		scalar: "got = u32($_encode(v.x)); back.x = $_decode(i32(code));",
		vector: "got = $_encode(v.%[1]s); let d = $_decode(code); for (var i = 0; i < %[2]d; i++) { back[i] = d[i]; }",
		run:    runInChromium,
	},
}

func runOnMesa(w workspace, api string) []byte {
	w.write("gpu.c", testdata(w, "drivers", "gpu.c"))
	w.run(nil, testkit.Program(w, "gcc"), "-o", "gpu", "gpu.c", "-lEGL", "-lGLESv2")
	env := []string{"EGL_PLATFORM=surfaceless", "LIBGL_ALWAYS_SOFTWARE=1", "MESA_SHADER_CACHE_DISABLE=true"}
	return []byte(w.run(env, "./gpu", api, "main.comp", "buffer"))
}

func runInChromium(w workspace, units, main string) []byte {
	chromium := testkit.Program(w, "chromium")
	w.write("shader", units+main)
	w.write("index.html", testdata(w, "drivers", "gpu.html"))
	type post struct {
		path string
		body []byte
	}
	posts := make(chan post, 1)
	server := httptest.NewServer(http.HandlerFunc(func(response http.ResponseWriter, request *http.Request) {
		if request.Method != http.MethodPost {
			http.FileServer(http.Dir(w.dir)).ServeHTTP(response, request)
			return
		}
		body, _ := io.ReadAll(request.Body)
		posts <- post{request.URL.Path, body}
	}))
	defer server.Close()

	// The browser's helpers can outlive it by a moment, which would fail the test's own clearing up.
	profile, err := os.MkdirTemp("", "chromium")
	if err != nil {
		w.Fatal(err)
	}
	defer os.RemoveAll(profile)
	ctx, stop := context.WithTimeout(w.Context(), 10*time.Minute)
	defer stop()
	browser := exec.CommandContext(ctx, chromium, "--headless", "--no-sandbox", "--user-data-dir="+profile, "--no-first-run",
		"--disable-background-networking", "--disable-component-update", "--disable-gpu-watchdog",
		"--enable-unsafe-webgpu", "--use-webgpu-adapter=swiftshader", server.URL)
	browser.Cancel = func() error { return browser.Process.Signal(os.Interrupt) }
	browser.WaitDelay = 10 * time.Second
	if err := browser.Start(); err != nil {
		w.Fatal(err)
	}
	answer := post{body: []byte("no answer")}
	select {
	case answer = <-posts:
	case <-ctx.Done():
	}
	stop()
	_ = browser.Wait()
	if answer.path != "/result" {
		w.Fatalf("%s", answer.body)
	}
	return answer.body
}

// checkShaders runs every subject that fits, in one shader, and holds it to the shaders' weaker promise.
func checkShaders(t *testing.T, sc shaderchain, all []subject, count int) {
	language, _ := printer.Lookup(sc.key)
	random := rand.New(rand.NewPCG(7, 8))
	var units, calls strings.Builder
	var questions []record
	var codes []uint64
	for i, c := range all {
		name := fmt.Sprint("unit", i)
		p := c.formula.Program(program.Options{Name: name, Header: hostileHeader})
		if language.Refusal(p) != "" {
			continue
		}
		units.WriteString(language.Source(p))
		fmt.Fprintf(&units, sc.usage, name, language.Usage(p))
		glue := sc.scalar
		if size := c.formula.Size; size > 1 {
			glue = fmt.Sprintf(sc.vector, "xyzw"[:size], size)
		}
		fmt.Fprintf(&calls, sc.call, i, strings.ReplaceAll(glue, "$", name))
		for k, v := range c.inputs(random, count) {
			code := c.encode(v)
			if k%2 == 1 || c.widen(uint32(code)) != code {
				code = c.anyCode(random)
			}
			questions = append(questions, record{Unit: uint32(i), Floats: v, Code: uint32(code)})
			codes = append(codes, code)
		}
	}
	asked := len(questions)
	questions = append(questions, make([]record, 64-asked%64)...)
	buffer, _ := binary.Append(nil, binary.LittleEndian, questions)
	w := workspace{T: t, suite: &suite{}, dir: t.TempDir()}
	w.write("buffer", string(buffer))
	answers := make([]record, len(questions))
	if _, err := binary.Decode(sc.run(w, units.String(), fmt.Sprintf(sc.main, calls.String())), binary.LittleEndian, answers); err != nil {
		t.Fatal(err)
	}
	reported := map[string]bool{}
	for i, q := range questions[:asked] {
		c := all[q.Unit]
		for kind, problem := range map[string]string{
			"encode": c.wrongCode(q.Floats, answers[i].Code),
			"decode": c.wrongValue(codes[i], answers[i].Floats),
		} {
			if problem != "" && !reported[c.about+kind] {
				reported[c.about+kind] = true
				t.Errorf("%s: %s", c.about, problem)
			}
		}
	}
}

// widen gives a shader's code its upper half again. Codes are signed unless the range's own need the top bit.
func (c subject) widen(code uint32) uint64 {
	f := c.formula
	if f.Size > 1 || int64(c.encode([4]float32{f.Max})) > 1<<31 || int64(c.encode([4]float32{f.Min})) > 1<<31 ||
		int64(c.encode([4]float32{-1})) >= 1<<31 {
		return uint64(code)
	}
	return uint64(int32(code))
}

func (c subject) margin(v [4]float32) float64 {
	if c.formula.Size == 1 {
		v = [4]float32{c.formula.Min, c.formula.Max}
	}
	margin := 0x1p-126
	for _, x := range v {
		if size := math.Abs(float64(x)); size <= math.MaxFloat32 {
			margin = max(margin, size*0x1p-19)
		}
	}
	return margin
}

// distance is the greatest difference of a component. Like infinities and NaNs do not differ.
func distance(a, b [4]float32) (most float64) {
	for i := range a {
		if same := a[i] == b[i] || a[i] != a[i] && b[i] != b[i]; !same {
			most = max(most, math.Abs(float64(a[i])-float64(b[i])))
		}
	}
	return most
}

// rebuildsByRoot reports whether the shader's opening comment owns up to that.
func (c subject) rebuildsByRoot() bool {
	glsl, _ := printer.Lookup("glsl")
	return strings.Contains(glsl.Source(c.formula.Program(program.Options{Name: "value"})), "only its square")
}

func squares(v [4]float32) [4]float32 {
	for i, x := range v {
		v[i] = x * max(x, -x)
	}
	return v
}

func (c subject) wrongValue(code uint64, got [4]float32) string {
	want := c.decode(code)
	beyondRange := c.formula.Size == 1 && distance(want, got) <= math.Abs(float64(want[0]))*0x1p-19
	if distance(want, got) <= c.margin(want) || beyondRange || c.widen(uint32(code)) != code {
		return ""
	}
	if c.rebuildsByRoot() && distance(squares(want), squares(got)) <= c.margin(want) {
		return ""
	}
	return fmt.Sprintf("%#x decodes as %v, not %v", code, got, want)
}

// wrongCode accepts a code that decodes no farther from ours than that of an input within the margin does.
func (c subject) wrongCode(v [4]float32, got uint32) string {
	want := c.encode(v)
	if got == uint32(want) {
		return ""
	}
	size, margin := c.formula.Size, c.margin(v)
	if size == 1 && (v[0] < c.formula.Min || v[0] > c.formula.Max) && c.widen(uint32(want)) != want {
		return "" // no shader can hold this code
	}
	if length := distance(v, [4]float32{}); size > 1 && !(length > 1e-15 && length < 1e15) {
		return "" // its squares are subnormal or infinite
	}
	if size == 1 {
		margin = max(margin, math.Abs(float64(v[0]))*0x1p-19)
	}
	step := 0.0
	if size == 1 { // where a codec truncates, even the clamped end can fall to the code below
		step = distance(c.decode(want-1), c.decode(want))
		if !(step <= float64(c.formula.Max)/2-float64(c.formula.Min)/2) || want == 0 {
			step = 0
		}
	}
	for corner := range 1 << size {
		near := v
		for i := range size {
			near[i] = float32(float64(v[i]) + margin*float64(corner>>i&1*2-1))
		}
		step = max(step, distance(c.decode(c.encode(near)), c.decode(want)))
	}
	if distance(c.decode(c.widen(got)), c.decode(want)) <= step+margin {
		return ""
	}
	return fmt.Sprintf("%v is encoded as %#x, not %#x", v, got, want)
}

func TestGLSLKeepsItsPromiseOnASample(t *testing.T) {
	if testing.Short() {
		t.Skip("compiles shaders")
	}
	checkShaders(t, shaderchains[0], subjects(t, 7), 100)
}

func TestShadersRefuseOnlyWhatDoesNotFit(t *testing.T) {
	glsl, _ := printer.Lookup("glsl")
	reasons := map[string]string{
		"range min=-1e-40 max=1e-39 steps=1":                 "nearer to 1",
		"range min=0.1 max=1e38 steps=4294967040 fused=true": "nearer to 1",
	}
	for _, c := range subjects(t, 1) {
		want := reasons[c.about]
		if c.formula.Width > 32 {
			want = fmt.Sprint(c.formula.Width, " bits")
		}
		got := glsl.Refusal(c.formula.Program(program.Options{Name: "value"}))
		if (got == "") != (want == "") || !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want %q", c.about, got, want)
		}
	}
	far := scalarSubject(t, "fixed min=1e10 max=1.0001e10 resolution=1").formula.Program(program.Options{Name: "value"})
	if source := glsl.Source(far); !strings.HasPrefix(source, "// Codes reach 1000") || strings.Contains(source, "{") {
		t.Errorf("a narrow range far from zero gives %s", source)
	}
}
