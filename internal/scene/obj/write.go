package obj

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"

	"ulpscope/internal/scene"
)

// writer converts a level from another family of file.
type writer struct {
	work     *scene.Work
	out      *bufio.Writer
	text     []byte
	counts   [3]int // the v, vt and vn lines so far
	material string
}

// Write writes every copy of every object in world positions, less the offset. No mesh may be sealed.
func Write(work *scene.Work, w io.Writer, plan *scene.Plan) error {
	return buffered(w, plan.Offset, func(out *bufio.Writer) error {
		wr, named := writer{work: work, out: out}, map[string]int{}
		for i := range plan.Level.Objects {
			object := &plan.Level.Objects[i]
			name := oneLine(object.Name)
			fmt.Fprintf(out, "o %s\n", name)
			if named[name]++; named[name] > 1 {
				fmt.Fprintf(out, "g %s.%d\n", name, named[name]) // or readers would merge the two
			}
			if err := wr.object(object, &plan.World[object.Node], plan.Shift(i)); err != nil {
				return err
			}
		}
		return nil
	})
}

// oneLine keeps a name from ending or continuing its line.
func oneLine(name string) string {
	name = strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.In(r, unicode.Zl, unicode.Zp) {
			return ' '
		}
		return r
	}, name)
	return cmp.Or(strings.Trim(name, ` \`), "unnamed")
}

func (w *writer) object(object *scene.Object, node *scene.Affine, shift scene.Vec) error {
	mesh := object.Mesh
	surfaces, colours := make([]scene.Surface, len(mesh.Parts)), map[uint32][3]float32{}
	for i, part := range mesh.Parts {
		var err error
		if surfaces[i], err = part.Surface(); err != nil {
			return err
		}
		for corner, value := range surfaces[i].Colours.Index {
			colours[part.Corners[corner]] = *surfaces[i].Colours.Value(value)
		}
	}
	for copy := range object.Copies() {
		place, first := object.Place(node, copy), w.counts[0]
		for i, point := range mesh.Points {
			w.text = appendVec(append(w.text, 'v'), place.Apply(point).Sub(shift))
			if colour, ok := colours[uint32(i)]; ok {
				w.singles([]float32{scene.ToSRGB(colour[0]), scene.ToSRGB(colour[1]), scene.ToSRGB(colour[2])})
			}
			if err := w.endLine(); err != nil {
				return err
			}
		}
		w.counts[0] += len(mesh.Points)
		for i := range mesh.Parts {
			if err := w.part(&mesh.Parts[i], &surfaces[i], &place.Linear, first); err != nil {
				return err
			}
		}
	}
	return nil
}

func (w *writer) part(part *scene.Part, surface *scene.Surface, turn *scene.Linear, firstPoint int) error {
	if part.Material != w.material {
		w.material = part.Material
		fmt.Fprintf(w.out, "usemtl %s\n", oneLine(part.Material))
	}
	first, lists := [3]int{firstPoint, w.counts[1], w.counts[2]}, [3][]uint32{part.Corners}
	if part.Shape == scene.Triangles {
		lists[1], lists[2] = surface.UVs.Index, surface.Normals.Index
		if err := w.surface(surface, turn); err != nil {
			return err
		}
	}
	order := []int{0, 1, 2}[:part.Shape]
	if part.Shape == scene.Triangles && turn.Determinant() < 0 {
		order = []int{0, 2, 1} // glTF turns a mirrored triangle's front round, and OBJ does not
	}
	for at := 0; at < len(part.Corners); at += len(order) {
		w.text = append(w.text, " plf"[part.Shape])
		for _, k := range order {
			w.corner(&lists, &first, at+k)
		}
		if err := w.endLine(); err != nil {
			return err
		}
	}
	return nil
}

func (w *writer) corner(lists *[3][]uint32, first *[3]int, at int) {
	w.text = append(w.text, ' ')
	for list, index := range lists {
		if list > 0 && (index != nil || lists[2] != nil) {
			w.text = append(w.text, '/')
		}
		if index != nil {
			w.text = strconv.AppendInt(w.text, int64(first[list])+int64(index[at])+1, 10)
		}
	}
}

func (w *writer) surface(surface *scene.Surface, turn *scene.Linear) error {
	for i := range uint32(surface.UVs.Count) {
		w.text = append(w.text, "vt"...)
		w.singles(surface.UVs.Value(i)[:2])
		if err := w.endLine(); err != nil {
			return err
		}
	}
	forNormals := turn.ForNormals()
	for i := range uint32(surface.Normals.Count) {
		n := *surface.Normals.Value(i)
		if *turn != scene.Unturned {
			v := forNormals.Apply(scene.Widen(n))
			n[0], n[1], n[2] = scene.Unit(v[0], v[1], v[2])
		}
		w.text = append(w.text, "vn"...)
		w.singles(n[:])
		if err := w.endLine(); err != nil {
			return err
		}
	}
	w.counts[1] += surface.UVs.Count
	w.counts[2] += surface.Normals.Count
	return nil
}

func (w *writer) singles(values []float32) {
	for _, x := range values {
		w.text = strconv.AppendFloat(append(w.text, ' '), float64(x), 'f', -1, 32)
	}
}

func (w *writer) endLine() error {
	n, err := w.out.Write(append(w.text, '\n'))
	if w.text = w.text[:0]; err != nil {
		return err
	}
	return w.work.Did(n)
}
