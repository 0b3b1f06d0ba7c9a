package obj

import (
	"fmt"
	"image"
	"path"
	"regexp"

	"ulpscope/internal/scene"
)

// dresser finds the textures of a level's materials, and notes what a GLB will lack.
type dresser struct {
	work    *scene.Work
	upload  *scene.Upload
	level   *scene.Level
	noted   map[string]bool
	heights map[string]bool // by file, whether a bump map holds heights
}

// dress gives the level those of the materials that it uses.
func dress(work *scene.Work, upload *scene.Upload, level *scene.Level, materials []material) error {
	used := map[string]bool{}
	for _, object := range level.Objects {
		for _, part := range object.Mesh.Parts {
			used[part.Material] = true
		}
	}
	d := dresser{work: work, upload: upload, level: level, noted: map[string]bool{}, heights: map[string]bool{}}
	for i := range materials {
		m := &materials[i]
		if !used[m.Name] {
			continue
		}
		if err := d.settle(m); err != nil {
			return err
		}
		level.Materials = append(level.Materials, m.Material)
	}
	return nil
}

func (d *dresser) settle(m *material) error {
	for _, t := range []*scene.Texture{&m.ColourMap, &m.OpacityMap, &m.NormalMap, &m.EmissiveMap, &m.bump} {
		d.find(t)
	}
	// glTF multiplies a map by its colour. Maya and Blender write black where a map replaces the colour.
	black, white := [3]float64{}, [3]float64{1, 1, 1}
	if m.ColourMap.Ref != "" && [3]float64(m.Colour[:3]) == black {
		copy(m.Colour[:], white[:])
	}
	if m.EmissiveMap.File != "" && m.Emissive == black {
		m.Emissive = white
	}
	if m.OpacityMap.File != "" && m.Colour[3] == 0 {
		m.Colour[3] = 1
	}
	for _, purpose := range m.otherMaps {
		d.note(&d.level.Dropped, purpose+" maps")
	}
	d.checkOpacity(m)
	if m.NormalMap.Ref == "" {
		if err := d.settleBump(m); err != nil {
			return err
		}
	}
	return d.work.Did(500)
}

func (d *dresser) note(list *[]string, text string) {
	if !d.noted[text] {
		d.noted[text] = true
		*list = append(*list, text)
	}
}

func (d *dresser) find(t *scene.Texture) {
	if t.Ref == "" {
		return
	}
	name, found := d.upload.Find(t.Ref)
	if !found {
		d.note(&d.level.Missing, path.Base(t.Ref))
	} else if _, isPicture := d.upload.Picture(name); isPicture {
		t.File = name
	} else {
		d.note(&d.level.Dropped, fmt.Sprintf("%.80s (neither PNG nor JPEG)", path.Base(name)))
	}
}

// checkOpacity drops an opacity map that cannot become the colour map's alpha, which is where glTF keeps it.
func (d *dresser) checkOpacity(m *material) {
	colour, opacity := m.ColourMap, m.OpacityMap
	if opacity.File == "" || opacity.File == colour.File {
		return
	}
	canDecode := func(name string) bool {
		picture, _ := d.upload.Picture(name)
		return picture.CanDecode()
	}
	var reason string
	switch {
	case colour.File != "" && colour.Tiling != opacity.Tiling:
		reason = "tiled unlike its colour map"
	case !canDecode(opacity.File) || colour.File != "" && !canDecode(colour.File):
		reason = "it or its colour map is damaged, or over 4,096² pixels"
	default:
		return
	}
	m.OpacityMap = scene.Texture{}
	d.note(&d.level.Dropped, fmt.Sprintf("the opacity map %.80s (%s)", path.Base(opacity.File), reason))
}

var namedNormal = regexp.MustCompile(`(?i)norm|nrm|[_-](n|nm|nor|ddn)\b`)

// settleBump takes a bump map for a normal map, as Blender means it, unless it is all grey and so holds heights.
func (d *dresser) settleBump(m *material) error {
	name := m.bump.File
	isHeights, known := d.heights[name]
	if !known && name != "" && !m.isBlender && !namedNormal.MatchString(path.Base(name)) {
		picture, _ := d.upload.Picture(name)
		decoded, err := picture.Decode(d.work)
		if err != nil {
			return err
		}
		isHeights = decoded != nil && isGrey(decoded)
		d.heights[name] = isHeights
	}
	if isHeights {
		d.note(&d.level.Dropped, fmt.Sprintf("the height map %.80s", path.Base(name)))
	} else {
		m.NormalMap = m.bump
	}
	return nil
}

// isGrey looks at a grid of pixels. A normal map is mostly blue.
func isGrey(picture image.Image) bool {
	const across, slack = 16, 0x1000
	size := picture.Bounds().Size()
	for i := range across * across {
		r, g, b, _ := picture.At(i%across*size.X/across, i/across*size.Y/across).RGBA()
		if max(r, g, b)-min(r, g, b) > slack {
			return false
		}
	}
	return true
}
