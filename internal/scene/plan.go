package scene

// Plan is the mend: a new pivot for each object, and one offset for the level.
type Plan struct {
	Level  *Level
	Offset Vec      // subtracted from world positions
	World  []Affine // each node's world transform before the mend
	Moves  []Move   // for each node
	Roles  []Role   // for each object
	Edits  []*Edit  // for each object; objects that share a mesh and an Edit still share it afterwards

	main         Box
	ground       *Box  // a plane under the level, if there is one
	boxes, local []Box // each object's box in the world, and in its node
	seams        seams
	pins         []Pin // for each object
	joinable     bool  // SharePivots makes a difference
	booms        int   // pinned parents whose pivots lie far from their contents
	scratch      []Vec
}

// Move is what happens to a node. Its rotation and scale never change.
type Move struct {
	Translation Vec // the new local translation

	pivot Vec  // the new pivot, in the node's old coordinates
	stays bool // at the origin, while the level moves
	// posed marks a skinned mesh that only its joints move. Its vertices do not follow the pivot.
	posed bool
}

// Options are the user's choices.
type Options struct {
	KeepStrays bool // strays that sit at the origin stay there
	// SharePivots gives one pivot to objects that share vertices and each carry the same rotation or
	// scale. With pivots of their own, turning a shared vertex would round differently in each.
	SharePivots bool
	// Cluster is the number, from 1, of an object whose cluster is to be the main one. At 0 the largest is.
	Cluster int
}

// NewPlan finds the level's main cluster and plans its mend.
func NewPlan(work *Work, level *Level, options Options) (*Plan, error) {
	if len(level.Objects) == 0 {
		return nil, Faultf("The file holds no geometry: no faces, lines or points. Export it again with its meshes included.")
	}
	p := &Plan{Level: level, Moves: make([]Move, len(level.Nodes)), scratch: make([]Vec, batch)}
	p.World = level.compose(func(node int) Affine { return level.Nodes[node].Local })
	if err := p.measure(work); err != nil {
		return nil, err
	}
	if err := p.findSeams(work); err != nil {
		return nil, err
	}
	p.Roles, p.main = p.findRoles()
	if chosen := options.Cluster - 1; chosen >= 0 && chosen < len(p.Roles) && p.Roles[chosen] != Main {
		p.Roles, p.main = p.rolesAround(chosen)
	}
	p.Offset = roundCentre(p.main)
	if options.KeepStrays {
		p.keepStrays()
	}
	p.choosePivots(options.SharePivots)
	p.translate()
	return p, nil
}

// Shift returns what is subtracted from an object's world positions.
func (p *Plan) Shift(object int) Vec {
	if p.Roles[object] == KeptStray {
		return Vec{}
	}
	return p.Offset
}

// VertexEdit returns the edit of an object's mesh.
func (p *Plan) VertexEdit(object int) *Edit {
	if edit := p.Edits[object]; edit != nil && p.Level.Objects[object].Instances != nil {
		return edit.mesh
	}
	return p.Edits[object]
}

// InstanceAfter returns the new transform of one copy of an instanced object.
func (p *Plan) InstanceAfter(object, copy int) Affine {
	instance := p.Level.Objects[object].Instances[copy]
	if edit := p.VertexEdit(object); edit != nil {
		instance.Translation = instance.Apply(edit.pivot)
	}
	instance.Translation = p.Edits[object].Apply(instance.Translation)
	return instance
}

// eachPosition hands over an object's world positions in batches, each starting at point first of a copy.
func (p *Plan) eachPosition(work *Work, i int, visit func(copy, first int, positions []Vec)) error {
	object := &p.Level.Objects[i]
	for copy := range object.Copies() {
		place := object.Place(&p.World[object.Node], copy)
		err := work.Each(len(object.Mesh.Points), func(from, to int) {
			visit(copy, from, place.place(p.scratch, object.Mesh.Points[from:to]))
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (p *Plan) measure(work *Work) error {
	objects := p.Level.Objects
	p.boxes, p.local = make([]Box, len(objects)), make([]Box, len(objects))
	meshBoxes := map[*Mesh]Box{}
	for i := range objects {
		object := &objects[i]
		box, known := meshBoxes[object.Mesh]
		if !known {
			box = BoxOf(object.Mesh.Points...)
			meshBoxes[object.Mesh] = box
		}
		p.local[i] = object.boxInNode(box)
		if err := p.measureInWorld(work, i); err != nil {
			return err
		}
		inRange := max(p.boxes[i].Largest(), p.local[i].Largest(), p.World[object.Node].Translation.Largest()) <= MaxCoordinate
		if !inRange {
			return Faultf("The object %q reaches beyond %g, where float32 ends. Check its transform.",
				object.Name, MaxCoordinate)
		}
	}
	return nil
}

func (p *Plan) measureInWorld(work *Work, i int) error {
	object := &p.Level.Objects[i]
	if world := &p.World[object.Node]; object.Instances == nil && world.Linear == Unturned {
		p.boxes[i] = p.local[i].Moved(world.Translation)
		return work.Did(len(object.Mesh.Points))
	}
	p.boxes[i] = NoBox()
	return p.eachPosition(work, i, func(_, _ int, positions []Vec) {
		p.boxes[i] = p.boxes[i].Union(BoxOf(positions...))
	})
}

func (o *Object) boxInNode(mesh Box) Box {
	if o.Instances == nil {
		return mesh
	}
	box := NoBox()
	for i := range o.Instances {
		box = box.Union(o.Instances[i].around(mesh))
	}
	return box
}

func (p *Plan) keepStrays() {
	for _, i := range atOrigin(p.boxes, p.Roles, p.main) {
		if p.ground != nil && p.ground.apart(p.boxes[i]) <= p.boxes[i].Size().Largest() {
			continue // it stands on the ground, which moves
		}
		// A skinned mesh is drawn where its joints are, which may be in the level.
		if joints := p.Level.Objects[i].Joints; len(joints) == 0 || p.nearerOrigin(joints[0]) {
			p.Roles[i] = KeptStray
		}
	}
}

func (p *Plan) nearerOrigin(node int) bool {
	at := p.World[node].Translation
	return at.Largest() < p.main.apart(BoxOf(at))
}

// translate works out each node's new translation from the new pivots.
func (p *Plan) translate() {
	skins := newSkinner(p)
	for i, node := range p.Level.Nodes {
		move := &p.Moves[i]
		parent, above := Move{stays: true}, Unturned
		if node.Parent != NoParent {
			parent, above = p.Moves[node.Parent], p.World[node.Parent].Linear
		}
		back := parent.pivot
		switch {
		case parent.stays && !move.stays:
			back = back.Add(above.undo(p.Offset))
		case move.stays && !parent.stays:
			back = back.Sub(above.undo(p.Offset))
		}
		skins.holdStill(i, back)
		move.Translation = node.Local.Translation.Sub(back).Add(node.Local.Linear.Apply(move.pivot))
	}
}
