package drift

import (
	"math"
	"slices"
)

// A kernel takes a state through some steps. A state holds values of the format, widened.
type kernel func(state []float64, steps int64)

// A pose's state is its position, its scale, and then its orientation: nothing for a point, nine
// numbers row by row for a matrix, four for a quaternion. A cure may keep more after that.
const (
	scaleAt       = 3
	orientationAt = 4
)

// kernelSet builds kernels in one format. Those for a pose come twice: plain says what happens, and pose is
// tuned to give the same bits faster.
type kernelSet interface {
	plain(model Model, ops []constants[float64]) kernel
	pose(model Model, ops []constants[float64]) kernel
	swarm(ops []constants[float64]) kernel
	compensated(model Model, ops []increments[float64]) kernel
	renormaliser(model Model, a arm) func(state []float64)
	blamed(ops []constants[float64], ledgers []ledger) kernel
	chain(link Mat, offset Vec) kernel
	inverse(m Mat) Mat
	round(x float64) float64
}

type arithmetic[W width, T float] struct{}

// round rounds a result that was worked out in float64.
func (arithmetic[W, T]) round(x float64) float64 { return float64(fl[W](T(x))) }

// pose steps one pose, by the tuned kernel for its model.
func (arithmetic[W, T]) pose(model Model, ops []constants[float64]) kernel {
	p := program[W, T](stepsOf[W, T](ops))
	if onlyShifts(ops) {
		return p.slide
	}
	return [...]kernel{Point: p.point, Matrix: p.matrix, Quaternion: p.quaternion}[model]
}

func onlyShifts(ops []constants[float64]) bool {
	return !slices.ContainsFunc(ops, func(c constants[float64]) bool { return c.form != shift })
}

// swarm steps many positions, which are the whole state.
func (arithmetic[W, T]) swarm(ops []constants[float64]) kernel {
	return program[W, T](stepsOf[W, T](ops)).swarm
}

// program is what happens every step.
type program[W width, T float] []step[W, T]

// slide is for shifts alone, which leave the rest of a pose as it is.
func (p program[W, T]) slide(state []float64, steps int64) {
	if len(p) == 1 {
		for i, t := range p[0].shift {
			state[i] = float64(addRepeatedly[W](T(state[i]), t, steps))
		}
		return
	}
	x, y, z := T(state[0]), T(state[1]), T(state[2])
	for range steps {
		for i := range p {
			t := &p[i].shift
			x, y, z = fl[W](x+t[0]), fl[W](y+t[1]), fl[W](z+t[2])
		}
	}
	widen(state, []T{x, y, z})
}

// addRepeatedly does x += t so many times. Between two powers of two every addition moves x by the same amount,
// once the first has settled which way ties go, so it leaps across each such binade.
func addRepeatedly[W width, T float](x, t T, steps int64) T {
	const trial = 3 // additions that are made one by one before a leap
	for steps >= trial {
		before := x
		settled := fl[W](fl[W](x+t) + t)
		x = fl[W](settled + t)
		steps -= trial
		if x == settled || !finite(float64(x)) {
			return x
		}
		fraction, binade := math.Frexp(float64(x))
		if _, first := math.Frexp(float64(before)); first != binade || before == 0 || (before < 0) != (x < 0) {
			continue
		}
		move := float64(x) - float64(settled)
		room := 1 - math.Abs(fraction)
		if (move < 0) != (x < 0) {
			room = math.Abs(fraction) - 0.5
		}
		// Stopping two additions short keeps every sum inside the binade, before it is rounded too.
		leap := min(math.Floor(room/math.Abs(math.Ldexp(move, -binade)))-2, float64(steps))
		if leap > 0 {
			x = T(float64(x) + float64(leap*move))
			steps -= int64(leap)
		}
	}
	for range steps {
		x = fl[W](x + t)
	}
	return x
}

func (p program[W, T]) point(state []float64, steps int64) {
	x, y, z, scale := T(state[0]), T(state[1]), T(state[2]), T(state[scaleAt])
	for range steps {
		for i := range p {
			o := &p[i]
			if o.form == stretch {
				scale = fl[W](scale * o.factor)
			}
			x, y, z = o.move(x, y, z)
		}
	}
	widen(state, []T{x, y, z, scale})
}

func (p program[W, T]) swarm(state []float64, steps int64) {
	points := make([][3]T, len(state)/3)
	for i := range points {
		narrow(points[i][:], state[3*i:])
	}
	for range steps {
		for i := range p {
			p[i].moveAll(points)
		}
	}
	for i := range points {
		widen(state[3*i:], points[i][:])
	}
}
