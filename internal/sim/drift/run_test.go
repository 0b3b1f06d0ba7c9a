package drift

import (
	"context"
	"errors"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"ulpscope/internal/ieee"
	_ "ulpscope/internal/testkit/seeded"
)

func TestTheTwoCausesBracketTheError(t *testing.T) {
	eachMotion(50, func(m Motion) {
		res := must(Run(t.Context(), m, nil))
		if !near(res.Curve.Last().Error, res.Distance.Float64(), 1e-9) {
			t.Fatalf("the curve ends at %v, and the distance is %v", res.Curve.Last().Error, res.Distance.Float64())
		}
		constants, rounding := res.Causes()
		if last := (Split{constants.Last().Error, rounding.Last().Error}); last != *res.Split {
			t.Fatalf("the causes end at %+v, and the error splits as %+v", last, *res.Split)
		}
		for i, s := range res.Curve {
			a, b := constants[i].Error, rounding[i].Error
			if slack := 1e-9 * (a + b); s.Error > a+b+slack || s.Error < math.Abs(a-b)-slack {
				t.Fatalf("step %d: %v is no sum of vectors %v and %v long", s.Step, s.Error, a, b)
			}
		}
	})
}

// The rounded constants are a turn by atan2(sin, cos) and a scale by their length.
func TestConstantsErrorOfARotation(t *testing.T) {
	const steps, degree = 36_000, math.Pi / 180
	cos, sin := float64(float32(math.Cos(degree))), float64(float32(math.Sin(degree)))
	radius, angle := 100*math.Pow(math.Hypot(cos, sin), steps), steps*(math.Atan2(sin, cos)-degree)
	res := must(Run(t.Context(), motion("100 0 0", "0 0 0", steps, rotate("0 0 1", "1")), nil))
	if got, want := res.Split.Constants, math.Hypot(radius*math.Cos(angle)-100, radius*math.Sin(angle)); !near(got, want, 1e-6) {
		t.Errorf("constants cost %v, want %v", got, want)
	}
	if want := math.Abs(cos*cos + sin*sin - 1); !near(res.Unbalance, want, 1e-6) {
		t.Errorf("cos² + sin² misses by %v, want %v", res.Unbalance, want)
	}
}

func TestAStuckStateIsSkippedExactly(t *testing.T) {
	for name, c := range map[string]struct {
		Motion
		want Vec
	}{
		"subnormals":    {motion("1 -1 0", "0 0 0", 1e9, scale("0.75")), Vec{0x1p-148, -0x1p-148, 0}},
		"quarter turns": {motion("1 2 3", "0 0 0", 1e9-1, rotate("0 0 1", "90")), Vec{2, -1, 3}},
		"NaN":           {motion("1 1 0", "0 0 0", 1e9, scale("9"), rotate("0 0 1", "45")), Vec{math.NaN(), math.NaN(), 0}},
	} {
		if got := must(Run(t.Context(), c.Motion, nil)).Final; !slices.EqualFunc(got[:], c.want[:], same) {
			t.Errorf("%s: %v", name, got)
		}
	}
}

func TestOverflowIsFoundToTheStep(t *testing.T) {
	x, want := float32(1), int64(0)
	for ; !math.IsInf(float64(x), 0); want++ {
		x *= 1.001
	}
	for _, model := range models {
		if got := must(Run(t.Context(), motion("1 0 0", "0 0 0", 2*want, scale("1.001")).as(model, ieee.F32), nil)).Overflow; got != want {
			t.Errorf("model %d overflows at %d, want %d", model, got, want)
		}
	}
}

func TestCancellingStopsARun(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := Run(ctx, motion("1 2 3", "0 0 0", 1e9, rotate("0 0 1", "1")), func(float64, func() *Result) { cancel() })
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	if marks := len(marksTo(1e9)); marks > 500 {
		t.Errorf("the longest run keeps %d states", marks)
	}
}

func TestPathIsTheLastTurn(t *testing.T) {
	path := must(Run(t.Context(), motion("105 7 0", "5 7 0", 10_000, rotate("0 0 1", "1")), nil)).Path()
	if first, last := path[0].Step, path[len(path)-1].Step; last != 10_000 || last-first != 360 || len(path) < 64 {
		t.Errorf("%d points from step %d to %d", len(path), first, last)
	}
	for _, p := range path {
		if want := 100 * math.Cos(float64(p.Step)*math.Pi/180); math.Abs(p.True[0]-want) > 1e-9 {
			t.Fatalf("step %d is at %v, want %v", p.Step, p.True[0], want)
		}
	}
}

func TestGrowthAndCrossing(t *testing.T) {
	curve := func(exponent float64) (c Curve) {
		for _, step := range marksTo(100_000) {
			c = append(c, Sample{Step: step, Error: math.Pow(float64(step), exponent)})
		}
		return c
	}
	for exponent, want := range map[float64]Law{0: Bounded, 0.5: Root, 1: Linear, 2: Faster} {
		if got := curve(exponent).Growth(); got != (Growth{Law: want, Exponent: exponent}) {
			t.Errorf("n^%v fits %+v", exponent, got)
		}
	}
	for tolerance, want := range map[float64]int64{0: 1, 7: 8, 5000.5: 5001} {
		if got, crossed := curve(1).Crossing(tolerance); !crossed || got != want {
			t.Errorf("passes %v at %d, want %d", tolerance, got, want)
		}
	}
	if _, crossed := curve(1).Crossing(100_000); crossed {
		t.Error("reaching the tolerance is not passing it")
	}
}

// Wherever a straight rise is cut off by a plateau, it must never pass for √n.
func TestARiseAndAPlateauAreNoSquareRoot(t *testing.T) {
	const steps = 1_000_000
	for corner := 50.0; corner < steps; corner *= 1.3 {
		var c Curve
		for _, step := range marksTo(steps) {
			c = append(c, Sample{Step: step, Error: min(float64(step), corner)})
		}
		got := c.Growth()
		if got.Law == Root || corner < 0.85*steps && (got.Law != LevelledOff || !near(float64(got.Since), corner, 0.1)) {
			t.Errorf("a plateau from step %v fits %+v", corner, got)
		}
	}
}

func TestACycleIsFoundAndSkippedExactly(t *testing.T) {
	const steps = 1_000_003
	m := motion("100 0 0", "0 0 0", steps, rotate("0 0 1", "3")).as(Point, ieee.F16)
	p, res := must(newPlan(t.Context(), m)), must(Run(t.Context(), m, nil))
	state := p.start()
	p.kernels().pose(Point, p.constants())(state, steps)
	if res.Final != Vec(state) || res.Growth.Law != LevelledOff || res.Cycle == 0 {
		t.Fatalf("ends at %v, want %v; %+v, with a cycle of %d", res.Final, state, res.Growth, res.Cycle)
	}
	if p.kernels().pose(Point, p.constants())(state, res.Cycle); res.Final != Vec(state) {
		t.Errorf("%d steps do not bring it back", res.Cycle)
	}
}

func checkLeaps[W width, T float](t *rapid.T, precision int) {
	// Few digits make ties likely, and a start near a power of two makes the run cross one.
	scale := rapid.IntRange(-30, 14).Draw(t, "binade")
	gap := math.Ldexp(1, scale-precision)
	sign := rapid.SampledFrom([]float64{-1, 0, 1}).Draw(t, "sign")
	x := fl[W](T(sign*math.Ldexp(1, scale) + gap*float64(rapid.IntRange(-3000, 3000).Draw(t, "gaps"))))
	add := fl[W](T(gap * float64(rapid.IntRange(-200, 200).Draw(t, "eighths of a gap")) / 8))
	steps, want := rapid.Int64Range(0, 5000).Draw(t, "steps"), x
	for range steps {
		want = fl[W](want + add)
	}
	if got := addRepeatedly[W](x, add, steps); !same(float64(got), float64(want)) {
		t.Errorf("%v + %d × %v is %v, want %v", x, steps, add, got, want)
	}
}

func TestLeapsMatchALoop(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		checkLeaps[half, float32](t, 11)
		checkLeaps[native, float32](t, 24)
		checkLeaps[native, float64](t, 53)
	})
}

func TestShapeOfKnownDistortions(t *testing.T) {
	const tiny = 1e-20
	for name, c := range map[string]struct {
		strain Mat
		want   Vec // angle in radians, scale, skew in radians
	}{
		"turned about z":  {Mat{{0, -tiny, 0}, {tiny, 0, 0}}, Vec{tiny, 0, 0}},
		"turned about y":  {Mat{0: {0, 0, tiny}, 2: {-tiny, 0, 0}}, Vec{tiny, 0, 0}},
		"turned about x":  {Mat{1: {0, 0, -tiny}, 2: {0, tiny, 0}}, Vec{tiny, 0, 0}},
		"stretched in x":  {Mat{0: {tiny, 0, 0}}, Vec{0, tiny, 0}},
		"shrunk in y":     {Mat{1: {0, -tiny, 0}}, Vec{0, tiny, 0}},
		"stretched in z":  {Mat{2: {0, 0, tiny}}, Vec{0, tiny, 0}},
		"sheared in x, y": {Mat{{0, tiny, 0}, {tiny, 0, 0}}, Vec{0, 0, 2 * tiny}},
		"sheared in y, z": {Mat{1: {0, 0, tiny}, 2: {0, tiny, 0}}, Vec{0, 0, 2 * tiny}},
		"sheared in z, x": {Mat{0: {0, 0, -tiny}, 2: {-tiny, 0, 0}}, Vec{0, 0, 2 * tiny}},
	} {
		s := shapeOf(c.strain)
		for i, got := range []float64{s.Angle * math.Pi / 180, s.Norm, s.Skew * math.Pi / 180} {
			if math.Abs(got-c.want[i]) > tiny*1e-9 {
				t.Errorf("%s: %+v", name, s)
			}
		}
	}
}

// A half turn about (1, 1, 0), in a quaternion that is e too long, with a stored scale that is 3e too large.
func TestShapeOfALongQuaternion(t *testing.T) {
	const e = 1e-8
	m := motion("0 0 0", "0 0 0", 1, rotate("1 1 0", "180")).as(Quaternion, ieee.F64)
	truth := must(newPlan(t.Context(), m)).reference(nil, true).at(1)
	part := (1 + e) * math.Sqrt2 / 2
	// The x and y axes become (−2e, 1 + 2e, 0) and (1 + 2e, −2e, 0), whose dot product is −4e.
	got := truth.quaternionShape([4]float64{part, part, 0, 0}, 1+3*e)
	if !near(got.Skew, 4*e*180/math.Pi, 1e-6) || !near(got.Norm, 4*e, 1e-6) || got.Angle > 1e-12 {
		t.Errorf("%+v", got)
	}
}

// After whole turns the truth is the identity, so the state itself shows the error.
func TestShapeAfterWholeTurns(t *testing.T) {
	m := motion("0 0 0", "0 0 0", 7200, rotate("1 2 3", "1"))
	for _, model := range []Model{Matrix, Quaternion} {
		p := must(newPlan(t.Context(), m.as(model, ieee.F32)))
		state := p.start()
		p.kernels().pose(model, p.constants())(state, m.Steps)
		got, o := must(Run(t.Context(), p.Motion, nil)).Curve.Last(), state[orientationAt:]
		norm, angle := math.Abs(math.Hypot(Vec(o).Length(), o[3])-1), 2*math.Atan2(Vec(o).Length(), o[3])
		if model == Matrix {
			axis := func(j int) float64 { return math.Abs(column(matOf(o), j).Length() - 1) }
			norm, angle = max(axis(0), axis(1), axis(2)), Vec{o[7] - o[5], o[2] - o[6], o[3] - o[1]}.Length()/2
		}
		if !near(got.Norm, norm, 1e-6) || !near(got.Angle, angle*180/math.Pi, 0.01) {
			t.Errorf("model %d: %+v, want scale %v and angle %v", model, got.Shape, norm, angle*180/math.Pi)
		}
	}
}
