package rotation

import (
	"math"

	"ulpscope/internal/elementary"
)

// chart covers the sphere with patches of coordinates in [−1, 1], chosen so that the inputs that
// share a code form a box. The error in a box is greatest at a corner, so the search looks there.
type chart struct {
	patches, axes int
	lift          func(patch int, t [3]float64) Exact
	// wall returns the side of a box nearest to t along one axis.
	wall func(patch, axis int, t float64) float64
}

// nearest returns the member of origin + n × step that is nearest to t.
func nearest(t, origin, step float64) float64 {
	return origin + float64(math.RoundToEven((t-origin)/step)*step)
}

// roundingWall is for a codec that rounds to multiples of step.
func roundingWall(step float64) func(int, int, float64) float64 {
	return func(_, _ int, t float64) float64 { return nearest(t, step/2, step) }
}

// componentChart uses all components but one as coordinates. Bit 0 of the patch is the sign of the
// one left out, and the rest is its index. wall is given the index of a component.
func componentChart(f Family, wall func(patch, index int, t float64) float64) chart {
	axes := f.Size() - 1
	return chart{
		patches: 2 * f.Size(), axes: axes,
		lift: func(patch int, t [3]float64) (v Exact) {
			for axis, index := range others[patch>>1][:axes] {
				v[index] = t[axis]
			}
			v[patch>>1] = math.Sqrt(max(1-v.Dot(v), 0))
			return v.Unit().Scaled(float64(1 - patch&1*2))
		},
		wall: func(patch, axis int, t float64) float64 { return wall(patch, others[patch>>1][axis], t) },
	}
}

func (s smallestThree) chart() chart {
	return componentChart(Rotation, roundingWall(1/float64(s.scale)))
}

func (n netcode) chart() chart { return componentChart(Rotation, roundingWall(1/float64(n.scale))) }

func (m meshopt) chart() chart {
	return componentChart(Rotation, roundingWall(1/float64(float32(math.Sqrt2))/float64(m.top)))
}

func (mirror) chart() chart {
	return componentChart(Rotation, func(_, _ int, t float64) float64 {
		return nearest(t, -float64(mirrorLimit), float64(mirrorSpan)/mirrorTop)
	})
}

func (h heist) chart() chart {
	step := 1 / float64(h.top)
	return componentChart(Rotation, func(_, index int, t float64) float64 {
		if index == 3 {
			return nearest(t, step/2, step)
		}
		return nearest(t, step-float64(2*float64(h.offset)), 2*step)
	})
}

func (d quatDropOne) chart() chart {
	return componentChart(Rotation, func(_, index int, t float64) float64 {
		step := 1 / float64(d.top)
		if index == 3 {
			step = 1 / float64(d.wTop)
		}
		return nearest(t, step/2, step)
	})
}

func (f quatFloat) chart() chart {
	return componentChart(Rotation, func(_, _ int, t float64) float64 {
		gap := f.gap(float32(t))
		return nearest(t, gap/2, gap)
	})
}

func (d dirSnorm) chart() chart { return componentChart(Direction, roundingWall(1/float64(d.top))) }

func (d dirDropOne) chart() chart { return componentChart(Direction, roundingWall(1/float64(d.top))) }

// octChart is the unfolded octahedron itself.
func octChart(origin, step float64) chart {
	return chart{
		patches: 1, axes: 2,
		lift: func(_ int, t [3]float64) Exact {
			z := 1 - math.Abs(t[0]) - math.Abs(t[1])
			below := max(-z, 0)
			return Exact{t[0] - math.Copysign(below, t[0]), t[1] - math.Copysign(below, t[1]), z}.Unit()
		},
		wall: func(_, _ int, t float64) float64 { return nearest(t, origin, step) },
	}
}

func (o oct) chart() chart { return octChart(0.5/float64(o.top), 1/float64(o.top)) }

func (godot) chart() chart { return octChart(-1, 2.0/godotTop) }

// Coordinates are yaw and roll over 180°, and pitch over 90°.
func (e euler) chart() chart {
	return chart{
		patches: 1, axes: 3,
		lift: func(_ int, t [3]float64) Exact {
			sy, cy := elementary.SinCosPi(t[0] / 2)
			sp, cp := elementary.SinCosPi(t[1] / 4)
			sr, cr := elementary.SinCosPi(t[2] / 2)
			return Exact(compose(sy, cy, sp, cp, sr, cr)).Unit()
		},
		wall: func(_, axis int, t float64) float64 {
			return nearest(t, 0, [3]float64{2, 4, 2}[axis]/float64(e.turn))
		},
	}
}
