package obj

import (
	"encoding/binary"
	"math/bits"

	"ulpscope/internal/scene"
)

// This file is a shortcut for the lines that make up nearly all of a large file: short decimals and indices, one space
// apart. It leaves anything that needs a decision to statement, against which it is tested.

// window is the text from the start of a line on. A place in it is a uint8, from which eight bytes can be read
// without a bounds check.
type window [256 + 8]byte

// maxPlainCorners keeps a face within 255 bytes, at three indices of seven digits each.
const maxPlainCorners = 8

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
	if length := r.plainTriangle(w); length > 0 {
		return length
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
			index, end := w.digits(at)
			if index == 0 || index > uint64(have[list]) {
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

// plainTriangle is plainFace for the commonest line of all, such as "f 7 8 9".
func (r *reader) plainTriangle(w *window) uint8 {
	a, afterA := w.digits(2)
	if w[afterA] != ' ' {
		return 0
	}
	b, afterB := w.digits(afterA + 1)
	c, afterC := w.digits(afterB + 1)
	a, b, c = a-1, b-1, c-1 // 0 wraps round, and so is out of range too
	length := w.lineEnd(afterC)
	if w[afterB] != ' ' || length == 0 || max(a, b, c) >= uint64(r.positions.Len()) {
		return 0
	}
	r.corners += 3
	r.pending[0] = append(roomFor(r.pending[0], 3), uint32(a), uint32(b), uint32(c))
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
		whole, end := w.digits(at)
		if end == at {
			return 0, 0, 0
		}
		x := float64(int64(whole))
		if at = end; w[at] == '.' {
			fraction, end := w.digits(at + 1)
			decimals := int(end - at - 1)
			scale := powersOfTen[decimals]
			x = (float64(x*scale) + float64(int64(fraction))) / scale // 14 digits are exact, so only the division rounds
			mostDecimals = max(mostDecimals, decimals)
			at = end
		}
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

// digits reads up to seven digits at once, and returns where they end. If there are none, the value is 0.
func (w *window) digits(at uint8) (value uint64, end uint8) {
	const eachByte = 0x0101010101010101
	word := binary.LittleEndian.Uint64(w[at:]) ^ '0'*eachByte
	aboveNine := (word + (0x80-10)*eachByte | word) & (0x80 * eachByte) // as the top bit of each byte
	count := bits.TrailingZeros64(aboveNine|1<<63) / 8
	word = word << 8 << ((56 - 8*count) & 63)              // eight digits, with leading zeros
	word = word * (10<<8 + 1) >> 8 & 0x00ff00ff00ff00ff    // four numbers below 100
	word = word * (100<<16 + 1) >> 16 & 0x0000ffff0000ffff // two below 10,000
	return word * (10000<<32 + 1) >> 32, at + uint8(count)
}
