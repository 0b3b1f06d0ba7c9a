package scene

// contents is the most important kind of thing under a node, and the box of all that are of that kind.
type contents struct {
	kind contentKind
	box  Box
}

type contentKind int

const (
	noContents contentKind = iota
	keptObjects
	markers // cameras, lights, joints, empties and skinned meshes
	strayObjects
	mainObjects
)

func (c *contents) add(kind contentKind, box Box) {
	if kind > c.kind {
		*c = contents{kind, box}
	} else if kind == c.kind {
		c.box = c.box.Union(box)
	}
}

// placeGroups decides which nodes stay at the origin, and brings the pivots of nodes that only hold
// others to their contents. Left behind, such a node would hold the whole offset, and cure nothing.
func (v *pivoter) placeGroups() {
	nodes := v.Level.Nodes
	held, hasObject, isParent := make([]contents, len(nodes)), make([]bool, len(nodes)), make([]bool, len(nodes))
	for i, object := range v.Level.Objects {
		kind := [...]contentKind{
			Main: mainObjects, MovedStray: strayObjects, Backdrop: strayObjects, KeptStray: keptObjects,
		}[v.Roles[i]]
		if nodes[object.Node].Pin == Skinned {
			kind = min(kind, markers)
		}
		held[object.Node], hasObject[object.Node] = contents{kind, v.local[i]}, true
	}
	v.markStayers(hasObject)
	for i := len(nodes) - 1; i >= 0; i-- {
		switch {
		case v.Moves[i].stays:
			held[i].add(keptObjects, Box{})
		case hasObject[i]:
		case !isParent[i] || nodes[i].Pin != "":
			if held[i].kind >= strayObjects && !aroundOrigin(held[i].box) {
				v.booms++
			}
			held[i].add(markers, Box{})
		default:
			v.Moves[i].pivot = v.groupPivot(i, held[i])
		}
		if parent := nodes[i].Parent; parent != NoParent {
			isParent[parent] = true
			held[parent].add(held[i].kind, nodes[i].Local.around(held[i].box))
		}
	}
}

// markStayers marks the kept strays, and what belongs with them at the origin: their joints, the
// groups that hold only them, and whatever hangs from those.
func (v *pivoter) markStayers(hasObject []bool) {
	nodes := v.Level.Nodes
	kept, moving := make([]bool, len(nodes)), make([]bool, len(nodes))
	type skin struct {
		joints *int
		kept   bool
	}
	marked := map[skin]bool{}
	for i, object := range v.Level.Objects {
		marks := moving
		if v.Roles[i] == KeptStray {
			marks, v.Moves[object.Node].stays = kept, true
		}
		marks[object.Node] = true
		if len(object.Joints) == 0 || marked[skin{&object.Joints[0], v.Roles[i] == KeptStray}] {
			continue
		}
		marked[skin{&object.Joints[0], v.Roles[i] == KeptStray}] = true
		for _, joint := range object.Joints {
			marks[joint] = true
		}
	}
	for i := len(nodes) - 1; i >= 0; i-- {
		if parent := nodes[i].Parent; parent != NoParent {
			kept[parent], moving[parent] = kept[parent] || kept[i], moving[parent] || moving[i]
		}
	}
	for i, node := range nodes {
		if !hasObject[i] && !moving[i] {
			v.Moves[i].stays = kept[i] || node.Parent != NoParent && v.Moves[node.Parent].stays && v.nearerOrigin(i)
		}
	}
}

// groupPivot keeps a pivot that someone placed among the group's contents, such as a hinge.
func (v *pivoter) groupPivot(node int, held contents) Vec {
	if held.kind <= keptObjects {
		return Vec{}
	}
	origin := v.footings[node].origin
	want, step := origin.Add(held.box.Centre()), pivotStep(held.box)
	placed := held.kind == markers || v.Level.Nodes[node].Local.Translation != Vec{}
	if placed && aroundOrigin(held.box) {
		want, step = origin, 0
	}
	f := v.frames[v.key(node, 0)]
	if f == nil {
		return want.Sub(origin)
	}
	return f.pivotAt(want, step).Sub(origin)
}
