// Package gltf reads glTF 2.0 and GLB files, and writes GLB. It edits a file as a document, so that
// extensions it does not know survive.
package gltf

import (
	"bytes"
	"io/fs"
	"strings"

	"ulpscope/internal/scene"
)

// A few bytes of glTF can ask for any amount of geometry, so what a file may unpack to, and how many
// vertices and triangles its copies may add up to, grow with its size.
const (
	freeBytes      = 64 << 20
	bytesPerByte   = 24
	maxBytes       = 3 << 30
	freeElements   = 100_000_000
	elementsByByte = 16
)

// File is a glTF or GLB file that has been read.
type File struct {
	Level *scene.Level

	upload  *scene.Upload
	work    *scene.Work
	doc     *document
	buffers [][]byte
	size    int // of the file and its buffers
	spent   int

	accessors   map[int]*accessor
	borrowed    []int // the accessors that hold no data of their own
	parts       int
	largest     int // the most vertices in one mesh
	renumbering map[int]*scene.Renumbering
	meshes      map[int]*scene.Mesh
	nodes       []int // the document's index for each node of the level
}

// Read reads the upload's model and its buffers.
func Read(work *scene.Work, upload *scene.Upload) (*File, error) {
	if info, err := fs.Stat(upload.Files, upload.Name); err == nil {
		work.Reading(int(info.Size() / 2))
	}
	data, err := readFile(work, upload.Files, upload.Name)
	if err != nil {
		return nil, err
	}
	text, bin, err := unpack(upload.Name, data)
	if err != nil {
		return nil, err
	}
	f := &File{Level: &scene.Level{}, upload: upload, work: work, size: len(data), accessors: map[int]*accessor{}}
	if f.doc, err = parseDocument(work, upload.Name, text); err != nil {
		return nil, err
	}
	if version := f.doc.get("asset", "version"); version.exists() && !strings.HasPrefix(version.text(), "2") {
		version.fail("this is glTF %.20s. Export it as glTF 2.0", bytes.Trim(f.doc.encode(version.raw), `"`))
	}
	f.renumbering, f.meshes = map[int]*scene.Renumbering{}, map[int]*scene.Mesh{}
	f.loadBuffers(bin)
	f.readNodes()
	f.findImages()
	f.renumbering, f.meshes = nil, nil
	if f.doc.get("extensions", "CESIUM_RTC").exists() {
		f.note("Positions are relative to the file's CESIUM_RTC centre, which stays as it is. " +
			"Add the offset to that centre to keep the model in its place on the globe.")
	}
	if f.doc.err != nil {
		return nil, f.doc.err
	}
	return f, nil
}

// findImages notes the images that did not come with the model.
func (f *File) findImages() {
	noted := map[string]bool{}
	for _, image := range f.doc.get("images").items {
		uri := image.get("uri").text()
		if uri == "" || strings.HasPrefix(uri, "data:") || noted[uri] || !f.check(f.work.Did(100)) {
			continue
		}
		noted[uri] = true
		if _, found := findURI(f.upload, uri); !found {
			f.Level.Missing = append(f.Level.Missing, unescape(uri))
		}
	}
}

func (f *File) note(text string) { f.Level.Notes = append(f.Level.Notes, text) }

// check keeps an error, unless there is one already, and reports whether all is well.
func (f *File) check(err error) bool {
	if f.doc.err == nil {
		f.doc.err = err
	}
	return f.doc.err == nil
}

// spend asks for memory on behalf of a value, and reports whether to go on.
func (f *File) spend(v *value, bytes int) bool {
	if f.spent += bytes; f.spent > min(maxBytes, freeBytes+bytesPerByte*f.size) {
		v.fail("this takes the unpacked geometry past the limit, which is %d MiB plus %d times the file's size, "+
			"and %d GiB at most. Check its counts", freeBytes>>20, bytesPerByte, maxBytes>>30)
	}
	return f.check(f.work.Did(16 + bytes/16))
}

func (f *File) loadBuffers(bin []byte) {
	buffers := f.doc.get("buffers")
	f.buffers = make([][]byte, buffers.len())
	loaded := map[string][]byte{}
	for i, buffer := range buffers.items {
		uri, data := buffer.get("uri"), []byte(nil)
		switch extension := meshopt(buffer); {
		case extension != nil && (extension.get("fallback").raw == true || !uri.exists()):
			continue
		case uri.exists():
			data = f.loadURI(uri, loaded)
		case i == 0 && bin != nil:
			data = bin
		case i == 0:
			buffer.fail("it has no uri, and the file has no binary chunk. Export it again")
		default:
			continue // a placeholder: any view that needs it will say so
		}
		if length := buffer.get("byteLength").whole(); length > len(data) {
			buffer.fail("it should have %d bytes, but has %d. The file is cut short: export or upload it again",
				length, len(data))
		}
		f.buffers[i] = data
	}
	for _, view := range f.doc.get("bufferViews").items {
		if extension := meshopt(view); extension != nil {
			view = extension
		}
		f.bytesOf(view)
	}
}

func (f *File) loadURI(uri *value, loaded map[string][]byte) []byte {
	if data, isData := decodeDataURI(uri.text()); isData {
		if data == nil {
			uri.fail("its base64 data is broken. Export it again")
		}
		return data
	}
	if !f.upload.Inside(unescape(uri.text())) {
		uri.fail("%.80q lies outside the upload, and is never followed. "+
			"Put the file beside the model and name it there, or export a .glb", uri.text())
		return nil
	}
	name, ok := findURI(f.upload, uri.text())
	if !ok {
		uri.fail("%.80q did not come with the model. Drop the two files together, or as a zip", uri.text())
		return nil
	}
	if loaded[name] == nil {
		data, err := readFile(f.work, f.upload.Files, name)
		f.check(err)
		loaded[name], f.size = data, f.size+len(data)
	}
	return loaded[name]
}
