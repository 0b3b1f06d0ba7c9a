package gltf

import (
	"cmp"
	"slices"

	"ulpscope/internal/scene"
)

// Primitive modes.
const (
	modePoints = iota
	modeLines
	modeLineLoop
	modeLineStrip
	modeTriangles
	modeTriangleStrip
	modeTriangleFan
)

// primitive is one that has positions and elements.
type primitive struct {
	*value
	shape   scene.Shape
	corners []uint32
}

func (f *File) mesh(source *value) *scene.Mesh {
	if m := f.meshes[source.index]; m != nil {
		return m
	}
	m := &scene.Mesh{}
	f.meshes[source.index] = m
	var order []*accessor
	users := map[*accessor][]primitive{}
	for _, v := range source.get("primitives").items {
		ref := v.get("attributes", "POSITION")
		if !ref.exists() {
			continue
		}
		if f.parts++; f.parts > scene.MaxParts {
			v.fail("this takes the level past the limit of %d primitives. Split it", scene.MaxParts)
		}
		if f.isSealed(v) {
			f.seal(m, v)
			continue
		}
		positions := f.accessor(ref, 3, 3)
		if p := f.readPrimitive(v, positions.count); len(p.corners) > 0 {
			if users[positions] == nil {
				order = append(order, positions)
			}
			users[positions] = append(users[positions], p)
		}
	}
	for _, positions := range order {
		f.gather(m, positions, users[positions])
	}
	return m
}

func (f *File) isSealed(primitive *value) bool {
	if primitive.get("extensions", "KHR_draco_mesh_compression").exists() {
		return true
	}
	indices := primitive.get("indices")
	positions := f.accessor(primitive.get("attributes", "POSITION"), 3, 3)
	return positions.sealed || indices.exists() && f.accessor(indices, 1, 1).sealed
}

// seal stands the declared box in for a compressed primitive.
func (f *File) seal(m *scene.Mesh, v *value) {
	positions := describe(v.get("attributes", "POSITION").follow("accessors"))
	m.Sealed = true
	m.Points = append(m.Points, positions.box().Corners()...)
	m.Step = max(m.Step, positions.step())
	corners := positions.count
	if ref := v.get("indices"); ref.exists() {
		corners = ref.follow("accessors").get("count").whole()
	}
	if mode := modeOf(v); mode == modeTriangles {
		m.Triangles += corners / 3
	} else if mode > modeTriangles {
		m.Triangles += max(0, corners-2)
	}
}

func modeOf(primitive *value) int {
	ref := primitive.get("mode")
	if !ref.exists() {
		return modeTriangles
	}
	if ref.whole() > modeTriangleFan {
		ref.fail("it must be from 0 to %d", modeTriangleFan)
	}
	return ref.whole()
}

// indicesOf returns a primitive's indices, or the order of its vertices if it has none.
func (f *File) indicesOf(primitive *value, vertices int) []uint32 {
	if ref := primitive.get("indices"); ref.exists() {
		return f.indices(f.accessor(ref, 1, 1), vertices)
	}
	if !f.spend(primitive, 4*vertices) {
		return nil
	}
	indices := make([]uint32, vertices)
	for i := range indices {
		indices[i] = uint32(i)
	}
	return indices
}

// readPrimitive unrolls strips, loops and fans into separate elements.
func (f *File) readPrimitive(v *value, vertices int) primitive {
	indices, mode := f.indicesOf(v, vertices), modeOf(v)
	p := primitive{value: v, shape: scene.Triangles}
	if mode == modePoints {
		p.shape = scene.Points
	} else if mode < modeTriangles {
		p.shape = scene.Lines
	}
	n := int(p.shape)
	if mode == modePoints || mode == modeLines || mode == modeTriangles {
		p.corners = indices[:len(indices)/n*n]
		return p
	}
	if len(indices) < n || !f.spend(v, 4*n*len(indices)) {
		return p
	}
	if mode == modeLineLoop {
		indices = append(indices, indices[0])
	}
	p.corners = make([]uint32, 0, n*len(indices))
	for i := range len(indices) - n + 1 {
		switch mode {
		case modeTriangleStrip:
			p.corners = append(p.corners, indices[i], indices[i+1+i%2], indices[i+2-i%2])
		case modeTriangleFan:
			p.corners = append(p.corners, indices[i+1], indices[i+2], indices[0])
		default:
			p.corners = append(p.corners, indices[i], indices[i+1])
		}
	}
	return p
}

// renumber numbers from 0 the vertices of an accessor that lists use, and returns their old indices.
func (f *File) renumber(positions *accessor, lists ...[]uint32) []uint32 {
	numbers := f.renumbering[positions.index]
	if numbers == nil {
		if !f.spend(positions.value, 4*positions.count) {
			return nil
		}
		numbers = scene.NewRenumbering(positions.count)
		f.renumbering[positions.index] = numbers
	}
	for _, list := range lists {
		f.check(numbers.Apply(f.work, list))
	}
	return numbers.Take()
}

// gather adds to a mesh the primitives that use one accessor, and the vertices that they use.
func (f *File) gather(m *scene.Mesh, positions *accessor, primitives []primitive) {
	var lists [][]uint32
	for _, p := range primitives {
		lists = append(lists, p.corners)
	}
	used, first := f.renumber(positions, lists...), uint32(len(m.Points))
	const kept, surveyed = 28, 72 // bytes for each vertex; a survey holds one mesh at a time
	growth := max(0, int(first)+len(used)-f.largest)
	if f.largest += growth; !f.spend(positions.value, kept*len(used)+surveyed*growth) {
		return
	}
	m.Points = append(m.Points, make([]scene.Vec, len(used))...)
	m.Step = max(m.Step, positions.step())
	f.check(f.work.Each(len(used), func(from, to int) {
		for k := from; k < to; k++ {
			positions.position(int(used[k]), &m.Points[int(first)+k])
		}
	}))
	for _, p := range primitives {
		for i := 0; first > 0 && i < len(p.corners); i++ {
			p.corners[i] += first
		}
		if p.shape == scene.Triangles {
			m.Triangles += len(p.corners) / 3
		}
		surface := f.surfaceOf(p.parent.parent.index, p.index, p.corners, used, first)
		part := scene.Part{Shape: p.shape, Corners: p.corners, Surface: surface}
		if ref := p.get("material"); ref.exists() {
			material := ref.follow("materials")
			part.Material = cmp.Or(material.get("name").text(), material.path())
		}
		m.Parts = append(m.Parts, part)
	}
}

// surfaceOf returns a function that reads the other attributes of the vertices that a primitive uses.
func (f *File) surfaceOf(mesh, primitive int, corners, used []uint32, first uint32) func() (scene.Surface, error) {
	return func() (scene.Surface, error) {
		defer f.forget()
		attributes := f.doc.get("meshes").at(mesh).get("primitives").at(primitive).get("attributes")
		index, numbers := make([]uint32, len(corners)), map[uint32]uint32{}
		var vertices []uint32
		for i, corner := range corners {
			number, known := numbers[corner]
			if !known {
				number = uint32(len(vertices))
				vertices = append(vertices, used[corner-first])
				numbers[corner] = number
			}
			index[i] = number
		}
		surface := scene.Surface{
			UVs:     f.attribute(attributes.get("TEXCOORD_0"), 2, vertices, index),
			Normals: f.attribute(attributes.get("NORMAL"), 3, vertices, index),
			Colours: f.attribute(attributes.get("COLOR_0"), 4, vertices, index),
		}
		for i := range uint32(surface.UVs.Count) {
			uv := surface.UVs.Value(i)
			uv[1] = 1 - uv[1]
		}
		return surface, cmp.Or(f.doc.err, f.work.Did(len(index)))
	}
}

func (f *File) attribute(ref *value, most int, vertices, index []uint32) scene.Attribute {
	if !ref.exists() {
		return scene.Attribute{}
	}
	a := f.accessor(ref, min(most, 3), most)
	if int(slices.Max(vertices)) >= a.count {
		ref.fail("it has fewer elements than POSITION. Export it again")
	}
	if a.sealed || f.doc.err != nil {
		return scene.Attribute{}
	}
	values := make([][3]float32, len(vertices))
	for i, vertex := range vertices {
		values[i] = a.vec(int(vertex)).Narrow()
	}
	return scene.AttributeOf(values, index)
}
