package pick

import (
	"context"
	"errors"
	"math"
	"testing"

	"pgregory.net/rapid"

	"ulpscope/internal/quant"
	_ "ulpscope/internal/testkit/seeded"
)

func within(absolute float64) quant.Tolerance { return quant.Tolerance{Absolute: absolute} }

func TestWinners(t *testing.T) {
	for _, test := range []struct {
		demand Demand
		codec  string
		bits   int
		worst  float64
	}{
		{Demand{Min: -30, Max: 30, Tolerance: within(0.12)}, "range", 8, 0.1182},
		{Demand{Min: 0, Max: 10, Tolerance: within(0.005)}, "range", 10, 0.0049},
		{Demand{Min: 0, Max: 10, Tolerance: within(0.005), WholeBytes: true}, "range", 16, 0.00008},
		{Demand{Min: 30000, Max: 30100, Tolerance: within(0)}, "range", 16, 0},
		{Demand{Min: -30, Max: 30, Bits: 8, Keep: []float32{0}}, "fixed", 8, 0.1177},
		{Demand{Min: -30, Max: 30, Bits: 8, Keep: []float32{-30, 0, 30}}, "affine", 8, 0.1182},
		{Demand{Min: -7, Max: 30, Bits: 8, Keep: []float32{0}}, "affine", 8, 0.0723},
		{Demand{Min: 1, Max: 9, Tolerance: within(1)}, "affine", 2, 1},
		{Demand{Min: 1, Max: 9, Bits: 2}, "affine", 2, 1},
		{Demand{Min: -1, Max: 7, Tolerance: within(1)}, "affine", 2, 1},
		{Demand{Min: 1, Max: 9.1, Bits: 2}, "affine", 2, 1.021},
		{Demand{Min: -0.5, Max: 255.5, Tolerance: within(0.5)}, "affine", 8, 0.5},
		{Demand{Min: 0.5, Max: 8.5, Tolerance: within(0.53)}, "affine", 3, 0.5},
		{Demand{Min: 1, Max: 1000, Tolerance: quant.Tolerance{Relative: 0.05}}, "float", 10, 8},
		{Demand{Min: -30, Max: 30, Tolerance: within(0.12), Library: "lidgren"}, "range-floor", 9, 0.118},
		{Demand{Min: -30, Max: 30, Tolerance: within(0.12), Library: "serialize"}, "range", 8, 0.1182},
		{Demand{Min: 0, Max: 6, Tolerance: within(0.1), Library: "tflite"}, "affine-tflite", 8, 0.0118},
	} {
		ctx, cancel := context.WithCancel(t.Context())
		var got Contender
		_, err := Search(ctx, test.demand, func(_ float64, sofar Result) {
			if sofar.Won() {
				got = sofar[0]
				cancel()
			}
		})
		cancel()
		if !errors.Is(err, context.Canceled) {
			t.Fatalf("%+v: the winner was not reported before the rest: %v", test.demand, err)
		}
		if got.Codec.Codec != test.codec || got.Codec.Width != test.bits || !got.Proof.Complete || got.Proof.MaxError > test.worst {
			t.Errorf("%+v: got %s %v, %d bits, error %v", test.demand, got.Codec.Codec, got.Codec.Settings(), got.Codec.Width, got.Proof.MaxError)
		}
	}
}

func TestNothingKeepsThreeValuesInOneBit(t *testing.T) {
	result, err := Search(t.Context(), Demand{Max: 1, Bits: 1, Keep: []float32{0, 0.3, 1}}, nil)
	if err != nil || result.Won() || len(result) == 0 {
		t.Errorf("want only near misses, got %+v, %v", result, err)
	}
}

// The rivals are every affine and fixed codec with a step in 32nds, judged at the ends and between the levels.
func TestNoSmallGridBeatsTheWinner(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		low := float32(rapid.IntRange(-24, 24).Draw(t, "min")) / 4
		d := Demand{Min: low, Max: low + float32(rapid.IntRange(4, 40).Draw(t, "span"))/4, Bits: rapid.IntRange(1, 4).Draw(t, "bits")}
		d.Keep = rapid.SampledFrom([][]float32{nil, nil, {d.Min}, {min(max(0, d.Min), d.Max)}}).Draw(t, "keep")
		result, err := Search(context.Background(), d, nil)
		if err != nil || !result.Won() {
			t.Fatalf("no winner: %v", err)
		}
		toBeat := float32(result[0].Proof.MaxError) * (1 - 1e-4)
		for step := float32(1) / 32; step/2 < toBeat; step += 1.0 / 32 {
			specs := []quant.Spec{{Codec: "fixed", Resolution: step}}
			for first := int64(d.Min/step) - 4; first <= int64(d.Min/step)+4; first++ {
				specs = append(specs, quant.Spec{Codec: "affine", Scale: step, QMin: first, QMax: first + 1<<d.Bits - 1})
			}
			for _, spec := range specs {
				spec.Min, spec.Max = d.Min, d.Max
				c, err := quant.New(spec)
				if err == nil && c.Width <= d.Bits && c.Keeps(d.Keep...) && max(math.Abs(c.Miss(d.Min)), math.Abs(c.Miss(d.Max))) < float64(toBeat) {
					t.Fatalf("%s %v beats %v, whose error is %v", c.Codec, c.Settings(), result[0].Codec.Settings(), result[0].Proof.MaxError)
				}
			}
		}
	})
}

// With 2^b codes no error can be below span / 2^(b+1), and the plain range codec gives span / (2^(b+1) − 2).
func TestWinnerLiesBetweenTheIdealAndThePlainRange(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		low := float32(rapid.Float64Range(-100, 100).Draw(t, "min"))
		d := Demand{Min: low, Max: low + float32(rapid.Float64Range(1, 100).Draw(t, "span")), Bits: rapid.IntRange(1, 8).Draw(t, "bits")}
		span, codes := float64(d.Max-d.Min), math.Ldexp(1, d.Bits)
		result, err := Search(context.Background(), d, nil)
		if err != nil || !result.Won() {
			t.Fatalf("no winner: %v", err)
		}
		worst := result[0].Proof.MaxError
		if worst < span/codes/2-3e-5 || worst > span/(codes-1)/2+3e-5 || result[0].Codec.Width > d.Bits {
			t.Fatalf("error %v in %d bits", worst, result[0].Codec.Width)
		}
		for _, c := range result {
			if c.Meets && c.Proof.MaxError < worst {
				t.Fatalf("%s beats the winner", c.Family)
			}
		}
		byTolerance, err := Search(context.Background(), Demand{Min: d.Min, Max: d.Max, Tolerance: within(worst)}, nil)
		if err != nil || byTolerance[0].Codec.Width > d.Bits || byTolerance[0].Proof.MaxError > worst {
			t.Fatalf("that error as a tolerance gives %+v, %v", byTolerance[0], err)
		}
	})
}
