package expr

import (
	"context"
	"math/big"

	"ulpscope/internal/ieee"
	"ulpscope/internal/pace"
)

// Finding is what one step did to the answer.
type Finding struct {
	Exact Bounds // the step's result before rounding, from its operands as stored
	Real  Bounds // its result had nothing been rounded, here or before
	// Share is the part of the answer's error that this step's rounding causes; the shares add up to that error.
	// It is nil if there is no such error to measure.
	Share *big.Float
	// Absorbed marks a sum in which one operand was too small to change the other.
	Absorbed bool
	// Cancelled counts the leading bits that a difference wiped out, where that uncovered earlier errors.
	Cancelled int
	// LibraryMayDiffer marks a power for which the language's library could give the next value instead.
	LibraryMayDiffer bool
}

// Audit is a run set beside real arithmetic on the numbers as typed.
type Audit struct {
	Findings []Finding // one for each step
	Worst    int       // the step that lost the most, or −1 if none lost anything
	// For a comparison: whether it is true of the real numbers, if that can be decided.
	Holds, Decided bool
}

// Audit works the run out again in real numbers.
func (r *Run) Audit(ctx context.Context) (*Audit, error) {
	a := &Audit{Findings: make([]Finding, len(r.Steps))}
	reals := make([]Bounds, len(r.Steps))
	size := min(max(1<<22/len(r.Steps), 4*boundBits), 1<<18) // the longer the expression, the shorter its exact numbers
	for i, step := range r.Steps {
		if err := pace.Yield(ctx); err != nil {
			return nil, err
		}
		f := &a.Findings[i]
		if step.Op == Literal {
			if !step.Number.Clamped {
				f.Exact = boundsOf(step.Number.Real)
			}
			reals[i] = f.Exact.within(size)
		} else {
			var real []Bounds
			for _, arg := range step.Args {
				real = append(real, reals[arg])
			}
			f.Exact = inRealNumbers(step.Op, stored(r.Operands(step.Node)))
			reals[i] = inRealNumbers(step.Op, real).within(size)
		}
		f.Real = reals[i].sharp()
		f.nameLoss(r, step)
		f.LibraryMayDiffer = r.libraryMayDiffer(step, f.Exact)
	}
	a.compare(r.Program, reals)
	a.apportion(r)
	a.Worst = a.worst(r)
	return a, nil
}

func (a *Audit) compare(p *Program, reals []Bounds) {
	if p.Comparison == "" {
		return
	}
	d := inRealNumbers(Sub, []Bounds{reals[p.Results[0]], reals[p.Results[1]]})
	if a.Decided = d.Known() && d.low.Sign() == d.high.Sign(); a.Decided {
		a.Holds = p.holds(d.low.Sign())
	}
}

// nameLoss looks for absorption and cancellation in a sum or difference.
func (f *Finding) nameLoss(r *Run, step Step) {
	adds := step.Op == Add || step.Op == Sub || step.Op == FMA
	if !adds || step.Type.Integer || !f.Exact.Known() || !step.Value.IsFinite() {
		return
	}
	operands := r.Operands(step.Node)
	x := operands[0].Real().Abs
	y := operands[len(operands)-1].Real().Abs
	if step.Op == FMA {
		x = new(big.Rat).Mul(x, operands[1].Real().Abs)
	}
	if x.Cmp(y) < 0 {
		x, y = y, x
	}
	if y.Sign() == 0 {
		return
	}
	f.Absorbed = step.Flags == ieee.Inexact && step.Value.Real().Abs.Cmp(x) == 0

	precision := step.Value.Format().Precision()
	cancelled := precision
	if f.Exact.Rat().Sign() != 0 {
		cancelled = min(ieee.Log2(x)-ieee.Log2(f.Exact.Rat()), precision)
	}
	inherited := f.Real.Known() && f.Real.Rat().Cmp(f.Exact.Rat()) != 0
	if inherited && cancelled >= max(precision/4, 2) {
		f.Cancelled = cancelled
	}
}

func (r *Run) libraryMayDiffer(step Step, exact Bounds) bool {
	roundsWell := r.Program.Language.roundsPowerWell
	if step.Op != Pow || roundsWell == nil || step.Flags&ieee.Inexact == 0 || !exact.Known() || !step.Value.IsFinite() {
		return false
	}
	// Below a power of two the values lie twice as close, so the smaller gap is the one to count in.
	gap := step.Value.Abs().Previous().Gap()
	off := new(big.Rat).Sub(step.Real().Rat(), exact.Rat())
	ulps, _ := off.Abs(off.Quo(off, gap)).Float64()
	return !roundsWell(step, r.Steps[step.Args[1]].Value.Float64(), ulps)
}

// worst picks the first step that left the numbers behind, or else the one with the largest share.
func (a *Audit) worst(r *Run) int {
	worst := -1
	largest := new(big.Float)
	for i, step := range r.Steps {
		typed := step.Op == Literal && step.Number.Class == ieee.Finite
		if step.Flags&(ieee.Overflow|ieee.Invalid|ieee.DivideByZero) != 0 || typed && !step.Value.IsFinite() {
			return i
		}
		if share := a.Findings[i].Share; share != nil && new(big.Float).Abs(share).Cmp(largest) > 0 {
			worst = i
			largest = new(big.Float).Abs(share)
		}
	}
	return worst
}
