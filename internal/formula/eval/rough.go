package eval

import (
	"math"

	"ulpscope/internal/elementary/rounded"
	"ulpscope/internal/formula"
)

// The rough reference keeps each real value as a float64 with a radius, a column at a time. That is enough for most
// points of a half or single program. It never says that there is no real result: it only leaves the point unknown,
// with a radius that is not finite.

const (
	// roughError is twice what one rounding can lose, which leaves room for the rounding of the radii themselves.
	roughError = 0x1p-52
	// roughFloor keeps radii, and products of two of them, clear of underflow.
	roughFloor = 0x1p-450
)

// column is one node's real values.
type column struct{ centres, radii []float64 }

func (c column) first(count int) column { return column{c.centres[:count], c.radii[:count]} }

func (b *Batch) roughReals(count int) {
	for id := range b.Program.Nodes {
		if b.constant[id] {
			continue
		}
		n := &b.Program.Nodes[id]
		out, x, y := b.rough[id].first(count), b.rough[n.Arg(0)], b.rough[n.Arg(1)]
		switch n.Op {
		case formula.Read, formula.Convert: // their columns are their sources'
		case formula.Add:
			roughSum(out, x, y, 1)
		case formula.Sub:
			roughSum(out, x, y, -1)
		case formula.Mul:
			roughProduct(out, x, y)
		case formula.Div:
			roughQuotient(out, x, y)
		case formula.Sqrt:
			roughRoot(out, x)
		case formula.FMA:
			roughProduct(out, x, y)
			roughSum(out, out, b.rough[n.Args[2]], 1)
		case formula.Call:
			roughCall(n, out, x, y)
		default:
			roughOther(n, out, x, y, b.rough[n.Arg(2)])
		}
	}
}

func roughSum(out, x, y column, sign float64) {
	centres := out.centres
	radii, xs, ys := out.radii[:len(centres)], x.centres[:len(centres)], y.centres[:len(centres)]
	xRadii, yRadii := x.radii[:len(centres)], y.radii[:len(centres)]
	for i := range centres {
		sum := xs[i] + mul(sign, ys[i])
		radii[i] = xRadii[i] + yRadii[i] + mul(math.Abs(sum), roughError)
		centres[i] = sum
	}
}

func roughProduct(out, x, y column) {
	centres := out.centres
	radii, xs, ys := out.radii[:len(centres)], x.centres[:len(centres)], y.centres[:len(centres)]
	xRadii, yRadii := x.radii[:len(centres)], y.radii[:len(centres)]
	for i := range centres {
		product := mul(xs[i], ys[i])
		xReach, ySize := math.Abs(xs[i])+xRadii[i], math.Abs(ys[i])
		radius := mul(xReach, yRadii[i]) + mul(ySize, xRadii[i]) + mul(math.Abs(product), roughError)
		if radius < roughFloor && xReach != 0 && ySize+yRadii[i] != 0 {
			radius = roughFloor
		}
		centres[i], radii[i] = product, radius
	}
}

func roughQuotient(out, x, y column) {
	centres := out.centres
	radii, xs, ys := out.radii[:len(centres)], x.centres[:len(centres)], y.centres[:len(centres)]
	xRadii, yRadii := x.radii[:len(centres)], y.radii[:len(centres)]
	for i := range centres {
		quotient := xs[i] / ys[i]
		size, clearance := math.Abs(quotient), math.Abs(ys[i])-yRadii[i]
		radius := (xRadii[i]+mul(size, yRadii[i]))/clearance + mul(size, roughError)
		switch {
		case !(clearance > yRadii[i]):
			radius = inf
		case radius < roughFloor && (xs[i] != 0 || xRadii[i] != 0):
			radius = roughFloor
		}
		centres[i], radii[i] = quotient, radius
	}
}

func roughRoot(out, x column) {
	centres := out.centres
	radii, xs, xRadii := out.radii[:len(centres)], x.centres[:len(centres)], x.radii[:len(centres)]
	for i := range centres {
		root := math.Sqrt(xs[i])
		radius := mul(root, roughError)
		switch {
		case !(xs[i] >= xRadii[i]):
			radius = inf
		case xRadii[i] > 0:
			radius += xRadii[i] / root
		}
		centres[i], radii[i] = root, radius
	}
}

func roughCall(n *formula.Node, out, x, y column) {
	for i := range out.centres {
		a, aRadius := x.centres[i], x.radii[i]
		var b, bRadius float64
		if len(n.Args) == 2 {
			b, bRadius = y.centres[i], y.radii[i]
		}
		if n.Func == rounded.Pow && a == 0 && aRadius == 0 && b > bRadius {
			out.centres[i], out.radii[i] = 0, 0
			continue
		}
		value, radius := n.Func.Fast(a, b)
		if aRadius+bRadius != 0 {
			inX, inY := slopes(n.Func, a, aRadius, b, bRadius, math.Abs(value)+radius)
			radius += mul(inX, aRadius) + mul(inY, bRadius) + roughFloor
		}
		out.centres[i], out.radii[i] = value, radius
	}
}

// roughOther does the operations that round nothing: they only have to be sure of their choice.
func roughOther(n *formula.Node, out, x, y, z column) {
	for i := range out.centres {
		a, b, aRadius, bRadius := x.centres[i], y.centres[i], x.radii[i], y.radii[i]
		centre, radius := Apply(n, a, b, z.centres[i]), aRadius
		doubt := aRadius + bRadius
		apart := doubt == 0 || math.Abs(a-b) > mul(doubt, 2)
		switch {
		case n.Op == formula.Select:
			radius = pick(aRadius == 0 || math.Abs(a) > aRadius, pick(a != 0, bRadius, z.radii[i]), inf)
		case !(doubt < inf):
			radius = inf
		case n.Op == formula.Min || n.Op == formula.Max:
			radius = pick(apart, pick(centre == a, aRadius, bRadius), doubt)
		case n.Op.Compares():
			radius = pick(apart, 0, inf)
		case n.Op.Integral() && aRadius != 0:
			reach := aRadius + mul(math.Abs(a), roughError)
			radius = pick(Whole(n.Op, a-reach) == Whole(n.Op, a+reach), 0, inf)
		case n.Op == formula.Fmod:
			radius = aRadius + mul(math.Abs(a/b), mul(bRadius, 2))
			if rest := math.Abs(centre); radius != 0 && !(rest > radius && math.Abs(b)-rest > radius+bRadius) {
				radius = inf
			}
		}
		out.centres[i], out.radii[i] = centre, radius
	}
}
