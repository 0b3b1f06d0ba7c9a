package world

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"ulpscope/internal/ieee"
	_ "ulpscope/internal/testkit/seeded"
)

func TestARepresentativeGivesTheSameMeasures(t *testing.T) {
	moved := 0
	rapid.Check(t, func(t *rapid.T) {
		f := rapid.SampledFrom([]ieee.Format{ieee.F32, ieee.F32, ieee.F64, ieee.F16}).Draw(t, "format")
		s := metres(Vec{})
		s.Space = SpaceOf(f)
		for i := range s.Site {
			binade := f.Precision() - rapid.IntRange(-4, 12).Draw(t, "binade")
			s.Site[i] = math.Ldexp(rapid.Float64Range(1, 1.99).Draw(t, "significand"), binade)
		}
		s.Site = SiteAt(s.Space.round(s.Site))
		s.CameraRelative, s.FloatGPU = rapid.Bool().Draw(t, "relative"), rapid.Bool().Draw(t, "float GPU")
		// A step of a whole number of half gaps makes every tick a tie.
		s.Tick, s.Speed = 64, 32*s.Gap()*float64(rapid.IntRange(-3, 3).Draw(t, "half gaps a tick"))
		stand := s.Representative()
		if stand != s {
			moved++
		}
		for _, symptom := range Symptoms {
			if got, want := symptom.Measure(stand), symptom.Measure(s); got != want {
				t.Errorf("%s is %v at %v, and %v at %v", symptom.Name, got, stand.Site, want, s.Site)
			}
		}
	})
	if a, b := metres(Vec{70000, 9000, 0}), metres(Vec{99999, 12345, 0}); moved == 0 || a.Representative() != b.Representative() {
		t.Error("sites in the same binades do not share a representative")
	}
}
