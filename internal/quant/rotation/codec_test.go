package rotation

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"ulpscope/internal/quant"
)

func mustCodec(tb testing.TB, name string, p Params) *Codec {
	tb.Helper()
	kind, ok := Lookup(name)
	if !ok {
		tb.Fatalf("no kind %q", name)
	}
	c, err := kind.New(p)
	if err != nil {
		tb.Fatal(err)
	}
	return c
}

func anyCodec(t *rapid.T) *Codec {
	kind := rapid.SampledFrom(Kinds).Draw(t, "kind")
	p := kind.Defaults()
	p.Bits = rapid.IntRange(kind.MinBits, kind.MaxBits).Draw(t, "bits")
	p.Format = fmt.Sprintf("e%dm%d", rapid.IntRange(2, 7).Draw(t, "exponent"), rapid.IntRange(1, 8).Draw(t, "fraction"))
	c, err := kind.New(p)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// The rows are the outputs of the libraries' own code, or for oct-snorm of its paper's formulas in exact arithmetic.
func TestSameBitsAsTheLibraries(t *testing.T) {
	file, err := os.ReadFile("testdata/libraries.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(file)) {
		var want struct {
			Codec, Value, Code string
			Bits               int
			Offset             float32
			Decoded            Exact
			Degrees            float64
		}
		if err := json.Unmarshal([]byte(line), &want); err != nil {
			t.Fatal(err)
		}
		var v Vec
		for i, text := range strings.Fields(want.Value) {
			x, _ := strconv.ParseFloat(text, 32)
			v[i] = float32(x)
		}
		c := mustCodec(t, want.Codec, Params{Bits: want.Bits, Offset: want.Offset})
		code, _ := strconv.ParseUint(want.Code, 0, 64)
		if c.Encode(v) != code || c.Decode(code).Exact() != want.Decoded || math.Abs(c.Error(v)-want.Degrees) > 1e-9+1e-6*want.Degrees {
			t.Errorf("%sgot %#x, %v, %v°", line, c.Encode(v), c.Decode(code), c.Error(v))
		}
	}
}

func TestOurOwnFieldOrders(t *testing.T) {
	for _, c := range []struct {
		name string
		v    Vec
		want uint64
	}{
		{"quat-drop-one", Vec{0.5, -0.5, -0.5, 0.5}, 0x80<<17 | 0x40<<9 | 0xc0<<1 | 1},
		{"quat-drop-one", Vec{0, 0, 0, -1}, 0xff << 17},
		{"euler", Vec{0, math.Sqrt2 / 2, 0, math.Sqrt2 / 2}, 0x400000},
		{"euler", Vec{-math.Sqrt2 / 2, 0, 0, math.Sqrt2 / 2}, 0x00c000},
		{"euler", Vec{0, 0, 1, 0}, 0x000080},
		{"quat-float", Vec{0.5, -0.5, 0.25, 1}, 0x3800b80034003c00},
		{"dir-snorm", Vec{0.6, 0, -0.8}, 0x4c009a},
		{"dir-drop-one", Vec{0.6, 0, -0.8}, 0x4c<<9 | 1},
	} {
		if got := mustCodec(t, c.name, Params{Bits: 8, Format: "f16"}).Encode(c.v); got != c.want {
			t.Errorf("%s %v: got %#x, want %#x", c.name, c.v, got, c.want)
		}
	}
}

func TestDroppedNamesTheLargestComponent(t *testing.T) {
	for name, want := range map[string][3]int{"quat-smallest-three": {0, 2, 3}, "quat-mirror": {0, 2, 3}, "quat-netcode": {0, 2, 3}, "quat-meshopt": {2, 3, 0}} {
		c := mustCodec(t, name, Params{Bits: 8})
		if dropped, carried, ok := c.Dropped(c.Encode(Vec{0, -0.8, 0, 0.6})); !ok || dropped != 1 || carried != want {
			t.Errorf("%s: got %d, %v", name, dropped, carried)
		}
	}
}

func TestInputWithoutALengthIsRest(t *testing.T) {
	nan, inf := float32(math.NaN()), float32(math.Inf(1))
	for _, kind := range Kinds {
		c := mustCodec(t, kind.Name, kind.Defaults())
		for _, v := range []Vec{{}, {nan, 0, 1, 0}, {0, -inf, 0, 1}, {1e-30}, {3e30, 1}} {
			if got, want := c.Encode(v), c.Encode(kind.Family.Rest()); got != want {
				t.Errorf("%s %v: got %#x, want %#x", kind.Name, v, got, want)
			}
		}
	}
}

func TestAnyInputGivesAPossibleCode(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := anyCodec(t)
		var v Vec
		for i := range v {
			v[i] = rapid.OneOf(rapid.Float32(), rapid.Float32Range(-2, 2)).Draw(t, "component")
		}
		if code := c.Encode(v); code>>c.Width != 0 || !c.Possible(code) {
			t.Fatalf("%s: %#x in %d bits", c.Kind.Name, code, c.Width)
		}
	})
}

func TestAnyCodeDecodesToFiniteNumbers(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := anyCodec(t)
		code := rapid.Uint64().Draw(t, "code")
		if v := c.Decode(code); c.Kind.Name != "quat-float" && c.Possible(code) && !(v.Exact().Length() < 4) {
			t.Fatalf("%s: %v", c.Kind.Name, v)
		}
	})
}

func TestRefusalsNameTheParameter(t *testing.T) {
	for _, c := range [][3]string{
		{"QUAT-Heist", "bits", "17"}, {"quat-meshopt", "bits", "3"}, {"oct", "bits", "8.5"}, {"oct", "bits", "1e30"},
		{"quat-heist", "offset", "nan"}, {"quat-heist", "offset", "half"}, {"quat-mirror", "bits", "10"},
		{"quat-float", "format", "f32"}, {"quat-float", "format", "f64"}, {"quat-float", "format", "uf11"}, {"quat-float", "format", "small"},
	} {
		kind, _ := Lookup(c[0])
		_, err := kind.Parse(map[string]string{c[1]: c[2]})
		if refusal, ok := errors.AsType[*quant.Error](err); !ok || refusal.Param != c[1] {
			t.Errorf("%v: got %v", c, err)
		}
	}
}

func TestSettingsReadBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := anyCodec(t)
		given := map[string]string{}
		for _, setting := range c.Settings() {
			given[setting.Name] = setting.Text
		}
		again, err := c.Kind.Parse(given)
		if err != nil || again.Width != c.Width || again.Bound() != c.Bound() {
			t.Fatalf("%v: got %v, %v", given, again, err)
		}
	})
}
