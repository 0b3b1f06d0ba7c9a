package obj

import (
	"fmt"
	"slices"

	"ulpscope/internal/scene"
)

// groups sorts elements into objects and parts as they are read.
type groups struct {
	current     pair
	groupIsUsed bool
	material    string

	objects []*object
	byPair  map[pair]*object
	byKey   map[partKey]*part
	open    *part // where the last element went, unless a name has changed since
	last    *part
	pending [3][]uint32 // the corners of last that it has not been handed yet
}

// pair is what makes an object distinct.
type pair struct{ object, group string }

type object struct {
	pair
	parts []*part
}

type partKey struct {
	object   *object
	material string
	shape    scene.Shape
}

type part struct {
	partKey
	lists    [3][]uint32 // each corner's v, vt and vn; the last two may stop short
	echoes   [3]bool     // the list is left out, since it equals the first, as in f 1/1/1 2/2/2 3/3/3
	polygons []polygon
}

// polygon is a face with more than three corners, stored as a fan that starts at first.
type polygon struct{ first, corners uint32 }

func (g *groups) setObject(name string) {
	if g.groupIsUsed {
		g.current.group = ""
	}
	g.current.object, g.open = name, nil
}

func (g *groups) setGroup(name string) {
	if name == "default" {
		name = ""
	}
	g.current.group, g.groupIsUsed, g.open = name, false, nil
}

// add gives an element to the open part.
func (g *groups) add(element *[3][]uint32) {
	shape := g.open.shape
	n, before := len(element[0]), len(g.pending[0])
	if shape == scene.Triangles && n > 3 {
		g.open.polygons = append(g.open.polygons, polygon{uint32(len(g.open.lists[0]) + before), uint32(n)})
	}
	for list := range element {
		corners, pending := element[list], &g.pending[list]
		switch {
		case len(corners) == 0:
		case len(corners) == 3 && n == 3 && len(*pending) == before && shape == scene.Triangles:
			*pending = append(roomFor(*pending, 3), corners[0], corners[1], corners[2])
		default:
			*pending = appendCorners(padded(*pending, before), shape, padded(corners, n))
		}
	}
}

// appendCorners cuts a face into a fan, and a line into segments.
func appendCorners(list []uint32, shape scene.Shape, corners []uint32) []uint32 {
	list = roomFor(list, int(shape)*len(corners))
	for i := int(shape) - 1; i < len(corners); i++ {
		switch shape {
		case scene.Triangles:
			list = append(list, corners[0], corners[i-1], corners[i])
		case scene.Lines:
			list = append(list, corners[i-1], corners[i])
		default:
			list = append(list, corners[i])
		}
	}
	return list
}

func (g *groups) openPart(shape scene.Shape) error {
	if g.byPair == nil {
		g.byPair, g.byKey = map[pair]*object{}, map[partKey]*part{}
	}
	owner := g.byPair[g.current]
	if owner == nil {
		owner = &object{pair: g.current}
		g.byPair[g.current] = owner
		g.objects = append(g.objects, owner)
	}
	key := partKey{owner, g.material, shape}
	if g.open = g.byKey[key]; g.open == nil {
		g.open = &part{partKey: key}
		g.byKey[key] = g.open
		owner.parts = append(owner.parts, g.open)
	}
	if len(g.objects) > scene.MaxObjects || len(g.byKey) > scene.MaxParts {
		return fmt.Errorf("the file passes the limit of %d objects, or %d uses of materials. Split it",
			scene.MaxObjects, scene.MaxParts)
	}
	if g.open != g.last {
		g.flush()
	}
	g.last, g.groupIsUsed = g.open, true
	return nil
}

// flush hands the pending corners to their part. Collecting them first lets most parts be allocated once.
func (g *groups) flush() {
	if g.last == nil {
		return
	}
	const worthKeeping = 1 << 20
	before := len(g.last.lists[0])
	for list, pending := range slices.Backward(g.pending[:]) {
		if list > 0 && (before == 0 || g.last.echoes[list]) {
			if g.last.echoes[list] = slices.Equal(pending, g.pending[0]); g.last.echoes[list] {
				g.pending[list] = pending[:0]
				continue
			}
			g.last.lists[list] = slices.Clone(g.last.lists[0])
		}
		switch {
		case len(pending) == 0:
		case before == 0 && len(pending) > worthKeeping:
			g.last.lists[list], g.pending[list] = pending, nil
		default:
			g.last.lists[list] = append(padded(g.last.lists[list], before), pending...)
			g.pending[list] = pending[:0]
		}
	}
}

func padded(list []uint32, n int) []uint32 {
	for len(list) < n {
		list = append(list, scene.NoValue)
	}
	return list
}

// roomFor grows a list by doubling, which leaves less garbage than append does.
func roomFor[T any](list []T, n int) []T {
	if cap(list)-len(list) >= n {
		return list
	}
	return slices.Grow(list, max(n, len(list)))
}
