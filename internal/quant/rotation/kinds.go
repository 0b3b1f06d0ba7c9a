package rotation

import "strings"

// Kind is a way to pack a value, before its parameters are fixed.
type Kind struct {
	Name    string
	Family  Family
	Title   string
	Purpose string // one sentence
	Matches string // the library whose bits it gives, if any

	// Curiosity marks a codec that is here to teach, which menus set apart.
	Curiosity bool
	// Recent marks a codec that came after release 1.0.0. It is never a default, since those are frozen.
	Recent bool

	// The range and default of `bits`, which counts for one component. All are 0 where the width is fixed.
	MinBits, MaxBits, DefaultBits int
	Params                        []string // the names of the parameters that it takes

	build func(Params) scheme
	// A second rounding, to float32 or to 16 bits, can rival the codec's step. That makes a few corners far worse
	// than their neighbours, so the search must be longer.
	roundsTwice bool
}

var onlyBits = []string{"bits"}

// Kinds lists every codec: rotations, then directions.
var Kinds = []*Kind{
	{
		Name: "quat-smallest-three", Title: "Smallest three", Matches: "Mirage's quaternion packer",
		Purpose: "Sends the three smallest components, and rebuilds the largest from the unit length.",
		MinBits: 2, MaxBits: 20, DefaultBits: 10, Params: onlyBits, build: newSmallestThree, roundsTwice: true,
	},
	{
		Name: "quat-mirror", Title: "Mirror, 32 bits", Matches: "Mirror's compressed quaternion",
		Purpose: "Smallest three at 10 bits each, truncated rather than rounded.",
		build:   func(Params) scheme { return mirror{} },
	},
	{
		Name: "quat-netcode", Title: "Unity Netcode, 32 bits", Matches: "Unity Netcode for GameObjects",
		Purpose: "Smallest three, each as a sign and a 9-bit magnitude.",
		build:   newNetcode,
	},
	{
		Name: "quat-meshopt", Title: "meshoptimizer", Matches: "meshoptimizer's quaternion filter",
		Purpose: "Smallest three in four 16-bit words, made to be compressed afterwards.",
		MinBits: 4, MaxBits: 16, DefaultBits: 12, Params: onlyBits, build: newMeshopt, roundsTwice: true,
	},
	{
		Name: "quat-heist", Title: "Four components", Curiosity: true,
		Matches: "the game Heist, as reconstructed from Martin Evans's article on it",
		Purpose: "Sends x, y, z and w as whole numbers, with w made positive.",
		MinBits: 2, MaxBits: 16, DefaultBits: 16, Params: []string{"bits", "offset"}, build: newHeist,
	},
	{
		Name: "quat-drop-one", Title: "Drop z, keep its sign", Curiosity: true,
		Purpose: "Sends w, x, y and the sign of z. It is poor where z is near 0, which is why smallest three exists.",
		MinBits: 2, MaxBits: 16, DefaultBits: 10, Params: onlyBits, build: newQuatDropOne,
	},
	{
		Name: "quat-float", Title: "Four small floats",
		Purpose: "Sends x, y, z and w as narrow floats, whose exponent bits a unit quaternion hardly uses.",
		Params:  []string{"format"}, build: newQuatFloat,
	},
	{
		Name: "euler", Title: "Euler angles",
		Purpose: "Sends yaw (about y), pitch (about x) and roll (about z), each truncated as Quake III's angles are.",
		MinBits: 2, MaxBits: 16, DefaultBits: 10, Params: onlyBits, build: newEuler,
	},
	{
		Name: "oct", Family: Direction, Title: "meshoptimizer octahedral", Matches: "meshoptimizer's octahedral filter",
		Purpose: "Unfolds the sphere into a square, and sends two coordinates in 8 or 16 bits each.",
		MinBits: 2, MaxBits: 16, DefaultBits: 8, Params: onlyBits, build: newOct, roundsTwice: true,
	},
	{
		Name: "oct-snorm", Family: Direction, Title: "Octahedral", Recent: true,
		Purpose: "Unfolds the sphere into a square and sends two coordinates, as shaders do (Cigolle et al. 2014).",
		MinBits: 2, MaxBits: 16, DefaultBits: 8, Params: onlyBits, build: newOctSnorm,
	},
	{
		Name: "oct-godot", Family: Direction, Title: "Godot octahedral, 32 bits", Matches: "Godot's octahedral normals",
		Purpose: "Octahedral at 16 bits each, truncated rather than rounded.",
		build:   func(Params) scheme { return godot{} },
	},
	{
		Name: "dir-snorm", Family: Direction, Title: "Three components",
		Purpose: "Sends x, y and z. Simple, but most codes lie far from the sphere and are never used.",
		MinBits: 2, MaxBits: 16, DefaultBits: 8, Params: onlyBits, build: newDirSnorm,
	},
	{
		Name: "dir-drop-one", Family: Direction, Title: "Drop z, keep its sign", Curiosity: true,
		Purpose: "Sends x, y and the sign of z. It is poor where z is near 0.",
		MinBits: 2, MaxBits: 16, DefaultBits: 8, Params: onlyBits, build: newDirDropOne,
	},
}

// Lookup finds a kind by name, in any letter case.
func Lookup(name string) (*Kind, bool) {
	for _, kind := range Kinds {
		if strings.EqualFold(kind.Name, name) {
			return kind, true
		}
	}
	return nil, false
}
