package quant

import (
	"context"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestFitsKeepTheirPromises(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, b, width := anyFloat(t, "a"), anyFloat(t, "b"), rapid.IntRange(1, 14).Draw(t, "width")
		low, high := min(a, b), max(a, b)
		if low == high {
			t.Skip("empty")
		}
		keep := rapid.SampledFrom([][]float32{nil, {low}, {low, high}, {clamp(0, low, high)}}).Draw(t, "keep")
		for _, c := range []*Codec{FitRange(low, high, width, keep...), FitFixed(low, high, width, keep...), FitZeroPoint(low, high, width, keep...)} {
			if c != nil && (c.Width > width || !c.Keeps(keep...) || c.Overshoots()) {
				t.Fatalf("%s %v does not keep %v in %d bits", c.Codec, c.Settings(), keep, width)
			}
		}
	})
}

func TestAsResolutionGivesTheSameSteps(t *testing.T) {
	if got := build(t, "range min=-30 max=30 steps=125").AsResolution(); got != 0.48 {
		t.Errorf("got %v, want 0.48", got)
	}
	rapid.Check(t, func(t *rapid.T) {
		spec := Spec{Codec: "range", Max: float32(rapid.Float64Range(1e-3, 1e6).Draw(t, "max")), Steps: rapid.Int64Range(1, 1<<21).Draw(t, "steps")}
		again := Valid(Spec{Codec: "range", Max: spec.Max, Resolution: Valid(spec).AsResolution()})
		if again.Count != spec.Steps {
			t.Fatalf("resolution %v gives %d steps", again.Resolution, again.Count)
		}
	})
}

func TestSorted(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		values := rapid.SliceOf(rapid.Float32()).Draw(t, "values")
		got, err := Sorted(context.Background(), values)
		if want := slices.Sorted(slices.Values(values)); err != nil || !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}
