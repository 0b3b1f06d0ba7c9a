package quant

import (
	"context"
	"errors"
	"math"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// build reads "codec key=value…".
func build(tb interface {
	Helper()
	Fatalf(string, ...any)
}, line string) *Codec {
	tb.Helper()
	c, err := tryBuild(line)
	if err != nil {
		tb.Fatalf("%s: %v", line, err)
	}
	return c
}

func tryBuild(line string) (*Codec, error) {
	words := strings.Fields(line)
	given := map[string]string{}
	for _, word := range words[1:] {
		name, text, _ := strings.Cut(word, "=")
		given[name] = text
	}
	spec, err := Parse(words[0], given)
	if err != nil {
		return nil, err
	}
	return New(spec)
}

// missOf knows only Encode and Decode, so it shares nothing with the proof.
func missOf(c *Codec, x float32) float64 {
	miss := float64(c.RoundTrip(x)) - float64(x)
	if math.IsNaN(miss) || math.IsInf(miss, 0) {
		return math.Inf(1)
	}
	if c.Kind().Circular {
		return math.Remainder(miss, 360)
	}
	return miss
}

// bruteForce tries every float in [from, to].
func bruteForce(c *Codec, from, to float32, limit Tolerance) Proof {
	want := Proof{Complete: true}
	codes, last := map[int64]bool{}, int64(math.MinInt64)
	var weight float64
	for x := from; ; {
		miss := missOf(c, x)
		gap := float64(math.Nextafter32(abs(x), float32(math.Inf(1)))) - float64(abs(x))
		gap = min(gap, 0x1p104)
		want.Floats++
		weight += gap
		want.MaxError = max(want.MaxError, math.Abs(miss))
		want.MeanError += gap * math.Abs(miss)
		want.RMSError += gap * miss * miss
		want.Bias += gap * miss
		if miss != 0 && limit != (Tolerance{}) {
			want.Strain = max(want.Strain, math.Abs(miss)/limit.At(x))
		}
		if code := c.Encode(x); code != last {
			codes[code], last = true, code
		}
		if math.Float32bits(x) == math.Float32bits(to) {
			break
		}
		if x == 0 && negative(x) {
			x = 0
		} else {
			x = math.Nextafter32(x, float32(math.Inf(1)))
		}
	}
	want.CodesUsed = int64(len(codes))
	want.MeanError, want.RMSError, want.Bias = want.MeanError/weight, math.Sqrt(want.RMSError/weight), want.Bias/weight
	return want
}

func checkProof(tb interface {
	Helper()
	Fatalf(string, ...any)
}, c *Codec, options Options) {
	tb.Helper()
	got, err := c.Prove(context.Background(), options)
	if err != nil {
		tb.Fatalf("%v", err)
	}
	want := bruteForce(c, options.From, options.To, options.Limit)
	near := func(a, b float64) bool { return a == b || math.Abs(a-b) <= 1e-7*want.MaxError }
	if !got.Complete || got.MaxError != want.MaxError || got.CodesUsed != want.CodesUsed || got.Floats != want.Floats ||
		math.Abs(got.Strain-want.Strain) > 1e-12*want.Strain || math.Abs(missOf(c, got.Witness)) != want.MaxError ||
		!near(got.MeanError, want.MeanError) || !near(got.RMSError, want.RMSError) || !near(got.Bias, want.Bias) {
		got.Bands = nil
		tb.Fatalf("%s %v over [%v, %v]:\n got %+v\nwant %+v", c.Codec, c.Settings(), options.From, options.To, got, want)
	}
	if bound := c.Bound(); bound < got.MaxError {
		tb.Fatalf("%s %v: bound %v is below the error %v", c.Codec, c.Settings(), bound, got.MaxError)
	}
}

// Each range is narrow enough to try whole, and most cross a binade, an overflow or a wrap.
var narrowRanges = []string{
	"range min=1000 max=1050 resolution=0.48",
	"range min=1000 max=1050 resolution=0.1 storage=8",
	"range min=-1050 max=-1000 bits=18 fused=true",
	"range min=1000 max=1050 bits=12",
	"range min=-1030 max=-1015 bits=9",
	"range min=1000000 max=1000100 resolution=0.01",
	"range min=-1e-40 max=3e-40 steps=254",
	"range-floor min=2030 max=2070 bits=10",
	"magnitude min=-1e-40 max=5e-41 bits=6",
	"magnitude min=-1030 max=-1000 resolution=0.24",
	"symmetric min=42 max=43 bits=24",
	"symmetric min=-33 max=-31.5 bits=12",
	"affine min=250 max=260 scale=0.02 zero_point=-12700 qmin=-128 qmax=127",
	"affine-tflite min=-260 max=-250 scale=0.03 zero_point=8500 qmin=0 qmax=255",
	"unorm min=0.98 max=1.02 bits=16",
	"snorm min=-1.01 max=-0.98 bits=25 ties=even",
	"fixed min=32000 max=33000 resolution=0.01",
	"fixed min=32000 max=33000 resolution=0.03125",
	"fixed min=-1030 max=-1000 resolution=0.000030517578125",
	"fixed min=3.39e38 max=3.4028235e38 resolution=1.6225928e32",
	"affine min=250 max=260 scale=0.0078125 zero_point=0 qmin=32100 qmax=33000",
	"affine-tflite min=-260 max=-250 scale=0.00000762939453125 zero_point=0 qmin=-33600001 qmax=-33000001",
	"angle min=131000 max=140000 bits=32",
	"angle min=-140000 max=-131000 bits=25",
	"decimal min=-520 max=-500 digits=2",
	"nibbles min=15.7 max=16.4",
	"angle min=65000 max=67000 bits=8",
	"angle min=131000 max=132500 bits=26",
	"float min=64000 max=67000 format=f16",
	"float min=-1e-40 max=1e-40 format=e11m8",
	"float min=-1030 max=-1000 format=bf16",
	"float min=1020 max=1030 format=f32",
	"half-meshopt min=0.000060 max=0.000063",
	"mantissa min=1.16e-38 max=1.19e-38 keep_bits=12",
	"mantissa min=3.35e38 max=3.4028235e38 keep_bits=9",
}

func TestProofEqualsBruteForce(t *testing.T) {
	covered := map[string]bool{}
	for _, line := range narrowRanges {
		c := build(t, line)
		covered[c.Codec] = true
		options := Options{From: c.Min, To: c.Max, Bands: 7, Limit: Tolerance{1e-45, 0.001}}
		if testing.Short() && Floats(c.Min, c.Max) > 20_000 {
			options.From = Next(c.Max, -20_000)
		}
		checkProof(t, c, options)
	}
	for _, kind := range Kinds {
		if !covered[kind.Name] {
			t.Errorf("no range tests %s", kind.Name)
		}
	}
}

func anyFloat(t *rapid.T, name string) float32 {
	exponent := rapid.OneOf(rapid.IntRange(-12, 20), rapid.IntRange(-149, 126)).Draw(t, name+" exponent")
	return float32(math.Ldexp(rapid.Float64Range(-1.99, 1.99).Draw(t, name), exponent))
}

// anyCodec draws a codec of any kind, or gives up on a refused one.
func anyCodec(t *rapid.T) *Codec {
	kind := rapid.SampledFrom(Kinds).Draw(t, "kind")
	a, b := anyFloat(t, "a"), anyFloat(t, "b")
	spec := Spec{
		Codec: kind.Name, Min: min(a, b), Max: max(a, b),
		Fused: rapid.Bool().Draw(t, "fused"), TiesEven: rapid.Bool().Draw(t, "ties"),
		Storage:   rapid.SampledFrom([]int64{0, 0, 8, 16, 32}).Draw(t, "storage"),
		ZeroPoint: rapid.Int64Range(-1<<26, 1<<26).Draw(t, "zero point"),
		QMin:      -rapid.Int64Range(0, 1<<30).Draw(t, "qmin"), QMax: rapid.Int64Range(1, 1<<30).Draw(t, "qmax"),
		Digits: rapid.Int64Range(0, 9).Draw(t, "digits"), KeepBits: rapid.Int64Range(0, 23).Draw(t, "keep"),
		Format: rapid.SampledFrom(testFormats).Draw(t, "format"),
	}
	step := float32((float64(spec.Max) - float64(spec.Min)) / math.Exp2(rapid.Float64Range(0, 31).Draw(t, "log steps")))
	if rapid.Bool().Draw(t, "periodic") {
		step, spec.ZeroPoint = float32(math.Exp2(math.Floor(math.Log2(float64(step))))), 0
	}
	if spec.Scale = step; kind.Takes("resolution") && (kind.Name == "fixed" || rapid.Bool().Draw(t, "by resolution")) {
		spec.Resolution = step
	} else {
		spec.Bits = rapid.Int64Range(1, 32).Draw(t, "bits")
	}
	c, err := New(spec)
	if err != nil {
		t.Skip(err)
	}
	return c
}

var testFormats = []string{"f16", "bf16", "f32", "e2m1", "e11m20", "e3m28", "e15m4", "e4m3fn", "e2m1fn", "e3m2fn", "uf11"}

func TestProofOfAnyCodecEqualsBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := anyCodec(t)
		inside := float32(float64(c.Min) + (float64(c.Max)-float64(c.Min))*rapid.Float64Range(0, 1).Draw(t, "where"))
		centre := rapid.SampledFrom([]float32{c.Min, c.Max, inside, inside}).Draw(t, "centre")
		if rapid.Bool().Draw(t, "at the end of a run") {
			run, _ := c.RunAt(c.Slot(centre), c.Min, c.Max)
			centre = run.To
		}
		from, to := max(Next(centre, -1500), c.Min), min(Next(centre, 1500), c.Max)
		if !(from < to) {
			t.Skip("empty")
		}
		checkProof(t, c, Options{From: from, To: to, Bands: 3, Limit: Tolerance{1e-30, 0.01}})
	})
}

func TestBoundCoversTheProof(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := anyCodec(t)
		options := Options{}
		if c.Work() > 1<<14 {
			options.From, options.To = max(Next(c.Max, -1<<13), c.Min), c.Max
		}
		proof, err := c.Prove(context.Background(), options)
		if err != nil || c.Bound() < proof.MaxError {
			t.Fatalf("%s %v: bound %v, error %v at %v (%v)", c.Codec, c.Settings(), c.Bound(), proof.MaxError, proof.Witness, err)
		}
	})
}

// The two zeros are two floats, each as wide as the least subnormal: only a range this small can show it.
func TestZerosInTheMean(t *testing.T) {
	for line, want := range map[string]float64{
		"fixed min=-3e-45 max=3e-45 resolution=1": (2 + 1 + 0 + 0 + 1 + 2) * 0x1p-149 / 6,
		"fixed min=0 max=3e-45 resolution=1":      (0 + 1 + 2) * 0x1p-149 / 3,
		"fixed min=-0 max=3e-45 resolution=1":     (0 + 1 + 2) * 0x1p-149 / 3,
		"fixed min=-3e-45 max=-0 resolution=1":    (2 + 1 + 0 + 0) * 0x1p-149 / 4,
	} {
		if proof, err := build(t, line).Prove(t.Context(), Options{}); err != nil || proof.MeanError != want {
			t.Errorf("%s: mean %v, want %v (%v)", line, proof.MeanError, want, err)
		}
	}
}

func TestPowerOfTwoStepIsNotWalkedWhole(t *testing.T) {
	if work := build(t, "fixed min=-1000 max=1000 resolution=9.536743e-7").Work(); work > 1<<12 {
		t.Errorf("%d runs to walk", work)
	}
}

func TestProofDoesNotDependOnCores(t *testing.T) {
	c := build(t, "range min=-30 max=30 bits=17")
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	alone, _ := c.Prove(t.Context(), Options{Bands: 16})
	runtime.GOMAXPROCS(4)
	if shared, _ := c.Prove(t.Context(), Options{Bands: 16}); !reflect.DeepEqual(alone, shared) {
		t.Errorf("one core: %+v\nfour: %+v", alone, shared)
	}
}

func TestLongProofReportsAndStops(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	c := build(t, "fixed min=-30 max=30 resolution=1e-12")
	proof, err := c.Prove(ctx, Options{Progress: func(done float64, partial func() Proof) {
		if so := partial(); done <= 0 || done >= 1 || so.Complete || so.Floats == 0 {
			t.Errorf("at %v: %+v", done, so)
		}
		cancel()
	}})
	if !errors.Is(err, context.Canceled) || proof.Complete {
		t.Errorf("got %+v, %v", proof, err)
	}
}

func TestAbandonedProofNamesAnInputBeyondTheLimit(t *testing.T) {
	c := build(t, "range min=-8192 max=8192 resolution=0.001")
	proof, err := c.Prove(t.Context(), Options{Limit: Tolerance{Absolute: 0.0005}, Abandon: true})
	if err != nil || proof.Complete || math.Abs(missOf(c, proof.StrainAt)) <= 0.0005 {
		t.Errorf("got %+v, %v", proof, err)
	}
}
