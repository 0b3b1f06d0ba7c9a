package drift

import (
	"math"
	"reflect"
	"runtime"
	"testing"

	"ulpscope/internal/ieee"
)

func TestEachCureRemovesWhatItClaims(t *testing.T) {
	far := motion("30001 30000 30000", "30000 30000 30000", 6000, rotate("1 2 3", "0.7"), move("0 0 0.05"))
	orbit := motion("100 0 7", "0 0 0", 6000, rotate("0 0 1", "1"), move("0 0 0.001"))
	position, size, skew := func(s Sample) float64 { return s.Error }, func(s Sample) float64 { return s.Norm }, func(s Sample) float64 { return s.Skew }
	for _, c := range []struct {
		name string
		Motion
		of            func(Sample) float64
		cured, leaves []Cure
	}{
		{"far point", far, position, []Cure{LocalOrigin, Recompute, Compensate, Doubles}, nil},
		{"orbit", orbit, position, []Cure{Renormalise, Recompute, Compensate, Doubles}, []Cure{LocalOrigin}},
		{"matrix position", far.as(Matrix, ieee.F32), position, []Cure{LocalOrigin, Recompute, Compensate, Doubles}, []Cure{Renormalise}},
		{"matrix scale", far.as(Matrix, ieee.F32), size, []Cure{Renormalise, Recompute, Compensate, Doubles}, []Cure{LocalOrigin}},
		{"matrix skew", far.as(Matrix, ieee.F32), skew, []Cure{Renormalise, Recompute, Compensate, Doubles}, []Cure{LocalOrigin}},
		{"quaternion length", far.as(Quaternion, ieee.F32), size, []Cure{Renormalise, Recompute, Compensate, Doubles}, []Cure{LocalOrigin}},
	} {
		curves := must(Cures(t.Context(), c.Motion, 10, nil))
		plain := c.of(curves[Uncured].Last())
		for _, cure := range c.cured {
			if got := c.of(curves[cure].Last()); !(got < plain/8) {
				t.Errorf("%s: %s leaves %v of %v", c.name, cure, got, plain)
			}
		}
		for _, cure := range c.leaves {
			if got := c.of(curves[cure].Last()); got != plain {
				t.Errorf("%s: %s changes %v to %v", c.name, cure, plain, got)
			}
		}
	}
	if curves := must(Cures(t.Context(), far.as(Point, ieee.F64), 10, nil)); curves[Renormalise] != nil || curves[Doubles] != nil {
		t.Error("a cure that does not apply was run")
	}
}

func TestCuresFollowTheSameMotion(t *testing.T) {
	eachMotion(40, func(m Motion) {
		if m.Format != ieee.F64 {
			return
		}
		for cure, c := range must(Cures(t.Context(), m, 3, nil)) {
			if s := c.Last(); !(s.Error < 1e-9 && s.Norm < 1e-12 && s.Angle < 1e-10 && s.Skew < 1e-10) {
				t.Fatalf("%s, model %d: %+v", cure, m.Model, s)
			}
		}
	})
}

func TestBlameAddsUpToTheError(t *testing.T) {
	eachMotion(60, func(m Motion) {
		b, res := must(Attribute(t.Context(), m, nil)), must(Run(t.Context(), m, nil))
		rest, size := wideVec(res.Reference).dd().off(res.Final), 0.0
		for _, part := range b.Parts {
			rest, size = rest.Sub(part), size+part.Length()
		}
		if rest.Length() > 1e-6*size {
			t.Fatalf("model %d in %s: %v is left of %v", m.Model, m.Format, rest, b.Parts)
		}
	})
}

func TestBlameFallsOnTheLossyOp(t *testing.T) {
	b := must(Attribute(t.Context(), motion("300000 0 0", "0 0 0", 600, translate("0 1 0"), move("0.9 0 0"), scale("1")), nil))
	if b.Start.Last().Error != 0 || b.Ops[0].Last().Error != 0 || !near(b.Ops[1].Last().Error, 9, 1e-9) || b.Ops[2].Last().Error != 0 {
		t.Errorf("%v", b.Parts)
	}
}

func TestOrderTellsAnotherMotionFromAnotherRounding(t *testing.T) {
	m := motion("100 0 0", "0 0 0", 500, rotate("0 0 1", "1"), scale("1.0001"), move("0 1 0"))
	orders := must(Reorder(t.Context(), m, nil))
	if len(orders) != 6 {
		t.Fatalf("%d orders of three", len(orders))
	}
	for _, o := range orders {
		reordered := m
		reordered.Ops = []Op{m.Ops[o.Order[0]], m.Ops[o.Order[1]], m.Ops[o.Order[2]]}
		if commutes := o.Order[2] == 2; o.Apart.IsZero() != commutes || o.Curve.Last() != must(Run(t.Context(), reordered, nil)).Curve.Last() {
			t.Errorf("%v ends %v apart, %v off", o.Order, o.Apart.Float64(), o.Curve.Last().Error)
		}
	}
}

func TestEachStartOfACloudIsARunOfItsOwn(t *testing.T) {
	for _, f := range formats {
		m, offsets := motion("100.1 3 0", "1 1 1", 300, rotate("1 2 3", "1"), scale("1.001")).as(Quaternion, f), []Vec{{}, {0.25, -3, 1}, {7, 0, 0.5}}
		c := must(newPlan(t.Context(), m)).cloud(offsets, marksTo(m.Steps), 2)
		must(runTogether(t.Context(), m.Steps, c.runners(), nil, func() bool { return true }))
		for i, at := range []string{"100.1 3 0", "100.35 0 1", "107.1 3 0.5"} {
			m.At = triple(at)
			if got, want := c.off(i, c.steppers[i/c.each].frame).Length(), must(Run(t.Context(), m, nil)).Distance.Float64(); !near(got, want, 1e-9) {
				t.Errorf("%s from %s: %v, want %v", f, at, got, want)
			}
		}
	}
}

func TestEnsembleShowsALuckyStartOnAnyNumberOfCores(t *testing.T) {
	m := motion("30000 30000 30000", "0 0 0", 2000, scale("1.25"), scale("0.8"))
	curves := must(Ensemble(t.Context(), m, 9, 300, 1, nil))
	var worst float64
	for _, c := range curves {
		worst = max(worst, c.Last().Error)
	}
	if curves[0].Last().Error != 0 || worst < 0.001 {
		t.Errorf("own start %v, worst %v", curves[0].Last().Error, worst)
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(5))
	if !reflect.DeepEqual(curves, must(Ensemble(t.Context(), m, 9, 300, 1, nil))) {
		t.Error("the number of cores changes the result")
	}
}

func TestSymptomsAppearOnlyFarOut(t *testing.T) {
	for at, far := range map[string]bool{"0 0 0": false, "300000 300000 300000": true} {
		m := motion(at, "0 0 0", 3600, rotate("1 2 3", "7"))
		chain := Chain{m, triple("10 0 0"), 4}
		trips := must(chain.RoundTrips(t.Context(), nil))
		chain.Depth = 40
		descent, boom := must(chain.Descend(t.Context())), must(Swings(t.Context(), m, 10, nil))
		for name, pair := range map[string][2]Curve{
			"chain": {descent.RootFirst, descent.LeafFirst}, "trips": {trips.Inverse, trips.Subtract}, "boom": {boom.Origin.Curve, boom.Centre.Curve},
		} {
			symptom, other := pair[0].Last().Error, pair[1].Last().Error
			if symptom > 0.02 != far || far && other > symptom/2 {
				t.Errorf("%s at %s: %v, and the other way %v", name, at, symptom, other)
			}
		}
	}
}

func TestStrobeLooksLikeOneTurn(t *testing.T) {
	shown := strobe(216_000, 360)
	for i := 2; i < len(shown); i++ {
		if advance := (shown[i] - shown[i-1]) % 360; shown[i] <= shown[i-1] || math.Abs(float64(advance)-7.5) > 1 {
			t.Fatalf("frame %d turns by %d°", i, advance)
		}
	}
	if shown[len(shown)-1] != 216_000 {
		t.Error("the last frame is not the last step")
	}
}
