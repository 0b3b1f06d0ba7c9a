package quant

import (
	"context"
	"math"
	"reflect"
	"testing"

	"pgregory.net/rapid"
)

func TestInvertingFindsTheRunsThatSearchingDoes(t *testing.T) {
	checked := 0
	rapid.Check(t, func(t *rapid.T) {
		size := math.Ldexp(rapid.Float64Range(1, 2).Draw(t, "size"), rapid.IntRange(-105, 120).Draw(t, "exponent"))
		share := rapid.OneOf(rapid.SampledFrom([]float64{0, -1, 0x1p-26, -0x1p-25, 0.99}), rapid.Float64Range(-8, 0.9)).Draw(t, "min")
		steps := rapid.Int64Range(8, 1<<rapid.IntRange(4, 21).Draw(t, "bits")).Draw(t, "steps")
		c := Valid(Spec{Codec: "range", Min: float32(size * share), Max: float32(size), Steps: steps})
		if c == nil || c.inverter == nil {
			t.Skip("not invertible")
		}
		// A stretch of a few thousand runs, anywhere in the range or at its start.
		from := float64(c.Min) + c.Step*float64(rapid.Int64Range(-2, steps-1).Draw(t, "first run"))
		options := Options{From: float32(from), To: float32(min(from+3000*c.Step, math.MaxFloat32)), Bands: 3}
		searching := *c
		searching.inverter = nil
		got, _ := c.Prove(context.Background(), options)
		want, _ := searching.Prove(context.Background(), options)
		// Batches end in other places, so the sums round differently.
		for _, sums := range [][2]*float64{{&got.MeanError, &want.MeanError}, {&got.RMSError, &want.RMSError}, {&got.Bias, &want.Bias}} {
			if math.Abs(*sums[0]-*sums[1]) <= 1e-13*want.MaxError {
				*sums[0] = *sums[1]
			}
		}
		if checked++; !reflect.DeepEqual(got, want) {
			t.Fatalf("%v over [%v, %v]:\n got %+v\nwant %+v", c.Settings(), options.From, options.To, got, want)
		}
	})
	if checked == 0 {
		t.Error("no range was invertible")
	}
}
