package gltf

import (
	"fmt"
	"io"
	"slices"

	"ulpscope/internal/scene"
)

// writer converts a level from another family of file. Vertex data is made only as it is written.
type writer struct {
	work      *scene.Work
	upload    *scene.Upload
	doc       *document
	bin       blob
	welder    welder
	welded    scene.Pile[welded]
	materials map[string]writtenMaterial // by name
	images    map[imageKey]int
	textures  map[textureKey]int
}

// Write writes a level that has no hierarchy as a GLB, with each pivot as a node's translation.
// Unless rootScale is 1, a node with that scale holds all the others.
func Write(work *scene.Work, w io.Writer, plan *scene.Plan, upload *scene.Upload, rootScale float64) error {
	doc := &document{root: object{"asset": object{"version": "2.0", "generator": "Ulpscope"}, "scene": 0}}
	wr := &writer{
		work:      work,
		upload:    upload,
		doc:       doc,
		materials: map[string]writtenMaterial{},
		images:    map[imageKey]int{},
		textures:  map[textureKey]int{},
	}
	if err := wr.addMaterials(plan.Level); err != nil {
		return err
	}
	imagesEnd := wr.bin.size
	var roots []int
	for i, o := range plan.Level.Objects {
		var primitives []snippet
		for k := range o.Mesh.Parts {
			primitive, err := wr.primitive(welded{mesh: o.Mesh, part: &o.Mesh.Parts[k], edit: plan.Edits[i]})
			if err != nil {
				return err
			}
			primitives = append(primitives, primitive)
		}
		node := object{"name": o.Name, "mesh": wr.add("meshes", object{"name": o.Name, "primitives": primitives})}
		if translation := plan.Moves[o.Node].Translation; translation != (scene.Vec{}) {
			node["translation"] = translation
		}
		roots = append(roots, wr.add("nodes", node))
	}
	if rootScale != 1 {
		roots = []int{wr.add("nodes", scaledRoot(rootScale, roots))}
	}
	doc.add("scenes", object{"nodes": roots})
	doc.recordOffset(plan.Offset, rootScale)
	doc.add("buffers", wr.bin.buffer())
	return writeGLB(work, w, doc, wr.bin.size, func(yield func(piece) bool) { wr.pieces(imagesEnd, yield) })
}

// pieces yields the images, then each part's streams, which start at at.
func (w *writer) pieces(at int, yield func(piece) bool) {
	for _, image := range w.bin.pieces {
		if !yield(image) {
			return
		}
	}
	for i := range uint32(w.welded.Len()) {
		for _, s := range w.welded.At(i).streams() {
			if !yield(piece{align(at), s.bytes}) {
				return
			}
			at = align(at) + s.size
		}
	}
}

func (w *writer) add(list string, item object) int { return w.doc.addText(list, w.doc.encode(item)) }

func (w *writer) primitive(p welded) (snippet, error) {
	var err error
	if p.surface, err = p.part.Surface(); err != nil {
		return nil, err
	}
	if !usable(p.surface.Normals) {
		p.surface.Normals = scene.Attribute{}
	}
	p.vertices, p.indices = w.welder.weld(p.mesh, p.part.Corners, &p.surface)
	attributes := object{}
	modes := [...]int{scene.Points: modePoints, scene.Lines: modeLines, scene.Triangles: modeTriangles}
	primitive := object{"attributes": attributes, "mode": modes[p.part.Shape]}
	if material, has := w.materials[p.part.Material]; has {
		primitive["material"] = material.index
		p.textured = material.isTextured
	}
	for _, s := range p.streams() {
		switch s.name {
		case "indices":
			primitive[s.name] = w.accessor(s, indexBuffer, "")
		case "POSITION":
			box := p.box()
			bounds := fmt.Sprintf(`,"min":%s,"max":%s`, w.doc.encode(box.Min), w.doc.encode(box.Max))
			attributes[s.name] = w.accessor(s, vertexBuffer, bounds)
		default:
			attributes[s.name] = w.accessor(s, vertexBuffer, "")
		}
	}
	*w.welded.Next() = p
	return w.doc.encode(primitive), w.work.Did(500 + len(p.part.Corners))
}

// accessor makes room for a stream, and describes it.
func (w *writer) accessor(s stream, target int, bounds string) int {
	const (
		viewForm     = `{"buffer":0,"byteOffset":%d,"byteLength":%d,"target":%d}`
		accessorForm = `{"bufferView":%d,"componentType":%d,"type":%q,"count":%d%s}`
	)
	view := w.doc.addText("bufferViews", fmt.Appendf(nil, viewForm, w.bin.reserve(s.size, 0), s.size, target))
	return w.doc.addText("accessors", fmt.Appendf(nil, accessorForm, view, s.component, s.kind, s.count, bounds))
}

// usable reports whether every corner has a normal, as glTF requires.
func usable(normals scene.Attribute) bool {
	return !slices.ContainsFunc(normals.Index, func(i uint32) bool { return i == scene.NoValue })
}
