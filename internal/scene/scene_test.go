package scene

import (
	"context"
	"math"
	"math/rand/v2"
	"testing"
)

func cube(x, y, z, size float64) Box { return Box{Vec{x, y, z}, Vec{x + size, y + size, z + size}} }

func (l *Level) addObject(parent int, local Affine, points []Vec) {
	l.Nodes = append(l.Nodes, Node{Parent: parent, Local: local})
	l.Objects = append(l.Objects, Object{Node: len(l.Nodes) - 1, Mesh: &Mesh{Points: points}})
}

func surveyOf(t *testing.T, level *Level, options Options) (*Plan, *Survey) {
	t.Helper()
	work := NewWork(context.Background(), nil)
	plan, err := NewPlan(work, level, options)
	if err != nil {
		t.Fatal(err)
	}
	survey, err := NewSurvey(work, plan, ToSingles)
	if err != nil {
		t.Fatal(err)
	}
	return plan, survey
}

func row(n int, first Box, step float64) (boxes []Box) {
	for i := range n {
		boxes = append(boxes, first.Moved(Vec{step * float64(i), 0, 0}))
	}
	return boxes
}

func TestStrays(t *testing.T) {
	rooms, door := row(10, cube(50_000, 0, 0, 500), 500), cube(0, 0, 0, 200)
	sky, sea := cube(-1e5, -1e5, -1e5, 2e5), Box{Vec{-9e4, -1, -9e4}, Vec{9e4, -1, 9e4}}
	slab := Box{Vec{-500, -0.1, -500}, Vec{500, 0.1, 500}}
	var faces []Box
	for axis := range 3 {
		low, high := sky, sky
		low.Max[axis], high.Min[axis] = sky.Min[axis], sky.Max[axis]
		faces = append(faces, low, high)
	}
	for name, c := range map[string]struct{ main, kept, moved, backdrop []Box }{
		"doors at the origin":              {main: rooms, kept: []Box{door, cube(3, 3, 3, 0.01), cube(-300, 0, 0, 50)}},
		"more doors than rooms":            {main: rooms[:2], kept: row(300, door, 0.1)},
		"one room and one door":            {main: rooms[:1], kept: []Box{door}},
		"strays elsewhere":                 {main: rooms, kept: []Box{door}, moved: []Box{cube(0, 9000, 0, 100), cube(1e7, 0, 0, 1), cube(-1e6, 0, 0, 2000)}},
		"a level at the origin":            {main: row(10, door, 200), moved: []Box{cube(9e4, 0, 0, 1), cube(-9e4, 0, 0, 1)}},
		"props scattered thinly":           {main: row(100, cube(50_000, 0, 0, 1), 100), kept: []Box{cube(0, 0, 0, 2)}},
		"a table and a chair":              {main: []Box{cube(0, 0, 0, 0.5), cube(2, 0, 0, 1)}},
		"two halves of equal worth":        {main: []Box{cube(-9e4, 0, 0, 10), cube(9e4, 0, 0, 10)}},
		"nothing but points":               {main: row(3, cube(5, 5, 5, 0), 0)},
		"a sky box":                        {main: rooms, kept: []Box{door}, moved: []Box{cube(0, 9000, 0, 100)}, backdrop: []Box{sky}},
		"six faces and a sea":              {main: rooms, kept: []Box{door}, backdrop: append(faces, sea)},
		"a dome about the level":           {main: rooms, kept: []Box{door}, backdrop: []Box{{Vec{2e4, 0, -3e4}, Vec{8e4, 3e4, 3e4}}}},
		"a centred level in a sky box":     {main: row(10, door, 200), backdrop: []Box{sky}},
		"a sky box that the level touches": {main: []Box{sky, cube(99_000, 99_000, 99_000, 1000), cube(98_000, 99_000, 99_000, 1000)}},
		"a village on a ground plane":      {main: rooms, moved: []Box{door}, backdrop: []Box{sea}},
		"a village among hills":            {main: append([]Box{{Vec{-9e4, -1, -9e4}, Vec{9e4, 9e3, 9e4}}, door}, rooms...)},
		"a slab at the origin":             {main: row(3, cube(50_000, 0, 0, 10), 20), kept: []Box{slab, cube(0, 0, 0, 2)}},
		"a flat level and two lost props":  {main: []Box{slab}, moved: row(2, cube(50_000, 0, 0, 10), 20)},
		"furniture in a room":              {main: append(row(9, cube(600, 0, 0, 5), 5), cube(0, 0, 0, 1000), cube(1, 1, 1, 5))},
	} {
		var level Level
		var want []Role
		for role, boxes := range [][]Box{Main: c.main, KeptStray: c.kept, MovedStray: c.moved, Backdrop: c.backdrop} {
			for _, box := range boxes {
				level.addObject(NoParent, Identity, box.Corners())
				want = append(want, Role(role))
			}
		}
		for _, keep := range []bool{true, false} {
			_, survey := surveyOf(t, &level, Options{KeepStrays: keep})
			for i, o := range survey.Objects {
				if !keep && want[i] == KeptStray {
					want[i] = MovedStray
				}
				if o.Role != want[i] {
					t.Errorf("%s: object %d has role %d, not %d", name, i, o.Role, want[i])
				}
			}
			if off := survey.Offset.Sub(survey.Main.Centre()).Largest(); off > 0.5 {
				t.Errorf("%s: the offset is %v from the centre", name, off)
			}
		}
	}
}

// randomLevel draws each object's vertices from one pool, so that many are shared. Some objects
// hang from a folder, or from another object.
func randomLevel(random *rand.Rand) *Level {
	size := math.Ldexp(1+random.Float64(), random.IntN(30)-10)
	var centre Vec
	for axis := range centre {
		centre[axis] = size * random.NormFloat64() * math.Pow10(random.IntN(6)-1)
	}
	pool, single := make([]Vec, 30), random.IntN(2) == 0
	for i := range pool {
		if pool[i] = centre.Add(Vec{random.Float64(), random.Float64() / 50, random.Float64()}.Scale(size)); single {
			pool[i] = pool[i].Single()
		}
	}
	level := &Level{Nodes: []Node{{Parent: NoParent, Local: Identity}}}
	for range 2 + random.IntN(10) {
		points := []Vec{pool[0]}
		for range random.IntN(6) {
			points = append(points, pool[random.IntN(len(pool))])
		}
		level.addObject(random.IntN(len(level.Nodes)+1)-1, Identity, points)
	}
	return level
}

func TestTheMendOpensNoSeamsAndMovesNothingFar(t *testing.T) {
	random, literal := rand.New(rand.NewPCG(5, 6)), 0
	for trial := range 2000 {
		level := randomLevel(random)
		plan, survey := surveyOf(t, level, Options{})
		ulp := gap32(survey.Main.Less(survey.Offset).Largest())
		landed, users, moved := map[Vec][3]float32{}, map[Vec]map[int]bool{}, 0.0
		for i, o := range level.Objects {
			var translation [3]float32
			for node := o.Node; node != NoParent; node = level.Nodes[node].Parent {
				for axis, x := range plan.Moves[node].Translation {
					translation[axis] += float32(x)
				}
			}
			for _, point := range o.Mesh.Points {
				at := plan.Edits[i].Apply(point).Narrow()
				for axis := range at {
					at[axis] += translation[axis]
				}
				if before, met := landed[point]; met && before != at {
					t.Fatalf("trial %d: %v went to both %v and %v", trial, point, before, at)
				} else if !met {
					landed[point], users[point] = at, map[int]bool{}
				}
				users[point][i], moved = true, max(moved, point.Sub(plan.Offset).Sub(Widen(at)).Largest())
			}
			if box := survey.Objects[i].After; box.Pivot.Sub(box.Box.Centre()).Largest() > box.Box.Size().Largest()/32+2*ulp {
				t.Fatalf("trial %d: pivot %v in %v", trial, box.Pivot, box.Box)
			}
		}
		shared := 0
		for _, objects := range users {
			shared += min(1, len(objects)-1)
		}
		if moved > ulp || survey.Split.Count != 0 || survey.Shared != shared {
			t.Fatalf("trial %d: moved %g of %g; %d split; found %d of %d shared", trial, moved, ulp, survey.Split.Count, survey.Shared, shared)
		}
		literal += survey.SplitLiteral.Count
	}
	if literal == 0 {
		t.Error("the literal method opened no seam, so these levels test nothing")
	}
}

func TestSeamsThatRemainAreCounted(t *testing.T) {
	sin, cos := 0.6, 0.8
	turned := Affine{Linear: Linear{{cos, sin, 0}, {-sin, cos, 0}, {0, 0, 1}}}
	var level Level
	for i := range 20 {
		level.addObject(NoParent, turned, Box{Vec{5000 + 33*float64(i), 0.25, 0}, Vec{5033 + 33*float64(i), 70, 9}}.Corners())
	}
	_, survey := surveyOf(t, &level, Options{})
	if ulp := gap32(survey.Main.Less(survey.Offset).Largest()); survey.Shared != 76 || survey.Split.Count == 0 || survey.Split.Widest > 2*ulp {
		t.Errorf("%d shared, split %+v, ULP %g", survey.Shared, survey.Split, ulp)
	}
	if _, survey = surveyOf(t, &level, Options{SharePivots: true}); survey.Split.Count != 0 || survey.Objects[0].Pin != Joined {
		t.Errorf("with one pivot, split %+v", survey.Split)
	}
}

func TestCollapsedTriangles(t *testing.T) {
	var level Level
	level.addObject(NoParent, Identity, []Vec{{50_000, 0, 0}, {50_000.001, 0, 0}, {50_000, 1, 0}, {50_001, 0, 0}, {50_000.001, 0.5, 0}, {50_002, 0, 0}})
	// Two corners meet; three fall in line; one is fine; one never had an area.
	level.Objects[0].Mesh.Parts = []Part{{Shape: Triangles, Corners: []uint32{0, 1, 2, 0, 4, 2, 0, 3, 2, 0, 3, 5}}}
	level.Digit = 0.001
	_, survey := surveyOf(t, &level, Options{})
	if o := survey.Objects[0]; o.Before.Collapsed != 2 || o.After.Collapsed != 0 || survey.Storage != Decimals || survey.Grain != 0.001 {
		t.Errorf("%+v, grain %v", o, survey.Grain)
	}
}

func TestGrainSeesFloat32InText(t *testing.T) {
	level := Level{Digit: 1e-6}
	level.addObject(NoParent, Identity, []Vec{{50_000.003906, 0.1, 0}, {50_100.007812, 0, 7}})
	if _, survey := surveyOf(t, &level, Options{}); survey.Storage != Singles || survey.Grain != 0x1p-8 {
		t.Errorf("storage %v, grain %v", survey.Storage, survey.Grain)
	}
}

func TestBothZerosAreOnePosition(t *testing.T) {
	if negative := (Vec{math.Copysign(0, -1)}); pattern(&negative) != pattern(&Vec{}) {
		t.Error("−0 differs from 0")
	}
}

func TestASkyBoxCoarsensNothingInsideIt(t *testing.T) {
	var level Level
	for _, box := range append(row(10, cube(50_000.1, 0.1, 0.1, 8), 8), row(2, cube(50_000.1, 900.1, 0.1, 1), 1)...) {
		level.addObject(NoParent, Identity, box.Corners())
	}
	level.addObject(NoParent, Identity, cube(-1e6, -1e6, -1e6, 2e6).Corners())
	_, survey := surveyOf(t, &level, Options{KeepStrays: true})
	for i, o := range survey.Objects {
		if o.Moved > gap32(max(o.After.Box.Largest(), survey.Main.Less(survey.Offset).Largest())) || o.After.Box != o.Before.Box.Less(survey.Offset) {
			t.Errorf("object %d: %+v", i, o)
		}
	}
	if survey.Shared == 0 || survey.Split.Count != 0 || survey.Objects[12].Role != Backdrop {
		t.Errorf("%+v", survey)
	}
}
