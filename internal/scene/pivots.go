package scene

// pivoter chooses the new pivots. Moving a node's pivot to a point of its own space, and taking that
// point from its vertices and its children, leaves the world as it was under any rotation or scale.
type pivoter struct {
	*Plan
	share    bool
	footings []footing
	frames   map[frameKey]*frame
	frameOf  []*frame // for each object that moves
	centred  map[*Mesh]*Edit
}

func (p *Plan) choosePivots(share bool) {
	v := pivoter{Plan: p, share: share, frames: map[frameKey]*frame{}, centred: map[*Mesh]*Edit{}}
	v.footings = p.Level.footings(func(node int) Vec { return p.Level.Nodes[node].Local.Translation })
	v.layGrids()
	p.Edits = make([]*Edit, len(p.Level.Objects))
	for _, object := range p.Level.Objects {
		p.pins = append(p.pins, p.Level.Nodes[object.Node].Pin)
	}
	for _, users := range v.editGroups() {
		v.edit(users)
	}
	v.placeGroups()
}

func (v *pivoter) key(node, shell int) frameKey {
	if anchor := v.footings[node].anchor; anchor != NoParent {
		return frameKey{v.World[anchor], shell}
	}
	return frameKey{Identity, shell}
}

func (v *pivoter) layGrids() {
	shellOf := make([]int, len(v.Roles))
	for n, shell := range shells(v.boxes, v.Roles, v.Offset) {
		for _, i := range shell {
			shellOf[i] = n + 1
		}
	}
	v.frameOf = make([]*frame, len(v.Roles))
	for i, object := range v.Level.Objects {
		if v.Roles[i] == KeptStray {
			continue
		}
		if v.Roles[i] == Backdrop {
			shellOf[i] = -1 // its coarse grid must reach nothing that it encloses
		}
		key := v.key(object.Node, shellOf[i])
		if v.frames[key] == nil {
			v.frames[key] = &frame{box: NoBox()}
		}
		v.frameOf[i] = v.frames[key]
		v.frameOf[i].box = v.frameOf[i].box.Union(v.local[i].Moved(v.footings[object.Node].origin))
	}
	for key, f := range v.frames {
		if key.axes == Identity {
			f.settle(v.Offset)
		} else {
			f.settle(roundCentre(f.box))
		}
	}
}

// editGroups returns the sets of objects that get one Edit, so that a shared mesh stays shared.
func (v *pivoter) editGroups() (groups [][]int) {
	type use struct {
		mesh   *Mesh
		pinned bool
	}
	index := map[use]int{}
	for i, object := range v.Level.Objects {
		pinned := v.pins[i] != ""
		switch {
		case v.Roles[i] == KeptStray || object.Mesh.Sealed || object.Instances != nil && pinned:
		case object.Instances != nil:
			groups = append(groups, []int{i})
		default:
			at, known := index[use{object.Mesh, pinned}]
			if !known {
				at = len(groups)
				groups = append(groups, nil)
				index[use{object.Mesh, pinned}] = at
			}
			groups[at] = append(groups[at], i)
		}
	}
	return groups
}

func (v *pivoter) edit(users []int) {
	lead, snapped := v.lead(users)
	node, box, f := v.Level.Objects[lead].Node, v.local[lead], v.frameOf[lead]
	origin, step := v.footings[node].origin, pivotStep(box)
	want := origin.Add(box.Centre())
	pinned := v.pins[lead] != ""
	joinable := snapped && !pinned && len(users) == 1 && v.footings[node].anchor == node && f.box != box
	switch v.joinable = v.joinable || joinable; {
	case v.share && joinable:
		want, v.pins[lead] = f.centre, Joined
	case pinned || box.Centre().Largest() <= step:
		if !snapped {
			return
		}
		want, step = origin, 0
	}
	pivot := f.pivotAt(want, step)
	edit := &Edit{pivot: pivot.Sub(origin)}
	if object := &v.Level.Objects[lead]; object.Instances != nil {
		edit.mesh = v.centreInstanced(object.Mesh)
	}
	if snapped {
		edit.frame, edit.origin, edit.within = f, origin, pivot.Sub(f.centre)
	}
	for _, i := range users {
		node := v.Level.Objects[i].Node
		v.Edits[i], v.Moves[node].pivot = edit, edit.pivot
		if at, f := v.footings[node].origin, v.frameOf[i]; snapped && i != lead && v.seams.shares[i] {
			v.Moves[node].pivot = snap(at.Add(edit.pivot).Sub(f.centre), f.grid).Add(f.centre).Sub(at)
		}
	}
}

// centreInstanced centres a mesh whose vertices are far out. Left there, they would need instance
// translations as large to bring them back, which float32 would round.
func (v *pivoter) centreInstanced(mesh *Mesh) *Edit {
	edit, known := v.centred[mesh]
	if !known {
		if box := BoxOf(mesh.Points...); !aroundOrigin(box) {
			edit = &Edit{pivot: roundCentre(box)}
		}
		v.centred[mesh] = edit
	}
	return edit
}

// lead returns the user whose frame decides a mesh's pivot, and whether to snap to its grid. That is
// worth it only if it shares vertices, and safe only if no other user magnifies the rounding.
func (v *pivoter) lead(users []int) (lead int, snapped bool) {
	stretch := func(i int) float64 { return v.World[v.Level.Objects[i].Node].Linear.stretch() }
	rank := func(i int) (rank int) {
		if v.Roles[i] == Main {
			rank += 4
		}
		if v.seams.shares[i] {
			rank += 2
		}
		if node := v.Level.Objects[i].Node; v.footings[node].anchor != node {
			rank++
		}
		return rank
	}
	lead, largest := users[0], 0.0
	for _, i := range users {
		if largest = max(largest, stretch(i)); rank(i) > rank(lead) {
			lead = i
		}
	}
	return lead, v.seams.shares[lead] && v.Level.Objects[lead].Instances == nil && largest <= 1.001*stretch(lead)
}
