package gltf

import (
	"cmp"
	"slices"

	"ulpscope/internal/scene"
)

func viewRefs(accessor *value) (refs []*value) {
	for _, owner := range []*value{accessor, accessor.get("sparse", "indices"), accessor.get("sparse", "values")} {
		if ref := owner.get("bufferView"); ref.exists() {
			refs = append(refs, ref)
		}
	}
	return refs
}

// embedImages moves images into the file. One that is missing keeps its URI.
func (r *rewriter) embedImages() {
	loaded := map[string][]byte{}
	for i, image := range r.doc.get("images").items {
		uri := image.get("uri").text()
		if uri == "" {
			continue
		}
		data, isData := decodeDataURI(uri)
		if !isData {
			data = r.sideFile(uri, loaded)
		}
		if kind := scene.ImageType(data); kind != "" && r.spend(image, len(data)) {
			image.set("uri", nil)
			image.set("mimeType", kind)
			r.fresh = append(r.fresh, freshView{"images", i, snippet("{}"), data})
		}
	}
}

func (r *rewriter) sideFile(uri string, loaded map[string][]byte) []byte {
	name, found := findURI(r.upload, uri)
	if found && loaded[name] == nil {
		data, err := readFile(r.work, r.upload.Files, name)
		r.check(err)
		loaded[name], r.size = data, r.size+len(data)
	}
	return loaded[name]
}

// stretch is some bytes of an old buffer, and the view that says where they are.
type stretch struct {
	buffer, from, to, view int
}

// pack lays out the binary chunk. New data takes the places of the views that nothing needs any more.
func (r *rewriter) pack() *blob {
	free := r.freeViews()
	free = free[:min(len(free), len(r.fresh))]
	var stretches []stretch
	fallback := 0
	for i, view := range r.doc.get("bufferViews").items {
		if _, isFree := slices.BinarySearch(free, i); isFree {
			continue
		}
		if extension := meshopt(view); extension != nil {
			r.locate(view, 1, fallback)
			fallback, view = align(fallback+view.get("byteLength").whole()), extension
		}
		from := view.get("byteOffset").whole()
		stretches = append(stretches, stretch{view.get("buffer").whole(), from, from + view.get("byteLength").whole(), i})
	}
	bin := &blob{}
	if r.doc.err == nil {
		r.copyStretches(bin, stretches)
	}
	r.placeViews(bin, free)
	if fallback > 0 {
		r.addFallback(fallback)
	}
	return bin
}

// locate says where a view's bytes are.
func (r *rewriter) locate(view *value, buffer, offset int) {
	view.set("buffer", buffer)
	view.set("byteOffset", offset)
	r.check(r.work.Did(100))
}

func (r *rewriter) freeViews() []int {
	needed := map[int]bool{}
	for _, accessor := range r.doc.get("accessors").items {
		r.check(r.work.Did(100))
		for _, ref := range viewRefs(accessor) {
			needed[ref.whole()] = true
		}
	}
	views := r.doc.get("bufferViews").len()
	free := slices.DeleteFunc(r.retired, func(view int) bool { return needed[view] || view >= views })
	slices.Sort(free)
	return slices.Compact(free)
}

// copyStretches copies overlapping stretches once, and keeps each one's alignment.
func (r *rewriter) copyStretches(bin *blob, stretches []stretch) {
	slices.SortFunc(stretches, func(a, b stretch) int { return cmp.Or(a.buffer-b.buffer, a.from-b.from) })
	for len(stretches) > 0 {
		run, n := stretches[0], 1
		for ; n < len(stretches) && stretches[n].buffer == run.buffer && stretches[n].from < run.to; n++ {
			run.to = max(run.to, stretches[n].to)
		}
		if !r.spend(r.doc.get("buffers").at(run.buffer), run.to-run.from) {
			return
		}
		at := bin.addBytes(r.buffers[run.buffer][run.from:run.to], run.from%4)
		for _, s := range stretches[:n] {
			view := r.doc.get("bufferViews").at(s.view)
			r.locate(cmp.Or(meshopt(view), view), 0, at+s.from-run.from)
		}
		stretches = stretches[n:]
	}
}

// placeViews adds new data to the binary chunk, and makes that chunk the document's only buffer.
func (r *rewriter) placeViews(bin *blob, free []int) {
	doc := r.doc
	for i, v := range r.fresh {
		index := doc.get("bufferViews").len()
		if i < len(free) {
			index = free[i]
			doc.get("bufferViews").at(index).put(v.view)
		} else {
			doc.add("bufferViews", v.view)
		}
		view := doc.get("bufferViews").at(index)
		r.locate(view, 0, bin.addBytes(v.data, 0))
		view.set("byteLength", len(v.data))
		doc.get(v.list).at(v.index).set("bufferView", index)
	}
	doc.root["buffers"] = []any{bin.buffer()}
}

// addFallback adds the empty buffer that compressed views unpack into.
func (r *rewriter) addFallback(size int) {
	extensions := object{}
	for _, view := range r.doc.get("bufferViews").items {
		if extension := meshopt(view); extension != nil {
			extensions[extension.key] = object{"fallback": true}
		}
	}
	r.doc.add("buffers", object{"byteLength": size, "extensions": extensions})
	for _, name := range r.doc.get("extensionsUsed").items {
		required := slices.Contains(r.doc.get("extensionsRequired").list(), any(name.text()))
		if extensions[name.text()] != nil && !required {
			r.doc.add("extensionsRequired", name.raw)
		}
	}
}
