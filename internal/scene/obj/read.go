// Package obj reads and writes Wavefront OBJ files, with coordinates as doubles.
package obj

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"regexp"

	"ulpscope/internal/scene"
)

// Limits on one file.
const (
	maxVertices = 30_000_000 // of each kind: v, vt and vn
	maxCorners  = 180_000_000
)

// File is an OBJ file that has been read.
type File struct {
	Level *scene.Level

	upload   *scene.Upload
	vertices int
	sources  [][]uint32 // for each object, which v line each of its points came from
}

type reader struct {
	line      int
	positions scene.Pile[scene.Vec]
	colours   scene.Pile[[3]float32] // empty until a vertex has one
	uvs       scene.Pile[[3]float32]
	normals   scene.Pile[[3]float32]
	decimals  int
	digits    digitCount
	spoilt    map[uint32]spoiltVertex // by index; an error only if an element uses one
	libraries []string
	curves    bool
	groups

	corners  int
	furthest [3]reference // the highest v, vt and vn that elements use, which may lie further on
	element  [3][]uint32  // the v, vt and vn of the element being read
}

type spoiltVertex struct {
	line int
	word string
}

type reference struct{ count, line int }

var listNames = [3]string{"vertex", "texture coordinate", "normal"}

// Read reads the upload's model, and the materials that it names.
func Read(work *scene.Work, upload *scene.Upload) (*File, error) {
	if info, err := fs.Stat(upload.Files, upload.Name); err == nil {
		work.Reading(2 * int(info.Size()) / bytesPerUnit) // building the meshes counts for about as much again
	}
	var r reader
	err := eachLineAfter(work, upload, upload.Name, r.plainLines, func(line []byte, number int) error {
		r.line = number
		if err := r.statement(line); err != nil {
			return faultAt(upload.Name, number, "%v", err)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	for list, used := range r.furthest {
		if have := r.count(list); used.count > have {
			return nil, faultAt(upload.Name, used.line, "it uses %s %d, but the file has only %d. Export the model again",
				listNames[list], used.count, have)
		}
	}
	file := &File{upload: upload, vertices: r.positions.Len()}
	if err := r.build(work, file); err != nil {
		return nil, err
	}
	return file, readMaterials(work, upload, r.libraries, file.Level)
}

func (r *reader) count(list int) int {
	return [3]int{r.positions.Len(), r.uvs.Len(), r.normals.Len()}[list]
}

func (r *reader) statement(line []byte) error {
	switch keyword, rest := cutWord(line); string(keyword) {
	case "v":
		return r.vertex(rest)
	case "vt":
		return appendValue(&r.uvs, rest, 1)
	case "vn":
		return appendValue(&r.normals, rest, 3)
	case "f", "fo":
		return r.readElement(scene.Triangles, rest)
	case "l":
		return r.readElement(scene.Lines, rest)
	case "p":
		return r.readElement(scene.Points, rest)
	case "o":
		r.setObject(string(rest))
	case "g":
		r.setGroup(string(rest))
	case "usemtl":
		r.material, r.open = string(rest), nil
	case "mtllib":
		if len(r.libraries) < maxLibraries {
			r.libraries = append(r.libraries, string(rest))
		}
	case "curv", "surf":
		r.curves = true
	}
	return nil
}

func (r *reader) vertex(text []byte) error {
	if r.positions.Len() == maxVertices {
		return errTooManyVertices
	}
	position := r.positions.Next()
	for axis := range position {
		x, decimals, rest, ok := cutNumber(text)
		if !ok || math.Abs(x) > scene.MaxCoordinate {
			return r.spoil(text)
		}
		if r.digits.isOpen() {
			r.digits.add(text)
		}
		position[axis] = x
		r.decimals = max(r.decimals, decimals)
		text = rest
	}
	if !ended(text) {
		r.colour(text)
	}
	return nil
}

var errTooManyVertices = fmt.Errorf("the file passes the limit of %d million vertices. Split it", maxVertices/1_000_000)

// notFinite matches what programs print for NaN, an infinity or a number that stands in for one.
var notFinite = regexp.MustCompile(`^[-+]?(?i:nan\S*|inf(inity)?|1[.,]#\w+|[\d.,]+e\+?\d+|\d{38,}[.,]?\d*)$`)

// spoil judges the latest vertex's bad coordinate. Scanners and exporters leave NaN in vertices that nothing uses.
func (r *reader) spoil(text []byte) error {
	const mostSpoilt = 1 << 20
	if ended(text) {
		return errors.New("a vertex needs three coordinates. The file may be cut short")
	}
	word, _ := cutWord(text)
	if !notFinite.Match(word) || len(r.spoilt) == mostSpoilt {
		return badCoordinate(string(word))
	}
	if r.spoilt == nil {
		r.spoilt = map[uint32]spoiltVertex{}
	}
	r.spoilt[uint32(r.positions.Len()-1)] = spoiltVertex{r.line, string(word[:min(len(word), 40)])}
	return nil
}

func badCoordinate(word string) error {
	return fmt.Errorf("%.40q is not a finite coordinate below %g. Mend or remove that vertex", word, scene.MaxCoordinate)
}

// checkSpoilt refuses the first spoilt vertex among those that an object uses.
func (r *reader) checkSpoilt(name string, sources []uint32) error {
	for i := 0; r.spoilt != nil && i < len(sources); i++ {
		if vertex, isSpoilt := r.spoilt[sources[i]]; isSpoilt {
			return faultAt(name, vertex.line, "%v", badCoordinate(vertex.word))
		}
	}
	return nil
}

// colour reads what follows a position, if it is a colour and not a weight.
func (r *reader) colour(text []byte) {
	var colour [3]float32
	for i := range colour {
		x, _, rest, ok := cutNumber(text)
		if !ok {
			return
		}
		colour[i], text = float32(min(max(x, 0), 255)), rest
	}
	r.padColours()
	*r.colours.At(uint32(r.positions.Len() - 1)) = colour
}

func (r *reader) padColours() {
	for r.colours.Len() < r.positions.Len() {
		r.colours.Next()[0] = -1
	}
}

// appendValue reads a vt or vn line. Exporters write NaN for the normal of a flat triangle, which
// harms no position, so a word that is no number counts as 0.
func appendValue(list *scene.Pile[[3]float32], text []byte, needs int) error {
	if list.Len() == maxVertices {
		return errTooManyVertices
	}
	value := list.Next()
	for i := range value {
		if ended(text) {
			if i < needs {
				return errors.New("it has too few numbers. The file may be cut short")
			}
			break
		}
		x, _, rest, ok := cutNumber(text)
		if !ok || math.Abs(x) > math.MaxFloat32 {
			x = 0
			_, rest = cutWord(text)
		}
		value[i], text = float32(x), rest
	}
	return nil
}

func (r *reader) readElement(shape scene.Shape, text []byte) error {
	element := &r.element
	element[0], element[1], element[2] = element[0][:0], element[1][:0], element[2][:0]
	for !ended(text) {
		rest, err := r.readCorner(text)
		if err != nil {
			return err
		}
		text = skipBlanks(rest)
	}
	if n := len(element[0]); n < int(shape) {
		return fmt.Errorf("this element has %d corners and needs at least %d. The file may be cut short", n, shape)
	}
	if r.corners += int(shape) * (len(element[0]) - int(shape) + 1); r.corners > maxCorners {
		return fmt.Errorf("the file passes the limit of %d million triangles. Split it", maxCorners/3_000_000)
	}
	if r.open == nil || r.open.shape != shape {
		if err := r.openPart(shape); err != nil {
			return err
		}
	}
	r.add(element)
	return nil
}

// readCorner reads v, v/vt, v//vn or v/vt/vn.
func (r *reader) readCorner(corner []byte) (text []byte, err error) {
	text = corner
	for list := range r.element {
		index, rest, ok := cutIndex(text)
		if ok {
			if index <= 0 || index > r.furthest[list].count {
				if index, err = r.resolve(list, index); err != nil {
					return nil, err
				}
			}
			for list > 0 && len(r.element[list]) < len(r.element[0])-1 {
				r.element[list] = append(r.element[list], scene.NoValue)
			}
			r.element[list] = append(r.element[list], uint32(index-1))
		} else if list == 0 || len(rest) != len(text) {
			break
		}
		if len(rest) == 0 || blank(rest[0]) || rest[0] == '#' {
			return rest, nil
		}
		if rest[0] != '/' {
			break
		}
		text = rest[1:]
	}
	word, _ := cutWord(corner)
	return nil, fmt.Errorf("%.40q is not a corner such as 7, 7/2 or 7/2/5", bytes.ToValidUTF8(word, nil))
}

// resolve turns an index that counts backwards into one that counts from 1, and notes the furthest.
func (r *reader) resolve(list, index int) (int, error) {
	switch have := r.count(list); {
	case index == 0:
		return 0, fmt.Errorf("it uses %s 0, but OBJ counts from 1", listNames[list])
	case index < -have:
		return 0, fmt.Errorf("it uses %s %d, but only %d come before it. Export the model again", listNames[list], index, have)
	case index < 0:
		return index + have + 1, nil
	}
	r.furthest[list] = reference{index, r.line}
	return index, nil
}
