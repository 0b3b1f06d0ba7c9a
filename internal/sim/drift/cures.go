package drift

import (
	"context"

	"ulpscope/internal/ieee"
)

// Cure is another way to compute the same motion.
type Cure string

// The cures.
const (
	Uncured     Cure = "none"
	LocalOrigin Cure = "local"
	Renormalise Cure = "renormalise"
	Recompute   Cure = "recompute"
	Compensate  Cure = "compensated"
	Doubles     Cure = "doubles"
)

// Cures runs a motion uncured and with each cure that applies to it, renormalising after every so many steps.
func Cures(ctx context.Context, m Motion, every int64, progress Progress[map[Cure]Curve]) (map[Cure]Curve, error) {
	p, err := newPlan(ctx, m)
	if err != nil {
		return nil, err
	}
	marks, kernels := marksTo(m.Steps), p.kernels()
	truth := p.reference(marks, true)
	steppers := map[Cure]*stepper{
		Uncured:     p.poseStepper(marks),
		LocalOrigin: p.local().poseStepper(marks),
		Compensate: newStepper(kernels.compensated(m.Model, p.increments()),
			append(p.start(), make([]float64, len(p.start()))...), marks),
	}
	if a, ok := p.arm(); ok || m.Model != Point {
		k := periodically(kernels.pose(m.Model, p.constants()), every, kernels.renormaliser(m.Model, a))
		steppers[Renormalise] = newStepper(k, append(p.start(), 0), marks)
	}
	if m.Format != ieee.F64 {
		steppers[Doubles] = p.in(ieee.F64).poseStepper(marks)
	}
	runners := []runner{truth}
	for _, cure := range []Cure{Compensate, Renormalise, Uncured, LocalOrigin, Doubles} { // the slowest first
		if l := steppers[cure]; l != nil {
			runners = append(runners, l)
		}
	}
	return runTogether(ctx, m.Steps, runners, progress, func() map[Cure]Curve {
		curves := map[Cure]Curve{Recompute: steppers[Uncured].curve(p.recompute(truth))}
		for cure, l := range steppers {
			var origin ddVec
			if cure == LocalOrigin {
				origin = p.origin.dd()
			}
			curves[cure] = l.curve(measure(m.Model, truth, origin))
		}
		return curves
	})
}

// recompute returns a function that measures a pose made afresh from the start: the matrix for all
// the steps so far is worked out precisely, rounded, and applied once, about the local origin.
func (p plan) recompute(r *reference) func(frame) Sample {
	kernels := p.kernels()
	origin, arm := p.origin.dd(), p.at.sub(p.origin).dd()
	centre, start := p.origin.rounded(p.Format), p.at.rounded(p.Format)
	rounded := func(v ddVec) Vec { return Vec{kernels.round(v[0].hi), kernels.round(v[1].hi), kernels.round(v[2].hi)} }
	return func(f frame) Sample {
		t := r.at(f.step)
		m := Mat{rounded(t.linear[0]), rounded(t.linear[1]), rounded(t.linear[2])}
		moved := rounded(t.position.sub(origin).sub(t.linear.times(arm)))
		got := applyOnce(kernels, start, shiftBy(centre.Neg()), multiplyBy(m), shiftBy(moved), shiftBy(centre))
		s := Sample{Step: f.step, Error: t.position.off(got).Length()}
		if p.Model != Point {
			s.Shape = t.matrixShape(m)
		}
		return s
	}
}

func shiftBy(t Vec) constants[float64] { return constants[float64]{form: shift, shift: t, factor: 1} }

func multiplyBy(m Mat) constants[float64] {
	return constants[float64]{form: turnMatrix, matrix: m, factor: 1}
}

func applyOnce(kernels kernelSet, v Vec, ops ...constants[float64]) Vec {
	kernels.swarm(ops)(v[:], 1)
	return v
}
