package gltf

import (
	"errors"
	"io"
	"math"
	"slices"

	"ulpscope/internal/scene"
)

// Buffer view targets.
const (
	noTarget     = 0
	vertexBuffer = 34962
	indexBuffer  = 34963
)

// rewriter edits a File's document. Nothing in a list ever changes its index, since
// an unknown extension may hold that index.
type rewriter struct {
	*File
	plan    *scene.Plan
	uses    map[int]int // how many references each accessor has
	fresh   []freshView
	retired []int // the views that replaced accessors had
}

// freshView is new data, and the accessor or image that will refer to it.
type freshView struct {
	list  string
	index int
	view  snippet
	data  []byte
}

// Rewrite writes the mended file as a GLB, with its buffers and images inside. It uses the File up,
// since a copy of a large document would double its memory.
func (f *File) Rewrite(work *scene.Work, w io.Writer, plan *scene.Plan, rootScale float64) error {
	if f.doc.err != nil {
		return f.doc.err
	}
	defer f.check(errors.New("the file has been rewritten, and must be read again"))
	r := &rewriter{File: f, plan: plan}
	r.work, r.spent, r.renumbering = work, 0, map[int]*scene.Renumbering{}
	for _, o := range f.Level.Objects {
		*o.Mesh = scene.Mesh{} // new vertices come from the buffers
	}
	r.countUses()
	r.editMeshes()
	r.editInstances()
	r.rebindSkins()
	r.moveNodes()
	if rootScale != 1 {
		r.scaleScenes(rootScale)
	}
	r.embedImages()
	bin := r.pack()
	if r.doc.err != nil {
		return r.doc.err
	}
	r.doc.recordOffset(plan.Offset, rootScale)
	return writeGLB(work, w, r.doc, bin.size, slices.Values(bin.pieces))
}

// vertexRefs returns a primitive's references to accessors that hold one element for each vertex.
func vertexRefs(primitive *value) []*value {
	refs := primitive.get("attributes").members()
	for _, morph := range primitive.get("targets").items {
		refs = append(refs, morph.members()...)
	}
	return refs
}

func (r *rewriter) countUses() {
	r.uses = map[int]int{}
	for _, mesh := range r.doc.get("meshes").items {
		r.countMesh(mesh)
	}
	for _, node := range r.doc.get("nodes").items {
		r.count(node.get("extensions", instancing, "attributes").members()...)
	}
	for _, animation := range r.doc.get("animations").items {
		for _, sampler := range animation.get("samplers").items {
			r.count(sampler.get("input"), sampler.get("output"))
		}
	}
}

func (r *rewriter) countMesh(mesh *value) {
	for _, primitive := range mesh.get("primitives").items {
		r.count(append(vertexRefs(primitive), primitive.get("indices"))...)
	}
}

func (r *rewriter) count(refs ...*value) {
	r.check(r.work.Did(100))
	for _, ref := range refs {
		if ref.exists() {
			r.uses[ref.whole()]++
		}
	}
}

// accessorBytes is about what a new accessor and its view take, apart from their data.
const accessorBytes = 512

// replace points refs, which all name one accessor, at a new one with the given data. It takes the
// old one's place if nothing else uses that.
func (r *rewriter) replace(refs []*value, made, view object, data []byte) {
	old := refs[0].follow("accessors")
	if !r.spend(old, accessorBytes) {
		return
	}
	for _, key := range []string{"name", "extras"} {
		if kept := old.get(key); kept.exists() {
			made[key] = kept.raw
		}
	}
	index, text := old.index, any(made)
	if made["name"] == nil && made["extras"] == nil || old.isSnippet('{') {
		text = r.doc.encode(made) // a long name or extras is shared, and not copied
	}
	if r.uses[index] -= len(refs); r.uses[index] > 0 {
		index = r.doc.add("accessors", text)
	} else {
		for _, view := range viewRefs(old) {
			r.retired = append(r.retired, view.whole())
		}
		old.put(text)
	}
	for _, ref := range refs {
		ref.put(index)
	}
	r.fresh = append(r.fresh, freshView{"accessors", index, r.doc.encode(view), data})
}

// replaceVectors stores new float32 values for refs, which all name one accessor.
func (r *rewriter) replaceVectors(refs []*value, target, count int, at func(i, axis int) float32) {
	if !r.spend(refs[0], 12*count) || count == 0 {
		return
	}
	data, box := make([]byte, 0, 12*count), scene.NoBox()
	r.check(r.work.Each(count, func(from, to int) {
		for i := from; i < to; i++ {
			var v scene.Vec
			for axis := range v {
				if x := float64(at(i, axis)); math.Abs(x) <= math.MaxFloat32 { // a vertex that no element uses may be anything
					v[axis] = x
				}
				data = appendSingles(data, float32(v[axis]))
			}
			box.Include(&v)
		}
	}))
	r.replace(refs, vectorAccessor(count, box), viewFor(target), data)
}

func vectorAccessor(count int, box scene.Box) object {
	return object{"componentType": float, "type": "VEC3", "count": count, "min": box.Min, "max": box.Max}
}

func viewFor(target int) object {
	if target == noTarget {
		return object{}
	}
	return object{"target": target}
}

func (r *rewriter) node(i int) *value { return r.doc.get("nodes").at(r.nodes[i]) }

func (r *rewriter) editInstances() {
	for i, o := range r.Level.Objects {
		if o.Instances == nil || r.plan.Edits[i] == nil {
			continue
		}
		ref := r.node(o.Node).get("extensions", instancing, "attributes", "TRANSLATION")
		if !ref.exists() {
			ref.raw = r.doc.add("accessors", object{}) // for replace to fill
		}
		r.replaceVectors([]*value{ref}, noTarget, len(o.Instances), func(k, axis int) float32 {
			return float32(r.plan.InstanceAfter(i, k).Translation[axis])
		})
		r.forget()
	}
}
