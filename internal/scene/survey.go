package scene

import "math"

// Survey is what a level costs in precision, and what the mend does about it. It holds no geometry,
// so it is small enough to keep.
type Survey struct {
	Objects   []Measured
	All, Main Box // before the mend
	Offset    Vec
	Grid      float64 // the coarsest step to which the main cluster's shared vertices are snapped
	Grain     float64 // the coarsest step in which the file holds the main cluster's vertices
	Storage   Storage // what sets Grain
	Lost      float64 // the coarsest step to which saving the file visibly rounded them; 0 if none shows
	Booms     int     // parents that must keep a pivot far from their contents

	Shared              int  // positions that several objects use
	SharedInPart        bool // some copies of meshes were too many to search
	Joinable            bool // Options.SharePivots would make a difference
	Split, SplitLiteral Seams
}

// Seams counts the shared positions that come apart.
type Seams struct {
	Count  int
	Widest float64
}

// Measured is one object, before and after the mend.
type Measured struct {
	Name                string
	Role                Role
	Pin                 Pin
	Sealed              bool
	Before, After       Standing
	Vertices, Triangles int
	Moved               float64 // the furthest that any coordinate went, apart from the offset
}

// Standing is where an object is, and how many of its triangles lose their area to rounding there.
type Standing struct {
	Box       Box
	Pivot     Vec
	Collapsed int
}

// Inflation returns how many times wider a sphere about the pivot must be than one about the centre.
func (s Standing) Inflation() float64 {
	half, arm := s.Box.Size().Scale(0.5), s.Box.Centre().Sub(s.Pivot)
	if half.Length() == 0 {
		return 1
	}
	return half.Add(Vec{math.Abs(arm[0]), math.Abs(arm[1]), math.Abs(arm[2])}).Length() / half.Length()
}

// Rounding rounds positions to a format. to may be from.
type Rounding func(to, from []Vec)

// ToSingles is the Rounding of float32.
func ToSingles(to, from []Vec) {
	for i := range from {
		for axis, x := range &from[i] {
			to[i][axis] = float64(float32(x))
		}
	}
}

// surveyor holds the mended hierarchy, and room to work in.
type surveyor struct {
	*Plan
	work           *Work
	round          Rounding
	after          []Affine
	exact, rounded []Vec
	mended         []Vec
}

// NewSurvey measures a plan. round rounds to the format in which triangles may collapse.
func NewSurvey(work *Work, plan *Plan, round Rounding) (*Survey, error) {
	level := plan.Level
	s := surveyor{Plan: plan, work: work, round: round}
	s.after = level.compose(func(node int) Affine {
		return Affine{level.Nodes[node].Local.Linear, plan.Moves[node].Translation}
	})
	for node, move := range plan.Moves {
		if move.posed { // measure it where its joints will draw it
			s.after[node].Translation = s.after[node].Apply(move.pivot.Scale(-1))
		}
	}
	total, largest := 0, 0
	for _, object := range level.Objects {
		total += (len(object.Mesh.Points) + object.Mesh.Triangles) * object.Copies()
		largest = max(largest, len(object.Mesh.Points))
	}
	work.stage(1, total)
	s.exact, s.rounded, s.mended = make([]Vec, largest), make([]Vec, largest), make([]Vec, largest)

	survey := &Survey{All: NoBox(), Main: plan.main, Offset: plan.Offset, Booms: plan.booms}
	survey.Objects = make([]Measured, len(level.Objects))
	for i := range level.Objects {
		if err := s.measureObject(i, &survey.Objects[i]); err != nil {
			return nil, err
		}
		survey.All = survey.All.Union(plan.boxes[i])
	}
	s.findGrain(survey)
	return survey, s.checkSeams(survey)
}

func (s *surveyor) measureObject(i int, m *Measured) error {
	object := &s.Level.Objects[i]
	*m = Measured{
		Name: object.Name, Role: s.Roles[i], Pin: s.pins[i], Sealed: object.Mesh.Sealed,
		Before:    Standing{Box: s.boxes[i], Pivot: s.World[object.Node].Translation},
		After:     Standing{Box: s.boxes[i].Less(s.Shift(i)), Pivot: s.after[object.Node].Translation},
		Triangles: object.Mesh.Triangles * object.Copies(),
	}
	if m.Sealed {
		return nil
	}
	m.Vertices = len(object.Mesh.Points) * object.Copies()
	for copy := range object.Copies() {
		if err := s.follow(i, copy, m); err != nil {
			return err
		}
		if err := s.countCollapsed(object.Mesh, m); err != nil {
			return err
		}
	}
	return nil
}

// follow finds one copy's world positions: exact, rounded where they are, and rounded once mended.
func (s *surveyor) follow(i, copy int, m *Measured) error {
	object, shift := &s.Level.Objects[i], s.Shift(i)
	before, after, edit := object.Place(&s.World[object.Node], copy), s.after[object.Node], s.VertexEdit(i)
	if object.Instances != nil {
		instance := s.InstanceAfter(i, copy)
		after = after.Times(&instance)
	}
	return s.work.Each(len(object.Mesh.Points), func(from, to int) {
		was, is := object.Mesh.Points[from:to], s.mended[from:to]
		for k := range was {
			is[k][0] = float64(edit.Along(0, was[k][0]))
			is[k][1] = float64(edit.Along(1, was[k][1]))
			is[k][2] = float64(edit.Along(2, was[k][2]))
		}
		exact, rounded := before.place(s.exact[from:to], was), s.rounded[from:to]
		after.place(is, is)
		for k := range exact {
			for axis := range 3 {
				if moved := math.Abs(exact[k][axis] - shift[axis] - is[k][axis]); moved > m.Moved {
					m.Moved = moved
				}
			}
		}
		s.round(rounded, exact)
		s.round(is, is)
	})
}

func (s *surveyor) countCollapsed(mesh *Mesh, m *Measured) error {
	for _, part := range mesh.Parts {
		if part.Shape != Triangles {
			continue
		}
		err := s.work.Each(len(part.Corners)/3, func(from, to int) {
			for t := part.Corners[3*from : 3*to]; len(t) >= 3; t = t[3:] {
				before, after := flat(s.rounded, t[0], t[1], t[2]), flat(s.mended, t[0], t[1], t[2])
				if !before && !after || flat(s.exact, t[0], t[1], t[2]) {
					continue
				}
				if before {
					m.Before.Collapsed++
				}
				if after {
					m.After.Collapsed++
				}
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// flat reports whether a triangle has no area. One with a corner that overflowed has none.
func flat(points []Vec, i, j, k uint32) bool {
	a, b, c := &points[i], &points[j], &points[k]
	ux, uy, uz := b[0]-a[0], b[1]-a[1], b[2]-a[2]
	vx, vy, vz := c[0]-a[0], c[1]-a[1], c[2]-a[2]
	nx := float64(uy*vz) - float64(uz*vy)
	ny := float64(uz*vx) - float64(ux*vz)
	nz := float64(ux*vy) - float64(uy*vx)
	area := math.Abs(nx) + math.Abs(ny) + math.Abs(nz)
	return !(area > 0 && area <= math.MaxFloat64)
}

func (s *surveyor) checkSeams(survey *Survey) (err error) {
	survey.Shared, survey.SharedInPart, survey.Joinable = s.seams.count, s.seams.partial, s.joinable
	footings := s.Level.footings(func(node int) Vec { return s.Moves[node].Translation })
	ours := func(c corner) Vec {
		object := &s.Level.Objects[c.object]
		at := s.VertexEdit(int(c.object)).Apply(object.Mesh.Points[c.point])
		if object.Instances != nil {
			instance := s.InstanceAfter(int(c.object), int(c.copy))
			at = instance.applySingle(at)
		}
		footing := footings[object.Node]
		if at = at.Add(footing.origin.Single()).Single(); footing.anchor != NoParent {
			at = s.after[footing.anchor].applySingle(at)
		}
		return at
	}
	if survey.Split.Count, survey.Split.Widest, err = s.seams.split(s.work, ours); err != nil {
		return err
	}
	middle := centre32(survey.All)
	literal := func(c corner) Vec {
		object := &s.Level.Objects[c.object]
		place, centre := object.Place(&s.World[object.Node], int(c.copy)), centre32(s.boxes[c.object])
		vertex := place.Apply(object.Mesh.Points[c.point]).Single().Sub(centre).Single()
		return vertex.Add(centre.Sub(middle).Single()).Single()
	}
	survey.SplitLiteral.Count, survey.SplitLiteral.Widest, err = s.seams.split(s.work, literal)
	return err
}

// centre32 returns the centre of a box as float32 arithmetic finds it.
func centre32(b Box) Vec { return b.Min.Single().Add(b.Max.Single()).Single().Scale(0.5) }
