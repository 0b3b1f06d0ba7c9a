package quant

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"ulpscope/internal/ieee"
	_ "ulpscope/internal/testkit/seeded"
)

func TestCodesMatchTheLibraries(t *testing.T) {
	data, err := os.ReadFile("testdata/libraries.txt")
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range strings.Split(strings.TrimSpace(string(data)), "\n")[1:] {
		parts := strings.Split(line, " | ")
		var x float32
		var code int64
		var decoded float64
		var width int
		if _, err := fmt.Sscan(parts[1], &x, &code, &decoded, &width); err != nil {
			t.Fatalf("%s: %v", line, err)
		}
		c := build(t, parts[0])
		y := float64(c.RoundTrip(x))
		if c.Encode(x) != code || c.Width != width || y != decoded && !(math.IsNaN(y) && math.IsNaN(decoded)) {
			t.Errorf("%s: got %d %v %d", line, c.Encode(x), y, c.Width)
		}
	}
}

func TestFloatCodecRoundsAsExactArithmeticDoes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		name := rapid.SampledFrom(testFormats).Draw(t, "format")
		c := build(t, "float format="+name)
		format, _ := ieee.ParseFormat(name)
		for range 20 {
			// A pattern with its low bits cleared lies on or beside a tie.
			pattern := ordinal(anyFloat(t, "x")) &^ (1<<rapid.IntRange(0, 23).Draw(t, "cleared") - 1)
			x := Next(fromOrdinal(pattern), rapid.Int64Range(-1, 1).Draw(t, "beside"))
			want, _ := format.Round(ieee.FromFloat64(float64(x)), ieee.NearestEven)
			if y := c.RoundTrip(x); want.IsNaN() != (y != y) || !want.IsNaN() && (c.Encode(x) != want.Bits().Int64() || y != float32(want.Float64())) {
				t.Fatalf("%v: got %#x, %v; want %#x", x, c.Encode(x), y, want.Bits())
			}
		}
	})
}

func TestFMARoundsOnce(t *testing.T) {
	check := func(a, b, c float32) {
		exact := func(x float32) *big.Rat { return new(big.Rat).SetFloat64(float64(x)) }
		sum := new(big.Rat).Mul(exact(a), exact(b))
		if want, _ := sum.Add(sum, exact(c)).Float32(); fma(a, b, c) != want {
			t.Fatalf("fma(%v, %v, %v) = %v, want %v", a, b, c, fma(a, b, c), want)
		}
	}
	check(1+0x1p-12, 1+0x1p-12, 0x1p-80) // the float64 sum is a false tie
	rapid.Check(t, func(t *rapid.T) { check(anyFloat(t, "a"), anyFloat(t, "b"), anyFloat(t, "c")) })
}

func TestEncodeIsDefinedForEveryInput(t *testing.T) {
	inf := float32(math.Inf(1))
	for line, want := range map[string][3]int64{ // NaN, −∞, +∞
		"range min=-30 max=30 steps=254":   {127, 0, 254},
		"range min=1 max=2 fused=true":     {0, 0, 255},
		"range-floor":                      {0, 0, 255},
		"magnitude":                        {0, 255, 255},
		"symmetric":                        {0, 129, 127},
		"affine scale=1 zero_point=3":      {3, -128, 127},
		"affine-tflite scale=1":            {0, -128, 127},
		"unorm":                            {0, 0, 255},
		"snorm ties=even":                  {0, -127, 127},
		"fixed":                            {0, -MaxCode, MaxCode},
		"decimal":                          {0, -MaxCode, MaxCode},
		"nibbles":                          {0, 0, 0xF3},
		"angle":                            {0, 0, 0},
		"float format=f16":                 {0x7E00, 0xFC00, 0x7C00},
		"float format=e4m3fn":              {0x7F, 0xFF, 0x7F},
		"float format=e2m1fn":              {0, 15, 7},
		"float format=uf11":                {0x7E0, 0, 0x7C0},
		"half-meshopt":                     {0x7E00, 0xFC00, 0x7C00},
		"mantissa keep_bits=7 min=0 max=1": {0x7FC0, 0xFF80, 0x7F80},
	} {
		c := build(t, line)
		if got := [3]int64{c.Encode(float32(math.NaN())), c.Encode(-inf), c.Encode(inf)}; got != want {
			t.Errorf("%s: got %v, want %v", line, got, want)
		}
	}
}

func TestRefusalsNameTheParameter(t *testing.T) {
	for line, param := range map[string]string{
		"banana": "codec", "range min=5 max=5": "max", "range min=30 max=-30": "max", "range min=-3e38 max=3e38": "max",
		"range min=nan": "min", "range max=1e39": "max", "range bits=0": "bits", "range bits=32": "bits", "range bits=8.5": "bits",
		"range resolution=0": "resolution", "range resolution=-1": "resolution", "range resolution=1e-10": "resolution",
		"range resolution=1e-60": "resolution", "range steps=4294967041": "steps", "range steps=-1": "steps",
		"range bits=8 resolution=1": "bits", "range storage=12": "storage", "range fused=perhaps": "fused", "range scale=1": "scale",
		"magnitude bits=32": "bits", "range-floor bits=33": "bits", "symmetric bits=1": "bits", "snorm bits=1": "bits",
		"symmetric min=0 max=1e-40": "max", "affine scale=0": "scale", "affine scale=1e-40": "scale",
		"affine qmin=5 qmax=5": "qmax", "affine qmax=1e17": "qmax", "unorm ties=up": "ties",
		"fixed resolution=1e-17": "resolution", "decimal digits=17": "digits", "decimal digits=-1": "digits",
		"angle min=-2e6": "min", "angle max=2e6": "max", "float format=f64": "format", "float format=f17": "format",
		"float format=uf11 min=-1": "min", "mantissa keep_bits=24": "keep_bits",
	} {
		var refusal *Error
		if _, err := tryBuild(line); !errors.As(err, &refusal) || refusal.Param != param {
			t.Errorf("%s: got %#v, want a refusal of %s", line, err, param)
		}
	}
}

func TestNoParameterIsRequired(t *testing.T) {
	for _, kind := range Kinds {
		for _, ends := range []string{"", " min=5", " max=-5", " max=100"} {
			build(t, kind.Name+ends)
		}
	}
	for _, format := range testFormats {
		if c := build(t, "float format="+format); math.IsInf(c.Miss(c.Max), 0) {
			t.Errorf("%s: the default range overflows", format)
		}
	}
	if c := build(t, "affine min=0 max=6"); c.Scale != 0.023529412 || c.ZeroPoint != -128 {
		t.Errorf("derived %v and %d", c.Scale, c.ZeroPoint)
	}
}

func TestSendEveryTick(t *testing.T) {
	mouse := build(t, "range min=-30 max=30 resolution=0.48")
	record, err := mouse.SendEveryTick(t.Context(), 0, 600, 50, nil)
	if last := record[len(record)-1]; err != nil || len(record) != 51 || last.Ticks != 600 || math.Abs(last.Delta-144) > 0.001 {
		t.Fatalf("a still mouse should turn 144° in ten seconds: %+v, %v", last, err)
	}
	for _, delta := range []float32{0, 7.3, -29.6} {
		record, _ := mouse.SendEveryTick(t.Context(), delta, 600, 600, nil)
		for _, at := range record {
			if math.Abs(at.Absolute) > 0.24001 || math.Abs(at.Carried) > 0.24001 {
				t.Fatalf("moving %v: these errors should not add up: %+v", delta, at)
			}
		}
	}
}

// FuzzParse checks that any parameters give a refusal, or a codec whose settings read back the same.
func FuzzParse(f *testing.F) {
	for _, line := range narrowRanges {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, line string) {
		if len(strings.Fields(line)) == 0 {
			return
		}
		c, err := tryBuild(line)
		if refusal := new(*Error); err != nil {
			if !errors.As(err, refusal) {
				t.Fatalf("%v names no parameter", err)
			}
			return
		}
		again := c.Codec
		for _, setting := range c.Settings() {
			again += " " + setting.Name + "=" + setting.Text
		}
		if build(t, again).Spec != c.Spec || c.Encode(c.Min) != build(t, again).Encode(c.Min) {
			t.Fatalf("%q reads back differently as %q", line, again)
		}
	})
}
