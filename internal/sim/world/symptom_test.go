package world

import (
	"crypto/sha256"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"ulpscope/internal/ieee"
)

// metres returns a first-person scene in float32.
func metres(site Vec) Scene {
	return Scene{
		Space: SpaceOf(ieee.F32), Site: site, Metre: 1, Tolerance: 0.001, Arm: 2, Focal: FocalLength(90, 1920),
		Size: 0.2, Piece: 4, Thickness: 0.01, Epsilon: 0.001, Speed: 1, Heading: 30, Tick: 60,
	}
}

var farOut = Vec{300000, 300000, 300000}

func showing(s Scene) []string {
	var names []string
	for _, symptom := range Symptoms {
		if symptom.Shows(s) {
			names = append(names, symptom.Name)
		}
	}
	return names
}

func TestSymptomsAreAbsentNearTheOriginAndPresentFarOut(t *testing.T) {
	for _, site := range []Vec{{}, {100, 50, 10}} {
		if got := showing(metres(site)); got != nil {
			t.Errorf("%v show at %v", got, site)
		}
	}
	if got := showing(metres(farOut)); len(got) != len(Symptoms) {
		t.Errorf("only %v show far out", got)
	}
}

func TestCuresRemoveWhatTheyClaim(t *testing.T) {
	s := metres(farOut)
	rebased := s.Rebased(s.RebaseRadius())
	all := []string{"aim", "mesh", "seams", "collision", "movement"}
	for name, c := range map[string]struct {
		cured  Scene
		leaves []string
	}{
		"recentring":                  {s.Recentred(500), nil},
		"recentring a huge level":     {s.Recentred(200000), all},
		"floating origin":             {rebased, nil},
		"camera-relative":             {s.Relative(), []string{"aim", "seams", "collision", "movement"}},
		"doubles":                     {s.Doubled(), nil},
		"32-bit fixed point":          {s.Fixed(32, 500), nil},
		"32-bit fixed point, too far": {metres(Vec{1e8}).Fixed(32, 500), all},
		"64-bit fixed point":          {metres(Vec{1e12}).Fixed(64, 500), nil},
	} {
		if got := showing(c.cured); !slices.Equal(got, c.leaves) {
			t.Errorf("%s leaves %v, want %v", name, got, c.leaves)
		}
	}
}

func TestOnsetIsWhereASymptomStarts(t *testing.T) {
	for _, site := range []Vec{{}, {3, 2, 1}, farOut, {70000, 0, 0}} {
		s := metres(site)
		for _, symptom := range Symptoms {
			onset := symptom.Onset(s)
			exponent := math.Ilogb(onset)
			if !symptom.Shows(s.Out(exponent)) || symptom.Shows(s.Out(exponent-1)) || symptom.Shows(s) != (site[0] >= onset) {
				t.Errorf("from %v, %s does not start at %v", site, symptom.Name, onset)
			}
		}
	}
}

func TestRisingStormNeedsAnArmOfThreeToSix(t *testing.T) {
	s := metres(farOut)
	for arm, want := range map[float64]float64{3: 10, 6: 5} {
		s.Arm = arm
		if got := Aim(s).Jump; math.Abs(got-want) > 0.2 {
			t.Errorf("an arm of %v jumps %v pixels, want %v", arm, got, want)
		}
	}
	s.Arm = 0.01
	if got := Aim(s).Jump; !math.IsInf(got, 1) {
		t.Errorf("a target that rounds onto the eye jumps %v pixels", got)
	}
}

func TestAJumpIsAWholeLeapOnlyWhereTheCrosshairSticks(t *testing.T) {
	for want, landed := range map[float64][]Point{3: {{X: 0}, {X: 0}, {X: 3}}, 0.25: {{X: 0}, {X: 1}, {X: 2.25}}} {
		if got := largestJump(landed, 1); got != want {
			t.Errorf("%v jumps by %v, want %v", landed, got, want)
		}
	}
}

func TestCollisionBoundHoldsAndIsTight(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for _, f := range []ieee.Format{ieee.F32, ieee.F64, ieee.F16} {
		for range 20 {
			s := metres(Vec{})
			s.Space = SpaceOf(f)
			reach := math.Ldexp(1, random.IntN(f.Precision()))
			s.Site = SiteAt(s.Space.round(Vec{random.Float64(), random.Float64(), random.Float64()}.Scale(reach)))
			bound := Collision(s).Error
			s.Thickness, s.Epsilon = 2.001*bound, 1.001*bound
			if wrongContacts(s) > 0 {
				t.Errorf("%v at %v: wrong answers at the bound", f, s.Site)
			}
			s.Thickness, s.Epsilon = bound, bound/2
			if s.Site[0] > 500 && wrongContacts(s) == 0 {
				t.Errorf("%v at %v: half the bound is enough", f, s.Site)
			}
		}
	}
}

func TestNoCollisionBoundWhereTheFormatEnds(t *testing.T) {
	s := metres(Vec{4})
	s.Space = SpaceOf(format(t, "e2m1fn"))
	if bound := Collision(s).Error; !math.IsInf(bound, 1) {
		t.Errorf("positions saturate, yet the bound is %v", bound)
	}
}

func TestSlowestSpeedIsTheEdgeOfStandingStill(t *testing.T) {
	s := metres(farOut)
	s.Heading = 0
	slowest := Movement(s).Slowest
	for factor, moves := range map[float64]bool{0.9999: false, 1.0001: true} {
		s.Speed = slowest * factor
		if got := Movement(s).Speed; got > 0 != moves {
			t.Errorf("%v times the slowest speed gives %v", factor, got)
		}
	}
}

// The digest is the same on amd64 and arm64; a fused product or a call to math.Sin would change it on one.
func TestSameBitsOnEveryProcessor(t *testing.T) {
	hash := sha256.New()
	for _, name := range []string{"f32", "f64", "f16", "e9m40"} {
		for _, site := range []Vec{{}, {37.25, 11, 2}, {30000, 20000, 96}} {
			s := metres(site)
			s.Space, s.Focal, s.Speed, s.Piece, s.Metre, s.Arm = SpaceOf(format(t, name)), FocalLength(73, 2560), 1.7, 3.3, 1.1, 2.3
			for _, scene := range []Scene{s, s.Fixed(32, 500).Relative()} {
				fmt.Fprint(hash, Aim(scene), Mesh(scene), Seams(scene), Collision(scene), Movement(scene))
			}
		}
	}
	const want = "f85bfacc19bd33cfb1a82738"
	if got := fmt.Sprintf("%x", hash.Sum(nil)[:12]); got != want {
		t.Errorf("digest %s, want %s", got, want)
	}
}
