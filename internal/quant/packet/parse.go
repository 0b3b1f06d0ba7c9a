package packet

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"ulpscope/internal/number"
	"ulpscope/internal/quant"
)

// The limits of a schema.
const (
	MaxFields   = 1024
	MaxValues   = 65_536 // counting repeats
	longestName = 64
	maxChoices  = 16 // lines with within=
)

// A Mistake is an error in one line of a schema.
type Mistake struct {
	Line    int // from 1
	Text    string
	Column  int // in characters, from 0
	Message string
}

func (m *Mistake) Error() string { return fmt.Sprintf("Line %d: %s", m.Line, m.Message) }

// Parse reads fields, one a line, as NAME KIND key=value, with comments after # or //. Every error is a *Mistake.
// The reader's units apply to floats, and it collects notes on numbers that could be misread.
func Parse(text string, reader *number.Reader) (*Schema, error) {
	p := parser{schema: &Schema{lines: strings.Split(lineEnds.Replace(text), "\n")}, names: map[string]int{}}
	for i, raw := range p.schema.lines {
		words, _ := cutComment(raw)
		if words == "" {
			continue
		}
		l := &line{text: words, reader: reader, given: map[string]string{}, columns: map[string]int{}}
		if err := p.add(l, i+1); err != nil {
			return nil, l.mistake(i+1, err)
		}
	}
	return p.schema, nil
}

// mistake points at the key that err blames, or else at the end of the line.
func (l *line) mistake(lineNumber int, err error) *Mistake {
	at := len(l.text)
	if refusal, ok := errors.AsType[*quant.Error](err); ok {
		if column, given := l.columns[refusal.Param]; given {
			at = column
		}
	}
	return &Mistake{Line: lineNumber, Text: l.text, Column: utf8.RuneCountInString(l.text[:at]), Message: err.Error()}
}

// commentStart is # or // at the start of a line, or anywhere after the name, which may hold either.
var commentStart = regexp.MustCompile(`^[\s\pZ]*(?:[^\s\pZ]+[\s\pZ].*?)??(#|//)`)

func cutComment(text string) (words, comment string) {
	if match := commentStart.FindStringSubmatchIndex(text); match != nil {
		text, comment = text[:match[2]], text[match[2]:]
	}
	return strings.TrimRightFunc(text, unicode.IsSpace), comment
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\ufeff", "")

// refuse blames a key of the line, or its nameWord or kindWord.
func refuse(key, format string, args ...any) error {
	return &quant.Error{Param: key, Message: fmt.Sprintf(format, args...)}
}

// These cannot be keys, which are lower case.
const nameWord, kindWord, strayWord = "NAME", "KIND", "STRAY"

type parser struct {
	schema  *Schema
	names   map[string]int // the line on which each was first used
	values  int
	choices int
}

func (p *parser) add(l *line, lineNumber int) error {
	if err := l.split(); err != nil {
		return err
	}
	if len(p.schema.Fields) == MaxFields {
		return refuse(nameWord, "A message is limited to 1,024 fields. Repeat a field with count= instead.")
	}
	if first, taken := p.names[l.name]; taken {
		return refuse(nameWord, "%s is already the name of line %d. Give each field its own name.", number.Quote(l.name), first)
	}
	if l.given["within"] != "" {
		if p.choices++; p.choices > maxChoices {
			return refuse("within", "Up to %d fields can choose their codec at a time. Choose the rest afterwards.", maxChoices)
		}
	}
	f, err := l.field()
	if err != nil {
		return err
	}
	if p.values += f.Count; p.values > MaxValues {
		return refuse("count", "A message is limited to 65,536 values, counting repeats. Lower the count, and send more entities.")
	}
	p.names[l.name], f.line = lineNumber, lineNumber
	p.schema.Fields = append(p.schema.Fields, f)
	return nil
}

// A line is one field as typed.
type line struct {
	text       string
	reader     *number.Reader
	name, kind string
	given      map[string]string // the keys that nothing has taken yet
	columns    map[string]int    // the byte at which each key starts
}

var (
	firstWords = regexp.MustCompile(`^[\s\pZ]*([^\s\pZ]*)[\s\pZ]*([^\s\pZ]*)`)
	// A bracketed value may hold = itself, as (X=1 Y=2 Z=3) does, so it is passed over.
	keyOrBrackets = regexp.MustCompile(`[\s\pZ]([A-Za-z][\w-]*)[\s\pZ]*=|\([^()]*\)`)
)

// split finds the name, the kind and the keys. A value runs up to the next key, so it may hold spaces.
func (l *line) split() error {
	words := firstWords.FindStringSubmatchIndex(l.text)
	l.name, l.kind = l.text[words[2]:words[3]], strings.ToLower(l.text[words[4]:words[5]])
	l.columns[nameWord], l.columns[kindWord] = words[2], words[4]
	if err := l.checkWords(); err != nil {
		return err
	}
	key, from := "", words[1]
	for _, match := range keyOrBrackets.FindAllStringSubmatchIndex(l.text[words[1]:], -1) {
		if match[2] < 0 {
			continue
		}
		if err := l.set(key, from, words[1]+match[0]); err != nil {
			return err
		}
		typed := l.text[words[1]+match[2] : words[1]+match[3]]
		key = strings.ReplaceAll(strings.ToLower(typed), "-", "_")
		from = words[1] + match[1]
		l.columns[key] = words[1] + match[2]
	}
	return l.set(key, from, len(l.text))
}

func (l *line) checkWords() error {
	unprintable := func(r rune) bool { return !unicode.IsPrint(r) || r == utf8.RuneError }
	switch {
	case strings.Contains(l.name, "=") || strings.ContainsFunc(l.name, unprintable):
		return refuse(nameWord,
			"%s is not a name. Start the line with a name, then a kind: health int min=0 max=100.",
			number.Quote(l.name))
	case utf8.RuneCountInString(l.name) > longestName:
		return refuse(nameWord, "The name is too long. Use at most %d characters.", longestName)
	case l.kind == "" || strings.Contains(l.kind, "="):
		return refuse(kindWord, "A field needs a name and then a kind, such as: turn range min=-30 max=30 bits=8.")
	}
	return nil
}

// set gives key the text between two bytes of the line.
func (l *line) set(key string, from, to int) error {
	value := strings.TrimSpace(l.text[from:to])
	_, repeated := l.given[key]
	switch {
	case key == "" && value == "":
		return nil
	case key == "":
		l.columns[strayWord] = from + strings.Index(l.text[from:], value)
		return refuse(strayWord,
			"%s is not a setting. After the name and the kind, write each as key=value, such as bits=8.",
			number.Quote(value))
	case repeated:
		return refuse(key, "%s is given twice. Keep one.", key)
	case value == "":
		return refuse(key, "%s has no value. Put one after the =, or remove it.", key)
	}
	l.given[key] = value
	return nil
}

// take removes a key from those given, and returns its text, or "" if it was absent.
func (l *line) take(key string) string {
	text := l.given[key]
	delete(l.given, key)
	return text
}

// commonKeys are those that every kind takes.
var commonKeys = []string{"count", "value", "was"}

// unknownKey refuses the first key that the kind does not take.
func (l *line) unknownKey(takes ...string) error {
	for _, key := range slices.Sorted(maps.Keys(l.given)) {
		if !slices.Contains(takes, key) {
			known := strings.Join(slices.Concat(takes, commonKeys), ", ")
			return refuse(key, "%s has no setting %s. It takes %s.", l.kind, number.Quote(key), known)
		}
	}
	return nil
}
