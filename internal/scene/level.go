// Package scene surveys a 3D level for float trouble, and plans how to centre it without opening seams.
//
// A reader (obj, gltf) turns a file into a Level. NewPlan decides where everything goes, NewSurvey
// measures the level before and after, and a writer carries the plan out.
package scene

import "fmt"

// Limits on what one level may hold.
const (
	MaxObjects = 100_000
	// MaxParts counts each material and shape of each mesh.
	MaxParts = 150_000
	// MaxCoordinate leaves room for the difference of two coordinates in a float32.
	MaxCoordinate = 1e37
)

// Level is the geometry of a file, and the hierarchy that places it.
type Level struct {
	Nodes     []Node // parents come before their children
	Objects   []Object
	Materials []Material // only those that a conversion carries over
	// Digit is the last decimal place that a text file spells out. It is 0 in a binary file.
	Digit float64
	// Significant is how many digits a text file cut each number to, as %g does, or 0 if it did not.
	Significant int

	Missing []string // side files that did not come with the model
	Dropped []string // what of its look a GLB cannot carry over
	Notes   []string // whatever else the reader passed over
}

// NoParent is the Parent of a root node.
const NoParent = -1

// Node is one transform in the hierarchy.
type Node struct {
	Parent int
	Local  Affine
	Pin    Pin
}

// Pin says why a node must keep its pivot, and so move whole. It is empty for a free node.
type Pin string

const (
	Skinned    Pin = "skinned"
	Compressed Pin = "compressed"
	Animated   Pin = "animated"
	Attached   Pin = "attached" // a camera, light, joint or extension depends on the pivot
	Joined     Pin = "joined"   // it shares a pivot with its neighbours; see Options
)

// Object is a mesh on a node.
type Object struct {
	Name      string
	Node      int
	Mesh      *Mesh
	Instances []Affine // copies within the node; nil for a single plain one
	Joints    []int    // the nodes that pose a skinned mesh
}

// Mesh is geometry that one object or several use.
type Mesh struct {
	Points []Vec // only the vertices that elements use
	Parts  []Part
	// Sealed is set when the data is compressed. Points are then the corners of its boxes.
	Sealed    bool
	Triangles int
	Step      float64 // between positions that are stored as integers; otherwise 0
}

// Shape is the kind of element in a part. Its value is the number of corners.
type Shape int

const (
	Points    Shape = 1
	Lines     Shape = 2
	Triangles Shape = 3
)

// Part is the elements of a mesh that have one shape and one material.
type Part struct {
	Shape    Shape
	Material string
	Corners  []uint32 // into the mesh's Points
	// Surface fetches what only a conversion to another family of file needs.
	Surface func() (Surface, error)
}

// Surface is how a part looks. UVs run upwards from the bottom of the image, and colours are linear.
type Surface struct{ UVs, Normals, Colours Attribute }

// Attribute gives each corner of a part a value. It has no Index where the part lacks it.
type Attribute struct {
	Count int
	Value func(i uint32) *[3]float32
	Index []uint32 // for each corner, which value it has, or NoValue
}

// AttributeOf returns an Attribute whose values are in a slice.
func AttributeOf(values [][3]float32, index []uint32) Attribute {
	return Attribute{len(values), func(i uint32) *[3]float32 { return &values[i] }, index}
}

// NoValue marks a corner that lacks an attribute which others have.
const NoValue = ^uint32(0)

// FileError is a fault in the user's file, as opposed to a failure to read or write it.
type FileError struct{ Message string }

func (e *FileError) Error() string { return e.Message }

// Faultf returns a FileError.
func Faultf(format string, args ...any) error {
	return &FileError{fmt.Sprintf(format, args...)}
}

// Copies returns how many times the object's mesh is drawn.
func (o *Object) Copies() int { return max(1, len(o.Instances)) }

// Place returns the world transform of one copy, given its node's.
func (o *Object) Place(node *Affine, copy int) Affine {
	if o.Instances == nil {
		return *node
	}
	return node.Times(&o.Instances[copy])
}

// compose returns the world transform of each node, given the local ones.
func (l *Level) compose(local func(node int) Affine) []Affine {
	world := make([]Affine, len(l.Nodes))
	for i, node := range l.Nodes {
		world[i] = local(i)
		if node.Parent != NoParent {
			world[i] = world[node.Parent].Times(&world[i])
		}
	}
	return world
}
