package levelfile

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

func swatch(fill color.Color) *fstest.MapFile {
	picture := image.NewNRGBA(image.Rect(0, 0, 4, 4))
	draw.Draw(picture, picture.Bounds(), image.NewUniform(fill), image.Point{}, draw.Src)
	var out bytes.Buffer
	_ = png.Encode(&out, picture) // a buffer takes everything
	return &fstest.MapFile{Data: out.Bytes()}
}

func painted(mtl string) fstest.MapFS {
	return fstest.MapFS{
		"a.obj":            {Data: []byte("mtllib a.mtl\nusemtl wall\nv 5e4 0 0\nv 50001 0 0\nv 5e4 1 0\nvt 0 0\nvn 0 0 1\nf 1/1/1 2/1/1 3/1/1\n")},
		"a.mtl":            {Data: []byte(mtl)},
		"textures/red.png": swatch(color.NRGBA{200, 0, 0, 255}),
		"blue.png":         swatch(color.NRGBA{128, 128, 255, 255}),
		"grey.png":         swatch(color.Gray{64}),
		"old.tga":          {Data: []byte("\x00\x00\x02")},
	}
}

// unpack splits a GLB into its JSON and its binary chunk.
func unpack(glb []byte) (text, bin []byte) {
	end := 20 + binary.LittleEndian.Uint32(glb[12:])
	return glb[20:end], glb[end+8:]
}

func TestMaterialsSurviveIntoGLB(t *testing.T) {
	var paths []string
	for name, c := range map[string]struct {
		mtl              string
		wants            []string
		missing, dropped string
	}{
		"Maya": {mtl: "Kd 0.00 0.00 0.00\nmap_Kd D:\\art\\textures\\red.png\nbump blue.png -bm 0.5\n",
			wants: []string{`"baseColorFactor":[1,1,1,1]`, `"baseColorTexture"`, `"normalTexture":{"index":1,"scale":0.5}`}},
		"Blender": {mtl: "Ke 0 0 0\nmap_Kd -o 0.25 0.5 0 -s 8 4 1 textures/red.png\nmap_Bump -bm 2.0 blue.png\n" +
			"map_d -o 0.25 0.5 0 -s 8 4 1 textures/red.png\nmap_Ke -clamp on grey.png\n",
			wants: []string{
				`"KHR_texture_transform":{"offset":[0.25,-3.5],"scale":[8,4]}`, `"alphaMode":"BLEND"`, `"scale":2`,
				`"emissiveFactor":[1,1,1]`, `"wrapS":33071`,
			}},
		"a tint": {mtl: "Kd 0.5 0.5 1\nmap_Kd blue.png\n", wants: []string{`"baseColorFactor":[0.5,0.5,1,1]`}},
		"losses": {mtl: "map_Kd old.tga\nbump grey.png\nmap_Ks blue.png\nmap_d gone.png\n",
			missing: "gone.png", dropped: "old.tga (neither PNG nor JPEG), specular maps, the height map grey.png"},
	} {
		m := mend(t, painted("newmtl unused\nmap_Kd never.png\nnewmtl wall\n"+c.mtl))
		glb := m.save(t, GLB)
		text, _ := unpack(glb)
		for _, want := range c.wants {
			if !bytes.Contains(text, []byte(want)) {
				t.Errorf("%s: %s is not in %s", name, want, text)
			}
		}
		level := m.file.Level
		if strings.Join(level.Missing, ", ") != c.missing || strings.Join(level.Dropped, ", ") != c.dropped {
			t.Errorf("%s: missing %q, dropped %q", name, level.Missing, level.Dropped)
		}
		paths = append(paths, onDisk(t, one("a.glb", glb), "a.glb"))
	}
	for _, file := range describe(t, paths...) {
		if len(file.Errors) > 0 {
			t.Errorf("gltf-validator: %v", file.Errors)
		}
	}
}

func TestAnOpacityMapBecomesAlpha(t *testing.T) {
	_, bin := unpack(mend(t, painted("newmtl wall\nmap_Kd textures/red.png\nmap_d grey.png\n")).save(t, GLB))
	picture, err := png.Decode(bytes.NewReader(bin))
	if err != nil || picture.At(1, 2) != (color.NRGBA{200, 0, 0, 64}) {
		t.Errorf("got %v, %v", picture, err)
	}
}

func TestVertexColoursAreLinearInGLBAndSRGBInOBJ(t *testing.T) {
	glb := mend(t, one("a.obj", []byte("v 0 0 0 0.5 1 0.02\np 1\n"))).save(t, GLB)
	_, bin := unpack(glb)
	var position, colour [3]float32
	data := bytes.NewReader(bin)
	if binary.Read(data, binary.LittleEndian, &position) != nil || binary.Read(data, binary.LittleEndian, &colour) != nil {
		t.Fatal("the GLB is too short")
	}
	var back [3]float32
	_, line, _ := strings.Cut(string(mend(t, one("a.glb", glb)).save(t, OBJ)), "\nv 0 0 0 ")
	if _, err := fmt.Sscan(line, &back[0], &back[1], &back[2]); err != nil {
		t.Fatal(err)
	}
	for i, want := range [][2]float64{{0.21404114, 0.5}, {1, 1}, {0.00154799, 0.02}} {
		if math.Abs(float64(colour[i])-want[0]) > 1e-7 || math.Abs(float64(back[i])-want[1]) > 1e-6 {
			t.Errorf("channel %d is %v in the GLB, and %v back in an OBJ", i, colour[i], back[i])
		}
	}
}

func TestAGLTFNamesItsMissingImages(t *testing.T) {
	b := built("rooms and strays")
	b.root["images"] = []any{object{"uri": "maps/old%20wall.png"}, object{"uri": "cafe\u0301.png"}}
	files := b.files()
	files["Caf\u00e9.png"] = swatch(color.White)
	if missing := mend(t, files).file.Level.Missing; !slices.Equal(missing, []string{"maps/old wall.png"}) {
		t.Errorf("missing %q", missing)
	}
}

func TestARootScaleShrinksEverything(t *testing.T) {
	var paths []string
	for _, name := range []string{"a skin bound at the origin and posed in the level", "cameras, lights, textures and a second scene"} {
		for _, scale := range []float64{1, 0.25} {
			m := mend(t, built(name).files())
			var out bytes.Buffer
			if err := m.file.Save(work(), &out, m.plan, GLB, scale); err != nil {
				t.Fatal(err)
			}
			if text, _ := unpack(out.Bytes()); !json.Valid(text) {
				t.Fatalf("%s: broken JSON", name)
			}
			paths = append(paths, onDisk(t, one("a.glb", out.Bytes()), "a.glb"))
		}
	}
	for pair := range slices.Chunk(describe(t, paths...), 2) {
		plain, scaled := pair[0], pair[1]
		if len(scaled.Errors) > 0 || !slices.Equal(plain.Warnings, scaled.Warnings) {
			t.Errorf("gltf-validator: %v, %v", scaled.Errors, scaled.Warnings)
		}
		for _, was := range plain.Posed {
			if !slices.ContainsFunc(scaled.Posed, func(is shape) bool { return is.Corners[0] == was.Corners[0].Scale(0.25) }) {
				t.Errorf("%s is not a quarter of its size", was.Name)
			}
		}
	}
}

func TestOddButHarmlessOBJsAreRead(t *testing.T) {
	for name, text := range map[string]string{
		"an unused NaN":       triangle + "v nan -nan(ind) 1.#INF\n",
		"a path for a name":   "g Level\\Rooms\\\n" + triangle,
		"two files joined up": "\ufeffv 0 0 0\nv 1 0 0\n\ufeffv 0 1 0\nf -3 -2 -1\n",
	} {
		m := mend(t, one("a.obj", []byte(text)))
		again := mend(t, one("a.obj", m.save(t, OBJ)))
		if m.Objects[0].Vertices != 3 || again.All.Size() != m.All.Size() || m.All.Max[1] != 1 {
			t.Errorf("%s: %+v", name, m.Objects)
		}
	}
}
