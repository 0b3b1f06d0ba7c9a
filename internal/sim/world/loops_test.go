package world

import (
	"math"
	"testing"
)

// These tests write each model again as a game would, in plain float32, and share only its inputs.

type vec32 [3]float32

func narrow(v Vec) vec32 { return vec32{float32(v[0]), float32(v[1]), float32(v[2])} }

func (v vec32) plus(w vec32) vec32  { return vec32{v[0] + w[0], v[1] + w[1], v[2] + w[2]} }
func (v vec32) minus(w vec32) vec32 { return vec32{v[0] - w[0], v[1] - w[1], v[2] - w[2]} }
func (v vec32) times(k float32) vec32 {
	return vec32{float32(v[0] * k), float32(v[1] * k), float32(v[2] * k)}
}

func (v vec32) pixel(focal float64) Point {
	return Point{float64(v[0]) / float64(v[2]) * focal, float64(v[1]) / float64(v[2]) * focal}
}

func eachScene(t *testing.T, test func(t *testing.T, s Scene)) {
	for name, site := range map[string]Vec{"origin": {}, "near": {900, 20, 3}, "far": {70001, 65536, 1234.5}} {
		t.Run(name, func(t *testing.T) { test(t, metres(site)) })
	}
}

func apart(p, q Point) float64 { return math.Hypot(p.X-q.X, p.Y-q.Y) }

func checkFigure(t *testing.T, name string, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) <= 1e-6*want+1e-12) {
		t.Errorf("%s is %v, want %v", name, got, want)
	}
}

func TestAimMatchesALoop(t *testing.T) {
	eachScene(t, func(t *testing.T, s Scene) {
		sweep, eye := Aim(s), narrow(s.Site)
		var miss float64
		for i, asked := range sweep.Asked {
			length := math.Sqrt(asked.X*asked.X + asked.Y*asked.Y + s.Focal*s.Focal)
			direction := narrow(Vec{asked.X / length, asked.Y / length, s.Focal / length})
			target := eye.plus(direction.times(float32(s.Arm)))
			if want := target.minus(eye).pixel(s.Focal); sweep.Landed[i] != want {
				t.Fatalf("sample %d lands at %v, want %v", i, sweep.Landed[i], want)
			}
			miss = max(miss, apart(sweep.Landed[i], asked))
		}
		checkFigure(t, "the miss", sweep.Miss, miss)
	})
}

func TestMeshMatchesALoop(t *testing.T) {
	eachScene(t, func(t *testing.T, s Scene) {
		camera, flight := narrow(s.Site), Mesh(s)
		exactPixel := func(v Vec) Point { return Point{v[0] / v[2] * s.Focal, v[1] / v[2] * s.Focal} }
		var wobble, relativeWobble, shift float64
		for frame, pose := range flight.Poses {
			phase := bearing(float64(frame) * 15)
			centre := Vec{phase[0] * 0.12, phase[1] * 0.06, 2.5}.Scale(s.Size)
			position := narrow(s.Site.Add(centre))
			seen := position.minus(camera)
			shift = max(shift, apart(seen.pixel(s.Focal), exactPixel(centre)))
			for i, vertex := range turned(ship, 20+mul(14, phase[1])) {
				vertex = vertex.Scale(s.Size)
				world := position.plus(narrow(vertex)).minus(camera).pixel(s.Focal)
				relative := position.minus(camera).plus(narrow(vertex)).pixel(s.Focal)
				if pose.World[i] != world || pose.Relative[i] != relative {
					t.Fatalf("frame %d, vertex %d: %v and %v, want %v and %v", frame, i, pose.World[i], pose.Relative[i], world, relative)
				}
				rigid := exactPixel(Vec{float64(seen[0]), float64(seen[1]), float64(seen[2])}.Add(vertex))
				wobble = max(wobble, apart(world, rigid))
				relativeWobble = max(relativeWobble, apart(relative, rigid))
			}
		}
		checkFigure(t, "the wobble", flight.Wobble, wobble)
		checkFigure(t, "the symptom", MeshWobble.Measure(s), wobble)
		checkFigure(t, "the relative wobble", flight.RelativeWobble, relativeWobble)
		checkFigure(t, "the symptom, drawn relative to the camera", MeshWobble.Measure(s.Relative()), relativeWobble)
		checkFigure(t, "the shift", flight.Shift, shift)
	})
}

func TestSeamsMatchALoop(t *testing.T) {
	eachScene(t, func(t *testing.T, s Scene) {
		joints := Seams(s)
		var widest, open, wide, overlap float64
		for i, got := range joints.Cracks {
			edge, along := trials[i].spot.Scale(s.Piece), trials[i].facing
			var ends [2]vec32
			for piece, reach := range []float64{s.Piece / 2, -s.Piece * trials[i].share} {
				pivot := narrow(s.Site.Add(edge.Add(along.Scale(-reach))))
				ends[piece] = pivot.plus(narrow(along.Scale(reach)))
			}
			d := ends[1].minus(ends[0])
			if want := float64(float64(d[0])*along[0]) + float64(float64(d[1])*along[1]); got != want {
				t.Fatalf("joint %d opens by %v, want %v", i, got, want)
			}
			widest = max(widest, got)
			open += count(got > 0)
			wide += count(got > 0.001)
			overlap += count(got < 0)
		}
		checkFigure(t, "the widest crack", joints.Widest, widest)
		checkFigure(t, "the symptom", OpenSeams.Measure(s), widest)
		checkFigure(t, "the share open", joints.Open, open/400)
		checkFigure(t, "the share wide", joints.Wide, wide/400)
		checkFigure(t, "the share overlapping", joints.Overlap, overlap/400)
	})
}

func TestCollisionMatchesALoop(t *testing.T) {
	eachScene(t, func(t *testing.T, s Scene) {
		var missed, wrong, sunk float64
		for _, trial := range trials {
			origin, normal := trial.spot.Add(Vec{1, 1, 1}), trial.facing
			beside := origin.Add(Vec{-normal[1], normal[0]}.Scale(trial.share - 0.5))
			depth := func(from Vec, truth float64) float32 {
				d := narrow(s.Site.Add(from.Add(normal.Scale(truth)))).minus(narrow(s.Site.Add(origin)))
				return float32(d[0]*float32(normal[0])) + float32(d[1]*float32(normal[1]))
			}
			solid := depth(origin, s.Thickness) > 0
			if !solid || depth(beside, s.Thickness/2) <= 0 {
				missed++
			}
			if solid && depth(beside, -s.Thickness/2) > 0 {
				wrong++
			}
			if depth(beside, -s.Epsilon) >= 0 {
				sunk++
			}
		}
		c := Collision(s)
		got := Vec{c.Missed, c.False, c.Sunk}
		if want := (Vec{missed / Trials, wrong / Trials, sunk / Trials}); got != want {
			t.Errorf("%+v, want %+v", got, want)
		}
	})
}

func TestMovementMatchesALoop(t *testing.T) {
	eachScene(t, func(t *testing.T, s Scene) {
		sin, cos := math.Sincos(s.Heading * math.Pi / 180)
		velocity, position := narrow(Vec{cos * s.Speed, sin * s.Speed}), narrow(s.Site)
		for range MovementTicks {
			position = position.plus(velocity.times(1 / float32(s.Tick)))
		}
		x, y := float64(position[0])-s.Site[0], float64(position[1])-s.Site[1]
		got := Movement(s)
		if got.Got[MovementTicks] != (Point{x, y}) {
			t.Errorf("ends at %v, want (%v, %v)", got.Got[MovementTicks], x, y)
		}
		trip := s.Speed * MovementTicks / s.Tick
		if want := math.Hypot(x-cos*trip, y-sin*trip) / trip; math.Abs(got.Error-want) > 1e-12 {
			t.Errorf("it is off by %v of its trip, want %v", got.Error, want)
		}
		if speed, heading := math.Hypot(x, y)*s.Tick/MovementTicks, math.Atan2(y, x)*180/math.Pi; math.Abs(got.Speed-speed) > 1e-12 || math.Abs(got.Heading-heading) > 1e-9 {
			t.Errorf("speed %v on heading %v, want %v on %v", got.Speed, got.Heading, speed, heading)
		}
	})
}
