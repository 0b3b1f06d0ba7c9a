//go:build exhaustive

package codegen

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"ulpscope/internal/quant"
	"ulpscope/internal/quant/rotation"
)

// randomSubjects have constants that nobody chose, which a language might misread or a linter dislike.
func randomSubjects(t *testing.T, count int) (list []subject) {
	random := rand.New(rand.NewPCG(9, 10))
	size := func() float32 { return float32(math.Ldexp(1+random.Float64(), random.IntN(60)-30)) }
	for len(list) < count {
		low, span, bits := size()*float32(random.IntN(3)-1), size(), 2+random.IntN(31)
		ends := fmt.Sprintf("min=%v max=%v", low, low+max(span, low/64, -low/64))
		text := []string{
			fmt.Sprint("range ", ends, " bits=", bits),
			fmt.Sprint("range-floor ", ends, " bits=", bits),
			fmt.Sprint("symmetric ", ends, " bits=", bits),
			fmt.Sprint("affine ", ends),
			fmt.Sprint("affine-tflite ", ends),
			fmt.Sprint("fixed ", ends, " resolution=", span/float32(int(1)<<bits)),
			fmt.Sprint("decimal ", ends, " digits=", random.IntN(12)),
			fmt.Sprint("angle bits=", bits),
			fmt.Sprint("snorm bits=", bits),
			fmt.Sprint("float format=e", 2+random.IntN(9), "m", 1+random.IntN(20)),
		}[random.IntN(10)]
		if spec, err := quant.Parse(splitCase(text)); err == nil {
			if _, err := quant.New(spec); err == nil {
				list = append(list, scalarSubject(t, text))
			}
		}
	}
	for _, kind := range rotation.Kinds {
		for bits := kind.MinBits + 1; kind.Takes("bits") && bits < kind.MaxBits; bits += 1 + random.IntN(3) {
			list = append(list, rotationSubject(t, fmt.Sprint(kind.Name, " bits=", bits)))
		}
	}
	return list
}

func TestEveryLanguageOnRandomCodecs(t *testing.T) {
	all := randomSubjects(t, 150)
	s := &suite{}
	s.addCodecs(all, 150)
	s.runEverywhere(t, toolchains)
	for _, sc := range shaderchains {
		t.Run(sc.key, func(t *testing.T) { checkShaders(t, sc, all, 150) })
	}
}
