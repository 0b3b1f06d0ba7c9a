package codegen

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestRunningAFormulaGivesTheNativeAnswers(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	same := func(a, b float32) bool { return math.Float32bits(a) == math.Float32bits(b) || a != a && b != b }
	for _, text := range scalarCases {
		c := scalarCodec(t, text)
		compiled := c.Formula().Compile()
		for _, x := range scalarInputs(c, random, 200) {
			code := compiled.Code([4]float32{x})
			if int64(code) != c.Encode(x) || !same(compiled.Decoded(code)[0], c.Decode(c.Encode(x))) {
				t.Fatalf("%s: %v gives %d and %v", text, x, int64(code), compiled.Decoded(code)[0])
			}
		}
	}
	for _, text := range rotationCases() {
		c := rotationCodec(t, text)
		compiled := c.Formula().Compile()
		for _, v := range rotationInputs(c, random, 200) {
			code := compiled.Code(v)
			if code != c.Encode(v) || compiled.Decoded(code) != c.Decode(code) {
				t.Fatalf("%s: %v gives %d and %v", text, v, code, compiled.Decoded(code))
			}
		}
	}
}
