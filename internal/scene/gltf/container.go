package gltf

import (
	"bufio"
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"io"
	"io/fs"
	"iter"
	"math"
	"net/url"
	"strings"

	"ulpscope/internal/scene"
	"ulpscope/internal/textfile"
)

const (
	// Magic starts every GLB file.
	Magic     = "glTF"
	jsonChunk = "JSON"
	binChunk  = "BIN\x00"
)

var le = binary.LittleEndian

// readFile reads a whole file into one allocation, yielding as it goes.
func readFile(work *scene.Work, files fs.FS, name string) ([]byte, error) {
	file, err := files.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if info.Size() > math.MaxInt32 {
		return nil, scene.Faultf("%s passes the limit of 2 GiB for one file. Split the level.", name)
	}
	data := make([]byte, info.Size())
	for rest := data; len(rest) > 0; {
		n, err := io.ReadFull(file, rest[:min(len(rest), 256<<10)])
		if err != nil {
			return nil, scene.Faultf("%s cannot be read to its end: %v. Upload it again.", name, err)
		}
		if rest, err = rest[n:], work.Did(n/8); err != nil {
			return nil, err
		}
	}
	return data, nil
}

// unpack returns the JSON of a .gltf or .glb file, and a .glb's binary chunk.
func unpack(name string, data []byte) (text, bin []byte, err error) {
	if !bytes.HasPrefix(data, []byte(Magic)) {
		text, err = io.ReadAll(textfile.NewReader(bytes.NewReader(data)))
		return text, nil, err
	}
	cut := func(want int) error {
		return scene.Faultf("%s is cut short: it has %d bytes, and should have %d. Export or upload it again.",
			name, len(data), want)
	}
	if len(data) < 20 {
		return nil, nil, cut(20)
	}
	if version := le.Uint32(data[4:]); version != 2 {
		return nil, nil, scene.Faultf("%s is GLB version %d. Export it as glTF 2.0.", name, version)
	}
	length := int(le.Uint32(data[8:]))
	if length > len(data) {
		return nil, nil, cut(length)
	}
	for at := 12; at+8 <= length; {
		end := at + 8 + int(le.Uint32(data[at:]))
		if end > len(data) {
			return nil, nil, cut(end)
		}
		if kind := string(data[at+4 : at+8]); kind == jsonChunk && text == nil {
			text = data[at+8 : end]
		} else if kind == binChunk && bin == nil {
			bin = data[at+8 : end]
		}
		at = end
	}
	return text, bin, nil
}

// decodeDataURI returns false for any other kind of URI, and nil for a broken one.
func decodeDataURI(uri string) (data []byte, isData bool) {
	if len(uri) < 5 || !strings.EqualFold(uri[:5], "data:") {
		return nil, false
	}
	kind, body, _ := strings.Cut(uri, ",")
	if body = unescape(body); !strings.HasSuffix(kind, ";base64") {
		return []byte(body), true
	}
	data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(body, "=\r\n "))
	if err != nil {
		return nil, true
	}
	return data, true
}

func unescape(uri string) string {
	if plain, err := url.PathUnescape(uri); err == nil {
		return plain
	}
	return uri
}

// findURI allows for exporters that do not escape a file's name.
func findURI(upload *scene.Upload, uri string) (string, bool) {
	if name, ok := upload.Find(unescape(uri)); ok {
		return name, true
	}
	return upload.Find(uri)
}

// blob is the binary chunk of a GLB that is being put together.
type blob struct {
	pieces []piece
	size   int
}

type piece struct {
	at    int
	bytes func(scratch []byte) []byte
}

// reserve makes room for size bytes at a multiple of 4 plus skew, and returns where.
func (b *blob) reserve(size, skew int) int {
	at := align(b.size) + skew
	b.size = at + size
	return at
}

func (b *blob) addBytes(data []byte, skew int) int {
	at := b.reserve(len(data), skew)
	b.pieces = append(b.pieces, piece{at, func([]byte) []byte { return data }})
	return at
}

func align(n int) int { return (n + 3) &^ 3 }

// writeGLB writes a document, and the pieces of a binary chunk of the given size.
func writeGLB(work *scene.Work, w io.Writer, doc *document, size int, pieces iter.Seq[piece]) error {
	length := 0
	if doc.write(func(text []byte) { length += len(text) }, doc.root); doc.err != nil {
		return doc.err
	}
	total := 20 + align(length) + 8 + align(size)
	if total > math.MaxUint32 {
		return scene.Faultf("The mended level would pass GLB's limit of 4 GiB. Split it.")
	}
	out := bufio.NewWriterSize(w, 256<<10)
	put := func(data []byte) { _, _ = out.Write(data) } // a later write, or the flush, returns its error
	head := le.AppendUint32(le.AppendUint32([]byte(Magic), 2), uint32(total))
	put(append(le.AppendUint32(head, uint32(align(length))), jsonChunk...))
	doc.write(put, doc.root)
	put([]byte("   ")[:align(length)-length])
	put(append(le.AppendUint32(nil, uint32(align(size))), binChunk...))
	var padding [8]byte
	scratch, at := make([]byte, 0, min(size, 1<<20)), 0
	for piece := range pieces {
		put(padding[:piece.at-at])
		n, err := out.Write(piece.bytes(scratch))
		if err != nil {
			return err
		}
		if at, err = piece.at+n, work.Did(16+n/8); err != nil {
			return err
		}
	}
	put(padding[:align(at)-at])
	return out.Flush()
}

func appendSingles(data []byte, values ...float32) []byte {
	for _, x := range values {
		data = le.AppendUint32(data, math.Float32bits(x))
	}
	return data
}

// buffer returns the glTF buffer that describes the chunk, which may not be empty.
func (b *blob) buffer() object {
	b.size = max(b.size, 1)
	return object{"byteLength": b.size}
}

// recordOffset puts the offset in asset.extras, beside that of any earlier mend.
func (d *document) recordOffset(offset scene.Vec, rootScale float64) {
	asset, _ := d.root["asset"].(object)
	if asset == nil {
		asset = object{"version": "2.0"}
		d.root["asset"] = asset
	}
	extras := d.get("asset", "extras")
	if _, isMap := extras.raw.(object); !extras.exists() {
		extras.put(object{})
	} else if !isMap && !extras.isSnippet('{') {
		extras.put(object{"original": extras.raw})
	}
	record := object{"offset": offset, "note": "Add offset to a world position to get the original."}
	if rootScale != 1 {
		record["scale"] = rootScale
		record["note"] = "Divide a world position by scale, then add offset, to get the original."
	}
	if earlier := extras.get("ulpscope"); earlier.exists() {
		record["earlier"] = earlier.raw
	}
	extras.set("ulpscope", record)
}
