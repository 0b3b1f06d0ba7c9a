package levelfile

import (
	"bytes"
	"context"
	"errors"
	"maps"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"ulpscope/internal/scene"
	"ulpscope/internal/scene/sample"
)

const triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"

func TestChoosesTheModel(t *testing.T) {
	files := fstest.MapFS{}
	for _, name := range []string{"__MACOSX/._a.obj", "._b.obj", "pack/Level.OBJ", "pack/props/chair.obj", "readme.txt"} {
		maps.Copy(files, one(name, []byte(triangle)))
	}
	if m := mend(t, files); m.file.Name != "pack/Level.OBJ" || !strings.Contains(m.file.Level.Notes[0], "chair.obj") {
		t.Errorf("chose %s, with notes %q", m.file.Name, m.file.Level.Notes)
	}
	for name, data := range map[string][]byte{"upload": []byte(triangle), "misnamed.obj": mend(t, files).save(t, GLB)} {
		if _, err := Open(work(), one(name, data), name); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestFindsSideFiles(t *testing.T) {
	b := built("rooms and strays")
	text := b.text()
	uri := b.at("buffers", 0)["uri"].(string)
	for ref, stored := range map[string]string{"data/My%20Data.bin": "m/DATA/my data.bin", `data\\a.bin`: "m/a.bin", "../a.bin": "a.bin", "100%.bin": "m/100%.bin"} {
		files := one("m/level.gltf", bytes.Replace(text, []byte(uri), []byte(ref), 1))
		maps.Copy(files, one(stored, b.bin))
		if _, err := tryMend(files); err != nil {
			t.Errorf("%s: %v", ref, err)
		}
	}
	for _, ref := range []string{"../a.bin", "%2e%2e/a.bin", "/a.bin", "file:///a.bin", "https://example.invalid/a.bin", `..\\a.bin`} {
		files := one("level.gltf", bytes.Replace(text, []byte(uri), []byte(ref), 1))
		maps.Copy(files, one("a.bin", b.bin))
		wantFault(t, files, "buffers[0].uri", "outside the upload")
	}
}

func wantFault(t *testing.T, files fstest.MapFS, words ...string) {
	t.Helper()
	_, err := tryMend(files)
	if _, ok := errors.AsType[*scene.FileError](err); !ok {
		t.Errorf("want a fault with %q, got %v", words, err)
		return
	}
	for _, word := range words {
		if !strings.Contains(err.Error(), word) {
			t.Errorf("%q lacks %q", err, word)
		}
	}
}

func TestBrokenGLTFNamesThePath(t *testing.T) {
	for want, spoil := range map[string]func(b *builder){
		"nodes[1].children[0]: the node is its own child": func(b *builder) { b.at("nodes", 1)["children"] = []int{1} },
		"its own ancestor":                        func(b *builder) { b.at("nodes", 0)["children"], b.at("nodes", 1)["children"] = []int{1}, []int{0} },
		"already a child of nodes[0]":             func(b *builder) { b.at("nodes", 0)["children"], b.at("nodes", 1)["children"] = []int{2}, []int{2} },
		"nodes[2].mesh: it names meshes[99]":      func(b *builder) { b.at("nodes", 2)["mesh"] = 99 },
		"nodes[0].translation: it must hold 3":    func(b *builder) { b.at("nodes", 0)["translation"] = []int{1} },
		"nodes[0].scale[1]: it must be a number":  func(b *builder) { b.at("nodes", 0)["scale"] = []any{1, "2", 3} },
		"beyond 1e+37":                            func(b *builder) { b.at("nodes", 1)["scale"] = []any{1e36, 1, 1} },
		"accessors[1]: index 2 is 6":              func(b *builder) { b.at("accessors", 0)["count"] = 5 },
		"accessors[0]: its 9 elements need":       func(b *builder) { b.at("accessors", 0)["count"] = 9 },
		"accessors[0].count: it must be a whole":  func(b *builder) { b.at("accessors", 0)["count"] = -1 },
		"accessors[0].type":                       func(b *builder) { b.at("accessors", 0)["type"] = "VEC2" },
		"accessors[0]: element 0 is (NaN":         func(b *builder) { copy(b.bin, []byte{0, 0, 0xc0, 0x7f}) },
		"bufferViews[0]: it ends at byte 1000000": func(b *builder) { b.at("bufferViews", 0)["byteLength"] = 1_000_000 },
		"asset.version":                           func(b *builder) { b.root["asset"] = object{"version": "1.0"} },
		"no geometry":                             func(b *builder) { b.root["scenes"] = []any{object{}} },
	} {
		b := built("rooms and strays")
		spoil(b)
		wantFault(t, b.files(), want)
	}
	glb := mend(t, sample.Files()).save(t, GLB)
	for _, length := range []int{5, 30, len(glb) - 1} {
		wantFault(t, one("a.glb", glb[:length]), "cut short")
	}
	wantFault(t, one("a.gltf", []byte("{\n\"asset\": {},\n]")), "line 3")
	wantFault(t, one("a.txt", []byte("hello")), "no model")
}

func TestSmallFilesCannotClaimMuch(t *testing.T) {
	zeros := func(b *builder, count int) int {
		return b.add("accessors", object{"type": "VEC3", "componentType": 5126, "count": count})
	}
	instanced := func(b *builder, mesh, count int) {
		b.node("many", object{"mesh": mesh, "extensions": object{"EXT_mesh_gpu_instancing": object{"attributes": object{"TRANSLATION": zeros(b, count)}}}})
	}
	cloud := func(b *builder, count int) object {
		return object{"mode": 0, "attributes": object{"POSITION": zeros(b, count)}}
	}
	for name, build := range map[string]func(b *builder){
		"an accessor without data": func(b *builder) { b.node("", object{"mesh": b.mesh(cloud(b, math.MaxInt32))}) },
		"one accessor many times": func(b *builder) {
			b.node("", object{"mesh": b.mesh(slices.Repeat([]object{cloud(b, 500_000)}, 200)...)})
		},
		"many instances":    func(b *builder) { instanced(b, b.box(door), 5_000_000) },
		"instances of much": func(b *builder) { instanced(b, b.mesh(cloud(b, 100_000)), 100_000) },
		"nodes of much": func(b *builder) {
			mesh := b.mesh(cloud(b, 200_000))
			for range 1000 {
				b.node("", object{"mesh": mesh})
			}
		},
	} {
		b := newBuilder()
		b.view(uint32(0))
		build(b)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		wantFault(t, b.files(), "limit")
		if runtime.ReadMemStats(&after); after.TotalAlloc-before.TotalAlloc > 128<<20 {
			t.Errorf("%s took %d MiB", name, (after.TotalAlloc-before.TotalAlloc)>>20)
		}
	}
}

func TestADeepHierarchyIsNoTrouble(t *testing.T) {
	b := newBuilder()
	top := b.rooms(1)[0]
	for range 20_000 {
		top = b.node("", object{"children": []int{top}})
	}
	if after := mend(t, one("a.glb", mend(t, b.files()).save(t, GLB))); after.Offset != (scene.Vec{}) {
		t.Errorf("still %v out", after.Offset)
	}
}

func TestNoNodeHoldsTheOffset(t *testing.T) {
	for _, name := range []string{"a folder at the origin", "a turned and scaled root", "matrices, mirrors and children of meshes"} {
		after := mend(t, one("a.glb", mend(t, built(name).files()).save(t, GLB)))
		for i, node := range after.file.Level.Nodes {
			if node.Local.Translation.Largest() > 2000 {
				t.Errorf("%s: node %d is at %v", name, i, node.Local.Translation)
			}
		}
	}
}

func TestTheDocumentSurvives(t *testing.T) {
	b := built("rooms and strays")
	b.at("nodes", 0)["extras"] = object{"id": uint64(math.MaxUint64), "note": "<é>"}
	b.root["extensions"] = object{"VENDOR_thing": object{"accessor": 3}}
	b.root["asset"].(object)["extras"] = "mine"
	b.add("images", object{"uri": "notes.txt"})
	files := b.files()
	maps.Copy(files, one("notes.txt", []byte("not a picture")))
	once := mend(t, files).save(t, GLB)
	if !bytes.Equal(once, mend(t, files).save(t, GLB)) {
		t.Error("saving twice gave two files")
	}
	twice := mend(t, one("a.glb", once)).save(t, GLB)
	for _, want := range []string{`"id":18446744073709551615`, `"note":"<é>"`, `"VENDOR_thing":{"accessor":3}`, `"original":"mine"`, `"offset":[50804,267,-20050]`, `"uri":"notes.txt"`} {
		if !bytes.Contains(once, []byte(want)) || !bytes.Contains(twice, []byte(want)) {
			t.Errorf("lost %s", want)
		}
	}
	if bytes.Contains(once, []byte("not a picture")) {
		t.Error("it copied a file that is no image")
	}
}

// worldCorners lists the corners of an object's elements, turning mirrored triangles as glTF does.
func worldCorners(m *mended, i int) (corners []scene.Vec) {
	o := m.file.Level.Objects[i]
	for copy := range o.Copies() {
		place := o.Place(&m.plan.World[o.Node], copy)
		for _, part := range o.Mesh.Parts {
			for k := range part.Corners {
				if part.Shape == scene.Triangles && place.Linear.Determinant() < 0 {
					k += []int{0, 1, -1}[k%3]
				}
				corners = append(corners, place.Apply(o.Mesh.Points[part.Corners[k]]))
			}
		}
	}
	return corners
}

func TestOBJOfAGLTFHasTheSameElements(t *testing.T) {
	for name := range scenes {
		before := mend(t, built(name).files())
		after := mend(t, one("a.obj", before.save(t, OBJ)))
		if len(after.Objects) != len(before.Objects) {
			t.Fatalf("%s: %d objects became %d", name, len(before.Objects), len(after.Objects))
		}
		for i, o := range before.Objects {
			want := worldCorners(before, i)
			for k := range want {
				want[k] = want[k].Sub(before.plan.Shift(i))
			}
			if !strings.HasPrefix(after.Objects[i].Name, o.Name) || !slices.Equal(worldCorners(after, i), want) {
				t.Errorf("%s: %s changed", name, o.Name)
			}
		}
	}
	b := built("cameras, lights, textures and a second scene")
	b.at("nodes", 0)["name"] = "two\nlines\\"
	if text := string(mend(t, b.files()).save(t, OBJ)); !strings.Contains(text, "\no two lines\n") || !strings.Contains(text, "usemtl brick\nvt 0.25 0.5\n") {
		t.Errorf("got\n%s", text)
	}
}

func TestCancellingStopsTheWork(t *testing.T) {
	ctx, cancel := context.WithCancel(context.Background())
	work := scene.NewWork(ctx, func(float64) { cancel() })
	if _, err := Open(work, one("a.obj", bytes.Repeat([]byte(triangle), 10_000)), ""); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

// mendAnything checks that a file is either refused as faulty, or saved in forms that can be read back.
func mendAnything(t *testing.T, name string, data []byte) {
	m, err := tryMend(one(name, data))
	for _, as := range []Family{OBJ, GLB} {
		var out bytes.Buffer
		if err == nil && m.file.CanSave(as) {
			if err = m.file.Save(work(), &out, m.plan, as, 1); err == nil && m.All.Largest() < 1e30 {
				if _, err := Open(work(), one("out."+string(as), out.Bytes()), ""); err != nil {
					t.Fatalf("cannot read our own %s: %v", as, err)
				}
			}
		}
	}
	if _, isFault := errors.AsType[*scene.FileError](err); err != nil && !isFault {
		t.Fatal(err)
	}
}

func FuzzOBJ(f *testing.F) {
	f.Add([]byte(dressedOBJ))
	f.Add([]byte("v 0,5 1e3 \\\r\n-2\rv 4 0 0\nv 1 1 0\nv 0 4 0\ng a\nf -4 -3 -2 -1\nmtllib a.obj\nnewmtl x\nmap_Kd -o 1 a.obj"))
	f.Fuzz(func(t *testing.T, data []byte) { mendAnything(t, "a.obj", data) })
}

func FuzzGLTF(f *testing.F) {
	for name := range scenes {
		f.Add(built(name).text())
	}
	m, err := tryMend(one("a.obj", []byte(dressedOBJ)))
	var glb bytes.Buffer
	if err != nil || m.file.Save(work(), &glb, m.plan, GLB, 1) != nil {
		f.Fatal("no GLB to start from")
	}
	f.Add(glb.Bytes())
	f.Fuzz(func(t *testing.T, data []byte) { mendAnything(t, "a.gltf", data) })
}
