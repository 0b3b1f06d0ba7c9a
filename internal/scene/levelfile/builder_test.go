package levelfile

import (
	"bytes"
	"context"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"image"
	"image/png"
	"io/fs"
	"testing"
	"testing/fstest"

	"ulpscope/internal/scene"
)

type object = map[string]any

// builder makes glTF documents for tests.
type builder struct {
	root object
	bin  []byte
}

func newBuilder() *builder {
	return &builder{root: object{"asset": object{"version": "2.0"}}}
}

func (b *builder) add(list string, item any) int {
	items, _ := b.root[list].([]any)
	b.root[list] = append(items, item)
	return len(items)
}

func (b *builder) at(list string, i int) object { return b.root[list].([]any)[i].(object) }

func (b *builder) view(data any) int {
	start := len(b.bin)
	b.bin, _ = binary.Append(b.bin, binary.LittleEndian, data)
	view := b.add("bufferViews", object{"buffer": 0, "byteOffset": start, "byteLength": len(b.bin) - start})
	b.bin = append(b.bin, make([]byte, -len(b.bin)&3)...)
	return view
}

func (b *builder) accessor(kind string, component, count int, data any) int {
	return b.add("accessors", object{"type": kind, "componentType": component, "count": count, "bufferView": b.view(data)})
}

func (b *builder) vectors(points ...scene.Vec) int {
	var data [][3]float32
	box := scene.NoBox()
	for _, p := range points {
		data, box = append(data, p.Narrow()), box.Union(scene.BoxOf(p.Single()))
	}
	index := b.accessor("VEC3", 5126, len(points), data)
	b.at("accessors", index)["min"], b.at("accessors", index)["max"] = box.Min, box.Max
	return index
}

var boxFaces = []uint16{0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4, 2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6}

func (b *builder) indices(list []uint16) int { return b.accessor("SCALAR", 5123, len(list), list) }

func (b *builder) mesh(primitives ...object) int {
	return b.add("meshes", object{"primitives": primitives})
}

func (b *builder) boxPrimitive(box scene.Box) object {
	return object{"attributes": object{"POSITION": b.vectors(box.Corners()...)}, "indices": b.indices(boxFaces)}
}

func (b *builder) box(box scene.Box) int { return b.mesh(b.boxPrimitive(box)) }

func (b *builder) node(name string, node object) int {
	node["name"] = name
	return b.add("nodes", node)
}

func (b *builder) show(roots ...int) { b.add("scenes", object{"nodes": roots}) }

func (b *builder) use(extension string) { b.add("extensionsUsed", extension) }

// animate adds an animation of two keyframes, in which each node has a channel on one sampler.
func (b *builder) animate(property, interpolation string, output int, nodes ...int) {
	times := b.accessor("SCALAR", 5126, 2, []float32{0, 1})
	b.at("accessors", times)["min"], b.at("accessors", times)["max"] = []int{0}, []int{1}
	var channels []any
	for _, node := range nodes {
		channels = append(channels, object{"sampler": 0, "target": object{"node": node, "path": property}})
	}
	b.add("animations", object{"channels": channels, "samplers": []any{object{"input": times, "output": output, "interpolation": interpolation}}})
}

func (b *builder) text() []byte {
	b.root["buffers"] = []any{object{"byteLength": len(b.bin), "uri": "data:application/octet-stream;base64," + base64.StdEncoding.EncodeToString(b.bin)}}
	text, err := json.Marshal(b.root)
	if err != nil {
		panic(err)
	}
	return text
}

func (b *builder) files() fstest.MapFS {
	return fstest.MapFS{"level.gltf": {Data: b.text()}, "brick wall.png": {Data: picture()}}
}

func picture() []byte {
	var data bytes.Buffer
	if err := png.Encode(&data, image.NewGray(image.Rect(0, 0, 2, 2))); err != nil {
		panic(err)
	}
	return data.Bytes()
}

// room returns one of a row of far-off boxes, each of which shares a wall with the next.
func room(i int) scene.Box {
	x := func(i int) float64 { return 50_000.3 + float64(float64(i)*401.7) }
	return scene.Box{Min: scene.Vec{x(i), -0.013, -20_300.1}, Max: scene.Vec{x(i + 1), 300.9 + 77.7*float64(i), -19_800.7}}
}

var door = scene.Box{Min: scene.Vec{0, 0, -2.1}, Max: scene.Vec{90.1, 210.3, 2.1}}

func (b *builder) rooms(n int) (nodes []int) {
	for i := range n {
		nodes = append(nodes, b.node("room", object{"mesh": b.box(room(i))}))
	}
	return nodes
}

// mended is a level that has been through the whole mend.
type mended struct {
	*scene.Survey
	file  *File
	plan  *scene.Plan
	files fs.FS
}

func work() *scene.Work { return scene.NewWork(context.Background(), nil) }

func tryMend(files fs.FS) (m *mended, err error) {
	m = &mended{files: files}
	if m.file, err = Open(work(), files, ""); err != nil {
		return nil, err
	}
	if m.plan, err = scene.NewPlan(work(), m.file.Level, scene.Options{KeepStrays: true}); err != nil {
		return nil, err
	}
	m.Survey, err = scene.NewSurvey(work(), m.plan, scene.ToSingles)
	return m, err
}

func mend(t *testing.T, files fs.FS) *mended {
	t.Helper()
	m, err := tryMend(files)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func (m *mended) save(t *testing.T, as Family) []byte {
	t.Helper()
	var out bytes.Buffer
	if err := m.file.Save(work(), &out, m.plan, as, 1); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func one(name string, data []byte) fstest.MapFS { return fstest.MapFS{name: {Data: data}} }
