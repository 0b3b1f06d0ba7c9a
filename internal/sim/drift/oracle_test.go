package drift

import (
	"crypto/sha256"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"ulpscope/internal/ieee"
)

// slow is arithmetic by package ieee, which shares nothing with the processor's.
type slow struct{ ieee.Format }

func (f slow) do(op func(a, b ieee.Value, mode ieee.Rounding) (ieee.Value, ieee.Flags), a, b float64) float64 {
	x, _ := f.Round(ieee.FromFloat64(a), ieee.NearestEven)
	y, _ := f.Round(ieee.FromFloat64(b), ieee.NearestEven)
	result, _ := op(x, y, ieee.NearestEven)
	return result.Float64()
}

func (f slow) add(a, b float64) float64 { return f.do(f.Add, a, b) }
func (f slow) mul(a, b float64) float64 { return f.do(f.Mul, a, b) }

// dot sums products, given as pairs, from left to right.
func (f slow) dot(pairs ...float64) float64 {
	sum := f.mul(pairs[0], pairs[1])
	for i := 2; i < len(pairs); i += 2 {
		sum = f.add(sum, f.mul(pairs[i], pairs[i+1]))
	}
	return sum
}

func (f slow) plus(a, b Vec) Vec { return Vec{f.add(a[0], b[0]), f.add(a[1], b[1]), f.add(a[2], b[2])} }

func (f slow) scaled(v Vec, s float64) Vec {
	return Vec{f.mul(v[0], s), f.mul(v[1], s), f.mul(v[2], s)}
}

func (f slow) times(m Mat, v Vec) (out Vec) {
	for i, row := range m {
		out[i] = f.dot(row[0], v[0], row[1], v[1], row[2], v[2])
	}
	return out
}

func (f slow) cross(a, b Vec) Vec {
	return Vec{f.dot(a[1], b[2], -a[2], b[1]), f.dot(a[2], b[0], -a[0], b[2]), f.dot(a[0], b[1], -a[1], b[0])}
}

func (f slow) linear(c constants[float64], d Vec) Vec {
	switch c.form {
	case stretch:
		return f.scaled(d, c.factor)
	case turnMatrix:
		return f.times(c.matrix, d)
	case turnQuaternion:
		u := Vec(c.quaternion[:])
		t := f.scaled(f.cross(u, d), 2)
		return f.plus(f.plus(d, f.scaled(t, c.quaternion[3])), f.cross(u, t))
	}
	u, v := (c.form-turnX+1)%3, (c.form-turnX+2)%3
	d[u], d[v] = f.dot(c.cos, d[u], -c.sin, d[v]), f.dot(c.sin, d[u], c.cos, d[v])
	return d
}

// run takes the plan's steps one rounding at a time, and returns the pose's state.
func (f slow) run(p plan) []float64 {
	at, size, q, axes, ops := Vec(p.start()), 1.0, [4]float64{0, 0, 0, 1}, identity, p.constants()
	for range p.Steps {
		for _, c := range ops {
			if c.form == shift {
				at = f.plus(at, c.shift)
				continue
			}
			moved := f.plus(f.linear(c, f.plus(at, Vec(c.pivot).Neg())), c.pivot)
			if c.form >= turnX && c.form <= turnZ {
				moved[c.form-turnX] = at[c.form-turnX]
			}
			at, size = moved, f.mul(size, c.factor)
			if p.Model == Matrix {
				axes = Mat{f.linear(c, axes[0]), f.linear(c, axes[1]), f.linear(c, axes[2])}
			}
			if r := c.quaternion; c.form == turnQuaternion {
				q = [4]float64{
					f.dot(r[3], q[0], r[0], q[3], r[1], q[2], -r[2], q[1]), f.dot(r[3], q[1], r[1], q[3], r[2], q[0], -r[0], q[2]),
					f.dot(r[3], q[2], r[2], q[3], r[0], q[1], -r[1], q[0]), f.dot(r[3], q[3], -r[0], q[0], -r[1], q[1], -r[2], q[2]),
				}
			}
		}
	}
	x, y, z := column(axes, 0), column(axes, 1), column(axes, 2)
	return slices.Concat(at[:], []float64{size}, [...][]float64{Matrix: slices.Concat(x[:], y[:], z[:]), Quaternion: q[:]}[p.Model])
}

func TestKernelsMatchExactArithmetic(t *testing.T) {
	eachMotion(5, func(m Motion) { checkKernels(t, m) })
}

// Random motions seldom have the shapes that the comparison gives loops of their own.
func TestComparisonsOfCommonMotionsMatchExactArithmetic(t *testing.T) {
	for _, axis := range []string{"1 0 0", "0 1 0", "0 0 -1", "1 2 3"} {
		turn := rotate(axis, "7.3")
		for _, ops := range [][]Op{{turn}, {turn, scale("1.003"), move("1.1 -22 3.3")}} {
			for _, f := range []ieee.Format{ieee.F32, ieee.F64} {
				checkKernels(t, motion("310.1 -20.2 7.7", "300.3 -9.9 55.5", 5, ops...).as(Point, f))
			}
		}
	}
}

func checkKernels(t *testing.T, m Motion) {
	p, f := must(newPlan(t.Context(), m)), slow{m.Format}
	want, kernels, ops := f.run(p), p.kernels(), p.constants()
	check := func(name string, k kernel, state, want []float64) {
		k(state, 2)
		if k(state, m.Steps-2); !slices.Equal(state, want) {
			t.Fatalf("%s, model %d in %s: %v, want %v", name, m.Model, m.Format, state, want)
		}
	}
	check("plain", kernels.plain(m.Model, ops), p.start(), want)
	check("pose", kernels.pose(m.Model, ops), p.start(), want)
	check("swarm", kernels.swarm(ops), slices.Repeat(p.start()[:3], 2), slices.Repeat(want[:3], 2))
	if m.Model == Point && m.Format != ieee.F16 {
		local, doubles := p.local(), p.in(ieee.F64)
		starts := slices.Concat(p.start()[:3], local.start()[:3], doubles.start()[:3])
		ends := slices.Concat(want[:3], f.run(local)[:3], slow{ieee.F64}.run(doubles)[:3])
		check("compared", p.compared(ops, doubles.constants()), starts, ends)
	}
}

func TestRoundHalfAtAndAroundEveryTie(t *testing.T) {
	stride := int64(1)
	if testing.Short() {
		stride = 97
	}
	for bits := int64(0x7bff); bits >= 0; bits -= stride {
		low := ieee.F16.FromBits(big.NewInt(bits))
		gap, _ := low.Gap().Float32()
		tie := float32(low.Float64()) + gap/2
		for _, x := range []float32{-tie, math.Nextafter32(tie, 0), math.Nextafter32(tie, 1e9)} {
			if got, want := float64(roundHalf(x)), round(ieee.F16, ieee.FromFloat64(float64(x))); !same(got, want) {
				t.Fatalf("%v rounds to %v, want %v", x, got, want)
			}
		}
	}
	for x, want := range map[float64]float64{-1e-30: math.Copysign(0, -1), 1e30: math.Inf(1), math.Inf(-1): math.Inf(-1), math.NaN(): math.NaN()} {
		if got := float64(roundHalf(float32(x))); !same(got, want) {
			t.Errorf("%v rounds to %v", x, got)
		}
	}
}

func TestChainAndTripsMatchExactArithmetic(t *testing.T) {
	for _, format := range formats {
		f := slow{format}
		c := Chain{motion("3000.1 -200 70", "5 5 5", 6, rotate("1 2 3", "7"), scale("1.01")).as(Point, format), triple("1.1 0.2 0"), 9}
		p, link, _ := c.link(t.Context())
		l, offset := link.linear.rounded(format), link.shift.rounded(format)
		basis, down, up := identity, Vec(p.start()), Vec{}
		for range c.Depth {
			down, up = f.plus(f.times(basis, offset), down), f.plus(f.times(l, up), offset)
			for i, row := range basis {
				basis[i] = f.times(Mat{column(l, 0), column(l, 1), column(l, 2)}, row)
			}
		}
		var truth wideVec
		for range c.Depth {
			truth = link.apply(truth)
		}
		distance := func(got Vec, want wideVec) float64 { return p.floats(got).sub(want).length().Float64() }
		descent := must(c.Descend(t.Context()))
		if got, want := descent.RootFirst.Last().Error, distance(down, truth.add(p.at)); !near(got, want, 1e-9) {
			t.Errorf("%s: root first is %v off, want %v", format, got, want)
		}
		if got, want := descent.LeafFirst.Last().Error, distance(f.plus(up, Vec(p.start())), truth.add(p.at)); !near(got, want, 1e-9) {
			t.Errorf("%s: leaf first is %v off, want %v", format, got, want)
		}
		undo := Mat{f.cross(column(basis, 1), column(basis, 2)), f.cross(column(basis, 2), column(basis, 0)), f.cross(column(basis, 0), column(basis, 1))}
		reciprocal := f.do(f.Div, 1, f.times(basis, f.cross(basis[1], basis[2]))[0])
		undo = Mat{f.scaled(undo[0], reciprocal), f.scaled(undo[1], reciprocal), f.scaled(undo[2], reciprocal)}
		home := f.plus(f.times(basis, p.reals(c.Link).rounded(format)), down)
		at := home
		for range c.Steps {
			at = f.plus(f.times(basis, f.plus(f.times(undo, at), f.times(undo, down).Neg())), down)
		}
		if got, want := must(c.RoundTrips(t.Context(), nil)).Inverse.Last().Error, distance(at, p.floats(home)); !near(got, want, 1e-9) {
			t.Errorf("%s: round trips end %v off, want %v", format, got, want)
		}
	}
}

func TestCompensationMatchesExactArithmetic(t *testing.T) {
	for _, format := range formats {
		f := slow{format}
		p := must(newPlan(t.Context(), motion("300.1 -20 7", "250 1 2", 12, rotate("1 2 3", "0.7"), move("1 2 3"), scale("1.001")).as(Point, format)))
		at, lost := Vec(p.start()), Vec{}
		for range p.Steps {
			for _, o := range p.increments() {
				more := o.shift
				if o.form != shift {
					more = f.times(o.matrix, f.plus(f.plus(at, Vec(o.pivot).Neg()), lost))
				}
				more = f.plus(more, lost)
				sum := f.plus(at, more)
				at, lost = sum, f.plus(more, f.plus(sum, at.Neg()).Neg())
			}
		}
		state := append(p.start(), 0, 0, 0, 0)
		if p.kernels().compensated(Point, p.increments())(state, p.Steps); Vec(state) != at {
			t.Errorf("%s: %v, want %v", format, state, at)
		}
	}
}

// TestSameBitsOnEveryProcessor fails where a product is fused, or a library function differs.
func TestSameBitsOnEveryProcessor(t *testing.T) {
	ctx, digest, random := t.Context(), sha256.New(), rand.New(rand.NewPCG(3, 4))
	for _, model := range models {
		for _, f := range formats {
			m := randomMotion(random, 100).as(model, f)
			m.Ops = append(m.Ops, rotate("1 2 3", "0.7"), rotate("1 0 0", "2"), rotate("0 1 0", "3"), rotate("0 0 1", "4"), scale("0.9999"))
			res, chain := must(Run(ctx, m, nil)), Chain{m, triple("1 0.1 0"), 20}
			constants, rounding := res.Causes()
			fmt.Fprintln(digest, res.Final, res.Distance.Float64(), res.Curve, constants, rounding, res.Local, res.Double, res.Path(), res.Unbalance, res.Growth.Exponent)
			fmt.Fprintln(digest, must(Cures(ctx, m, 7, nil)), must(Attribute(ctx, m, nil)), must(Ensemble(ctx, m, 3, 2, 1, nil)), must(Swings(ctx, m, 10, nil)))
			fmt.Fprintln(digest, must(chain.Descend(ctx)), must(chain.RoundTrips(ctx, nil)), must(Reorder(ctx, m, nil))[1].Curve)
		}
	}
	const want = "41c80d8ff51854545ed95b1d"
	if got := fmt.Sprintf("%.12x", digest.Sum(nil)); got != want {
		t.Errorf("digest %s, want %s", got, want)
	}
}
