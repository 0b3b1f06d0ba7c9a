package levelfile

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"maps"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"ulpscope/internal/scene"
	"ulpscope/internal/scene/sample"
	"ulpscope/internal/testkit"
)

// described is what testdata/describe.mjs says of a file.
type described struct {
	Errors, Warnings []string
	Rest, Posed      []shape
	Tangents         []float64
	Images           []int
}

type shape struct {
	Name    string
	Pivot   scene.Vec
	Corners []scene.Vec
	Looks   []string
}

func node(t *testing.T, script string, args ...string) []byte {
	t.Helper()
	for _, module := range []string{"gltf-validator", "@gltf-transform/core", "@gltf-transform/extensions", "meshoptimizer"} {
		testkit.NodeModule(t, module)
	}
	command := exec.Command(testkit.Program(t, "node"), append([]string{filepath.Join("testdata", script)}, args...)...)
	var complaint bytes.Buffer
	command.Stderr = &complaint
	out, err := command.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", script, err, &complaint)
	}
	return out
}

func describe(t *testing.T, paths ...string) (files []described) {
	t.Helper()
	if err := json.Unmarshal(node(t, "describe.mjs", paths...), &files); err != nil {
		t.Fatal(err)
	}
	return files
}

func onDisk(t *testing.T, files fs.FS, name string) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, files); err != nil {
		t.Fatal(err)
	}
	return filepath.Join(dir, name)
}

func gap32(x float64) float64 {
	return float64(math.Nextafter32(float32(x), math.MaxFloat32) - float32(x))
}

func (m *mended) ulpAfter() float64 { return gap32(m.Main.Less(m.Offset).Largest()) }

func TestOthersReadTheSameWorldFromOurGLB(t *testing.T) {
	names := slices.Sorted(maps.Keys(scenes))
	var levels []*mended
	var paths []string
	for _, name := range names {
		m := mend(t, built(name).files())
		levels, paths = append(levels, m), append(paths, onDisk(t, m.files, "level.gltf"), onDisk(t, one("out.glb", m.save(t, GLB)), "out.glb"))
	}
	files := describe(t, paths...)
	for i, name := range names {
		t.Run(name, func(t *testing.T) {
			m, before, after := levels[i], files[2*i], files[2*i+1]
			if len(before.Errors) > 0 {
				t.Fatalf("the test's own file is invalid: %v", before.Errors)
			}
			sameWorld(t, m, before, after)
			goodPivots(t, before.Rest, after.Rest)
			if m.Split.Count != 0 {
				t.Errorf("%d of %d shared vertices split", m.Split.Count, m.Shared)
			}
			if m.Offset.Largest() < 200 {
				t.Errorf("offset %v", m.Offset)
			}
		})
	}
}

func sameWorld(t *testing.T, m *mended, before, after described) {
	t.Helper()
	if len(after.Errors) > 0 {
		t.Errorf("gltf-validator: %v", after.Errors)
	}
	for _, warning := range after.Warnings {
		if !slices.Contains(before.Warnings, warning) {
			t.Errorf("gltf-validator has a new warning: %s", warning)
		}
	}
	if !slices.Equal(before.Tangents, after.Tangents) || !slices.Equal(before.Images, after.Images) {
		t.Errorf("tangents %v and images %v became %v and %v", before.Tangents, before.Images, after.Tangents, after.Images)
	}
	was, is := slices.Concat(before.Rest, before.Posed), slices.Concat(after.Rest, after.Posed)
	if len(was) != len(is) {
		t.Fatalf("%d shapes became %d", len(was), len(is))
	}
	for i, old := range was {
		if old.Name != is[i].Name || len(old.Corners) != len(is[i].Corners) || !slices.Equal(old.Looks, is[i].Looks) {
			t.Fatalf("%s changed its name, corners or looks", old.Name)
		}
		shift, allowed := m.Offset, max(m.ulpAfter(), gap32(scene.BoxOf(is[i].Corners...).Largest()))
		if old.Name == "kept" {
			shift = scene.Vec{}
		}
		for k, corner := range old.Corners {
			if off := corner.Sub(shift).Sub(is[i].Corners[k]).Largest(); !(off <= allowed) {
				t.Fatalf("shape %d, %s: corner %d is off by %g, more than %g", i, old.Name, k, off, allowed)
			}
		}
	}
}

func goodPivots(t *testing.T, before, after []shape) {
	t.Helper()
	for i, s := range after {
		box := scene.BoxOf(s.Corners...)
		want, allowed := box.Centre(), box.Size().Largest()/50
		if s.Name == "kept" || s.Name == "whole" {
			want, allowed = box.Centre().Add(before[i].Pivot.Sub(scene.BoxOf(before[i].Corners...).Centre())), 0.01
		}
		if s.Pivot.Sub(want).Largest() > allowed {
			t.Errorf("%s has its pivot at %v, not %v", s.Name, s.Pivot, want)
		}
	}
}

func TestCompressedMeshesMoveWhole(t *testing.T) {
	plain := onDisk(t, built("animation").files(), "level.gltf")
	packed := filepath.Join(t.TempDir(), "packed.glb")
	node(t, "compress.mjs", plain, packed)
	m := mend(t, os.DirFS(filepath.Dir(packed)))
	for _, o := range m.Objects {
		if !o.Sealed || o.Pin != scene.Compressed {
			t.Errorf("%s is not known to be compressed", o.Name)
		}
	}
	if m.file.CanSave(OBJ) {
		t.Error("it offers OBJ")
	}
	files := describe(t, packed, onDisk(t, one("out.glb", m.save(t, GLB)), "out.glb"))
	sameWorld(t, m, files[0], files[1])
}

const dressedOBJ = `mtllib look.mtl
v 50000.125 0 0 1 0 0
v 50001.125 0 0 0 1 0
v 50001.125 1 0
v 50000.125 1 0
vt 0 0.25
vt 1 1
vn 0 0 2
o wall
usemtl brick
f 1/1/1 2/2/1 3/1/1
f 1/2/1 3/1/1 4/1/1
o trim
f 1 2 4
usemtl lost
l 1 2 3
p 4
`

func TestOthersReadOurGLBOfAnOBJ(t *testing.T) {
	dressed := one("dressed.obj", []byte(dressedOBJ))
	maps.Copy(dressed, one("LOOK.MTL", []byte("newmtl brick\nKd 0.5\nmap_Kd -s 1 1 1 C:\\art\\brick wall.png\nnewmtl lost\nmap_Kd gone.png\n")))
	maps.Copy(dressed, one("brick wall.png", picture()))
	levels := []*mended{mend(t, sample.Files()), mend(t, dressed)}
	files := describe(t, onDisk(t, one("a.glb", levels[0].save(t, GLB)), "a.glb"), onDisk(t, one("b.glb", levels[1].save(t, GLB)), "b.glb"))
	for i, m := range levels {
		before := described{Images: files[i].Images}
		for k, o := range m.file.Level.Objects {
			s := shape{Name: o.Name, Looks: files[i].Rest[k].Looks}
			for _, part := range o.Mesh.Parts {
				for _, corner := range part.Corners {
					s.Corners = append(s.Corners, o.Mesh.Points[corner])
				}
			}
			if strings.HasPrefix(o.Name, "door") || strings.HasPrefix(o.Name, "glass") {
				s.Name, files[i].Rest[k].Name = "kept", "kept"
			}
			before.Rest = append(before.Rest, s)
		}
		files[i].Posed = nil
		sameWorld(t, m, before, files[i])
		goodPivots(t, before.Rest, files[i].Rest)
	}
	looks := files[1].Rest[0].Looks
	if looks[0] != `["brick",[0,0,1],[0,0.75],[1,0,0]]` || looks[3] != `["brick",[0,0,1],[1,0],[1,0,0]]` || !slices.Equal(files[1].Images, []int{len(picture())}) {
		t.Errorf("looks %v, images %v", looks, files[1].Images)
	}
}
