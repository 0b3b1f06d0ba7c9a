package obj

import "ulpscope/internal/scene"

// This file is a shortcut for the lines that make up nearly all of a large file: short decimals and indices, one space
// apart. It leaves anything that needs a decision to statement, against which it is tested.

// window is the text from the start of a line on. A place in it is a uint8, which needs no bounds check.
type window [256]byte

// Limits on a plain line, which make it fit a window.
const (
	maxPlainCorners = 8
	maxIndexDigits  = 8
	maxExactDigits  = 15 // a double holds any whole number of so many
)

// plainLines reads lines from the start of text until one is not plain, or too little is left to fill a window.
func (r *reader) plainLines(text []byte) (rest []byte, lines int) {
	for ; len(text) >= len(window{}); lines++ {
		w := (*window)(text)
		var length uint8
		switch string(w[:2]) {
		case "f ":
			length = r.plainFace(w)
		case "v ":
			length = r.plainVertex(w)
		case "vt":
			length = plainValue(w, &r.uvs, 1)
		case "vn":
			length = plainValue(w, &r.normals, 3)
		}
		if length == 0 {
			break
		}
		text = text[length:]
	}
	return text, lines
}

// plainVertex, plainValue and plainFace return the length of the line, or do nothing and return 0.
func (r *reader) plainVertex(w *window) uint8 {
	if r.digits.isOpen() || r.positions.Len() == maxVertices {
		return 0
	}
	var position scene.Vec
	count, decimals, length := w.numbers(1, &position)
	if count < 3 || length == 0 {
		return 0
	}
	next := r.positions.Next()
	next[0], next[1], next[2] = position[0], position[1], position[2]
	r.decimals = max(r.decimals, decimals)
	return length
}

func plainValue(w *window, list *scene.Pile[[3]float32], needs int) uint8 {
	var value scene.Vec
	count, _, length := w.numbers(2, &value)
	if count < needs || length == 0 || list.Len() == maxVertices {
		return 0
	}
	next := list.Next()
	next[0], next[1], next[2] = float32(value[0]), float32(value[1]), float32(value[2])
	return length
}

func (r *reader) plainFace(w *window) uint8 {
	if r.open == nil || r.open.shape != scene.Triangles || r.corners > maxCorners-3*maxPlainCorners {
		return 0
	}
	var indices [3][maxPlainCorners]uint32
	var counts [3]int
	have := [3]int{r.positions.Len(), r.uvs.Len(), r.normals.Len()}
	at := uint8(1)
	for corner := 0; corner < maxPlainCorners && w.startsWord(at); corner++ {
		for list := range indices {
			at++
			if list == 1 && w[at] == '/' {
				continue
			}
			index, end := w.digits(0, at)
			if end-at > maxIndexDigits || index == 0 || index > uint64(have[list]) {
				return 0
			}
			indices[list][corner] = uint32(index - 1)
			counts[list]++
			if at = end; w[at] != '/' {
				break
			}
		}
	}
	corners, length := counts[0], w.lineEnd(at)
	isEven := (counts[1] == 0 || counts[1] == corners) && (counts[2] == 0 || counts[2] == corners)
	if corners < 3 || length == 0 || !isEven {
		return 0
	}
	r.corners += 3 * (corners - 2)
	r.add(&[3][]uint32{indices[0][:corners], indices[1][:counts[1]], indices[2][:counts[2]]})
	return length
}

// numbers reads the rest of a line as up to three numbers. It returns how many there are, the most decimals in one,
// and the length of the line, which is 0 if it holds anything else.
func (w *window) numbers(at uint8, into *scene.Vec) (count, mostDecimals int, length uint8) {
	for ; count < len(into) && w.startsWord(at); count++ {
		at++
		negative := w[at] == '-'
		if negative {
			at++
		}
		value, end := w.digits(0, at)
		wholeDigits, decimals := int(end-at), 0
		if at = end; w[at] == '.' {
			value, end = w.digits(value, at+1)
			decimals = int(end - at - 1)
			at = end
		}
		if wholeDigits == 0 || wholeDigits+decimals > maxExactDigits {
			return 0, 0, 0
		}
		mostDecimals = max(mostDecimals, decimals)
		x := float64(int64(value)) / powersOfTen[decimals] // both are exact, so this rounds once
		if negative {
			x = -x
		}
		into[count] = x
	}
	return count, mostDecimals, w.lineEnd(at)
}

// startsWord reports whether a space is followed by something to read.
func (w *window) startsWord(at uint8) bool { return w[at] == ' ' && !blank(w[at+1]) }

// lineEnd returns the length of a line that has nothing more from at on, or else 0.
func (w *window) lineEnd(at uint8) uint8 {
	if w[at] == ' ' {
		at++
	}
	if w[at] == '\r' {
		at++
	}
	if w[at] != '\n' {
		return 0
	}
	return at + 1
}

// digits appends the digits from at on to a number, and returns where they end. Any number of them is safe to
// read, since the place wraps round to the line's keyword.
func (w *window) digits(number uint64, at uint8) (longer uint64, end uint8) {
	for ; w[at]-'0' <= 9; at++ {
		number = number*10 + uint64(w[at]-'0')
	}
	return number, at
}
