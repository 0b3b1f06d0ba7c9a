package guess

import (
	"math"
	"math/big"
	"regexp"
	"slices"
	"strings"

	"ulpscope/internal/analysis/floats"
	"ulpscope/internal/ieee"
	"ulpscope/internal/number"
)

var (
	hexWord    = regexp.MustCompile(`^(?i)(0x)?([0-9a-f]+)$`)
	binaryWord = regexp.MustCompile(`^(?:0b)?([01][01_ ]*)$`)
	// suffixedInteger is 1000000f, which is far more often source code than a pattern.
	suffixedInteger = regexp.MustCompile(`^(?i)[1-9][0-9]*[fd]$`)
	hexPairs        = regexp.MustCompile(`^(?i)[\[{(]?\s*[0-9a-f]{2}(?:[ ,:-]\s*[0-9a-f]{2})+\s*[\]})]?$`)
	// notDecimal finds a pair of digits that no decimal number is written as.
	notDecimal = regexp.MustCompile(`(?i)[a-f]|\b0[0-9]\b`)
	// byteMarks are what only bytes are printed with.
	byteMarks = regexp.MustCompile(`(?i)\\[x0-3]|byte|buffer|int8|\$\d+ =|0x[0-9a-f]{1,2}[, ]\s*0x`)
)

// asPattern reads one word of hexadecimal or binary digits as the bits of the format of that width.
func asPattern(text string) (likely, possible []Reading) {
	if match := binaryWord.FindStringSubmatch(text); match != nil {
		digits := strings.NewReplacer("_", "", " ", "").Replace(match[1])
		if f, ok := floats.UsualFormat(len(digits)); ok {
			return patternIn(f, "0b"+digits), nil
		}
	}
	match := hexWord.FindStringSubmatch(text)
	if match == nil {
		return nil, nil
	}
	prefix, digits := match[1], match[2]
	f, ok := floats.UsualFormat(4 * len(digits))
	if !ok {
		return nil, nil
	}
	if prefix != "" {
		return patternIn(f, text), nil
	}

	// Without 0x the digits may be a pattern, or bytes in memory's order, or just a number.
	bits, _ := new(big.Int).SetString(digits, 16)
	asBits := f.FromBits(bits)
	inMemory := littleEndian(bits.FillBytes(make([]byte, len(digits)/2)), f)
	both := slices.Concat(patternIn(f, "0x"+digits), bytesIn(f, text))
	if !everyday(asBits) && everyday(inMemory) {
		slices.Reverse(both)
	}
	_, notNumber := number.Parse(text)
	switch {
	case !strings.ContainsAny(digits, "0123456789") && f == ieee.F16: // face, fade
		return nil, nil
	case notNumber != nil, f != ieee.F16 && notDecimal.MatchString(digits) && !suffixedInteger.MatchString(digits):
		return both, nil
	case f != ieee.F16 && everyday(asBits):
		return nil, both[:1]
	}
	return nil, nil
}

// everyday reports whether v is of a size that programs mostly hold, as the wrong reading of some bytes seldom is.
func everyday(v ieee.Value) bool {
	size := math.Abs(v.Float64())
	return v.Class() == ieee.ClassNormal && size > 1e-6 && size < 1e12
}

func patternIn(f ieee.Format, pattern string) []Reading {
	return reading("the bits of an "+f.Name, "float", "format", f.Name, "bits", pattern)
}

func bytesIn(f ieee.Format, text string) []Reading {
	return reading("bytes of "+f.Name, "float", "format", f.Name, "bytes", text)
}

// asBytes reads a dump or a list. Eight bytes are a double or two floats, whichever looks more usual.
func asBytes(text string) (likely, possible []Reading) {
	dump, err := number.ReadDump(text)
	if err != nil || hexWord.MatchString(text) && len(dump.Bytes) <= 16 {
		return nil, nil
	}
	if _, notNumber := number.Parse(text); notNumber == nil && !strings.Contains(text, " ") {
		return nil, nil
	}
	marked := dump.Addressed || byteMarks.MatchString(text) || hexPairs.MatchString(text) && notDecimal.MatchString(text)
	formats := []ieee.Format{ieee.F32}
	switch count := len(dump.Bytes); {
	case count == 2 && marked, count == 10:
		f, _ := floats.UsualFormat(8 * count)
		formats = []ieee.Format{f}
	case count%8 == 0 && allUsual(dump.Bytes, ieee.F64) && (count == 8 || !allUsual(dump.Bytes, ieee.F32)):
		formats = []ieee.Format{ieee.F64, ieee.F32}
	case count%8 == 0:
		formats = []ieee.Format{ieee.F32, ieee.F64}
	case count%4 != 0 && marked && !dump.Addressed:
		formats = []ieee.Format{ieee.F16}
	}
	var readings []Reading
	for _, f := range formats {
		readings = append(readings, bytesIn(f, text)...)
	}
	// Two everyday floats also make an everyday double, whose low half is seldom an everyday float.
	if formats[0] == ieee.F64 && everyday(littleEndian(dump.Bytes[:4], ieee.F32)) {
		slices.Reverse(readings)
	}
	return likelyIf(marked, readings)
}

func littleEndian(bytes []byte, f ieee.Format) ieee.Value {
	bytes = slices.Clone(bytes)
	slices.Reverse(bytes)
	return f.FromBits(new(big.Int).SetBytes(bytes))
}

// allUsual reports whether each value in little-endian bytes is zero or of an everyday size.
func allUsual(bytes []byte, f ieee.Format) bool {
	for chunk := range slices.Chunk(bytes, f.Width()/8) {
		if v := littleEndian(chunk, f); v.Class() != ieee.ClassZero && !everyday(v) {
			return false
		}
	}
	return true
}
