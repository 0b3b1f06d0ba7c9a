package obj

import (
	"bytes"
	"errors"
	"math"
	"path"
	"regexp"
	"slices"
	"strings"

	"ulpscope/internal/scene"
)

const (
	maxLibraries = 256
	maxMaterials = 100_000
)

// material is a material as an MTL file gives it.
type material struct {
	scene.Material
	bump      scene.Texture // a height map or a normal map: exporters write both so
	isBlender bool
	otherMaps []string // the purposes of maps that are not carried over
}

// library reads one MTL file.
type library struct {
	materials           *[]material
	folder, modelFolder string
	isBlender           bool
}

// readMaterials adds the materials of the .mtl files to the level. One that is missing or broken is only noted.
func readMaterials(work *scene.Work, upload *scene.Upload, libraries []string, level *scene.Level) error {
	var materials []material
	done := map[string]bool{}
	for _, line := range libraries {
		names := findLibraries(upload, line)
		if len(names) == 0 && !done[line] {
			done[line] = true
			level.Missing = append(level.Missing, line)
		}
		for _, name := range names {
			if done[name] {
				continue
			}
			done[name] = true
			l := library{materials: &materials, folder: path.Dir(name), modelFolder: path.Dir(upload.Name)}
			err := eachLine(work, upload, name, l.statement)
			if fault, ok := errors.AsType[*scene.FileError](err); ok {
				level.Notes = append(level.Notes, fault.Message)
			} else if err != nil {
				return err
			}
		}
	}
	return dress(work, upload, level, materials)
}

// findLibraries reads an mtllib line as one name with spaces in it, or else as several names.
func findLibraries(upload *scene.Upload, line string) (names []string) {
	if name, ok := upload.Find(strings.Trim(line, `"`)); ok {
		return []string{name}
	}
	words := strings.Fields(line)
	for _, word := range words[:min(len(words), 16)] {
		if name, ok := upload.Find(word); ok {
			names = append(names, name)
		}
	}
	return names
}

func (l *library) statement(line []byte, number int) error {
	word, rest := cutWord(line)
	keyword, count := strings.ToLower(string(word)), len(*l.materials)
	switch {
	case number == 1 && bytes.HasPrefix(line, []byte("# Blender")):
		l.isBlender = true
	case count > maxMaterials:
	case keyword == "newmtl":
		*l.materials = append(*l.materials, material{Material: scene.PlainMaterial(string(rest)), isBlender: l.isBlender})
	case count > 0:
		m := &(*l.materials)[count-1]
		l.readMap(m, keyword, rest)
		m.readNumbers(keyword, rest)
	}
	return nil
}

func (l *library) readMap(m *material, keyword string, text []byte) {
	switch keyword {
	case "map_kd":
		m.ColourMap = l.texture(text)
	case "map_d", "map_opacity":
		m.OpacityMap = l.texture(text)
	case "map_ke":
		m.EmissiveMap = l.texture(text)
	case "norm", "map_kn":
		m.NormalMap = l.texture(text)
	case "map_bump", "bump":
		m.bump = l.texture(text)
	case "map_ka": // glTF has no ambient light, and exporters repeat the colour map here
	default:
		if purpose, known := otherMaps[keyword]; known && !slices.Contains(m.otherMaps, purpose) {
			m.otherMaps = append(m.otherMaps, purpose)
		}
	}
}

var otherMaps = map[string]string{
	"map_ks": "specular", "map_ns": "shininess", "map_pr": "roughness", "map_pm": "metallic", "map_ps": "sheen",
	"map_tr": "transparency", "map_refl": "reflection", "refl": "reflection",
	"disp": "displacement", "map_disp": "displacement", "decal": "decal",
}

func (m *material) readNumbers(keyword string, rest []byte) {
	first, _, _, isNumber := cutNumber(rest)
	switch {
	case !isNumber:
	case keyword == "kd":
		readColour(m.Colour[:3], rest)
	case keyword == "ke":
		readColour(m.Emissive[:], rest)
	case keyword == "d":
		m.Colour[3] = fraction(first)
	case keyword == "tr" && first < 1: // exporters disagree on what 1 means
		m.Colour[3] = fraction(1 - first)
	case keyword == "ns":
		m.Roughness = 1 - math.Sqrt(fraction(first/1000))
	case keyword == "pr":
		m.Roughness = fraction(first)
	case keyword == "pm":
		m.Metallic = fraction(first)
	}
}

func fraction(x float64) float64 { return min(max(x, 0), 1) }

// readColour reads three numbers, or one for a grey.
func readColour(colour []float64, text []byte) {
	for i := range colour {
		x, _, rest, ok := cutNumber(text)
		if !ok {
			x = colour[0]
		}
		colour[i], text = fraction(x), rest
	}
}

// trailingOption finds where options start after a file's name, as Maya writes them.
var trailingOption = regexp.MustCompile(`\s-(bm|s|o|mm|clamp|imfchan)\s+(on|off|[rgbmlz]|[-\d.]+)(\s|$)`)

// texture reads a map's file and its options. It names the file as seen from the model's folder.
func (l *library) texture(text []byte) scene.Texture {
	t := scene.Texture{Tiling: scene.Untiled, Strength: 1}
	text = readOptions(&t, text)
	if at := trailingOption.FindIndex(text); at != nil {
		readOptions(&t, skipBlanks(text[at[0]:]))
		text = trim(text[:at[0]])
	}
	t.Ref = strings.ReplaceAll(string(bytes.Trim(text, `"`)), `\`, "/")
	below, isBelow := strings.CutPrefix(l.folder+"/", strings.TrimPrefix(l.modelFolder+"/", "./"))
	if isBelow && t.Ref != "" && !path.IsAbs(t.Ref) {
		t.Ref = path.Join(below, t.Ref)
	}
	return t
}

// readOptions reads the options that text starts with, and returns the rest.
func readOptions(t *scene.Texture, text []byte) []byte {
	for len(text) > 0 && text[0] == '-' {
		var option, word []byte
		var numbers []float64
		option, text = cutWord(text)
		if numbers, text = cutNumbers(text); numbers == nil {
			word, text = cutWord(text)
		}
		switch string(option) {
		case "-s":
			copy(t.Scale[:], numbers)
		case "-o":
			copy(t.Offset[:], numbers)
		case "-bm":
			if numbers != nil {
				t.Strength = numbers[0]
			}
		case "-clamp":
			t.Clamped = string(word) == "on"
		}
	}
	return text
}

// cutNumbers reads the numbers of one option, which has at most three.
func cutNumbers(text []byte) (numbers []float64, rest []byte) {
	for len(numbers) < 3 {
		x, _, rest, ok := cutNumber(text)
		if !ok || math.Abs(x) > math.MaxFloat32 {
			break
		}
		numbers = append(numbers, x)
		text = rest
	}
	return numbers, text
}
