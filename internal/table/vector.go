package table

import (
	"bytes"
	"strconv"
)

// component is one number of a vector. Its label is empty unless the text gives one, as X=1.5 does.
type component struct{ label, text []byte }

const maxVectorBytes = 4096

// closer returns the bracket that closes open, or 0.
func closer(open byte) byte {
	switch open {
	case '(':
		return ')'
	case '[', '{', '<':
		return open + 2
	}
	return 0
}

// bracketEnd returns the place of the bracket that closes text's first byte on the same line, or −1.
func bracketEnd(text []byte) int {
	closing := closer(text[0])
	for i, c := range text[:min(len(text), maxVectorBytes)] {
		switch {
		case c == closing:
			return i
		case c == '\n', c == '\r', c == '"', c == text[0] && i > 0:
			return -1
		}
	}
	return -1
}

// splitVector appends the components of (1, 2, 3), Vector3(1f, 2f, 3f) or X=1 Y=2 Z=3 to parts.
// It returns nil if the cell is not a vector.
func splitVector(parts []component, cell []byte) []component {
	inside, bracketed := insideBrackets(cell)
	if !bracketed && (len(cell) < 2 || cell[1] != '=') {
		return nil
	}
	separator := vectorSeparator(inside)
	for text := range bytes.SplitSeq(inside, separator) {
		part := component{text: bytes.TrimSpace(text)}
		if len(part.text) == 0 {
			continue
		}
		if at := bytes.IndexAny(part.text, "=:"); at > 0 && isLetter(part.text[0]) {
			part = component{bytes.TrimSpace(part.text[:at]), bytes.TrimSpace(part.text[at+1:])}
		}
		if r, _ := readCell(part.text); r.kind == wordCell {
			return nil
		}
		parts = append(parts, part)
	}
	if len(parts) < 2 {
		return nil
	}
	return parts
}

// insideBrackets strips a type's name and the brackets after it.
func insideBrackets(cell []byte) (inside []byte, ok bool) {
	open := bytes.IndexAny(cell, "([{<")
	if open < 0 || closer(cell[open]) != cell[len(cell)-1] || open > 0 && !isLetter(cell[0]) {
		return cell, false
	}
	return cell[open+1 : len(cell)-1], true
}

// vectorSeparator prefers whatever leaves a decimal comma whole, as in Unity's (1,5, 2,0).
func vectorSeparator(inside []byte) []byte {
	has := func(text string) bool { return bytes.Contains(inside, []byte(text)) }
	switch {
	case has(";"):
		return []byte(";")
	case has(", ") && !has("."):
		return []byte(", ")
	case has(",") && (has(".") || !has(" ")):
		return []byte(",")
	case has("\t"):
		return []byte("\t")
	}
	return []byte(" ")
}

// componentName is x, y, z or w, or a number in a longer vector.
func componentName(parts []component, i int) string {
	const axes = "xyzw"
	switch {
	case len(parts[i].label) > 0:
		return string(parts[i].label)
	case len(parts) <= len(axes):
		return axes[i : i+1]
	}
	return strconv.Itoa(i + 1)
}
