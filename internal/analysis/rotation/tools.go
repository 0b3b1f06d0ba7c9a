// Package rotation holds the tools about packed rotations and directions.
package rotation

import (
	"slices"

	"ulpscope/internal/quant/rotation"
	"ulpscope/internal/tool"
)

// Tools are this subject's tools, in the order of the navigation.
var Tools = []*tool.Tool{rotationTool, directionTool}

// subject is what differs in words between the two tools.
type subject struct {
	rotation.Family
	noun string // also the tool's name
	// An error of up to tolerable degrees is hard to see in the usual use, for the reason given.
	use, reason string
	tolerable   float64
}

var (
	rotations = subject{
		Family: rotation.Rotation, noun: "rotation",
		use: "objects", tolerable: 1, reason: "under 2 cm at the tip of a 1 m limb",
	}
	directions = subject{
		Family: rotation.Direction, noun: "direction",
		use: "lighting", tolerable: 2, reason: "under 4% of full brightness on a matte surface",
	}
)

const (
	libraries   = "Libraries"
	curiosities = "Curiosities"
	aTurn       = "&axis_angle=1 3 2 70"
	anAim       = "&value=0.48 0.6 0.64"
)

var rotationTool = &tool.Tool{
	Name: rotations.noun, Label: "Rotation", Group: tool.FewerBits,
	Question: "How many degrees can a packed quaternion be off?",
	Summary:  "The bits, the worst error and the code for each common way to pack a rotation.",
	Params:   slices.Concat(rotations.codecParams(), rotationParams, rotations.sharedParams()),
	Examples: []tool.Example{
		{Label: "A quaternion in 32 bits", Query: "codec=quat-smallest-three&bits=10" + aTurn},
		{Label: "The smallest within 0.1°", Query: "tolerance=0.1"},
		{Label: "Standing still, yet tilted", Query: "codec=quat-mirror&value=0 0 0 1"},
		{Label: "Euler angles in a byte each", Query: "codec=euler&bits=8&euler=80 45 30"},
		{Heading: libraries, Label: "Mirage", Query: "codec=quat-smallest-three&bits=9" + aTurn},
		{Heading: libraries, Label: "Mirror", Query: "codec=quat-mirror" + aTurn},
		{Heading: libraries, Label: "Unity Netcode", Query: "codec=quat-netcode" + aTurn},
		{Heading: libraries, Label: "meshoptimizer", Query: "codec=quat-meshopt&bits=12" + aTurn},
		{Heading: curiosities, Label: "All four components, 64 bits", Query: "codec=quat-heist&bits=16" + aTurn},
		{Heading: curiosities, Label: "All four components, 32 bits", Query: "codec=quat-heist&bits=8" + aTurn},
		{Heading: curiosities, Label: "A misprint that loses half the range", Query: "codec=quat-heist&bits=16&offset=1" + aTurn},
		{Heading: curiosities, Label: "Why not always drop z?", Query: "codec=quat-drop-one&bits=8&euler=0 30 0"},
	},
	Symptoms: []tool.Example{{Label: "Upright objects arrive slightly tilted", Query: "codec=quat-mirror&value=0 0 0 1",
		Words: []string{"tilt", "quaternion", "rotation"}}},
	Glossary: glossary,
	Run:      rotations.run,
}

var directionTool = &tool.Tool{
	Name: directions.noun, Label: "Direction", Group: tool.FewerBits,
	Question: "How far off can a packed normal or aim be?",
	Summary:  "The bits, the worst error and the code for each common way to pack a unit vector.",
	Params:   slices.Concat(directions.codecParams(), directionParams, directions.sharedParams()),
	Examples: []tool.Example{
		{Label: "A normal in 16 bits", Query: "codec=oct-snorm&bits=8" + anAim},
		{Label: "Aim within 0.01°", Query: "codec=oct-snorm&bits=15&tolerance=0.01"},
		{Label: "Godot's up is not quite up", Query: "codec=oct-godot&value=0 1 0"},
		{Label: "Three bytes, one for each axis", Query: "codec=dir-snorm&bits=8" + anAim},
		{Heading: libraries, Label: "meshoptimizer", Query: "codec=oct&bits=8" + anAim},
		{Heading: libraries, Label: "Godot", Query: "codec=oct-godot" + anAim},
		{Heading: curiosities, Label: "Rebuilding z fails at the horizon", Query: "codec=dir-drop-one&bits=8&value=0.72 0.694 0"},
	},
	Symptoms: []tool.Example{{Label: "Long shots land beside the crosshair", Query: "codec=oct-snorm&bits=8&tolerance=0.05" + anAim,
		Words: []string{"normal", "octahedral", "crosshair"}}},
	Glossary: glossary,
	Run:      directions.run,
}
