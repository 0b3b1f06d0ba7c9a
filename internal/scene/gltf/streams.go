package gltf

import (
	"slices"

	"ulpscope/internal/scene"
)

// stream is one accessor's data, which is made only as it is written.
type stream struct {
	name, kind             string
	component, count, size int
	bytes                  func(data []byte) []byte // appends it
}

// welded is a part whose corners have become glTF's vertices.
type welded struct {
	mesh     *scene.Mesh
	part     *scene.Part
	edit     *scene.Edit
	surface  scene.Surface
	vertices []uint32 // a corner that stands for each
	indices  func() []uint32
	textured bool // it needs UVs, even if it has none
}

func (p *welded) box() scene.Box {
	points := scene.NoBox()
	for _, corner := range p.vertices {
		points.Include(&p.mesh.Points[p.part.Corners[corner]])
	}
	return scene.Box{Min: p.edit.Apply(points.Min), Max: p.edit.Apply(points.Max)} // an edit keeps the order
}

func (p *welded) streams() []stream {
	streams := []stream{p.floats("POSITION", "VEC3", func(data []byte, corner uint32) []byte {
		at := &p.mesh.Points[p.part.Corners[corner]]
		return appendSingles(data, p.edit.Along(0, at[0]), p.edit.Along(1, at[1]), p.edit.Along(2, at[2]))
	})}
	if normals := &p.surface.Normals; normals.Index != nil {
		streams = append(streams, p.floats("NORMAL", "VEC3", func(data []byte, corner uint32) []byte {
			n := normals.Value(normals.Index[corner])
			x, y, z := scene.Unit(float64(n[0]), float64(n[1]), float64(n[2]))
			return appendSingles(data, x, y, z)
		}))
	}
	if uvs := &p.surface.UVs; uvs.Index != nil {
		streams = append(streams, p.floats("TEXCOORD_0", "VEC2", func(data []byte, corner uint32) []byte {
			if i := uvs.Index[corner]; i != scene.NoValue {
				uv := uvs.Value(i)
				return appendSingles(data, uv[0], 1-uv[1])
			}
			return appendSingles(data, 0, 1)
		}))
	} else if p.textured {
		streams = append(streams, p.floats("TEXCOORD_0", "VEC2", func(data []byte, _ uint32) []byte {
			return appendSingles(data, 0, 0)
		}))
	}
	if colours := &p.surface.Colours; colours.Index != nil {
		streams = append(streams, p.floats("COLOR_0", "VEC3", func(data []byte, corner uint32) []byte {
			return appendSingles(data, colours.Value(colours.Index[corner])[:]...)
		}))
	}
	return append(streams, indexStream(len(p.part.Corners), len(p.vertices), p.indices))
}

// floats returns an attribute, given a function that appends its value at a corner.
func (p *welded) floats(name, kind string, add func(data []byte, corner uint32) []byte) stream {
	size := 4 * typeWidths[kind] * len(p.vertices)
	return stream{name, kind, float, len(p.vertices), size, func(data []byte) []byte {
		data = slices.Grow(data, size)
		for _, corner := range p.vertices {
			data = add(data, corner)
		}
		return data
	}}
}

// indexStream returns count indices into so many vertices.
func indexStream(count, vertices int, indices func() []uint32) stream {
	short, component := vertices <= 0xffff, unsignedInt // index 0xffff itself restarts a strip
	if short {
		component = unsignedShort
	}
	size := componentSizes[component] * count
	return stream{"indices", "SCALAR", component, count, size, func(data []byte) []byte {
		return appendIndices(slices.Grow(data, size), indices(), short)
	}}
}

func appendIndices(data []byte, indices []uint32, short bool) []byte {
	for _, index := range indices {
		if short {
			data = le.AppendUint16(data, uint16(index))
		} else {
			data = le.AppendUint32(data, index)
		}
	}
	return data
}
