package scene

import "slices"

const (
	// backdropRatio is how many times wider than the level a backdrop is, at least.
	backdropRatio = 8
	// backdropLeast is its least width in units. Anything smaller is likelier to be a room around its furniture.
	backdropLeast = 10_000
	// groundPoints is the most vertices in a ground plane. Unity's has 121.
	groundPoints = 128
)

// findRoles is findMain, except that a sky box or a ground plane does not join everything in or on it
// into one cluster. It errs towards one cluster, which moves whole and so breaks nothing.
func (p *Plan) findRoles() ([]Role, Box) {
	vast, around, narrowest := vastest(p.boxes)
	size := around.Size()
	// A dome is half as tall as it is wide. Terrain is flat too, but is part of the level.
	isSky := 3*min(size[0], size[1], size[2]) >= size.Largest()
	isGround := isFlat(around) && p.pointsIn(vast) <= groundPoints
	if !isSky && !isGround || size.Largest() < backdropLeast || !slices.Contains(vast, false) || p.seams.join(vast) {
		return findMain(p.boxes)
	}
	roles, main := p.without(vast, findMain)
	holdsLevel := around.apart(BoxOf(main.Centre())) == 0
	if isGround {
		holdsLevel = around.apart(main) <= reach(main, 1)
	}
	if !holdsLevel || narrowest < backdropRatio*main.Size().Largest() {
		return findMain(p.boxes)
	}
	if isGround {
		p.ground = &around
	}
	return roles, main
}

func (p *Plan) pointsIn(marked []bool) (points int) {
	for i, object := range p.Level.Objects {
		switch {
		case marked[i] && object.Mesh.Sealed:
			points += object.Mesh.Triangles * object.Copies()
		case marked[i]:
			points += len(object.Mesh.Points) * object.Copies()
		}
	}
	return points
}

// without runs a search for the main cluster on all but the backdrops.
func (p *Plan) without(backdrops []bool, find func([]Box) ([]Role, Box)) ([]Role, Box) {
	var rest []Box
	for i, box := range p.boxes {
		if !backdrops[i] {
			rest = append(rest, box)
		}
	}
	within, main := find(rest)
	roles := make([]Role, len(backdrops))
	for i := range roles {
		if roles[i] = Backdrop; !backdrops[i] {
			roles[i], within = within[0], within[1:]
		}
	}
	return roles, main
}

// rolesAround makes the cluster of the chosen object the main one.
func (p *Plan) rolesAround(chosen int) ([]Role, Box) {
	backdrops, place := make([]bool, len(p.Roles)), chosen
	for i, role := range p.Roles {
		if backdrops[i] = role == Backdrop && p.Roles[chosen] != Backdrop; backdrops[i] && i < chosen {
			place--
		}
	}
	return p.without(backdrops, func(boxes []Box) ([]Role, Box) { return findAround(boxes, place) })
}

// vastest marks the widest box and those of about its size, since a sky box may be six faces and a sea.
// It also returns the box around them, and the width of the narrowest.
func vastest(boxes []Box) (vast []bool, around Box, narrowest float64) {
	widest := 0.0
	for _, box := range boxes {
		widest = max(widest, box.Size().Largest())
	}
	vast, around, narrowest = make([]bool, len(boxes)), NoBox(), widest
	for i, box := range boxes {
		if width := box.Size().Largest(); backdropRatio*width > widest {
			vast[i], around, narrowest = true, around.Union(box), min(narrowest, width)
		}
	}
	return vast, around, narrowest
}

// join reports whether a marked object shares a vertex with an unmarked one. They then need one grid.
func (s *seams) join(marked []bool) bool {
	const byMarked, byOthers = 1, 2
	users := make([]uint8, s.count)
	for i := range uint32(s.corners.Len()) {
		c, by := s.corners.At(i), uint8(byOthers)
		if marked[c.object] {
			by = byMarked
		}
		if users[c.seam] |= by; users[c.seam] == byMarked|byOthers {
			return true
		}
	}
	return false
}
