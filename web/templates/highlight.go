package templates

import (
	"strings"

	"github.com/a-h/templ"
)

// keywords are those of all the languages that we show. One list will do, since a wrong colour costs nothing.
var keywords = setOf(`as assert bool break byte case const continue def double elif else enum export extends false False
	float fn for from func function half highp if import in inline int let long lowp mediump mut namespace new not or and out
	package private pub public range readonly ref return static struct switch true True type typedef uint ulong
	uniform unsigned use using var void while class impl`)

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

// highlighted shows source with its comments, keywords and numbers in colour. Its text content stays the source.
func highlighted(source, language string) templ.Component {
	lineComment := "//"
	switch language {
	case "python", "gdscript", "", "text", "sh":
		lineComment = "#"
	}
	return written(func(m *markup) {
		m.raw(`<pre tabindex="0"><code>`)
		plainFrom := 0
		for at := 0; at < len(source); {
			length, class := nextToken(source[at:], lineComment)
			if class != "" {
				m.text(source[plainFrom:at])
				m.raw(`<span class="`).text(class).raw(`">`).text(source[at : at+length]).raw("</span>")
				plainFrom = at + length
			}
			at += length
		}
		m.text(source[plainFrom:]).raw("</code></pre>")
	})
}

// nextToken returns the length of the token that rest starts with, and its class if it has a colour.
func nextToken(rest, lineComment string) (length int, class string) {
	switch {
	case strings.HasPrefix(rest, lineComment):
		return through(rest, 0, "\n"), "comment"
	case strings.HasPrefix(rest, "/*"):
		return through(rest, 2, "*/"), "comment"
	case strings.HasPrefix(rest, `"""`):
		return through(rest, 3, `"""`), "comment"
	case strings.HasPrefix(rest, "#include"), strings.HasPrefix(rest, "#error"): // the words after these are no code
		return through(rest, 0, "\n"), ""
	case !isWordByte(rest[0]):
		return 1, ""
	}
	isNumber := rest[0] <= '9'
	for length < len(rest) && (isWordByte(rest[length]) || isNumber && rest[length] == '.') {
		length++
	}
	switch {
	case isNumber:
		return length, "literal"
	case keywords[rest[:length]]:
		return length, "keyword"
	}
	return length, ""
}

// through returns the length of text up to and including the first end after from, or all of it.
func through(text string, from int, end string) int {
	if i := strings.Index(text[from:], end); i >= 0 {
		return from + i + len(end)
	}
	return len(text)
}

func isWordByte(c byte) bool {
	return c == '_' || '0' <= c && c <= '9' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
}
