package gltf

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"unicode/utf8"

	"ulpscope/internal/scene"
)

const (
	maxSnippet = 1024
	// maxValues bounds a document's memory. A snippet is one value, and a map counts for its size.
	maxValues    = 2_000_000
	valuesPerMap = 8
)

func parseDocument(work *scene.Work, name string, text []byte) (*document, error) {
	text, err := firstValue(name, text)
	if err != nil {
		return nil, err
	}
	if !utf8.Valid(text) {
		text = bytes.ToValidUTF8(text, []byte("\uFFFD"))
	}
	p := parser{work: work, name: name, rest: skipSeparators(text)}
	root, isObject := p.value(0).(object)
	if p.err == nil && !isObject {
		return nil, notGLTF(name)
	}
	return &document{name: name, root: root}, p.err
}

func notGLTF(name string) error {
	return scene.Faultf("%s holds no JSON object, so it is not glTF. Export it again.", name)
}

// firstValue returns valid JSON, without any padding or junk that follows it.
func firstValue(name string, text []byte) ([]byte, error) {
	if trimmed := bytes.TrimRight(text, "\x00"); json.Valid(trimmed) {
		return trimmed, nil
	}
	var first snippet
	var syntax *json.SyntaxError
	switch err := json.NewDecoder(bytes.NewReader(text)).Decode(&first); {
	case errors.Is(err, io.ErrUnexpectedEOF):
		return nil, scene.Faultf("%s is cut short: its JSON stops at line %d. Export or upload it again.",
			name, lineOf(text, int64(len(text))))
	case errors.As(err, &syntax):
		return nil, scene.Faultf("%s, line %d: the JSON is broken (%v). Export it again.",
			name, lineOf(text, syntax.Offset), err)
	case err != nil:
		return nil, notGLTF(name)
	}
	return first, nil
}

func lineOf(text []byte, offset int64) int {
	return 1 + bytes.Count(text[:min(max(offset-1, 0), int64(len(text)))], []byte("\n"))
}

// parser unpacks valid JSON: the root, its members, and whatever is too long for a snippet.
type parser struct {
	work   *scene.Work
	name   string
	rest   []byte
	values int
	err    error
}

func (p *parser) count(values int) bool {
	if p.values += values; p.values > maxValues {
		p.err = scene.Faultf("The JSON of %s passes the limit of %d million entries. Split the level.",
			p.name, maxValues/1_000_000)
	} else if p.err == nil {
		p.err = p.work.Did(16)
	}
	return p.err == nil
}

func (p *parser) cut() (text []byte) {
	text, p.rest = cutValue(p.rest)
	return text
}

func (p *parser) value(depth int) any {
	if !opens(p.rest) {
		return decode(p.cut())
	}
	if depth > 1 && lengthOf(p.rest[:min(len(p.rest), maxSnippet)]) > 0 {
		return snippet(tidy(p.cut()))
	}
	isList := p.rest[0] == '['
	p.rest = skipSeparators(p.rest[1:])
	defer func() { p.rest = skipSeparators(p.rest[min(1, len(p.rest)):]) }()
	if isList {
		list := []any{}
		for p.count(1) && !closes(p.rest) {
			list = append(list, p.value(depth+1))
		}
		return list
	}
	members := object{}
	for p.count(valuesPerMap); p.count(2) && !closes(p.rest); {
		key := string(unquote(p.cut()))
		members[key] = p.value(depth + 1)
	}
	return members
}

var comma = []byte(",")

// write writes raw as JSON, a piece at a time.
func (d *document) write(put func([]byte), raw any) {
	switch raw := raw.(type) {
	case object:
		put(snippet("{"))
		for i, key := range sortedKeys(raw) {
			put(comma[:min(i, 1)])
			put(d.encode(key))
			put(snippet(":"))
			d.write(put, raw[key])
		}
		put(snippet("}"))
	case []any:
		put(snippet("["))
		for i, item := range raw {
			put(comma[:min(i, 1)])
			d.write(put, item)
		}
		put(snippet("]"))
	case *writtenList:
		put(snippet("["))
		for _, page := range raw.pages {
			put(page)
		}
		put(snippet("]"))
	default:
		put(d.encode(raw))
	}
}
