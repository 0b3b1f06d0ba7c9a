package expr

import (
	"cmp"
	"math/big"
)

// apportion splits the answer's error among the steps. An operation's error is its own rounding plus each operand's
// error times a weight, so a step's share is its rounding times the weights between it and the answer. A comparison
// counts as left − right.
func (a *Audit) apportion(r *Run) {
	for i, step := range r.Steps {
		if f := a.Findings[i]; !step.Value.IsFinite() || !f.Exact.Known() || !f.Real.Known() {
			return
		}
	}
	weights := make([]*big.Float, len(r.Steps))
	for side, i := range r.Program.Results {
		weights[i] = big.NewFloat(float64(1 - 2*side))
	}
	for i := len(r.Steps) - 1; i >= 0; i-- {
		step, f := r.Steps[i], &a.Findings[i]
		before := f.Exact
		if step.Op.Jumps() {
			before = f.Real // it removes its operand's error or blows it up, so the outcome is its own
		}
		rounding := approx(new(big.Rat).Sub(step.Real().Rat(), before.Rat()))
		f.Share = times(rounding, weights[i])
		for j, weight := range a.operandWeights(r, i) {
			weights[step.Args[j]] = times(weight, weights[i])
		}
	}
}

// operandWeights says how much of each operand's error reaches step i's exact result. These are secants, not
// derivatives, so they hold for errors of any size: with A and B as stored, AB − ab = (A − a)B + a(B − b).
func (a *Audit) operandWeights(r *Run, i int) []*big.Float {
	step, f := r.Steps[i], a.Findings[i]
	operands := r.Operands(step.Node)
	stored := func(j int) *big.Float { return approx(operands[j].Real().Rat()) }
	real := func(j int) *big.Float { return approx(a.Findings[step.Args[j]].Real.Rat()) }
	zero := new(big.Float)
	one, minusOne := big.NewFloat(1), big.NewFloat(-1)
	switch step.Op {
	case Literal:
		return nil
	case Add:
		return []*big.Float{one, one}
	case Sub:
		return []*big.Float{one, minusOne}
	case Mul:
		return []*big.Float{stored(1), real(0)}
	case FMA:
		return []*big.Float{stored(1), real(0), one}
	case Div:
		return []*big.Float{over(one, stored(1)), over(times(minusOne, approx(f.Real.Rat())), stored(1))}
	case Sqrt:
		return []*big.Float{over(one, plus(approx(f.Exact.Rat()), approx(f.Real.Rat())))}
	case Abs:
		return []*big.Float{over(plus(stored(0), real(0)), plus(approx(f.Exact.Rat()), approx(f.Real.Rat())))}
	case Neg:
		return []*big.Float{minusOne}
	case Cast:
		return []*big.Float{one}
	case Pow:
		return a.powerWeights(step, f, operands)
	}
	return []*big.Float{zero, zero}[:len(operands)] // a step that jumps takes all the blame itself
}

// powerWeights splits a power's inherited error in two: A^B − a^b = (A^B − a^B) + (a^B − a^b).
func (a *Audit) powerWeights(step Step, f Finding, operands []Step) []*big.Float {
	asStored := stored(operands)
	base := a.Findings[step.Args[0]].Real
	exponent := a.Findings[step.Args[1]].Real
	between := f.Real
	if !exponent.Exact() || exponent.Rat().Cmp(asStored[1].Rat()) != 0 {
		between = cmp.Or(realPower(base, asStored[1]), f.Real)
	}
	change := func(to, from Bounds) *big.Float { return approx(new(big.Rat).Sub(to.Rat(), from.Rat())) }
	return []*big.Float{
		over(change(f.Exact, between), change(asStored[0], base)),
		over(change(between, f.Real), change(asStored[1], exponent)),
	}
}

// Weights are big.Floats for their range alone: an f128's reciprocal does not fit a float64.

func approx(x *big.Rat) *big.Float     { return new(big.Float).SetPrec(64).SetRat(x) }
func plus(x, y *big.Float) *big.Float  { return new(big.Float).Add(x, y) }
func times(x, y *big.Float) *big.Float { return new(big.Float).Mul(x, y) }

// over returns x / y, or zero if y is: an operand that is zero both ways has no error to weigh.
func over(x, y *big.Float) *big.Float {
	if y.Sign() == 0 {
		return y
	}
	return new(big.Float).Quo(x, y)
}
