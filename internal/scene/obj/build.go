package obj

import (
	"math"
	"path"
	"slices"
	"strings"
	"sync"

	"ulpscope/internal/scene"
)

// build gives each object a mesh of the vertices that it uses.
func (r *reader) build(work *scene.Work, file *File) error {
	r.flush()
	level := &scene.Level{Digit: math.Pow10(-r.decimals), Significant: r.digits.significant()}
	if r.curves {
		level.Notes = append(level.Notes, "Free-form curves and surfaces are not measured. "+
			"An OBJ download shifts them, and a GLB leaves them out.")
	}
	pairsOf := map[string]int{}
	for _, o := range r.objects {
		pairsOf[o.object]++
	}
	r.settleColours()
	r.byPair, r.byKey = nil, nil
	var err error
	if file.sources, err = r.renumber(work, file.upload.Name); err != nil {
		return err
	}
	level.Nodes = make([]scene.Node, len(r.objects))
	level.Objects = make([]scene.Object, len(r.objects))
	for i, points := range r.positions.Drain(file.sources) {
		o := r.objects[i]
		r.objects[i] = nil
		name := o.name(pairsOf[o.object], file.upload.Name)
		level.Nodes[i] = scene.Node{Parent: scene.NoParent, Local: scene.Identity}
		level.Objects[i] = scene.Object{Name: name, Node: i, Mesh: r.mesh(o, points, file.sources[i])}
		if err := work.Did(len(points)); err != nil {
			return err
		}
	}
	file.Level = level
	return nil
}

// renumber settles each object's triangles, and numbers its points from 0. It returns the v line of each point.
func (r *reader) renumber(work *scene.Work, fileName string) (sources [][]uint32, err error) {
	numbers := scene.NewRenumbering(r.positions.Len())
	sources = make([][]uint32, len(r.objects))
	for i, o := range r.objects {
		for _, p := range o.parts {
			if err := r.triangulate(work, p); err != nil {
				return nil, err
			}
			if err := numbers.Apply(work, p.lists[0]); err != nil {
				return nil, err
			}
		}
		sources[i] = numbers.Take()
		if err := r.checkSpoilt(fileName, sources[i]); err != nil {
			return nil, err
		}
	}
	return sources, nil
}

func (p pair) name(pairsOfObject int, fileName string) string {
	switch {
	case p.object == "" && p.group == "":
		return strings.TrimSuffix(path.Base(fileName), path.Ext(fileName))
	case p.object == "":
		return p.group
	case p.group == "" || p.group == p.object:
		return p.object
	case pairsOfObject == 1 && strings.HasPrefix(p.group, p.object+"_"): // Blender's object_mesh
		return p.object
	}
	return p.object + "/" + p.group
}

func (r *reader) mesh(o *object, points []scene.Vec, sources []uint32) *scene.Mesh {
	mesh := &scene.Mesh{Points: points}
	colours := r.coloursOf(sources)
	makeLinear := sync.OnceFunc(func() { // only a conversion needs it
		for i := range colours {
			for channel, value := range colours[i] {
				colours[i][channel] = scene.FromSRGB(value)
			}
		}
	})
	for _, p := range o.parts {
		corners := p.lists[0]
		if p.shape == scene.Triangles {
			mesh.Triangles += len(corners) / 3
		}
		surface := scene.Surface{UVs: p.attribute(1, r.uvs, sources), Normals: p.attribute(2, r.normals, sources)}
		if colours != nil {
			surface.Colours = scene.AttributeOf(colours, corners)
		}
		fetch := func() (scene.Surface, error) {
			makeLinear()
			return surface, nil
		}
		mesh.Parts = append(mesh.Parts, scene.Part{Shape: p.shape, Material: p.material, Corners: corners, Surface: fetch})
	}
	return mesh
}

func (p *part) attribute(list int, values scene.Pile[[3]float32], sources []uint32) scene.Attribute {
	if p.echoes[list] {
		ofPoint := func(i uint32) *[3]float32 { return values.At(sources[i]) }
		return scene.Attribute{Count: len(sources), Value: ofPoint, Index: p.lists[0]}
	}
	if len(p.lists[list]) == 0 {
		return scene.Attribute{}
	}
	return scene.Attribute{Count: values.Len(), Value: values.At, Index: padded(p.lists[list], len(p.lists[0]))}
}

// settleColours brings colours that run to 255 into the range 0 to 1.
func (r *reader) settleColours() {
	if r.colours.Len() == 0 {
		return
	}
	r.padColours()
	brightest := float32(0)
	for i := range uint32(r.colours.Len()) {
		brightest = max(brightest, slices.Max(r.colours.At(i)[:]))
	}
	scale := float32(1)
	if brightest > 2 {
		scale = 255
	}
	for i := range uint32(r.colours.Len()) {
		for channel, value := range r.colours.At(i) {
			r.colours.At(i)[channel] = min(1, value/scale)
		}
	}
}

// coloursOf returns nil if none of the vertices has a colour. Otherwise those without one are white.
func (r *reader) coloursOf(sources []uint32) [][3]float32 {
	has := func(source uint32) bool { return r.colours.At(source)[0] >= 0 }
	if r.colours.Len() == 0 || !slices.ContainsFunc(sources, has) {
		return nil
	}
	colours := make([][3]float32, len(sources))
	for i, source := range sources {
		if colours[i] = [3]float32{1, 1, 1}; has(source) {
			colours[i] = *r.colours.At(source)
		}
	}
	return colours
}
