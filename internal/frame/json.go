package frame

import (
	"encoding/json"
	"fmt"
	"strings"
	"unicode/utf8"
)

// AppendJSON appends what encoding/json would write, but copies the markup in runs: it is most of a frame, and of its cost.
func (f Frame) AppendJSON(out []byte) []byte {
	markup := [...]struct{ key, text string }{{"html", f.HTML}, {"form", f.Form}, {"problem", f.Problem}}
	f.HTML, f.Form, f.Problem = "", "", ""
	head, _ := json.Marshal(f) // the id was valid JSON when it came, and progress is finite
	out = append(out, head[:len(head)-len("}")]...)
	for _, field := range markup {
		if field.text != "" {
			out = append(out, `,"`+field.key+`":"`...)
			out = append(appendEscaped(out, field.text), '"')
		}
	}
	return append(out, '}')
}

var needsEscape = func() (table [256]bool) {
	for c := range table {
		table[c] = c < ' ' || c == '"' || c == '\\'
	}
	return table
}()

func appendEscaped(out []byte, text string) []byte {
	if !utf8.ValidString(text) { // a browser would close the socket
		text = strings.ToValidUTF8(text, "\ufffd")
	}
	runStart := 0
	for i := range len(text) {
		c := text[i]
		if !needsEscape[c] {
			continue
		}
		out = append(out, text[runStart:i]...)
		runStart = i + 1
		switch c {
		case '"', '\\':
			out = append(out, '\\', c)
		case '\n':
			out = append(out, `\n`...)
		default:
			out = fmt.Appendf(out, `\u%04x`, c)
		}
	}
	return append(out, text[runStart:]...)
}
