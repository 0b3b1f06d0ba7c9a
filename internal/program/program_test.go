package program

import (
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"
	"testing"
	"unicode"

	"pgregory.net/rapid"

	_ "ulpscope/internal/testkit/seeded"
)

// turn spreads 254 steps over [−30, 30].
func turn() Codec {
	return Codec{
		Size: 1, Width: 8, Min: -30, Max: 30,
		Encode: func(b *Block, x *Expr) {
			b.ZeroNaN(x)
			t := b.Let("t", b.Clamp(x, -30, 30).Add(30).Div(60).Step("Normalise"))
			b.Return(t.Mul(254).Step("Scale").Add(0.5).Floor())
		},
		Decode: func(b *Block, code *Expr) { b.Return(code.To(F32).Div(254).Mul(60).Sub(30).Step("Decode")) },
	}
}

func TestRunningRoundsEveryOperation(t *testing.T) {
	c := turn().Compile()
	rapid.Check(t, func(t *rapid.T) {
		x := rapid.Float32Range(-30, 30).Draw(t, "x")
		code := uint64(float32((x+30)/60*254) + 0.5)
		back := float32(float32(code)/254*60) - 30
		if c.Code([4]float32{x}) != code || c.Decoded(code)[0] != back {
			t.Fatalf("got %d and %v, want %d and %v", c.Code([4]float32{x}), c.Decoded(code)[0], code, back)
		}
	})
}

func TestFMARoundsOnce(t *testing.T) {
	_, s := New(Options{Name: "test"})
	params := []*Expr{Variable("a", F32), Variable("b", F32), Variable("c", F32)}
	fma := s.Define("fma", "", F32, params, func(b *Block) { b.Return(params[0].FMA(params[1], params[2])) })
	check := func(a, b, c float32) error {
		exact := new(big.Rat).Mul(new(big.Rat).SetFloat64(float64(a)), new(big.Rat).SetFloat64(float64(b)))
		want, _ := exact.Add(exact, new(big.Rat).SetFloat64(float64(c))).Float32()
		if got, _ := fma.Trace(FloatValue(a), FloatValue(b), FloatValue(c)); got.Float != float64(want) {
			return fmt.Errorf("%v × %v + %v gives %v, not %v", a, b, c, got.Float, want)
		}
		return nil
	}
	// The product is a tie, which only the tiny addend breaks.
	if err := check(1+0x1p-12, 1+0x1p-12, 1e-30); err != nil {
		t.Error(err)
	}
	rapid.Check(t, func(t *rapid.T) {
		float := rapid.Float32Range(-1e9, 1e9)
		if err := check(float.Draw(t, "a"), float.Draw(t, "b"), float.Draw(t, "c")); err != nil {
			t.Fatal(err)
		}
	})
}

func TestTraceGivesTheWorking(t *testing.T) {
	c := turn().Compile()
	number := func(term Term) string {
		if term.Value.Type.IsFloat() {
			return fmt.Sprintf("%.4g", term.Value.Float)
		}
		return fmt.Sprint(term.Value.Integer)
	}
	code, steps := c.Encoder.Trace(FloatValue(12))
	_, decoding := c.Decoder.Trace(code)
	var lines []string
	for _, step := range append(steps, decoding...) {
		lines = append(lines, step.Label+": "+step.Working(number)+" = "+number(step))
	}
	want := []string{"Normalise: (12 + 30) / 60 = 0.7", "Scale: 0.7 × 254 = 177.8", "Decode: 178 / 254 × 60 − 30 = 12.05"}
	if !slices.Equal(lines, want) {
		t.Errorf("got %q", lines)
	}
}

func TestSelfTestInputsExposeEveryFault(t *testing.T) {
	c := turn().Compile()
	inputs := c.TestInputs()
	for f := wideTemporaries; f < flushedToZero; f++ {
		exposes := func(v [4]float32) bool {
			return c.codeWith(v, f) != c.Code(v) || c.decodedWith(c.Code(v), f) != c.Decoded(c.Code(v))
		}
		if !slices.ContainsFunc(inputs, exposes) {
			t.Errorf("fault %d passes", f)
		}
	}
	onEdges := 0
	for _, v := range inputs {
		if next := [4]float32{math.Nextafter32(v[0], 100)}; slices.Contains(inputs, next) && c.Code(next) == c.Code(v)+1 {
			onEdges++
		}
	}
	if onEdges < plainEdges || c.NeedsSubnormals() {
		t.Errorf("%d pairs straddle a change of code; needs subnormals: %v", onEdges, c.NeedsSubnormals())
	}
}

func TestCheckName(t *testing.T) {
	for name, good := range map[string]bool{
		"value": true, "Turn_rate2": true, "_": true, "int": true, strings.Repeat("a", 64): true,
		"": false, "2fast": false, "a b": false, "a-b": false, "a\n": false, "größe": false, "x(){}": false, strings.Repeat("a", 65): false,
	} {
		if err := CheckName(name); (err == nil) != good {
			t.Errorf("%q: got %v", name, err)
		}
	}
}

func FuzzSnake(f *testing.F) {
	for _, text := range []string{"", "9lives", "pos.x", "größe", "aB", "__proto__"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if name := Snake(text); !identifier.MatchString(name) || !unicode.IsUpper(rune(Pascal(name)[0])) {
			t.Errorf("%q is not an identifier", name)
		}
	})
}
