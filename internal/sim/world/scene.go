// Package world simulates what goes wrong far from the origin: jumping aim, wobbling meshes, open seams,
// wrong collisions and bent movement, and the cures for them.
//
// Every model stores positions through a Space and compares the outcome with the same geometry worked out
// in float64 relative to the site, where distance costs nothing. Every product is wrapped in a conversion
// and no result depends on package math's approximations, so the bits are the same on every processor.
package world

import (
	"math"
	"slices"

	"ulpscope/internal/elementary"
)

// Scene is a place in a world and what happens there. Lengths are in world units.
type Scene struct {
	Space Space
	Site  Vec // from SiteAt
	// CameraRelative makes the renderer subtract the camera's position before it adds a model's vertices.
	CameraRelative bool
	// FloatGPU makes the renderer work in float32, whatever the positions are stored in.
	FloatGPU bool

	Metre     float64 // one metre, which sizes the test ground
	Tolerance float64 // the widest crack that is acceptable

	Arm   float64 // from the eye to the aim target
	Focal float64 // from FocalLength

	Size  float64 // length of the model in Mesh
	Piece float64 // length of the wall pieces in Seams

	Thickness float64 // of the wall in Collision
	Epsilon   float64 // how far from the wall a body rests

	Speed   float64 // units a second
	Heading float64 // degrees from the coarsest axis
	Tick    float64 // Hz
}

// SiteAt orders stored coordinates by size, largest first, so that every model works across the coarsest axis.
func SiteAt(stored Vec) Vec {
	for i, c := range stored {
		stored[i] = math.Abs(c)
	}
	slices.Sort(stored[:])
	slices.Reverse(stored[:])
	return stored
}

// FocalLength returns the pixels that one radian covers at the centre of a screen, for a horizontal field of view in degrees.
func FocalLength(fov, width float64) float64 {
	return width / 2 / elementary.TanDegrees(fov/2)
}

// at returns the same scene somewhere else.
func (s Scene) at(site Vec) Scene {
	s.Site = site
	return s
}

// Gap returns the spacing of positions along the site's coarsest axis.
func (s Scene) Gap() float64 { return s.Space.gap(s.Site[0]) }

// place stores the position that lies at an offset from the site, rounding once, as an editor would.
func (s *Scene) place(offset Vec) Vec { return s.Space.move(s.Site, offset) }

// gpu returns the space in which vertices are drawn.
func (s *Scene) gpu() *Space {
	if s.FloatGPU {
		return &floatSpace
	}
	return &s.Space
}

// upload returns a stored position as the renderer receives it.
func (s *Scene) upload(position Vec) Vec {
	if s.FloatGPU {
		return position.Single()
	}
	return position
}

// worse returns the larger magnitude. A NaN comes from overflow, so it counts as infinitely bad.
func worse(worst, x float64) float64 {
	if math.IsNaN(x) {
		return math.Inf(1)
	}
	return max(worst, math.Abs(x))
}
