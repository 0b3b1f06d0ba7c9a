package tune

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"ulpscope/internal/quant/packet"
	"ulpscope/internal/quant/rotation"
	"ulpscope/internal/snapshot"
	"ulpscope/internal/snapshot/recording"
	"ulpscope/internal/snapshot/replay"
	_ "ulpscope/internal/testkit/seeded"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func quiet(float64) {}

func TestFieldsKeepAnyToleranceAndWasteUnderABit(t *testing.T) {
	power := func(t *rapid.T, low, high float64) float64 {
		return math.Pow(10, rapid.Float64Range(low, high).Draw(t, "power"))
	}
	rapid.Check(t, func(t *rapid.T) {
		g := Group{Name: "x", Columns: []string{"x"}, Low: power(t, -6, 9) * float64(rapid.IntRange(-1, 1).Draw(t, "sign"))}
		if g.Circular = rapid.Bool().Draw(t, "angle"); g.Circular {
			g.Columns[0], g.Low = "yaw", math.Mod(g.Low, 720)
		}
		g.High = g.Low + power(t, -6, 3)
		tolerance, headroom := power(t, -9, 3), float64(rapid.IntRange(0, 3).Draw(t, "headroom"))
		in := replay.Input{Field: must(Fields([]Group{g}, []float64{tolerance}, headroom)).Fields[0]}
		low, high := g.widened(headroom)
		if g.Circular {
			low, high = g.Low, g.High
		}
		for range 200 {
			x := packet.Value{Floats: rotation.Vec{float32(rapid.Float64Range(low, high).Draw(t, "x"))}}
			if miss := in.Miss(x, in.Value(in.Number(x))); miss > tolerance {
				t.Fatalf("%s: %v is off by %v, beyond %v", in.Line, x.Floats[0], miss, tolerance)
			}
		}
		if in.Kind == "fixed" && in.Scalar.Step < min(tolerance, 90)*0.99 {
			t.Fatalf("%s is too fine for %v", in.Line, tolerance)
		}
	})
}

func TestRangesEndOnRoundNumbers(t *testing.T) {
	for _, c := range [][4]float64{
		{0, 0.30000000000000004, 0, 0.31}, {-1.9000000000000001, 3.8000000000000003, -2, 3.9}, {-1.25, 2.5, -1.3, 2.5},
	} {
		if low, high := roundOutwards(c[0], c[1]); low != c[2] || high != c[3] {
			t.Errorf("%v: got %v to %v", c, low, high)
		}
	}
}

func TestRotationsTakeTheFewestBits(t *testing.T) {
	g := Group{Name: "q", Nature: Rotation, Columns: []string{"x", "y", "z", "w"}}
	for tolerance, want := range map[float64]string{
		0.56: "q quat-smallest-three bits=9 from=x,y,z,w",
		0.5:  "q quat-smallest-three bits=10 from=x,y,z,w",
		1e-9: "q float format=f32 count=4 from=x,y,z,w",
	} {
		if got := must(Fields([]Group{g}, []float64{tolerance}, 1)).Fields[0].Line; got != want {
			t.Errorf("within %v: %s", tolerance, got)
		}
	}
}

func TestTuningCarriesOverToAnotherMatch(t *testing.T) {
	ctx := t.Context()
	first := must(recording.Arrange(ctx, recording.Sample(0), recording.Options{}))
	second := must(recording.Arrange(ctx, recording.Sample(1), recording.Options{}))
	schema := must(Fields(must(Groups(first)), []float64{0.001, 0.016, 0.5, 0.5, 0, 0}, 1))
	model := must(Tune(ctx, must(replay.Bind(first, schema)), Options{48, 6, Thorough}, quiet))

	// A step of velocity is 1/32 m/s, which in a tick is 512 / 32 / 60 steps of position.
	for _, plan := range model.Plans {
		gain := float64(plan.Gain) / snapshot.GainUnit
		if plan.Lane < 2 && (plan.Source != plan.Lane+3 || math.Abs(gain*60/16-1) > 0.02) {
			t.Errorf("position %d is predicted from lane %d, with a gain of %v", plan.Lane, plan.Source, gain)
		}
	}
	feed := must(replay.Bind(second, schema.With(model)))
	ladder := must(replay.Climb(ctx, feed, replay.Everything(second, 6), quiet))
	for technique := replay.Quantized; technique < replay.Techniques; technique++ {
		if ladder[technique].Mean() > 0.9*ladder[technique-1].Mean() {
			t.Errorf("technique %d takes %v bytes, after %v", technique, ladder[technique].Mean(), ladder[technique-1].Mean())
		}
	}
	measured := must(replay.Measure(ctx, feed, 6, quiet))
	if measured.Traffic != ladder[replay.EntropyCoding] {
		t.Errorf("measured %v, but the ladder ends at %v", measured.Traffic, ladder[replay.EntropyCoding])
	}
	for tick, size := range measured.Sizes {
		if opened := must(replay.Inspect(ctx, feed, 6, tick)); opened.Bytes != int(size) {
			t.Errorf("tick %d took %d bytes, and %d when opened", tick, size, opened.Bytes)
		}
	}
}
