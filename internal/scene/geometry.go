package scene

import (
	"math"

	"ulpscope/internal/vec"
)

// Vec is a position or a displacement.
type Vec = vec.Vec

// Widen returns a float32 vector as a Vec.
func Widen(v [3]float32) Vec { return Vec{float64(v[0]), float64(v[1]), float64(v[2])} }

// Unit returns the direction of (x, y, z), or straight up if it has none.
func Unit(x, y, z float64) (float32, float32, float32) {
	if s := 1 / math.Sqrt(float64(x*x)+float64(y*y)+float64(z*z)); s > 0 && !math.IsInf(s, 0) {
		return float32(x * s), float32(y * s), float32(z * s)
	}
	return 0, 1, 0
}

// Box is an axis-aligned bounding box.
type Box struct{ Min, Max Vec }

// NoBox returns the box that holds nothing.
func NoBox() Box {
	inf := math.Inf(1)
	return Box{Vec{inf, inf, inf}, Vec{-inf, -inf, -inf}}
}

// BoxOf returns the smallest box that holds the points.
func BoxOf(points ...Vec) Box {
	box := NoBox()
	for i := range points {
		box.Include(&points[i])
	}
	return box
}

// Include grows the box to hold p.
func (b *Box) Include(p *Vec) {
	for axis := range 3 {
		if p[axis] < b.Min[axis] {
			b.Min[axis] = p[axis]
		}
		if p[axis] > b.Max[axis] {
			b.Max[axis] = p[axis]
		}
	}
}

func (b Box) Empty() bool { return b.Min[0] > b.Max[0] }

func (b Box) Union(c Box) Box {
	if !c.Empty() {
		b.Include(&c.Min)
		b.Include(&c.Max)
	}
	return b
}

func (b Box) Centre() Vec      { return b.Min.Add(b.Max).Scale(0.5) }
func (b Box) Size() Vec        { return b.Max.Sub(b.Min) }
func (b Box) Moved(by Vec) Box { return Box{b.Min.Add(by), b.Max.Add(by)} }
func (b Box) Less(by Vec) Box  { return Box{b.Min.Sub(by), b.Max.Sub(by)} }

// Largest returns the greatest magnitude of any coordinate in the box.
func (b Box) Largest() float64 { return max(b.Min.Largest(), b.Max.Largest()) }

// Corners returns the eight corners. Bit 0 of the index picks x, bit 1 y and bit 2 z.
func (b Box) Corners() []Vec {
	corners := make([]Vec, 8)
	for i := range corners {
		corners[i] = b.Min
		for axis := range 3 {
			if i>>axis&1 == 1 {
				corners[i][axis] = b.Max[axis]
			}
		}
	}
	return corners
}

// apart returns the widest empty space between two boxes along any one axis.
func (b Box) apart(c Box) float64 {
	space := 0.0
	for axis := range 3 {
		space = max(space, b.Min[axis]-c.Max[axis], c.Min[axis]-b.Max[axis])
	}
	return space
}

// Linear is a rotation, scale and shear: the images of the x, y and z axes.
type Linear [3]Vec

// Unturned is the Linear that changes nothing.
var Unturned = Linear{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}

func (m *Linear) Apply(v Vec) Vec {
	return Vec{
		float64(m[0][0]*v[0]) + float64(m[1][0]*v[1]) + float64(m[2][0]*v[2]),
		float64(m[0][1]*v[0]) + float64(m[1][1]*v[1]) + float64(m[2][1]*v[2]),
		float64(m[0][2]*v[0]) + float64(m[1][2]*v[1]) + float64(m[2][2]*v[2]),
	}
}

// Determinant is negative for a mirror image.
func (m *Linear) Determinant() float64 { return m[0].Dot(m[1].Cross(m[2])) }

// ForNormals returns the inverse transpose, or zero where m flattens space.
func (m *Linear) ForNormals() Linear {
	s := 1 / m.Determinant()
	if math.IsInf(s, 0) {
		return Linear{}
	}
	return Linear{m[1].Cross(m[2]).Scale(s), m[2].Cross(m[0]).Scale(s), m[0].Cross(m[1]).Scale(s)}
}

// undo applies the inverse.
func (m *Linear) undo(v Vec) Vec {
	rows := m.ForNormals()
	return Vec{rows[0].Dot(v), rows[1].Dot(v), rows[2].Dot(v)}
}

// stretch returns the length of the longest axis.
func (m *Linear) stretch() float64 { return max(m[0].Length(), m[1].Length(), m[2].Length()) }

// Affine is a Linear followed by a translation.
type Affine struct {
	Linear      Linear
	Translation Vec
}

// Identity is the Affine that changes nothing.
var Identity = Affine{Linear: Unturned}

func (a *Affine) Apply(v Vec) Vec { return a.Linear.Apply(v).Add(a.Translation) }

// Times returns the transform that applies b, then a.
func (a *Affine) Times(b *Affine) Affine {
	m := &a.Linear
	return Affine{Linear{m.Apply(b.Linear[0]), m.Apply(b.Linear[1]), m.Apply(b.Linear[2])}, a.Apply(b.Translation)}
}

// around returns the box around a transformed box.
func (a *Affine) around(b Box) Box {
	box := NoBox()
	if b.Empty() {
		return box
	}
	for _, corner := range b.Corners() {
		p := a.Apply(corner)
		box.Include(&p)
	}
	return box
}

// applySingle applies the transform as a float32 engine does: turn, round, add, round.
func (a *Affine) applySingle(v Vec) Vec {
	return a.Linear.Apply(v).Single().Add(a.Translation.Single()).Single()
}

// place writes the transformed points to out, which it returns.
func (a *Affine) place(out, points []Vec) []Vec {
	out = out[:len(points)]
	m, t := &a.Linear, &a.Translation
	if *m == Unturned { // as every object of an OBJ is
		for i := range points {
			from, to := &points[i], &out[i]
			to[0] = from[0] + t[0]
			to[1] = from[1] + t[1]
			to[2] = from[2] + t[2]
		}
		return out
	}
	for i := range points {
		x, y, z := points[i][0], points[i][1], points[i][2]
		for axis := range 3 {
			out[i][axis] = float64(m[0][axis]*x) + float64(m[1][axis]*y) + float64(m[2][axis]*z) + t[axis]
		}
	}
	return out
}
