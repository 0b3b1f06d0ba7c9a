package drift

import (
	"context"
	"math/big"
	"slices"

	"ulpscope/internal/elementary"
	"ulpscope/internal/ieee"
	"ulpscope/internal/pace"
)

// plan is a motion with its ops worked out in high precision.
type plan struct {
	Motion
	precision
	at, pivot wideVec
	origin    wideVec // the local origin
	ops       []exactOp
}

// exactOp is an op about the origin, in real numbers.
type exactOp struct {
	Op
	affine
	form       form
	cos, sin   Wide
	quaternion [4]Wide
}

func newPlan(ctx context.Context, m Motion) (plan, error) {
	p := plan{Motion: m, precision: precisionFor(m)}
	p.at = p.reals(m.At)
	p.pivot = p.reals(m.Pivot)
	p.origin = p.reals(m.LocalOrigin())
	for _, op := range m.Ops {
		if err := pace.Yield(ctx); err != nil {
			return p, err
		}
		p.ops = append(p.ops, p.exact(op))
	}
	return p, nil
}

// precisionFor leaves room for the longest and the most extreme of the numbers, twice over: the
// cosine of a tiny angle differs from 1 by its square.
func precisionFor(m Motion) precision {
	numbers := slices.Concat(m.At[:], m.Pivot[:], []ieee.Real{m.Tick})
	for _, op := range m.Ops {
		numbers = append(append(numbers, op.Vector[:]...), op.Amount)
	}
	longest := 0
	for _, x := range numbers {
		if x.Abs != nil {
			longest = max(longest, x.Abs.Num().BitLen(), x.Abs.Denom().BitLen())
		}
	}
	return precision(min(256+2*longest, elementary.MaxPrecision))
}

func (p plan) exact(op Op) exactOp {
	e := exactOp{Op: op, affine: p.compose(nil)}
	switch op.Verb {
	case Translate:
		e.shift = p.reals(op.Vector)
	case Move:
		e.shift = p.reals(op.Vector).scaled(p.frameTime())
	case Scale:
		e.form, e.scale = stretch, p.real(op.Amount)
		e.linear = diagonal(e.scale)
	case Rotate:
		p.rotate(&e)
	}
	return e
}

func (p plan) frameTime() Wide { return p.float(1).div(p.real(p.Tick)) }

func (p plan) rotate(e *exactOp) {
	angle, axis := e.Amount.Rat(), p.reals(e.Vector)
	halfCos, halfSin := p.cosSin(new(big.Rat).Quo(angle, big.NewRat(2, 1)), e.Radians)
	u := axis.scaled(halfSin.div(axis.length()))
	e.quaternion = [4]Wide{u[0], u[1], u[2], halfCos}
	e.form, e.linear = turnMatrix, p.quaternionTurn(e.quaternion)
	for i := range 3 {
		if axis[(i+1)%3].IsZero() && axis[(i+2)%3].IsZero() {
			if e.Vector[i].Neg {
				angle.Neg(angle)
			}
			e.cos, e.sin = p.cosSin(angle, e.Radians)
			e.form, e.linear = turnX+form(i), p.planeTurn(i, e.cos, e.sin)
		}
	}
	if p.Model == Quaternion {
		e.form = turnQuaternion
	}
}

// local returns the same motion, stored about the local origin.
func (p plan) local() plan {
	p.at = p.at.sub(p.origin)
	p.pivot, p.origin = wideVec{}, wideVec{}
	return p
}

// in returns the same motion in another format.
func (p plan) in(f ieee.Format) plan {
	p.Format = f
	return p
}

func (p plan) kernels() kernelSet {
	switch p.Format {
	case ieee.F16:
		return arithmetic[half, float32]{}
	case ieee.F32:
		return arithmetic[native, float32]{}
	}
	return arithmetic[native, float64]{}
}

// start returns the state of the pose before the first step.
func (p plan) start() []float64 {
	at := p.at.rounded(p.Format)
	orientation := [...][]float64{
		Matrix: slices.Concat(identity[0][:], identity[1][:], identity[2][:]), Quaternion: {0, 0, 0, 1},
	}
	return slices.Concat(at[:], []float64{1}, orientation[p.Model])
}

// constants rounds every op's numbers once.
func (p plan) constants() []constants[float64] {
	f, pivot := p.Format, p.pivot.rounded(p.Format)
	all := make([]constants[float64], len(p.ops))
	for i, e := range p.ops {
		c := constants[float64]{form: e.form, pivot: pivot, factor: 1}
		switch e.form {
		case shift:
			c.shift = p.roundedShift(e.Op)
		case stretch:
			c.factor = round(f, e.Amount)
		case turnMatrix:
			c.matrix = e.linear.rounded(f)
		case turnQuaternion:
			for j, x := range e.quaternion {
				c.quaternion[j] = x.rounded(f)
			}
		default:
			c.cos, c.sin = e.cos.rounded(f), e.sin.rounded(f)
		}
		all[i] = c
	}
	return all
}

func (p plan) roundedShift(op Op) (t Vec) {
	for i, x := range op.Vector {
		v, _ := p.Format.Round(x, ieee.NearestEven)
		if op.Verb == Move {
			frameTime, _ := p.Format.Round(ieee.FromRat(new(big.Rat).Inv(p.Tick.Abs)), ieee.NearestEven)
			v, _ = p.Format.Mul(v, frameTime, ieee.NearestEven)
		}
		t[i] = v.Float64()
	}
	return t
}

// trueMaps returns what each op does in real numbers.
func (p plan) trueMaps() []affine {
	maps := make([]affine, len(p.ops))
	for i, e := range p.ops {
		maps[i] = e.about(p.pivot)
	}
	return maps
}

// storedStep returns what a step would do with these rounded constants and no other rounding, and
// false if one of them is not finite.
func (p plan) storedStep(ops []constants[float64]) (affine, bool) {
	maps := make([]affine, len(ops))
	for i, c := range ops {
		if !finite(c.shift[:]...) {
			return affine{}, false
		}
		a := affine{diagonal(p.float(c.factor)), p.floats(c.shift), p.float(c.factor)}
		switch c.form {
		case turnX, turnY, turnZ:
			a.linear = p.planeTurn(int(c.form-turnX), p.float(c.cos), p.float(c.sin))
		case turnMatrix:
			a.linear = wideMat{p.floats(c.matrix[0]), p.floats(c.matrix[1]), p.floats(c.matrix[2])}
		case turnQuaternion:
			u := p.floats(Vec(c.quaternion[:]))
			a.linear = p.quaternionTurn([4]Wide{u[0], u[1], u[2], p.float(c.quaternion[3])})
		}
		maps[i] = a.about(p.floats(c.pivot))
	}
	return p.compose(maps), true
}

// turnSteps returns how many steps make a whole turn, which is infinite if nothing turns.
func (p plan) turnSteps() float64 {
	turn := diagonal(p.float(1))
	for _, e := range p.ops {
		if e.Verb == Rotate {
			turn = e.linear.mul(turn)
		}
	}
	return 360 / turnOf(turn.mat())
}
