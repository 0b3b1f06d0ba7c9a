package gltf

import (
	"slices"

	"ulpscope/internal/scene"
)

// welder turns corners that index each attribute separately into glTF's vertices, which have one index.
type welder struct {
	first    []uint32 // for each point, its first vertex plus 1
	vertices []uint32
	indices  []uint32
}

type variant struct{ point, uv, normal uint32 }

// weld returns a corner that stands for each vertex, and a function that returns each corner's
// vertex. That does the work again, since to keep every part's indices would double their memory.
func (w *welder) weld(mesh *scene.Mesh, corners []uint32, surface *scene.Surface) (vertices []uint32, indices func() []uint32) {
	uvs, normals, points := surface.UVs.Index, surface.Normals.Index, len(mesh.Points)
	if w.run(points, corners, uvs, normals); slices.Equal(w.indices, corners) {
		return slices.Clone(w.vertices), func() []uint32 { return corners }
	}
	return slices.Clone(w.vertices), func() []uint32 {
		w.run(points, corners, uvs, normals)
		return w.indices
	}
}

func (w *welder) run(points int, corners, uvs, normals []uint32) {
	if len(w.first) < points {
		w.first = make([]uint32, points)
	}
	others := map[variant]uint32{}
	w.vertices, w.indices = w.vertices[:0], slices.Grow(w.indices[:0], len(corners))[:len(corners)]
	for corner, point := range corners {
		number := w.first[point]
		if number == 0 {
			w.vertices = append(w.vertices, uint32(corner))
			number = uint32(len(w.vertices))
			w.first[point] = number
		} else if first := int(w.vertices[number-1]); differ(uvs, corner, first) || differ(normals, corner, first) {
			v := variant{point, indexAt(uvs, corner), indexAt(normals, corner)}
			if number = others[v]; number == 0 {
				w.vertices = append(w.vertices, uint32(corner))
				number = uint32(len(w.vertices))
				others[v] = number
			}
		}
		w.indices[corner] = number - 1
	}
	for _, corner := range w.vertices {
		w.first[corners[corner]] = 0
	}
}

func differ(index []uint32, a, b int) bool { return index != nil && index[a] != index[b] }

func indexAt(index []uint32, corner int) uint32 {
	if index == nil {
		return 0
	}
	return index[corner]
}
