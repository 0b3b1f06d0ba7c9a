package gltf

import "ulpscope/internal/scene"

// rebinding is a skin, and what was subtracted from the vertices that it poses.
type rebinding struct {
	skin  int
	shift scene.Vec
}

// rebindSkins makes each skin add back what its mesh's vertices lost. A skin that other nodes still
// need as it was is copied.
func (r *rewriter) rebindSkins() {
	var order []rebinding
	nodes := map[rebinding][]int{}
	for i, o := range r.Level.Objects {
		if shift := r.plan.BindShift(i); shift != (scene.Vec{}) {
			key := rebinding{r.node(o.Node).get("skin").whole(), shift}
			if nodes[key] == nil {
				order = append(order, key)
			}
			nodes[key] = append(nodes[key], o.Node)
		}
	}
	if order == nil {
		return
	}
	users := map[int]int{}
	for _, node := range r.doc.get("nodes").items {
		if ref := node.get("skin"); ref.exists() {
			users[ref.whole()]++
		}
	}
	for _, skin := range r.doc.get("skins").items {
		r.count(skin.get("inverseBindMatrices"))
	}
	for _, key := range order {
		index := key.skin
		if users[index] -= len(nodes[key]); users[index] > 0 {
			original := r.doc.get("skins").at(index)
			r.count(original.get("inverseBindMatrices"))
			index = r.doc.add("skins", clone(original.raw))
			for _, node := range nodes[key] {
				r.node(node).set("skin", index)
			}
		}
		r.rebind(r.doc.get("skins").at(index), key.shift)
	}
}

// rebind multiplies each inverse bind matrix by a translation, on the side of the vertex.
func (r *rewriter) rebind(skin *value, shift scene.Vec) {
	const size = 16
	defer r.forget()
	joints, ref := skin.get("joints").len(), skin.get("inverseBindMatrices")
	element := func(_, i int) float64 { // of the identity, which a skin without matrices has
		if i%5 == 0 {
			return 1
		}
		return 0
	}
	if ref.exists() {
		matrices := r.accessor(ref, size, size)
		if matrices.count < joints || matrices.sealed {
			ref.fail("it must hold an uncompressed matrix for each joint. Export it again")
		}
		element = matrices.number
	} else {
		ref.raw = r.doc.add("accessors", object{}) // for replace to fill
	}
	if !r.spend(skin, 4*size*joints) {
		return
	}
	var data []byte
	for joint := range joints {
		var m [size]float64
		for i := range m {
			m[i] = element(joint, i)
		}
		for row := range 3 {
			m[12+row] += scene.Vec{m[row], m[4+row], m[8+row]}.Dot(shift)
		}
		for _, x := range m {
			data = appendSingles(data, float32(x))
		}
	}
	r.replace([]*value{ref}, object{"componentType": float, "type": "MAT4", "count": joints}, viewFor(noTarget), data)
}
