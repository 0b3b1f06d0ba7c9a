package obj

import (
	"bytes"
	"math"
	"strconv"
)

var powersOfTen = [...]float64{
	1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19,
}

// cutNumber reads the finite number that starts text, whose decimal mark is a point or a comma.
// decimals is how many places it spells out.
func cutNumber(text []byte) (x float64, decimals int, rest []byte, ok bool) {
	unsigned := text
	negative := len(text) > 0 && text[0] == '-'
	if negative {
		unsigned = text[1:]
	}
	digits, count := takeDigits(0, unsigned)
	rest = unsigned[count:]
	if len(rest) > 0 && (rest[0] == '.' || rest[0] == ',') {
		digits, decimals = takeDigits(digits, rest[1:])
		count += decimals
		rest = rest[1+decimals:]
	}
	// One division rounds correctly when both its operands are exact.
	if count == 0 || count >= len(powersOfTen) || digits > 1<<53 || len(rest) > 0 && !blank(rest[0]) {
		return cutUnusualNumber(text)
	}
	if x = float64(int64(digits)) / powersOfTen[decimals]; negative {
		x = -x
	}
	return x, decimals, skipBlanks(rest), true
}

// takeDigits appends the digits that start text to a number, and counts them. Beyond 19 it overflows.
func takeDigits(number uint64, text []byte) (longer uint64, count int) {
	for i, c := range text {
		if c-'0' > 9 {
			return number, i
		}
		number = number*10 + uint64(c-'0')
	}
	return number, len(text)
}

func cutUnusualNumber(text []byte) (x float64, decimals int, rest []byte, ok bool) {
	word, rest := cutWord(text)
	// Old Windows programs print NaN and infinity as 1.#QNAN and 1.#INF, which is no comment.
	if comment := bytes.IndexByte(word, '#'); comment > 0 && word[comment-1] != '.' {
		word, rest = word[:comment], text[comment:]
	}
	plain := append(make([]byte, 0, 32), bytes.TrimSuffix(word, []byte(","))...)
	mark, exponent := -1, len(plain)
	for i, c := range plain {
		switch {
		case c == '.' || c == ',':
			plain[i], mark = '.', i
		case c == 'e' || c == 'E':
			exponent = i
		case c-'0' > 9 && c != '+' && c != '-':
			return 0, 0, text, false
		}
	}
	x, err := strconv.ParseFloat(string(plain), 64)
	if err != nil {
		return 0, 0, text, false
	}
	if mark >= 0 {
		decimals = exponent - mark - 1
	}
	if exponent < len(plain) {
		power, _ := strconv.ParseInt(string(plain[exponent+1:]), 10, 16) // saturates
		decimals -= int(power)
	}
	return x, min(max(decimals, 0), 30), rest, true
}

// cutIndex reads the whole number that starts text.
func cutIndex(text []byte) (index int, rest []byte, ok bool) {
	at := 0
	if len(text) > 0 && (text[0] == '-' || text[0] == '+') {
		at++
	}
	start := at
	for ; at < len(text) && text[at]-'0' <= 9; at++ {
		index = index*10 + int(text[at]-'0')
	}
	if start == 1 && text[0] == '-' {
		index = -index
	}
	return index, text[at:], at > start && at-start <= 15
}

// appendDifference writes x − offset for an x that has so many decimals, without the stray digits
// that subtracting in binary leaves.
func appendDifference(out []byte, x float64, decimals int, offset float64) []byte {
	for decimals < 16 && math.Ldexp(offset, decimals) != math.Trunc(math.Ldexp(offset, decimals)) {
		decimals++
	}
	if decimals >= 16 || max(math.Abs(x), math.Abs(offset))*powersOfTen[decimals] >= 1<<50 {
		return appendNumber(out, x-offset)
	}
	scale := powersOfTen[decimals]
	return appendNumber(out, math.Round((x-offset)*scale)/scale)
}

func appendNumber(out []byte, x float64) []byte {
	return strconv.AppendFloat(out, x+0, 'f', -1, 64)
}
