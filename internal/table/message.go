package table

import (
	"bytes"
	"regexp"
	"slices"
)

// entry is a value in a log message.
type entry struct {
	name     []byte
	joint    byte // '=' or ':' between name and value; 0 for a space, or no name
	text     []byte
	parts    []component // of a vector, in place of text
	isNumber bool        // or vector; else a word
}

// logParser finds the values in messages such as "frame 100 Turn: 1.5 pos=(1, 2, 3)".
type logParser struct {
	entries []entry
	parts   []component // backs the entries' own
}

const (
	maxEntries   = 128
	maxNameWords = 4
)

// parse returns entries that are valid until the next call.
func (p *logParser) parse(text []byte) []entry {
	p.entries, p.parts = p.entries[:0], p.parts[:0]
	words := make([][2]int, 0, 16) // where the words since the last value or punctuation start and end
	for at := 0; at < len(text) && len(p.entries) < maxEntries; {
		if text[at] == ' ' {
			at++
			continue
		}
		if e, end := p.value(text, at, false); end > at {
			if len(words) > 0 {
				e.name = phrase(text, words, 1)
			}
			p.entries = append(p.entries, e)
			at, words = end, words[:0]
			continue
		}
		end := tokenEnd(text, at)
		if end == at || !isLetter(text[at]) && text[at] != '_' {
			at, words = max(end, at+1), words[:0]
			continue
		}
		words = append(words, [2]int{at, end})
		at = end
		if after, joint := jointAfter(text, end); joint != 0 {
			words[len(words)-1][1] += bytes.IndexAny(text[end:after], ")]") + 1 // its unit, if it has one
			at = p.named(text, words, joint, after)
			words = words[:0]
		}
	}
	return p.entries
}

// named reads the value after a name and its joint, and returns where to go on.
func (p *logParser) named(text []byte, words [][2]int, joint byte, at int) int {
	// "Player speed: 1" and "Enemy speed: 2" are two series. Before =, one word is the custom.
	name := phrase(text, words, 1)
	if joint == ':' {
		name = phrase(text, words, maxNameWords)
	}
	if joint == ':' && text[at-1] == ':' && bytes.ContainsAny(name, `./\`) {
		return tokenEnd(text, at) // Player.cs:42
	}
	e, end := p.value(text, at, true)
	if end == at {
		end = tokenEnd(text, at)
		if _, next := jointAfter(text, end); next != 0 || end == at || joint == ':' && !endsClause(text, end) {
			return at
		}
		e = entry{text: text[at:end]}
		r, _ := readCell(e.text)
		e.isNumber = r.kind == numberCell || r.kind == nonFiniteCell
	}
	e.name, e.joint = name, joint
	p.entries = append(p.entries, e)
	return end
}

func endsClause(text []byte, at int) bool { return at == len(text) || text[at] != ' ' }

// phrase joins the last few words.
func phrase(text []byte, words [][2]int, most int) []byte {
	return text[words[max(0, len(words)-most)][0]:words[len(words)-1][1]]
}

// jointAfter looks for = or : after a name, past any unit in brackets, and returns where the value starts.
func jointAfter(text []byte, at int) (after int, joint byte) {
	at = skipSpaces(text, at)
	if at < len(text) && closer(text[at]) != 0 {
		if length := bracketEnd(text[at:]); length > 0 && isUnit(text[at+1:at+length]) {
			at += length + 1
		}
	}
	if at < len(text) && text[at] == '"' {
		at++
	}
	if at == len(text) || text[at] != '=' && text[at] != ':' {
		return at, 0
	}
	return skipSpaces(text, at+1), text[at]
}

func skipSpaces(text []byte, at int) int {
	for at < len(text) && (text[at] == ' ' || text[at] == '\t') {
		at++
	}
	return at
}

// tokenEnd finds the end of a word or number. An index, as in speed[2], and a time's colons belong to it.
func tokenEnd(text []byte, start int) int {
	for at := start; at < len(text); at++ {
		switch text[at] {
		case '[':
			length := bracketEnd(text[at:])
			if at == start || length < 0 || bytes.ContainsAny(text[at:at+length], " ,") {
				return at
			}
			at += length
		case ':':
			if !isDigit(text[start]) || at+1 == len(text) || !isDigit(text[at+1]) {
				return at
			}
		case ' ', '\t', ',', ';', '=', '|', '(', ')', ']', '{', '}', '<', '>', '"', '\'':
			return at
		}
	}
	return len(text)
}

// value reads a number, a run of numbers or a vector. It returns at as the end if there is none.
func (p *logParser) value(text []byte, at int, isNamed bool) (e entry, end int) {
	if at == len(text) {
		return e, at
	}
	if end = vectorEnd(text, at, isNamed); end > at {
		if parts := splitVector(p.parts[len(p.parts):], text[at:end]); parts != nil {
			p.parts = append(p.parts, parts...)
			return entry{parts: slices.Clip(parts), isNumber: true}, end
		}
	}
	first := len(p.parts)
	end = at
	for next := at; len(p.parts)-first < maxEntries; {
		length := numberLength(text[next:], next > at && text[next-1] == ',')
		if length == 0 {
			break
		}
		p.parts = append(p.parts, component{text: text[next : next+length]})
		end = next + length
		if next = end; next < len(text) && (text[next] == ',' || text[next] == ';') {
			next++
		}
		next = skipSpaces(text, next)
	}
	switch run := slices.Clip(p.parts[first:]); len(run) {
	case 0:
		return e, at
	case 1:
		return entry{text: run[0].text, isNumber: true}, end
	default:
		return entry{parts: run, isNumber: true}, end
	}
}

// vectorEnd returns the end of what may be a vector: brackets, or after a name also Vector3(…) or X=1 Y=2 Z=3.
func vectorEnd(text []byte, at int, isNamed bool) int {
	open := tokenEnd(text, at)
	if open < len(text) && closer(text[open]) != 0 && (open == at || isNamed) {
		return open + bracketEnd(text[open:]) + 1
	}
	end := at
	for _, axes := range []string{"XYZW", "PYR"} {
		for next := at; isNamed && axes != "" && next+2 < len(text) && text[next] == axes[0] && text[next+1] == '='; {
			end = tokenEnd(text, next+2)
			next, axes = skipSpaces(text, end), axes[1:]
		}
	}
	return end
}

var grouped = regexp.MustCompile(`^-?[1-9]\d{0,2},\d{3}\.\d+$`)

// numberLength measures the number that text starts with, with any unit, or returns 0. One comma between
// digits belongs to it, unless commas are what parts the run that it is in.
func numberLength(text []byte, commasPart bool) int {
	if !startsLikeNumber(text) || text[0] == ',' {
		return 0
	}
	end := tokenEnd(text, 0)
	if !commasPart && commaThenNumber(text, end) && isDigit(text[end+1]) {
		longer := tokenEnd(text, end+1)
		hasPoint := bytes.Contains(bytes.TrimRight(text[:longer], "."), []byte("."))
		if !commaThenNumber(text, longer) && (!hasPoint || grouped.Match(text[:longer])) {
			end = longer
		}
	}
	if end > 1 && text[end-1] == '.' {
		end-- // a sentence's full stop
	}
	if r, _ := readCell(text[:end]); r.kind == wordCell {
		return 0
	}
	// A unit after a space must end its clause, or "5 in the air" would be inches.
	if end < len(text) && text[end] == ' ' {
		unitEnd := tokenEnd(text, end+1)
		_, joint := jointAfter(text, unitEnd)
		_, nextJoint := jointAfter(text, tokenEnd(text, skipSpaces(text, unitEnd)))
		if joint == 0 && (endsClause(text, unitEnd) || nextJoint != 0) && isUnit(text[end+1:unitEnd]) {
			return unitEnd
		}
	}
	return end
}

func commaThenNumber(text []byte, at int) bool {
	return at+1 < len(text) && text[at] == ',' && startsLikeNumber(text[at+1:])
}
