package scene

// skinner keeps the nodes of skinned meshes free of transforms, since glTF ignores those and validators
// warn of them. The joints move such a mesh.
type skinner struct {
	*Plan
	objects map[int]int // by node, the skinned objects that have no transform yet
	edits   map[skinEdit]*Edit
}

type skinEdit struct {
	mesh  *Mesh
	pivot Vec
}

func newSkinner(p *Plan) skinner {
	s := skinner{Plan: p, objects: map[int]int{}, edits: map[skinEdit]*Edit{}}
	for i, object := range p.Level.Objects {
		if node := p.Level.Nodes[object.Node]; node.Pin == Skinned && node.Local == Identity && object.Instances == nil {
			s.objects[object.Node] = i
		}
	}
	return s
}

// holdStill moves a skinned node's pivot by what its translation would lose. The vertices follow, so that
// the bind pose stays in the level, unless that would make them larger than the centred level's own.
func (s skinner) holdStill(node int, back Vec) {
	i, isSkinned := s.objects[node]
	if !isSkinned || back == (Vec{}) {
		return
	}
	move, mesh := &s.Moves[node], s.Level.Objects[i].Mesh
	move.pivot = back
	room := max(s.local[i].Largest(), s.main.Less(s.Offset).Largest())
	if move.posed = mesh.Sealed || s.local[i].Less(back).Largest() > room; move.posed {
		s.Edits[i] = nil
		return
	}
	key := skinEdit{mesh, back}
	if s.edits[key] == nil {
		s.edits[key] = &Edit{pivot: back}
	}
	s.Edits[i] = s.edits[key]
}

// BindShift returns what is subtracted from a skinned object's vertices, which its skin must add back.
func (p *Plan) BindShift(object int) Vec {
	if edit := p.VertexEdit(object); edit != nil && p.Level.Objects[object].Joints != nil {
		return edit.pivot
	}
	return Vec{}
}
