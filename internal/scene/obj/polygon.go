package obj

import (
	"math"
	"slices"

	"ulpscope/internal/scene"
)

// maxEarCorners bounds ear clipping, whose cost grows with the square of the corners or worse.
const maxEarCorners = 1024

type flatPoint struct{ u, v float64 }

// triangulate cuts concave faces again, since a fan would cover ground outside them.
func (r *reader) triangulate(work *scene.Work, p *part) error {
	var ring []scene.Vec
	var outline []flatPoint
	for _, face := range p.polygons {
		ring = ring[:0]
		for k := range face.corners {
			ring = append(ring, *r.positions.At(p.lists[0][face.at(k)]))
		}
		if outline = flatten(outline[:0], ring); len(ring) > maxEarCorners || fanFits(outline) {
			continue
		}
		order, err := clipEars(work, outline)
		if err != nil {
			return err
		}
		for list := range p.lists {
			if len(p.lists[list]) > int(face.first) {
				face.reorder(p.lists[list], order)
			}
		}
	}
	return nil
}

// at returns where the fan holds the face's corner k.
func (f polygon) at(k uint32) uint32 {
	if k < 2 {
		return f.first + k
	}
	return f.first + 3*k - 4
}

func (f polygon) reorder(list, order []uint32) {
	corners := make([]uint32, f.corners)
	for k := range f.corners {
		corners[k] = list[f.at(k)]
	}
	for i, k := range order {
		list[int(f.first)+i] = corners[k]
	}
}

// flatten drops the axis along which a ring faces, so that it runs anticlockwise.
func flatten(outline []flatPoint, ring []scene.Vec) []flatPoint {
	var normal scene.Vec
	for i := 2; i < len(ring); i++ {
		normal = normal.Add(ring[i-1].Sub(ring[0]).Cross(ring[i].Sub(ring[0])))
	}
	axis := 0
	for a := range normal {
		if math.Abs(normal[a]) > math.Abs(normal[axis]) {
			axis = a
		}
	}
	u, v := (axis+1)%3, (axis+2)%3
	if normal[axis] < 0 {
		u, v = v, u
	}
	for _, p := range ring {
		outline = append(outline, flatPoint{p[u], p[v]})
	}
	return outline
}

func turn(a, b, c flatPoint) float64 {
	return float64((b.u-a.u)*(c.v-a.v)) - float64((b.v-a.v)*(c.u-a.u))
}

func fanFits(outline []flatPoint) bool {
	for i := 2; i < len(outline); i++ {
		if turn(outline[0], outline[i-1], outline[i]) < 0 {
			return false
		}
	}
	return true
}

// clipEars returns the corners of len(outline) − 2 triangles. Where a face crosses itself and has no
// ear, the rest of it becomes a fan.
func clipEars(work *scene.Work, outline []flatPoint) (order []uint32, err error) {
	left := make([]uint32, len(outline))
	for i := range left {
		left[i] = uint32(i)
	}
	for at, misses := 0, 0; len(left) > 3 && misses < len(left); {
		n := len(left)
		if err := work.Did(n); err != nil {
			return nil, err
		}
		at %= n
		a, b, c := left[(at+n-1)%n], left[at], left[(at+1)%n]
		if isEar(outline, left, outline[a], outline[b], outline[c]) {
			order = append(order, a, b, c)
			left = slices.Delete(left, at, at+1)
			misses = 0
		} else {
			at, misses = at+1, misses+1
		}
	}
	return appendCorners(order, scene.Triangles, left), nil
}

func isEar(outline []flatPoint, left []uint32, a, b, c flatPoint) bool {
	if turn(a, b, c) <= 0 {
		return false
	}
	for _, i := range left {
		// A bridge to a hole repeats corners, and those do not block an ear.
		if p := outline[i]; p != a && p != b && p != c && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0 {
			return false
		}
	}
	return true
}
