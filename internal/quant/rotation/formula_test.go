package rotation

import (
	"fmt"
	"testing"

	"pgregory.net/rapid"
)

func TestFormulasGiveTheSameBits(t *testing.T) {
	component := rapid.OneOf(rapid.Float32Range(-1, 1), rapid.SampledFrom([]float32{0, 1, -1, 0.5, -0.5}), rapid.Float32())
	for _, c := range everyCodec(t) {
		if testing.Short() && c.Params.Bits%8 != 0 {
			continue
		}
		compiled := c.Formula().Compile()
		next := c.Kind.Family.uniform()
		for seed := range 40 {
			v := next()
			if seed%2 == 1 {
				v = Vec(rapid.SliceOfN(component, 4, 4).Example(seed))
			}
			code := c.Encode(v)
			if got := compiled.Code(v); got != code {
				t.Fatalf("%s %v, %v: got %#x, want %#x", c.Kind.Name, c.Settings(), v, got, code)
			}
			if got := compiled.Decoded(code); fmt.Sprint(got) != fmt.Sprint(c.Decode(code)) {
				t.Fatalf("%s %v, %#x: got %v, want %v", c.Kind.Name, c.Settings(), code, got, c.Decode(code))
			}
		}
	}
}
