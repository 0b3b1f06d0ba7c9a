package guess

import (
	"bytes"
	"compress/gzip"
	"io"
	"path"
	"regexp"
	"slices"
	"strings"
)

var (
	levelExtensions = []string{".obj", ".glb", ".gltf", ".zip", ".mtl", ".fbx", ".blend", ".dae", ".stl", ".usdz"}
	// levelStart is the opening of a GLB or a zip, a glTF's asset, or an OBJ's vertex.
	levelStart = regexp.MustCompile(`^glTF|^PK\x03\x04|"asset"\s*:\s*\{|(?m:^v\s+-?[0-9.]+\S*\s+-?[0-9.]+\S*\s+-?[0-9.])`)
	tickColumn = regexp.MustCompile(`(?i)\b(?:tick|frame)\b`)
	idColumn   = regexp.MustCompile(`(?i)\b(?:entity|id)\b`)
)

// unpacked returns the start of a gzip file's content, or any other head as it is.
func unpacked(head []byte) []byte {
	const enough = 16 << 10
	reader, err := gzip.NewReader(bytes.NewReader(head))
	if err != nil {
		return head
	}
	start, _ := io.ReadAll(io.LimitReader(reader, enough)) // it is cut short, and what came before the cut will do
	return start
}

// File returns the readings of an uploaded file, from its name and its first bytes. It always has one, since the tool
// that it names is best placed to say what is wrong with a file.
func File(name, id string, head []byte) []Reading {
	head = bytes.ReplaceAll(unpacked(head), []byte{0}, nil) // enough to see the ASCII in UTF-16
	if slices.Contains(levelExtensions, strings.ToLower(path.Ext(name))) || levelStart.Match(head) {
		return reading("a level", "level", "file", id)
	}
	values := reading("recorded values", "pick", "samples", id)
	state := accepted(reading("game state, tick by tick", "trace", "file", id))
	header, _, _ := bytes.Cut(bytes.TrimSpace(head), []byte("\n"))
	switch {
	case tickColumn.Match(header) && idColumn.Match(header):
		return append(state, values...)
	case tickColumn.Match(header):
		return append(values, state...)
	}
	return values
}
