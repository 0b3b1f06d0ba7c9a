package color

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"

	_ "ulpscope/internal/testkit/seeded"
)

func named(name string) *Codec {
	c, _ := Lookup(name)
	return c
}

// The rows were worked out in exact arithmetic from the formats' specifications.
func TestKnownCodes(t *testing.T) {
	file, err := os.ReadFile("testdata/known.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(file)) {
		var want struct {
			Codec, Value, Code string
			Decoded            RGB
		}
		if err := json.Unmarshal([]byte(line), &want); err != nil {
			t.Fatal(err)
		}
		var v RGB
		if _, err := fmt.Sscan(want.Value, &v[0], &v[1], &v[2]); err != nil {
			t.Fatal(err)
		}
		c := named(want.Codec)
		if code := fmt.Sprintf("0x%0*x", (c.Width()+3)/4, c.Encode(v)); code != want.Code || c.RoundTrip(v) != want.Decoded {
			t.Errorf("%sgot %s, %v", line, code, c.RoundTrip(v))
		}
	}
}

func TestSRGBAgreesWithPow(t *testing.T) {
	curve := func(code float64) float64 {
		if v := code / 255; v > 0.04045 {
			return math.Pow((v+0.055)/1.055, 2.4)
		}
		return code / 255 / 12.92
	}
	formula := srgb{}.Formula().Compile()
	for code := int64(1); code <= 255; code++ {
		start, edge := srgbCurve().starts[code-1], curve(float64(code)-0.5)
		if float64(start) < edge || float64(before(start)) >= edge || (srgb{}).Decode(code) != float32(curve(float64(code))) {
			t.Errorf("code %d starts at %v and stands for %v", code, start, srgb{}.Decode(code))
		}
		if formula.Code([4]float32{start}) != uint64(code) || formula.Code([4]float32{before(start)}) != uint64(code-1) ||
			formula.Decoded(uint64(code))[0] != (srgb{}).Decode(code) {
			t.Errorf("the formula differs at code %d", code)
		}
	}
}

// anyChannel favours values with few bits, among which are the ties.
var anyChannel = rapid.Custom(func(t *rapid.T) float32 {
	x := float32(math.Ldexp(float64(rapid.IntRange(0, 4096).Draw(t, "significand")), rapid.IntRange(-40, 6).Draw(t, "power")))
	nearby := []float32{x, x, before(x), math.Nextafter32(x, 1e9), x * 1.2345, -x, float32(math.NaN()), float32(math.Inf(1))}
	return rapid.SampledFrom(nearby).Draw(t, "nearby")
})

func TestFormulasGiveTheSameBits(t *testing.T) {
	for _, c := range Codecs {
		compiled := c.Formula().Compile()
		rapid.Check(t, func(t *rapid.T) {
			for range 20 {
				v := RGB{anyChannel.Draw(t, "red"), anyChannel.Draw(t, "green"), anyChannel.Draw(t, "blue")}
				if got := compiled.Code([4]float32{v[0], v[1], v[2]}); got != c.Encode(v) {
					t.Fatalf("%s %v: got %#x, want %#x", c.Name, v, got, c.Encode(v))
				}
				code := rapid.Uint64Max(1<<c.Width()-1).Draw(t, "code")
				if got := compiled.Decoded(code); fmt.Sprint(got[:3]) != fmt.Sprint(c.Decode(code)) {
					t.Fatalf("%s %#x: got %v, want %v", c.Name, code, got, c.Decode(code))
				}
			}
		})
	}
}

func TestWorstCasesByHand(t *testing.T) {
	for _, want := range []struct {
		codec       string
		low, high   float32
		error, tint float64
	}{
		// Blue has 5 fraction bits, so the tie 1 + 1/64 falls to 1. At 1 + 1/128, red rises by 1/64 and blue stays.
		{"r11g11b10f", 1, 2, 1.0 / 65, 2.0 / 129},
		// 511.5/512 takes steps of 1/256, and a dim channel is half of one off.
		{"rgb9e5", 0.9, 2, 1 / 511.5, 0},
		{"rgb-half", 1, 2, 1.0 / 2049, 0},
		{"rgb-half", 1, 65520, math.Inf(1), 0},
		{"rgb10", 0.01, 1, 0.5 / 1023 / 0.01, 0},
		{"rgb10", 0.5, 4, 0.75, 0},
		{"srgb8", 1e-5, 1, 1, 0},
	} {
		c := named(want.codec)
		worst, tint := c.Worst(want.low, want.high).Share, c.WorstTint(want.low, want.high).Share
		if worst != want.error && !(math.Abs(worst/want.error-1) < 1e-5) || math.Abs(tint-want.tint) > 1e-8 {
			t.Errorf("%v: got %v and %v", want, worst, tint)
		}
	}
}

func TestNoColourBeatsTheWorst(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := rapid.SampledFrom(Codecs).Draw(t, "codec")
		low := float32(math.Exp2(rapid.Float64Range(-28, 17).Draw(t, "low")))
		high := low * float32(math.Exp2(rapid.Float64Range(0, 3).Draw(t, "span")))
		worst, tint := c.Worst(low, high), c.WorstTint(low, high)
		if b := worst.Witness.Brightness(); b < low || b > high || c.Error(worst.Witness) != worst.Share {
			t.Fatalf("%v is no witness", worst)
		}
		for i := range 2000 {
			x := min(low+(high-low)*float32(i)/1999, high)
			v := RGB{x * float32(i%97) / 97, x * float32(i%89) / 89, x * float32(i%83) / 83}
			v[i%3] = x
			if c.Error(v) > worst.Share || c.Tint(x) > tint.Share {
				t.Fatalf("%v loses %v, past %v, or is tinted by %v, past %v", v, c.Error(v), worst, c.Tint(x), tint)
			}
		}
	})
}
