package packet

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"ulpscope/internal/quant"
	"ulpscope/internal/quant/rotation"
	_ "ulpscope/internal/testkit/seeded"
)

func TestWithinWritesItsChoiceIntoTheLine(t *testing.T) {
	for typed, want := range map[string]string{
		// 200 / (2 × 0.001) is 100,000 steps, which take 17 bits. An even count keeps zero.
		"p float min=-100 max=100 within=0.001 count=3 # m": "p range min=-100 max=100 steps=131070 count=3 # m",
		"p range min=-3 max=360 within=0.0001":              "p fixed min=-3 max=360 resolution=0.00012207031",
		"yaw angle within=1":                                "yaw angle min=-180 max=180 bits=9",
		"q euler within=0.1 was=256":                        "q quat-smallest-three bits=12 was=256",
		"n oct within=1°":                                   "n oct-snorm bits=8",
		"p range max=1e6 within=1e-9":                       "p float min=0 max=1000000 format=f32",
	} {
		if schema := mustParse(t, typed); schema.Respell(schema.Fields) != want {
			t.Errorf("%s became %s", typed, schema.Respell(schema.Fields))
		}
	}
}

func TestACloseCallIsSettledByProof(t *testing.T) {
	// Half a step of 18 bits is 0.000977, which leaves less for rounding than a bound allows.
	if f := mustParse(t, "p range min=-256 max=256 within=0.001").Fields[0]; f.Wire.Bits != 18 {
		t.Errorf("got %s", f.Spelling())
	}
}

func TestAChosenCodecIsProvedToMeetItsTolerance(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		low := rapid.IntRange(-500, 500).Draw(rt, "min")
		span := rapid.IntRange(1, 1000).Draw(rt, "span")
		steps := rapid.IntRange(2, 3000).Draw(rt, "steps")
		tolerance := float64(span) / float64(2*steps)
		f := mustParse(t, fmt.Sprintf("a range min=%d max=%d within=%g", low, low+span, tolerance)).Fields[0]
		proof, err := f.Scalar.Prove(t.Context(), quant.Options{})
		if err != nil || proof.MaxError > tolerance || f.Flaws() != 0 || 1<<f.Wire.Bits > 2*(steps+steps/10+3) {
			rt.Fatalf("%s loses %v, with flaws %b: %v", f.Spelling(), proof.MaxError, f.Flaws(), err)
		}
	})
}

// A codec's bytes come from what it declares, never from its name.
func TestARenamedCopyWritesTheSameBytes(t *testing.T) {
	written := func(name string) string {
		schema := mustParse(t, "a "+name+" count=4")
		var w Writer
		err := schema.Write(&w, schema.Sample())
		return fmt.Sprint(w, err, schema.Fields[0].Wire, schema.Fields[0].Flaws())
	}
	scalars, rotations := quant.Kinds, rotation.Kinds
	t.Cleanup(func() { quant.Kinds, rotation.Kinds = scalars, rotations })
	var names []string
	for _, kind := range scalars {
		copied := *kind
		copied.Name += "-copy"
		quant.Kinds = append(slices.Clip(quant.Kinds), &copied)
		names = append(names, kind.Name)
	}
	for _, kind := range rotations {
		copied := *kind
		copied.Name += "-copy"
		rotation.Kinds = append(slices.Clip(rotation.Kinds), &copied)
		names = append(names, kind.Name)
	}
	for _, name := range names {
		if got, want := written(name+"-copy"), written(name); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}
