package drift

import (
	"context"
	"math/bits"
	"slices"

	"ulpscope/internal/pace"
)

// reference follows a motion in high precision. A step is an affine map, so any number of them
// is a few powers of it, found by squaring.
type reference struct {
	marks  []int64
	base   wideVec  // what positions are kept relative to
	powers []affine // 1, 2, 4, … steps
	turns  bool     // whether the linear part is followed too
	first  affine
	known  []truth // at the marks reached so far
}

// truth is where real numbers put a pose after some steps.
type truth struct {
	step     int64
	pose     affine // its shift is the position, relative to base
	position ddVec
	linear   ddMat
	scale    doubleDouble
}

// follow starts a reference for start under a repeated step. With turns, it follows the linear part too.
func (p precision) follow(step affine, start wideVec, marks []int64, turns bool) *reference {
	r := &reference{marks: marks, known: make([]truth, 0, len(marks)), turns: turns, first: p.compose(nil)}
	if shrinks(step.linear.mat()) {
		r.first.shift = start
	} else {
		// Measured from the start, a point that the step holds still is exactly zero, and has no noise to blow up.
		r.base, step.shift = start, step.apply(start).sub(start)
	}
	r.powers = []affine{step}
	return r
}

func shrinks(m Mat) bool {
	return max(Vec(m[0]).Length(), Vec(m[1]).Length(), Vec(m[2]).Length()) < 1
}

// reference follows the motion as typed.
func (p plan) reference(marks []int64, turns bool) *reference {
	return p.follow(p.compose(p.trueMaps()), p.at, marks, turns)
}

func (r *reference) advance(ctx context.Context, to int64) error {
	for len(r.known) < len(r.marks) && r.marks[len(r.known)] <= to {
		if len(r.known)%64 == 0 {
			if err := pace.Yield(ctx); err != nil {
				return err
			}
		}
		r.known = append(r.known, r.reach(len(r.known), r.marks[len(r.known)]))
	}
	return nil
}

// at returns the truth after any number of steps.
func (r *reference) at(step int64) *truth {
	i, found := slices.BinarySearch(r.marks[:len(r.known)], step)
	if found {
		return &r.known[i]
	}
	t := r.reach(i, step)
	return &t
}

// exact returns the position after any number of steps, to every bit.
func (r *reference) exact(step int64) wideVec { return r.base.add(r.at(step).pose.shift) }

// reach works out the truth at a step that lies after the first i marks.
func (r *reference) reach(i int, step int64) truth {
	pose, left := r.first, step
	if i > 0 {
		pose, left = r.known[i-1].pose, step-r.known[i-1].step
	}
	for ; left > 0; left &= left - 1 {
		power := r.power(bits.TrailingZeros64(uint64(left)))
		if r.turns {
			pose = pose.then(power)
		} else {
			pose.shift = power.apply(pose.shift)
		}
	}
	t := truth{step: step, pose: pose}
	for i, x := range pose.shift {
		t.position[i] = r.base[i].ddPlus(x)
	}
	if r.turns {
		t.linear, t.scale = pose.linear.dd(), pose.scale.dd()
	}
	return t
}

func (r *reference) power(k int) affine {
	for len(r.powers) <= k {
		last := r.powers[len(r.powers)-1]
		r.powers = append(r.powers, last.then(last))
	}
	return r.powers[k]
}
