package drift

import (
	"context"
	"slices"
)

// Blame splits the error in position among its sources. Each op's error, against the same op in
// real numbers on the same input, is carried through all the true motion that follows; the motion
// is affine, so these parts add up to the whole.
type Blame struct {
	Total Curve
	Start Curve   // from rounding the start
	Ops   []Curve // from each op's constants and roundings
	Parts []Vec   // at the last step: the start's, then each op's
}

// ledger is what keeps one op's account.
type ledger struct {
	linear ddMat // the op in real numbers
	shift  ddVec
	// The same in float64, about the pivot, which is enough to judge a narrower format and much faster.
	coarse       Mat
	pivot, moved Vec // moved is what the op adds to pivot
	around       Mat // from just after this op to the same place in the next step
	rest         Mat // from just after this op to the end of the step
}

// Attribute runs a motion, keeping an account for each op.
func Attribute(ctx context.Context, m Motion, progress Progress[*Blame]) (*Blame, error) {
	p, err := newPlan(ctx, m)
	if err != nil {
		return nil, err
	}
	marks, ledgers := marksTo(m.Steps), p.ledgers()
	truth, start := p.reference(marks, true), p.at.rounded(m.Format)
	state := append(start[:], make([]float64, 3*len(ledgers))...) // the position, then what each op owes
	l := newStepper(p.kernels().blamed(p.constants(), ledgers), state, marks)
	startError := ddVecOf(p.at.dd().off(start))
	return runTogether(ctx, m.Steps, []runner{l, truth}, progress, func() *Blame {
		b := &Blame{Total: l.curve(measure(Point, truth, ddVec{}))}
		account := func(part func(frame) Vec) Curve {
			b.Parts = append(b.Parts, part(l.frame))
			return l.curve(func(f frame) Sample { return Sample{Step: f.step, Error: part(f).Length()} })
		}
		b.Start = account(func(f frame) Vec { return truth.at(f.step).linear.times(startError).vec() })
		for i := range ledgers {
			b.Ops = append(b.Ops, account(func(f frame) Vec { return times(&ledgers[i].rest, f.vec(3+3*i)) }))
		}
		return b
	})
}

func (p plan) ledgers() []ledger {
	maps := p.trueMaps()
	one := diagonal(p.float(1))
	pivot := p.pivot.vec()
	rests, rest := make([]wideMat, len(maps)), one
	for i, a := range slices.Backward(maps) {
		rests[i], rest = rest, rest.mul(a.linear)
	}
	ledgers, soFar := make([]ledger, len(maps)), one
	for i, a := range maps {
		soFar = a.linear.mul(soFar)
		ledgers[i] = ledger{
			linear: a.linear.dd(), shift: a.shift.dd(),
			coarse: a.linear.mat(), pivot: pivot, moved: a.apply(p.floats(pivot)).sub(p.floats(pivot)).vec(),
			around: soFar.mul(rests[i]).mat(), rest: rests[i].mat(),
		}
	}
	return ledgers
}

// blamed steps a position. After it in the state comes each op's error so far.
func (arithmetic[W, T]) blamed(ops []constants[float64], ledgers []ledger) kernel {
	p := stepsOf[W, T](ops)
	_, double := any(T(0)).(float64)
	return func(state []float64, steps int64) {
		x, y, z := T(state[0]), T(state[1]), T(state[2])
		for range steps {
			for i := range p {
				in := Vec{float64(x), float64(y), float64(z)}
				x, y, z = p[i].move(x, y, z)
				l, owed := &ledgers[i], (*Vec)(state[3+3*i:])
				var ex, ey, ez float64
				if double {
					ex = residual(float64(x), &l.linear[0], &in, l.shift[0])
					ey = residual(float64(y), &l.linear[1], &in, l.shift[1])
					ez = residual(float64(z), &l.linear[2], &in, l.shift[2])
				} else {
					c := &l.pivot
					if p[i].form == shift {
						c = &in
					}
					u, v, w := in[0]-c[0], in[1]-c[1], in[2]-c[2]
					ex = float64(x) - c[0] - dotDouble(&l.coarse[0], u, v, w) - l.moved[0]
					ey = float64(y) - c[1] - dotDouble(&l.coarse[1], u, v, w) - l.moved[1]
					ez = float64(z) - c[2] - dotDouble(&l.coarse[2], u, v, w) - l.moved[2]
				}
				u, v, w := owed[0], owed[1], owed[2]
				owed[0] = dotDouble(&l.around[0], u, v, w) + ex
				owed[1] = dotDouble(&l.around[1], u, v, w) + ey
				owed[2] = dotDouble(&l.around[2], u, v, w) + ez
			}
		}
		widen(state, []T{x, y, z})
	}
}

// dotDouble is Vec.Dot for inner loops, where Go would keep an array in memory.
func dotDouble(a *[3]float64, x, y, z float64) float64 {
	return float64(a[0]*x) + float64(a[1]*y) + float64(a[2]*z)
}
