package world

import "math"

// Joints is what became of edges that two pieces should share.
type Joints struct {
	Cracks []float64 // at each joint, along the wall; negative where the pieces overlap
	Widest float64   // infinite when the floats are too far apart for a piece to have any length
	// The shares of joints that open at all, that open wider than the tolerance, and that overlap.
	Open, Wide, Overlap float64
}

// Seams joins pairs of wall pieces at scattered places and angles. Each piece has its own stored position,
// and reaches the shared edge as position + vertex.
func Seams(s Scene) Joints {
	joints := Joints{Cracks: make([]float64, Trials)}
	var open, wide, overlap float64
	for i, trial := range &trials {
		edge, along := trial.spot.Scale(s.Piece), trial.facing
		// The second piece's pivot is anywhere along it; the first's is at its middle.
		first := s.edgeFrom(edge, along.Scale(mul(s.Piece, 0.5)))
		second := s.edgeFrom(edge, along.Scale(-mul(s.Piece, trial.share)))
		crack := s.gpu().between(first, second).Dot(along)
		if math.IsNaN(crack) {
			crack = math.Inf(1)
		}
		joints.Cracks[i] = crack
		joints.Widest = max(joints.Widest, crack)
		open += count(crack > 0)
		wide += count(crack > s.Tolerance)
		overlap += count(crack < 0)
	}
	if s.Gap() > s.Piece || !s.CameraRelative && s.gpu().gap(s.Site[0]) > s.Piece {
		joints.Widest = math.Inf(1)
	}
	joints.Open = open / Trials
	joints.Wide = wide / Trials
	joints.Overlap = overlap / Trials
	return joints
}

// edgeFrom returns where a piece puts an edge that lies at vertex from its pivot.
func (s *Scene) edgeFrom(edge, vertex Vec) Vec {
	pivot := s.place(edge.Sub(vertex))
	if s.CameraRelative {
		pivot = s.Space.between(s.Site, pivot)
	}
	gpu := s.gpu()
	return gpu.move(s.upload(pivot), gpu.round(vertex))
}

func count(happened bool) float64 {
	if happened {
		return 1
	}
	return 0
}
