package tool

import (
	"net/url"
	"slices"
	"strings"

	"ulpscope/internal/show"
)

// MaxQuery is the most bytes that a query or a socket message may have.
const MaxQuery = 64 << 10

// CheckLength refuses a query longer than MaxQuery.
func CheckLength(raw string) error {
	if len(raw) > MaxQuery {
		return TooLarge("", "The query has %s bytes, and the limit is 64 KiB. Shorten the longest parameter.", show.Count(len(raw)))
	}
	return nil
}

// Pair is one parameter's name and text.
type Pair struct{ Name, Text string }

// Query is parameters in the order given, each name once.
type Query []Pair

// ParseQuery reads a query as people write them: ; and a stray % are ordinary characters, an empty
// parameter is absent, and the last of two with one name wins.
func ParseQuery(raw string) Query {
	var query Query
	at := map[string]int{}
	for field := range strings.SplitSeq(strings.TrimPrefix(raw, "?"), "&") {
		name, text, _ := strings.Cut(field, "=")
		pair := Pair{unescape(name), unescape(text)}
		if i, seen := at[pair.Name]; seen {
			query[i] = pair
		} else {
			at[pair.Name] = len(query)
			query = append(query, pair)
		}
	}
	return slices.DeleteFunc(query, func(pair Pair) bool { return pair.Name == "" || strings.TrimSpace(pair.Text) == "" })
}

func unescape(text string) string {
	plain, err := url.QueryUnescape(text)
	if err != nil {
		plain = strings.ReplaceAll(text, "+", " ")
	}
	return strings.ReplaceAll(strings.ToValidUTF8(plain, "\ufffd"), "\r\n", "\n")
}

// Get returns a parameter's text, or "".
func (q Query) Get(name string) string {
	for _, pair := range q {
		if pair.Name == name {
			return pair.Text
		}
	}
	return ""
}

// Without returns the query less the named parameters.
func (q Query) Without(names ...string) Query {
	changed := slices.Clone(q)
	for _, name := range names {
		changed.set(name, "")
	}
	return changed
}

// With returns the query with one parameter set, or removed if text is empty.
func (q Query) With(name, text string) Query {
	changed := slices.Clone(q)
	changed.set(name, text)
	return changed
}

// set is With in place.
func (q *Query) set(name, text string) {
	i := slices.IndexFunc(*q, func(pair Pair) bool { return pair.Name == name })
	switch {
	case i >= 0 && text == "":
		*q = slices.Delete(*q, i, i+1)
	case i >= 0:
		(*q)[i].Text = text
	case text != "":
		*q = append(*q, Pair{name, text})
	}
}

// readable undoes escapes that no browser or chat program needs.
var readable = strings.NewReplacer("%2C", ",", "%2F", "/")

// String encodes the query.
func (q Query) String() string {
	encoded := make([]byte, 0, 256)
	for i, pair := range q {
		if i > 0 {
			encoded = append(encoded, '&')
		}
		text := url.QueryEscape(pair.Text)
		if strings.Contains(text, "%") {
			text = readable.Replace(text)
		}
		encoded = append(append(append(encoded, url.QueryEscape(pair.Name)...), '='), text...)
	}
	return string(encoded)
}

// Link returns the address of any tool, given its parameters as name, text, name, text.
func Link(toolName string, pairs ...string) string {
	var query Query
	for i := 0; i+1 < len(pairs); i += 2 {
		query.set(pairs[i], pairs[i+1])
	}
	return query.Link("/" + toolName)
}

// Link returns path with the query.
func (q Query) Link(path string) string {
	if len(q) == 0 {
		return path
	}
	return path + "?" + q.String()
}

// SplitLink returns the last part of a link's path, and its query. The link may be from any host, under any prefix.
func SplitLink(link string) (name, query string) {
	link, _, _ = strings.Cut(strings.Trim(link, " \t\r\n<>"), "#")
	path, query, _ := strings.Cut(link, "?")
	path = strings.TrimSuffix(path, "/")
	return path[strings.LastIndex(path, "/")+1:], query
}
