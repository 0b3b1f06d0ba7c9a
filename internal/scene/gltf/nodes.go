package gltf

import (
	"cmp"
	"fmt"
	"slices"

	"ulpscope/internal/scene"
)

const (
	instancing = "EXT_mesh_gpu_instancing"
	maxNodes   = 2 * scene.MaxObjects
)

func (f *File) readNodes() {
	nodes := f.doc.get("nodes")
	if nodes.len() > maxNodes {
		nodes.fail("there are more than the limit of %d. Split the level", maxNodes)
	}
	parents := f.parents(nodes)
	if f.doc.err != nil {
		return
	}
	spares := adoptSpares(nodes, parents)
	position := f.order(nodes, parents)
	shown := f.shownRoots(len(parents))
	if f.doc.err != nil {
		return
	}
	skins := f.pinSkins(position)
	slides := f.pinAnimated(position)
	elements, hidden := 0, 0
	for i, index := range f.nodes {
		v := nodes.at(index)
		if parent := parents[index]; parent != scene.NoParent {
			shown[index] = shown[index] || shown[parent]
		}
		if spares[index] {
			shown[index] = false
			f.pin(i, scene.Attached)
		}
		if !v.get("mesh").exists() {
			continue
		}
		if !shown[index] {
			f.pin(i, scene.Attached)
			hidden++
		} else if object := f.readObject(v, i, skins, slides[i]); object != nil {
			elements += object.Copies() * elementsOf(object.Mesh)
		}
		if elements > freeElements+elementsByByte*f.size || len(f.Level.Objects) > scene.MaxObjects {
			v.fail("this takes the level past the limit of %d objects, or of %d million vertices and triangles "+
				"in all copies plus %d for each byte of the file. Split it",
				scene.MaxObjects, freeElements/1_000_000, elementsByByte)
		}
		if f.forget(); !f.check(f.work.Did(100)) {
			return
		}
	}
	if hidden > 0 {
		f.note(fmt.Sprintf("Meshes outside the default scene (%d) are not measured. "+
			"They move whole, by the same offset.", hidden))
	}
}

func elementsOf(mesh *scene.Mesh) int {
	n := len(mesh.Points)
	for _, part := range mesh.Parts {
		n += len(part.Corners) / int(part.Shape)
	}
	return n
}

// parents returns each node's parent. One parent each is what keeps the hierarchy from multiplying.
func (f *File) parents(nodes *value) []int {
	parents := slices.Repeat([]int{scene.NoParent}, nodes.len())
	for i, node := range nodes.items {
		if f.check(f.work.Did(100)) && !node.isObject() {
			node.fail("it must be an object")
		}
		for _, ref := range node.get("children").items {
			switch child := ref.follow("nodes").index; {
			case f.doc.err != nil:
			case child == i:
				ref.fail("the node is its own child. Remove the cycle")
			case parents[child] != scene.NoParent && parents[child] != i:
				ref.fail("nodes[%d] is already a child of nodes[%d]. A node may have one parent, and no cycles",
					child, parents[child])
			default:
				parents[child] = i
			}
		}
	}
	return parents
}

// order adds the nodes to the level, parents first, and returns where each went.
func (f *File) order(nodes *value, parents []int) []int {
	const unplaced, onTheWay = -2, -3
	position := slices.Repeat([]int{unplaced}, len(parents))
	f.Level.Nodes = make([]scene.Node, 0, len(parents))
	var chain []int
	for i := range parents {
		at := i
		for chain = chain[:0]; at != scene.NoParent && position[at] == unplaced; at = parents[at] {
			chain = append(chain, at)
			position[at] = onTheWay
		}
		if at != scene.NoParent && position[at] == onTheWay {
			nodes.at(at).get("children").fail("the node is its own ancestor. Remove the cycle")
			break
		}
		for _, index := range slices.Backward(chain) {
			node := scene.Node{Parent: scene.NoParent, Local: transformOf(nodes.at(index)), Pin: attachment(nodes.at(index))}
			if f.check(f.work.Did(100)); parents[index] != scene.NoParent {
				node.Parent = position[parents[index]]
			}
			position[index] = len(f.nodes)
			f.nodes = append(f.nodes, index)
			f.Level.Nodes = append(f.Level.Nodes, node)
		}
	}
	return position
}

// shownRoots marks the roots of the default scene, else of the first, else all of them.
func (f *File) shownRoots(nodes int) []bool {
	chosen := f.doc.get("scenes").at(0)
	if ref := f.doc.get("scene"); ref.exists() {
		chosen = ref.follow("scenes")
	}
	shown := slices.Repeat([]bool{!chosen.exists()}, nodes)
	for _, ref := range chosen.get("nodes").items {
		if root := ref.follow("nodes").index; f.doc.err == nil {
			shown[root] = true
		}
	}
	return shown
}

// adoptSpares gives MSFT_lod's lower levels of detail the parent of the node that they stand in for.
func adoptSpares(nodes *value, parents []int) map[int]bool {
	spares := map[int]bool{}
	for i, node := range nodes.items {
		for _, ref := range node.get("extensions", "MSFT_lod", "ids").items {
			if spare := ref.follow("nodes").index; nodes.doc.err == nil && parents[spare] == scene.NoParent {
				parents[spare], spares[spare] = parents[i], true
			}
		}
	}
	return spares
}

func transformOf(node *value) scene.Affine {
	if matrix := node.get("matrix"); matrix.exists() {
		var m [16]float64
		matrix.numbers(m[:])
		axes := scene.Linear{scene.Vec(m[0:3]), scene.Vec(m[4:7]), scene.Vec(m[8:11])}
		return scene.Affine{Linear: axes, Translation: scene.Vec(m[12:15])}
	}
	translation, rotation, scale := scene.Vec{}, [4]float64{3: 1}, scene.Vec{1, 1, 1}
	node.get("translation").numbers(translation[:])
	node.get("rotation").numbers(rotation[:])
	node.get("scale").numbers(scale[:])
	return compose(translation, rotation, scale)
}

// compose takes the quaternion as it stands, without normalising it, as engines do.
func compose(translation scene.Vec, q [4]float64, scale scene.Vec) scene.Affine {
	twice := func(i, j int) float64 { return float64(2 * q[i] * q[j]) }
	xx, yy, zz := twice(0, 0), twice(1, 1), twice(2, 2)
	xy, xz, yz := twice(0, 1), twice(0, 2), twice(1, 2)
	wx, wy, wz := twice(3, 0), twice(3, 1), twice(3, 2)
	return scene.Affine{Translation: translation, Linear: scene.Linear{
		scene.Vec{1 - (yy + zz), xy + wz, xz - wy}.Scale(scale[0]),
		scene.Vec{xy - wz, 1 - (xx + zz), yz + wx}.Scale(scale[1]),
		scene.Vec{xz + wy, yz - wx, 1 - (xx + yy)}.Scale(scale[2]),
	}}
}

func (f *File) readObject(node *value, at int, skins [][]int, slides bool) *scene.Object {
	source := node.get("mesh").follow("meshes")
	mesh := f.mesh(source)
	if len(mesh.Points) == 0 || f.doc.err != nil {
		return nil
	}
	name := cmp.Or(node.get("name").text(), source.get("name").text(), node.path())
	object := scene.Object{Name: name, Node: at, Mesh: mesh}
	if slides {
		f.pin(at, scene.Animated)
	}
	if attributes := node.get("extensions", instancing, "attributes"); attributes.exists() {
		f.readInstances(attributes, &object)
	}
	if object.Mesh.Sealed {
		f.pin(at, scene.Compressed)
	}
	if ref := node.get("skin"); ref.exists() {
		if skin := ref.follow("skins").index; f.doc.err == nil {
			object.Joints = skins[skin]
			f.pin(at, scene.Skinned)
		}
	}
	f.Level.Objects = append(f.Level.Objects, object)
	return &object
}
