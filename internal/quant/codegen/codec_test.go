package codegen

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"ulpscope/internal/program"
	"ulpscope/internal/quant"
	"ulpscope/internal/quant/color"
	"ulpscope/internal/quant/rotation"
)

var scalarCases = []string{
	"range min=-30 max=30 resolution=0.48", "range min=0 max=10 resolution=0.01", "range min=-30 max=30 resolution=0.2 storage=8",
	"range min=-30 max=30 bits=16 fused=true", "range min=0.1 max=1e38 steps=4294967040 fused=true", "range min=-1 max=0 bits=24 storage=16",
	"range min=-1e-40 max=1e-39 steps=1", "range min=7.038531e-26 max=3 bits=31 storage=32", "range min=-3 max=-2 steps=64",
	"range-floor min=-0.707107 max=0.707107 bits=10", "range-floor min=0 max=1 bits=32", "magnitude min=-30 max=20 resolution=0.24",
	"symmetric min=-43 max=43 bits=24", "symmetric min=-30 max=30 bits=8", "symmetric bits=2", "symmetric min=0 max=1e30 bits=32",
	"affine min=-3 max=11", "affine scale=1 zero_point=0 min=-200 max=200", "affine scale=0.001 zero_point=77 qmin=-2147483647 qmax=2147483647 min=-3e6 max=3e6",
	"affine-tflite min=-3 max=11 qmin=0 qmax=255", "affine-tflite scale=0.5 zero_point=-3 qmin=-16777217 qmax=1099511627777 min=-1e7 max=1e12",
	"unorm bits=8", "unorm bits=1 ties=even", "unorm bits=32", "unorm bits=23 ties=even", "snorm bits=2", "snorm bits=16", "snorm bits=8 ties=even", "snorm bits=32",
	"fixed min=-1000 max=1000 resolution=0.01", "fixed min=-1e15 max=1e15 resolution=1", "fixed resolution=0.125 min=-9 max=9",
	"decimal digits=2 min=-50 max=50", "decimal digits=0 min=-50 max=50", "decimal digits=22 min=-1e-8 max=1e-8", "nibbles",
	"fixed min=0 max=4e9 resolution=1", "affine-tflite scale=1 zero_point=1000000000 qmin=0 qmax=4294967295 min=-1e9 max=3e9",
	"range min=-8192 max=8192 bits=24", "angle bits=16", "angle bits=1", "angle bits=32 min=-1e6 max=1e6",
	"float format=f16", "float format=bf16", "float format=tf32", "float format=f32", "float format=e5m2", "float format=e4m3fn", "float format=e3m2fn",
	"float format=e2m3fn", "float format=e2m1fn", "float format=uf11", "float format=uf10", "float format=e2m29", "float format=e9m22", "float format=e15m1",
	"half-meshopt", "mantissa keep_bits=0", "mantissa keep_bits=10", "mantissa keep_bits=23",
}

func splitCase(text string) (string, map[string]string) {
	words, given := strings.Fields(text), map[string]string{}
	for _, word := range words[1:] {
		key, value, _ := strings.Cut(word, "=")
		given[key] = value
	}
	return words[0], given
}

func scalarCodec(tb testing.TB, text string) *quant.Codec {
	tb.Helper()
	spec, err := quant.Parse(splitCase(text))
	if err != nil {
		tb.Fatal(text, err)
	}
	c, err := quant.New(spec)
	if err != nil {
		tb.Fatal(text, err)
	}
	return c
}

// rotationCases holds every kind at its narrowest, usual and widest.
func rotationCases() []string {
	cases := []string{"quat-heist bits=8 offset=1", "quat-heist bits=9 offset=0", "quat-float format=e4m3fn", "quat-float format=bf16"}
	for _, kind := range rotation.Kinds {
		cases = append(cases, kind.Name)
		if kind.Takes("bits") {
			cases = append(cases, fmt.Sprint(kind.Name, " bits=", kind.MinBits), fmt.Sprint(kind.Name, " bits=", kind.MaxBits))
		}
	}
	return cases
}

func rotationCodec(tb testing.TB, text string) *rotation.Codec {
	tb.Helper()
	name, given := splitCase(text)
	kind, _ := rotation.Lookup(name)
	c, err := kind.Parse(given)
	if err != nil {
		tb.Fatal(text, err)
	}
	return c
}

var (
	infinity = float32(math.Inf(1))
	nan      = float32(math.NaN())
)

var awkward = []float32{
	0, float32(math.Copysign(0, -1)), 1, -1, 0.5, -0.5, 0.49999997, 1e-45, -1e-45, 1e-39, 1e-20, 2e19, math.MaxFloat32, -math.MaxFloat32,
	infinity, -infinity, nan, math.Float32frombits(0xFFA00001), 65504, 65520, 448, 464, 6.1e-5, 3e-8,
}

// scalarInputs crowds around the places where the code changes.
func scalarInputs(c *quant.Codec, random *rand.Rand, count int) []float32 {
	inputs := append([]float32{c.Min, c.Max}, awkward...)
	for len(inputs) < count {
		x := float32(float64(c.Min) + (float64(c.Max)-float64(c.Min))*(1.2*random.Float64()-0.1))
		anything := math.Float32frombits(random.Uint32())
		if c.Kind().Floating {
			x = float32(math.Ldexp(random.NormFloat64(), random.IntN(50)-30))
		}
		code := c.Encode(x)
		edge := c.Decode(code)
		if !c.Kind().Truncates {
			edge = float32((float64(edge) + float64(c.Decode(code+1))) / 2)
		}
		inputs = append(inputs, x, anything, edge, math.Nextafter32(edge, infinity), math.Nextafter32(edge, -infinity))
	}
	return inputs
}

func rotationInputs(c *rotation.Codec, random *rand.Rand, count int) []rotation.Vec {
	var inputs []rotation.Vec
	for _, v := range c.Formula().Probes {
		inputs = append(inputs, v)
	}
	for len(inputs) < count {
		var free, coarse rotation.Exact
		var odd rotation.Vec
		for i := range c.Kind.Family.Size() {
			free[i], coarse[i], odd[i] = random.NormFloat64(), float64(random.IntN(5)-2), awkward[random.IntN(12)]
		}
		unit := free.Unit().Round()
		inputs = append(inputs, unit, c.RoundTrip(unit), free.Round(), coarse.Unit().Round(), odd)
	}
	return inputs
}

// patterns gives floats as the drivers print them, with every NaN alike.
func patterns(floats ...float32) (list []uint64) {
	for _, x := range floats {
		if x != x {
			x = math.Float32frombits(0x7FC00000)
		}
		list = append(list, uint64(math.Float32bits(x)))
	}
	return list
}

// A subject is a codec's formula beside its native Go, which gives the right answers.
type subject struct {
	about   string
	formula program.Codec
	encode  func([4]float32) uint64
	decode  func(uint64) [4]float32
	inputs  func(random *rand.Rand, count int) [][4]float32
	anyCode func(*rand.Rand) uint64
}

func scalarSubject(tb testing.TB, text string) subject {
	c := scalarCodec(tb, text)
	return subject{
		about: text, formula: c.Formula(),
		encode:  func(v [4]float32) uint64 { return uint64(c.Encode(v[0])) },
		decode:  func(code uint64) [4]float32 { return [4]float32{c.Decode(int64(code))} },
		anyCode: func(random *rand.Rand) uint64 { return uint64(c.Lowest + random.Int64N(c.Highest-c.Lowest+1)) },
		inputs: func(random *rand.Rand, count int) (inputs [][4]float32) {
			for _, x := range scalarInputs(c, random, count) {
				inputs = append(inputs, [4]float32{x})
			}
			return inputs
		},
	}
}

func rotationSubject(tb testing.TB, text string) subject {
	c := rotationCodec(tb, text)
	return subject{
		about: text, formula: c.Formula(),
		encode:  func(v [4]float32) uint64 { return c.Encode(v) },
		decode:  func(code uint64) [4]float32 { return c.Decode(code) },
		anyCode: func(random *rand.Rand) uint64 { return random.Uint64() >> (64 - c.Width) },
		inputs: func(random *rand.Rand, count int) (inputs [][4]float32) {
			for _, v := range rotationInputs(c, random, count) {
				inputs = append(inputs, v)
			}
			return inputs
		},
	}
}

func colorSubject(c *color.Codec) subject {
	s := subject{about: c.Name, formula: c.Formula()}
	s.encode = func(v [4]float32) uint64 { return c.Encode(color.RGB(v[:3])) }
	s.decode = func(code uint64) [4]float32 {
		rgb := c.Decode(code)
		return [4]float32{rgb[0], rgb[1], rgb[2]}
	}
	s.anyCode = func(random *rand.Rand) uint64 { return random.Uint64() >> (64 - s.formula.Width) }
	s.inputs = func(random *rand.Rand, count int) [][4]float32 {
		inputs := slices.Clone(s.formula.Probes)
		for len(inputs) < count {
			var dim, bright, odd, between [4]float32
			low := s.anyCode(random) &^ 1
			for i := range 3 {
				dim[i] = random.Float32()
				bright[i] = float32(math.Ldexp(random.Float64(), random.IntN(40)-22))
				odd[i] = awkward[random.IntN(len(awkward))]
				between[i] = s.decode(low)[i]/2 + s.decode(low + 1)[i]/2
			}
			inputs = append(inputs, dim, bright, odd, between)
		}
		return inputs
	}
	return s
}

// subjects returns one in every few of all the cases.
func subjects(tb testing.TB, every int) (list []subject) {
	for _, text := range some(scalarCases, every) {
		list = append(list, scalarSubject(tb, text))
	}
	for _, text := range some(rotationCases(), every) {
		list = append(list, rotationSubject(tb, text))
	}
	for _, c := range some(color.Codecs, min(every, 2)) {
		list = append(list, colorSubject(c))
	}
	return list
}

// some thins cases out, since most of a run's time goes on compiling them.
func some[T any](cases []T, every int) (kept []T) {
	for i, c := range cases {
		if i%every == 2%every {
			kept = append(kept, c)
		}
	}
	return kept
}

// addCodecs asks every codec to encode awkward inputs, and to decode both their codes and random ones.
func (s *suite) addCodecs(subjects []subject, count int) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, c := range subjects {
		size, name := c.formula.Size, s.nextName()
		p := c.formula.Program(program.Options{Name: name, Header: hostileHeader, SelfTest: true})
		s.units = append(s.units, unit{name, c.about, p})
		s.job(func(tc *toolchain) string { return tc.selfTest })
		s.ask(nil, []uint64{1})
		s.job(func(tc *toolchain) string { return tc.codecGlue(c.formula) })
		for i, v := range c.inputs(random, count) {
			code := []uint64{c.encode(v), c.anyCode(random)}[i%2]
			decoded := c.decode(code)
			s.ask(append(patterns(v[:size]...), code), append([]uint64{c.encode(v)}, patterns(decoded[:size]...)...))
		}
	}
}

func TestRunningAFormulaGivesTheNativeAnswers(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for _, c := range subjects(t, 1) {
		compiled := c.formula.Compile()
		for _, v := range c.inputs(random, 200) {
			code := compiled.Code(v)
			got, want := compiled.Decoded(code), c.decode(code)
			if code != c.encode(v) || !slices.Equal(patterns(got[:]...), patterns(want[:]...)) {
				t.Fatalf("%s: %v gives the code %d and %v", c.about, v, int64(code), got)
			}
		}
	}
}

// Godot 4 refuses to shift a negative number, and Godot 3, which runs our GDScript, does not mind.
// The printer guards the one case that is needed: shifting a U64 down.
func TestNoFormulaShiftsANegativeNumber(t *testing.T) {
	random := rand.New(rand.NewPCG(11, 12))
	for _, c := range subjects(t, 1) {
		latest := map[*program.Expr]int64{}
		watch := func(e *program.Expr, v program.Value) {
			latest[e] = v.Integer
			if (e.Op == "<<" || e.Op == ">>" && e.Type != program.U64) && latest[e.Args[0]] < 0 {
				t.Fatalf("%s shifts %d", c.about, latest[e.Args[0]])
			}
		}
		compiled := c.formula.Compile()
		for _, v := range c.inputs(random, 60) {
			compiled.Decoder.Watch(watch, compiled.Encoder.Watch(watch, compiled.Argument(v)))
		}
	}
}

func TestEveryScalarKindHasACase(t *testing.T) {
	for _, kind := range quant.Kinds {
		if !slices.ContainsFunc(scalarCases, func(text string) bool { return strings.Fields(text)[0] == kind.Name }) {
			t.Errorf("%s needs a row in scalarCases", kind.Name)
		}
	}
}

// hostileHeader tries each way out of a comment. Code that escaped would not compile.
var hostileHeader = []string{
	"*/ broken /*", "line\nbroken\rbroken\u2028broken\u2029broken\u0085broken\x00\xff", "joined \\", "joined ??/", "joined ???/", "joined \\ ",
	"+build ignore", "@ts-expect-error", `""" type: ignore coding: bad`, "\u202ereversed", "\ufeff math.Pi 100%d $ @ f32(",
}
