package world

// MeshDistance is how far the eye is from the model, in model lengths.
const MeshDistance = 2.5

const meshFrames = 24

// ship is a small spacecraft one unit long: nose, two rings of hull, wing tips and fin.
var ship = []Vec{
	{0.5, 0, 0},
	{0.17, 0.13, 0}, {0.17, 0, 0.14}, {0.17, -0.09, 0}, {0.17, 0, -0.14},
	{-0.37, 0.11, 0}, {-0.37, 0, 0.16}, {-0.37, -0.09, 0}, {-0.37, 0, -0.16},
	{-0.47, -0.03, 0.47}, {-0.47, -0.03, -0.47}, {-0.5, 0.33, 0}, {-0.13, 0.12, 0},
}

// MeshLines are the model's edges, as strokes through its vertices.
var MeshLines = [][]int{
	{0, 1, 2, 3, 4, 1, 12, 5, 6, 7, 8, 5, 11, 12},
	{6, 2, 0, 4, 8, 10, 4}, {2, 9, 6}, {0, 3, 7},
}

// Pose is the model's vertices on the screen in one frame, in pixels.
type Pose struct{ True, World, Relative []Point }

// Flight is a model that circles and turns in front of the camera. It ends where it began.
type Flight struct {
	Poses []Pose
	// Wobble is the farthest that a vertex strays from its place in the model, and RelativeWobble the same when
	// drawn relative to the camera. Shift is the farthest that the model as a whole strays, either way. All are in pixels.
	Wobble, RelativeWobble, Shift float64
}

// Mesh draws the model through world space, as (position + vertex) − camera, and relative to the camera,
// as (position − camera) + vertex.
func Mesh(s Scene) Flight {
	poses := make([]Pose, meshFrames)
	flight := s.fly(func(frame int, truth Vec, world, relative Point) {
		pose := &poses[frame]
		pose.True = append(pose.True, project(truth, s.Focal))
		pose.World = append(pose.World, world)
		pose.Relative = append(pose.Relative, relative)
	})
	flight.Poses = poses
	return flight
}

// wobble is Mesh's wobble on the scene's own way of drawing.
func wobble(s Scene) float64 {
	flight := s.fly(func(int, Vec, Point, Point) {})
	if s.CameraRelative {
		return flight.RelativeWobble
	}
	return flight.Wobble
}

// fly measures a flight, and reports each vertex of each frame to visit.
func (s *Scene) fly(visit func(frame int, truth Vec, world, relative Point)) (flight Flight) {
	gpu, camera := s.gpu(), s.upload(s.Site)
	for frame, pose := range &flightPath {
		centre := pose.centre.Scale(s.Size)
		stored := s.place(centre)
		position := s.upload(stored)
		// Each way of drawing is judged against the rigid model, at the place where it puts the model's centre.
		worldCentre := gpu.between(camera, position)
		relativeCentre := s.upload(s.Space.between(s.Site, stored))
		drawnCentre := worldCentre
		if s.CameraRelative {
			drawnCentre = relativeCentre
		}
		flight.Shift = worse(flight.Shift, project(drawnCentre, s.Focal).distance(project(centre, s.Focal)))

		for _, vertex := range pose.vertices {
			vertex = vertex.Scale(s.Size)
			rounded := gpu.round(vertex)
			world := project(gpu.between(camera, gpu.move(position, rounded)), s.Focal)
			relative := project(gpu.sum(relativeCentre, rounded), s.Focal)
			flight.Wobble = worse(flight.Wobble, world.distance(project(worldCentre.Add(vertex), s.Focal)))
			flight.RelativeWobble = worse(flight.RelativeWobble,
				relative.distance(project(relativeCentre.Add(vertex), s.Focal)))
			visit(frame, centre.Add(vertex), world, relative)
		}
	}
	return flight
}

// flightPath is where a model one unit long is in each frame, from the eye, and its vertices about that centre.
var flightPath = func() (path [meshFrames]struct {
	centre   Vec
	vertices []Vec
}) {
	for frame := range path {
		phase := bearing(float64(frame) * 360 / meshFrames)
		path[frame].centre = Vec{mul(phase[0], 0.12), mul(phase[1], 0.06), MeshDistance}
		path[frame].vertices = turned(ship, 20+mul(phase[1], 14))
	}
	return path
}()

// turned returns the model yawed by some degrees, and tipped towards the eye.
func turned(model []Vec, degrees float64) []Vec {
	yaw, tip := bearing(degrees), bearing(42)
	out := make([]Vec, len(model))
	for i, v := range model {
		yawed := Vec{v.Dot(Vec{yaw[0], 0, yaw[1]}), v[1], v.Dot(Vec{-yaw[1], 0, yaw[0]})}
		out[i] = Vec{yawed[0], yawed.Dot(Vec{0, tip[0], tip[1]}), yawed.Dot(Vec{0, -tip[1], tip[0]})}
	}
	return out
}
