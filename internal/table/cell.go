package table

import (
	"bytes"
	"math"
	"regexp"
	"strconv"
	"strings"

	"ulpscope/internal/number"
)

type cellKind uint8

const (
	emptyCell cellKind = iota
	numberCell
	wordCell
	nonFiniteCell
)

// mark is what a number's point or comma says about how its file writes fractions.
type mark uint8

const (
	noMark        mark = iota
	surePoint          // 12.5
	sureComma          // 12,5
	groupedComma       // 1.234,5, which shows that points group thousands
	doubtfulPoint      // 1.250, which is taken as 1.25
	doubtfulComma      // 1,250, which is taken as 1.25 until its column has been read
	markKinds
)

// reading is what a cell's text is worth.
type reading struct {
	value  float64
	single float32 // the text rounded once, which float32(value) need not be
	kind   cellKind
	mark   mark
	isLong bool // a whole number with more digits than a double holds, such as an account's id
}

var powersOfTen = [...]float64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15}

// exactDigits is how many decimal digits a double always holds.
const exactDigits = 15

// plainNumber reads up to 15 digits with a minus sign and a point or comma. Both sides of its division
// are exact, so the quotient is rounded once.
func plainNumber(cell []byte) (r reading, ok bool) {
	digits := cell
	negative := len(cell) > 0 && cell[0] == '-'
	if negative {
		digits = cell[1:]
	}
	var whole int64
	markAt := -1
	for i, c := range digits {
		switch {
		case isDigit(c):
			whole = whole*10 + int64(c-'0')
		case markAt < 0 && (c == '.' || c == ','):
			markAt = i
		default:
			return r, false
		}
	}
	count, places := len(digits), 0
	if markAt >= 0 {
		count--
		places = count - markAt
		r.mark = markOf(digits, markAt)
	}
	if count == 0 || count > exactDigits || places == 0 && r.mark == sureComma {
		return r, false
	}
	r.value = float64(whole) / powersOfTen[places]
	if negative {
		r.value = -r.value
	}
	r.kind = numberCell
	r.single = float32(r.value)
	return r, !isTie(r.value)
}

// markOf judges the point or comma in unsigned digits.
func markOf(digits []byte, at int) mark {
	mayGroup := at >= 1 && at <= 3 && len(digits) == at+4 && digits[0] != '0'
	switch isPoint := digits[at] == '.'; {
	case isPoint && mayGroup:
		return doubtfulPoint
	case isPoint:
		return surePoint
	case mayGroup:
		return doubtfulComma
	}
	return sureComma
}

// isTie reports whether x lies halfway between two normal float32s, where a second rounding may go astray.
func isTie(x float64) bool {
	const droppedBits = 52 - 23
	return math.Float64bits(x)&(1<<droppedBits-1) == 1<<(droppedBits-1)
}

func isDigit(c byte) bool { return c-'0' < 10 }

// isLetter takes every byte beyond ASCII for a part of a letter.
func isLetter(c byte) bool { return (c|0x20)-'a' < 26 || c >= 0x80 }

// readCell reads any cell but a vector. unit is what stood beside a number, if anything.
func readCell(cell []byte) (r reading, unit []byte) {
	if r, ok := bareNumber(cell); ok {
		return r, nil
	}
	if r, ok := specialWord(cell); ok {
		return r, nil
	}
	if digits, unit := splitUnit(cell); unit != nil {
		if r, ok := bareNumber(digits); ok {
			return r, unit
		}
	}
	return reading{kind: wordCell}, nil
}

func bareNumber(cell []byte) (reading, bool) {
	if r, ok := plainNumber(cell); ok {
		return r, true
	}
	if r, ok := programNumber(cell); ok {
		return r, true
	}
	return typedNumber(cell)
}

// programNumber reads the other forms that programs write, such as +1.5e3, −2 and 1.5f.
func programNumber(cell []byte) (r reading, ok bool) {
	var buffer [40]byte
	text := buffer[:0]
	if rest, ok := bytes.CutPrefix(cell, []byte("−")); ok {
		text = append(text, '-')
		cell = rest
	}
	cell = bytes.TrimSuffix(bytes.TrimPrefix(cell, []byte("+")), []byte("f"))
	if len(cell) == 0 || len(cell) >= len(buffer) || cell[len(cell)-1] == ',' {
		return r, false
	}
	isWhole := true
	for i, c := range cell {
		switch {
		case isDigit(c), c == '-' && i == 0:
		case c == ',':
			c, r.mark, isWhole = '.', sureComma, false
		case c == '.':
			r.mark, isWhole = surePoint, false
		case i > 0 && (c|0x20 == 'e' || (c == '-' || c == '+') && cell[i-1]|0x20 == 'e'):
			isWhole = false
		default:
			return r, false
		}
		text = append(text, c)
	}
	if plain, ok := plainNumber(cell); ok {
		r.mark = plain.mark
	}
	var err error
	if r.value, err = strconv.ParseFloat(string(text), 64); err != nil {
		return r, false
	}
	r.single = float32(r.value)
	if size := math.Abs(r.value); isTie(r.value) || size < 0x1p-126 || size > math.MaxFloat32 {
		single, _ := strconv.ParseFloat(string(text), 32) // an overflow gives the infinity that is wanted
		r.single = float32(single)
	}
	r.kind = numberCell
	r.isLong = isWhole && len(text) > exactDigits
	return r, true
}

// typedShape keeps dates, times and names away from the exact reader, which is slow.
var typedShape = regexp.MustCompile(`^[-+−]?(0[xX][[:xdigit:].]+([pP][-+]?\d+)?|0[bB][01]+|` +
	`[\d.][\d.,_'’ \x{a0}\x{2009}\x{202f}]*([eE][-+−]?\d+)?( ?[/^*×] ?[-+−(]*[\d.]+\)?(\^[-+−(]*\d+\)?)?)?)[fFdD]?$`)

// typedNumber reads every form that a number field takes, such as 1,234.5 and 1/60.
func typedNumber(cell []byte) (reading, bool) {
	if !startsLikeNumber(cell) || bytes.IndexByte(cell, ':') >= 0 || isDimension(cell) || !typedShape.Match(cell) {
		return reading{}, false
	}
	n, err := number.Parse(string(cell))
	if err != nil {
		return reading{}, false
	}
	r := reading{value: n.Float64(), single: n.Float32(), kind: numberCell}
	if math.IsInf(r.value, 0) || math.IsNaN(r.value) {
		r.kind = nonFiniteCell
	}
	// Only a number with both marks, as 1.234,5 has, is sure to end in its decimal one.
	if point, comma := bytes.LastIndexByte(cell, '.'), bytes.LastIndexByte(cell, ','); point >= 0 && comma > point {
		r.mark = groupedComma
	} else if comma >= 0 && point > comma {
		r.mark = surePoint
	}
	return r, true
}

// isDimension knows 2D and 3D, which C# would read as doubles.
func isDimension(cell []byte) bool { return len(cell) == 2 && isDigit(cell[0]) && cell[1] == 'D' }

func startsLikeNumber(text []byte) bool {
	if len(text) > 0 && (text[0] == '-' || text[0] == '+') {
		text = text[1:]
	} else {
		text = bytes.TrimPrefix(text, []byte("−"))
	}
	return len(text) > 0 && isDigit(text[0]) || len(text) > 1 && (text[0] == '.' || text[0] == ',') && isDigit(text[1])
}

// specialWord knows what programs write for no value, a truth value, or one that is not finite.
func specialWord(cell []byte) (reading, bool) {
	var buffer [12]byte
	if len(cell) > len(buffer) {
		return reading{}, false
	}
	switch string(appendLower(buffer[:0], cell)) {
	case "", "na", "n/a", "n.a.", "#n/a", "#na", "<na>", "null", "<null>", "(null)", `\n`, "none", "nil",
		"undefined", "missing", "-", "--", "–", "—", "?", ".":
		return reading{kind: emptyCell}, true
	case "true":
		return reading{kind: numberCell, value: 1, single: 1}, true
	case "false":
		return reading{kind: numberCell}, true
	case "nan", "-nan", "nan(ind)", "-nan(ind)", "inf", "+inf", "-inf", "infinity", "+infinity", "-infinity", "∞", "-∞",
		"1.#inf", "-1.#inf", "1.#qnan", "-1.#ind":
		return reading{kind: nonFiniteCell}, true
	}
	return reading{}, false
}

// appendLower lowers ASCII only, and allocates nothing.
func appendLower(out, text []byte) []byte {
	for _, c := range text {
		if c >= 'A' && c <= 'Z' {
			c += 'a' - 'A'
		}
		out = append(out, c)
	}
	return out
}

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

// isIn looks a short word up in any letter case.
func isIn(set map[string]bool, word []byte) bool {
	var buffer [24]byte
	return len(word) <= len(buffer) && set[string(appendLower(buffer[:0], word))]
}

// Only known units are dropped, so that 12abc is never half read.
var unitNames = setOf(`° º deg degree degrees rad radian radians turn turns rev rpm % ‰ °c °f
	nm µm μm um mm cm m km in ft yd mi u uu unit units metre metres meter meters px pixel pixels texel texels
	ns µs μs us ms s sec secs second seconds min h hr tick ticks frame frames hz khz mhz fps mph kph kmh kn kt
	g kg n j w kw v mv a ma pa hpa kpa db lx lm cd nit nits ev hp bit bits b byte bytes kb mb gb kib mib gib
	bps kbps mbps kbit mbit € $ £ ¥ eur usd`)

// isUnit takes a unit's name, or a quotient of them such as m/s².
func isUnit(text []byte) bool {
	for part := range bytes.SplitSeq(text, []byte("/")) {
		for _, power := range []string{"²", "³", "^2", "^3"} {
			part = bytes.TrimSuffix(part, []byte(power))
		}
		if !isIn(unitNames, part) {
			return false
		}
	}
	return true
}

// splitUnit parts 12.5 m/s or $12.50. unit is nil if the cell is no such thing.
func splitUnit(cell []byte) (digits, unit []byte) {
	const longest = 64
	if len(cell) > longest {
		return nil, nil
	}
	for _, currency := range []string{"$", "€", "£"} {
		if before, after, found := bytes.Cut(cell, []byte(currency)); found && len(before) <= 1 && len(after) > 0 {
			return append(bytes.Clone(before), bytes.TrimSpace(after)...), []byte(currency)
		}
	}
	if !startsLikeNumber(cell) {
		return nil, nil
	}
	for at := 1; at < len(cell); at++ {
		if last := cell[at-1]; (isDigit(last) || last == '.') && !isDigit(cell[at]) && cell[at] != '.' {
			if unit := bytes.TrimSpace(cell[at:]); isUnit(unit) {
				return cell[:at], unit
			}
		}
	}
	return nil, nil
}

var nameWithUnit = regexp.MustCompile(`^(.*\S)\s*[(\[]([^()\[\]]+)[)\]]$`)

// cutUnit parts a name such as "Turn (deg)".
func cutUnit(name string) (bare, unit string) {
	if !strings.ContainsAny(name, ")]") {
		return name, ""
	}
	if parts := nameWithUnit.FindStringSubmatch(name); parts != nil && isUnit([]byte(parts[2])) {
		return parts[1], parts[2]
	}
	return name, ""
}
