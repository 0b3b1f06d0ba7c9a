package gltf

import (
	"slices"

	"ulpscope/internal/scene"
)

// editMeshes gives meshes their new vertices. One that some of its nodes need unchanged is copied.
func (r *rewriter) editMeshes() {
	nodesOf := map[int]int{}
	for _, node := range r.doc.get("nodes").items {
		if ref := node.get("mesh"); ref.exists() {
			nodesOf[ref.whole()]++
		}
	}
	var edits []*scene.Edit
	users := map[*scene.Edit][]int{}
	for i, o := range r.Level.Objects {
		if edit := r.plan.VertexEdit(i); edit != nil {
			if users[edit] == nil {
				edits = append(edits, edit)
			}
			users[edit] = append(users[edit], o.Node)
		}
	}
	for _, edit := range edits {
		mesh := r.node(users[edit][0]).get("mesh").follow("meshes")
		if nodesOf[mesh.index] -= len(users[edit]); nodesOf[mesh.index] > 0 {
			index := r.doc.add("meshes", clone(mesh.raw))
			mesh = r.doc.get("meshes").at(index)
			r.countMesh(mesh)
			for _, node := range users[edit] {
				r.node(node).set("mesh", index)
			}
		}
		r.editMesh(mesh, edit)
		r.forget()
	}
}

func (r *rewriter) editMesh(mesh *value, edit *scene.Edit) {
	var order []*accessor
	users := map[*accessor][]*value{}
	for _, primitive := range mesh.get("primitives").items {
		if ref := primitive.get("attributes", "POSITION"); ref.exists() {
			positions := r.accessor(ref, 3, 3)
			if users[positions] == nil {
				order = append(order, positions)
			}
			users[positions] = append(users[positions], primitive)
		}
	}
	for _, positions := range order {
		var refs []*value
		for _, primitive := range users[positions] {
			refs = append(refs, primitive.get("attributes", "POSITION"))
		}
		count, vertex := positions.count, func(i int) int { return i }
		if used := r.compact(positions, users[positions]); used != nil {
			count, vertex = len(used), func(i int) int { return int(used[i]) }
		}
		r.replaceVectors(refs, vertexBuffer, count, func(i, axis int) float32 {
			return edit.Along(axis, positions.number(vertex(i), axis))
		})
	}
}

// compact cuts primitives loose from vertex arrays that other meshes use other parts of, which would
// otherwise be copied whole for each mesh. It returns the vertices kept, or nil if it kept them all.
// POSITION itself is left to the caller.
func (r *rewriter) compact(positions *accessor, primitives []*value) []uint32 {
	if r.uses[positions.index] == len(primitives) && r.renumbering[positions.index] == nil {
		return nil
	}
	var lists [][]uint32
	var order []*accessor
	refs := map[*accessor][]*value{}
	for _, primitive := range primitives {
		if !primitive.get("indices").exists() {
			return nil
		}
		lists = append(lists, r.indicesOf(primitive, positions.count))
		for _, ref := range vertexRefs(primitive) {
			if ref.key == "POSITION" && ref.parent.key == "attributes" {
				continue
			}
			a := r.accessor(ref, 1, 4)
			if a.sealed || a.count < positions.count {
				return nil
			}
			if refs[a] == nil {
				order = append(order, a)
			}
			refs[a] = append(refs[a], ref)
		}
	}
	used := r.renumber(positions, lists...)
	if len(used) == 0 || len(used) == positions.count {
		return nil
	}
	for _, a := range order {
		r.keepOnly(a, refs[a], used)
	}
	for i, primitive := range primitives {
		s := indexStream(len(lists[i]), len(used), func() []uint32 { return lists[i] })
		accessor := object{"componentType": s.component, "type": s.kind, "count": s.count}
		r.replace([]*value{primitive.get("indices")}, accessor, viewFor(indexBuffer), s.bytes(nil))
	}
	return used
}

// keepOnly replaces an attribute with some of its elements, byte for byte.
func (r *rewriter) keepOnly(a *accessor, refs []*value, used []uint32) {
	stride := align(a.size * a.width)
	if !r.spend(a.value, stride*len(used)) {
		return
	}
	data, plain := make([]byte, stride*len(used)), *a
	plain.scale = 0
	low, high := make([]float64, a.width), make([]float64, a.width)
	for i, vertex := range used {
		copy(data[i*stride:], a.element(int(vertex)))
		for k := range a.width {
			x := plain.number(int(vertex), k)
			if i == 0 {
				low[k], high[k] = x, x
			}
			low[k], high[k] = min(low[k], x), max(high[k], x)
		}
	}
	made := object{"componentType": a.component, "type": a.get("type").raw, "count": len(used)}
	if a.scale != 0 {
		made["normalized"] = true
	}
	if a.get("min").exists() && slices.Max(high)-slices.Min(low) < 1e80 {
		made["min"], made["max"] = low, high
	}
	r.replace(refs, made, object{"target": vertexBuffer, "byteStride": stride}, data)
}
