package rotation

import (
	"context"
	"errors"
	"math"
	"testing"

	"pgregory.net/rapid"

	_ "ulpscope/internal/testkit/seeded"
)

func quiet(float64, Worst) {}

var briefRounds = []round{{1024, 0}, {64, 64}, {4, 1024}}

// everyCodec is each kind at each size, with unusual offsets and formats besides.
func everyCodec(tb testing.TB) (codecs []*Codec) {
	for _, kind := range Kinds {
		codecs = append(codecs, kind.Sizes()...)
	}
	for _, offset := range []float32{-1, 0, 0.1, 0.4, 0.499, 0.51, 0.9, 1, 1000} {
		codecs = append(codecs, mustCodec(tb, "quat-heist", Params{Bits: 8, Offset: offset}), mustCodec(tb, "quat-heist", Params{Bits: 16, Offset: offset}))
	}
	for _, format := range []string{"bf16", "e5m2", "e3m2fn", "e2m1", "e2m13", "e3m4", "e14m1"} {
		codecs = append(codecs, mustCodec(tb, "quat-float", Params{Format: format}))
	}
	return codecs
}

// checkWorst holds a search's result to the bound, from both sides.
func checkWorst(t *testing.T, c *Codec, w Worst) {
	t.Helper()
	name := c.Kind.Name
	if w.Degrees != c.Error(w.Witness) || math.Abs(w.Witness.Exact().Length()-1) > eps {
		t.Errorf("%s %v: %v is no witness to %v°", name, c.Settings(), w.Witness, w.Degrees)
	}
	if w.Degrees > c.Bound() {
		t.Errorf("%s %v: %v loses %v°, past the bound of %v°", name, c.Settings(), w.Witness, w.Degrees, c.Bound())
	}
	if coarse := c.Kind.Takes("bits") && c.Params.Bits <= 4 || c.Width <= 16 && c.Kind.Takes("format"); !coarse && c.Bound() > 1.25*w.Degrees {
		t.Errorf("%s %v: the bound of %v° is far above the %v° found", name, c.Settings(), c.Bound(), w.Degrees)
	}
}

func TestEveryBoundHoldsAndIsTight(t *testing.T) {
	for i, c := range everyCodec(t) {
		if testing.Short() && i%8 != 0 {
			continue
		}
		w, err := c.search(t.Context(), briefRounds, 1, quiet)
		if err != nil {
			t.Fatal(err)
		}
		checkWorst(t, c, w)
	}
}

// These inputs owe nothing to the charts: ties, zeros and axes, where a derivation is likeliest to slip.
func TestNoInputBeatsABound(t *testing.T) {
	codecs := everyCodec(t)
	component := rapid.OneOf(rapid.Float64Range(-1, 1), rapid.SampledFrom([]float64{0, 1, -1}), rapid.Float64Range(0.9999, 1), rapid.Float64Range(-1e-3, 1e-3))
	rapid.Check(t, func(t *rapid.T) {
		var e Exact
		for i := range e {
			e[i] = component.Draw(t, "component")
		}
		inputs := [...]Exact{Rotation: e, Direction: {e[0], e[1], e[2]}}
		for _, c := range codecs {
			if in := inputs[c.Kind.Family]; in.Length() > 1e-9 && c.Error(in.Unit().Round()) > c.Bound() {
				t.Fatalf("%s %v loses %v°", c.Kind.Name, c.Settings(), c.Error(in.Unit().Round()))
			}
		}
	})
}

// The figures come from an independent search and average over the libraries' own code.
func TestSearchAndMeanAgainstKnownFigures(t *testing.T) {
	known := []struct {
		name        string
		bits        int
		worst, mean float64
	}{
		{"oct", 8, 1.27314, 0.3719},
		{"quat-smallest-three", 9, 0.551331, 0.1693},
		{"quat-smallest-three", 18, 0.0011002, 0.0003293},
		{"quat-meshopt", 16, 0.00719352, 0.002083},
		{"quat-heist", 16, 0.00316386, 0.001493},
		{"oct-snorm", 8, 0.956954, 0.3371},
		{"oct-godot", 0, 0.00743398, 0.002606},
	}
	if testing.Short() {
		known = known[:1]
	}
	for _, want := range known {
		c := mustCodec(t, want.name, Params{Bits: want.bits, Offset: centredOffset})
		w, _ := c.Search(t.Context(), quiet)
		checkWorst(t, c, w)
		s, _ := c.Survey(t.Context(), 30_000)
		if w.Degrees < 0.99*want.worst || math.Abs(s.Mean/want.mean-1) > 0.01 {
			t.Errorf("%v: found %v°, mean %v°", want, w.Degrees, s.Mean)
		}
	}
}

// The same witness on every run and every processor is what makes a link's figures permanent.
func TestSearchIsTheSameEverywhere(t *testing.T) {
	var digest uint32
	for _, kind := range Kinds {
		if kind.Recent {
			continue // the digest is release 1.0.0's
		}
		c := mustCodec(t, kind.Name, kind.Defaults())
		w, _ := c.search(t.Context(), briefRounds, 1, quiet)
		s, _ := c.Survey(t.Context(), 500)
		for _, x := range append(w.Witness[:], float32(s.Mean), float32(c.Bound())) {
			digest = digest*31 + math.Float32bits(x)
		}
	}
	if digest != 0xcbca114f {
		t.Errorf("the digest is %#x", digest)
	}
}

func TestSurveyFindsWhatBites(t *testing.T) {
	mirror := mustCodec(t, "quat-mirror", Params{})
	s, _ := mirror.Survey(t.Context(), 4000)
	if once := mirror.RoundTrip(s.Restless.Example); s.Restless.Count < 1000 || mirror.Error(once) < 0.1 {
		t.Errorf("Mirror's truncation should move resting values: %+v", s.Restless)
	}
	if v := s.Flipped.Example; math.Abs(float64(s.Flipped.Count)-2000) > 150 || v.Exact().Dot(mirror.RoundTrip(v).Exact()) >= 0 {
		t.Errorf("half of all inputs should change sign: %+v", s.Flipped)
	}
	if s, _ = mustCodec(t, "quat-float", Params{Format: "f16"}).Survey(t.Context(), 4000); s.Restless.Count+s.Flipped.Count != 0 {
		t.Errorf("halves should keep their sign and stay put: %+v", s)
	}
}

func TestLongWorkStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	c := mustCodec(t, "quat-netcode", Params{})
	_, search := c.search(ctx, briefRounds, 1, quiet)
	_, survey := c.Survey(ctx, 10)
	_, atlas := c.Map(ctx, 4, true, 90)
	_, profile := c.Profile(ctx)
	for i, err := range []error{search, survey, atlas, profile} {
		if !errors.Is(err, context.Canceled) {
			t.Errorf("%d: got %v", i, err)
		}
	}
}

func TestContendersStartWithTheSmallestThatMeetsTheTolerance(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		family := rapid.SampledFrom([]Family{Rotation, Direction}).Draw(t, "family")
		tolerance := math.Pow(10, rapid.Float64Range(-4, 2.3).Draw(t, "log tolerance"))
		best := family.Contenders(tolerance)[0]
		for _, kind := range family.Kinds() {
			for _, c := range kind.Sizes() {
				if c.Bound() <= tolerance && c.Width < best.Width || best.Bound() > tolerance && c.Bound() < best.Bound() {
					t.Fatalf("%s %v beats %s %v", kind.Name, c.Settings(), best.Kind.Name, best.Settings())
				}
			}
		}
	})
}

func TestStraysByHand(t *testing.T) {
	// Godot's +z has u = v = 0, which truncate to half a step below: 1/65535 in each of two directions.
	// Four bytes put x, y and z a step of 1/255 from zero, so a turn about one axis leans √2/255 off it.
	for c, radians := range map[*Codec]float64{
		mustCodec(t, "oct-godot", Params{}):                                math.Sqrt2 / 65535,
		mustCodec(t, "quat-heist", Params{Bits: 8, Offset: centredOffset}): 2 * math.Sqrt2 / 255,
	} {
		if got := c.Stray().Degrees; math.Abs(got/(radians*180/math.Pi)-1) > 0.01 || c.Steady() {
			t.Errorf("%s strays by %v°", c.Kind.Name, got)
		}
	}
}
