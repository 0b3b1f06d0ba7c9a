// Package show rounds numbers for people to read. Everything else keeps every digit.
package show

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// Num gives four significant digits: 0.2401, −29.52, 30,000, 1.192e-7.
func Num(x float64) string { return Sig(x, 4) }

// Sig gives that many significant digits, without trailing zeros. Whole digits are kept below a billion.
func Sig(x float64, digits int) string {
	if size := math.Abs(x); size < 1e9 && size >= math.Pow10(digits) {
		return F64(math.Round(x))
	}
	return F64(Round(x, digits))
}

// Up is Sig for an upper bound: it never shows a smaller magnitude than x's.
func Up(x float64, digits int) string { return F64(RoundUp(x, digits)) }

// Down is Sig for a lower bound: it never shows a greater magnitude than x's.
func Down(x float64, digits int) string { return F64(RoundDown(x, digits)) }

// RoundUp is Round away from zero.
func RoundUp(x float64, digits int) float64 { return directed(x, digits, +1) }

// RoundDown is Round towards zero.
func RoundDown(x float64, digits int) float64 { return directed(x, digits, -1) }

// Round returns the float64 nearest to x's first significant digits.
func Round(x float64, digits int) float64 {
	// A page rounds thousands of numbers. Powers of ten up to 1e22 are exact, so away from a tie this gives the same result.
	_, binary := math.Frexp(x)
	shift := digits - 1 - int(math.Floor(float64(binary-1)*math.Ln2/math.Ln10))
	if digits <= 12 && shift > -22 && shift <= 22 {
		if math.Abs(shiftDecimal(x, shift)) >= math.Pow10(digits) {
			shift--
		}
		scaled := shiftDecimal(x, shift)
		if whole := math.Round(scaled); math.Abs(scaled-whole) < 0.499 {
			return shiftDecimal(whole, -shift)
		}
	}
	return roundByPrinting(x, digits)
}

func shiftDecimal(x float64, places int) float64 {
	if places < 0 {
		return x / math.Pow10(-places)
	}
	return float64(x * math.Pow10(places))
}

func roundByPrinting(x float64, digits int) float64 {
	rounded, err := strconv.ParseFloat(strconv.FormatFloat(x, 'e', digits-1, 64), 64)
	if err != nil {
		return x
	}
	return rounded
}

func directed(x float64, digits int, direction float64) float64 {
	size := math.Abs(x)
	rounded := Round(size, digits)
	if math.IsNaN(x) || rounded == size || (rounded > size) == (direction > 0) {
		return math.Copysign(rounded, x)
	}
	_, exponent, _ := strings.Cut(strconv.FormatFloat(size, 'e', -1, 64), "e")
	decade, _ := strconv.Atoi(exponent)
	return math.Copysign(Round(rounded+direction*math.Pow10(decade-digits+1), digits), x)
}

// F32 gives the fewest digits that read back as the float32 x.
func F32(x float32) string { return typeset(plain(float64(x), 32)) }

// F64 gives the fewest digits that read back as x.
func F64(x float64) string { return typeset(plain(x, 64)) }

// Typed is F64 as one would type it, in ASCII and ungrouped, for a field or a link.
func Typed(x float64) string { return plain(x, 64) }

// AppendTyped appends Typed(x).
func AppendTyped(text []byte, x float64) []byte {
	if isPositional(x) {
		return strconv.AppendFloat(text, x, 'f', -1, 64)
	}
	return append(text, Typed(x)...)
}

// isPositional reports whether x reads best without an exponent.
func isPositional(x float64) bool {
	size := math.Abs(x)
	return size == 0 || size >= 0.99999e-4 && size < 1e12
}

// Typed32 is Typed for a float32.
func Typed32(x float32) string { return plain(float64(x), 32) }

func plain(x float64, bits int) string {
	switch {
	case math.IsNaN(x):
		return "nan"
	case math.IsInf(x, 0):
		return strings.ToLower(strings.TrimPrefix(strconv.FormatFloat(x, 'g', -1, 64), "+"))
	case isPositional(x):
		return strconv.FormatFloat(x, 'f', -1, bits)
	}
	mantissa, exponent, _ := strings.Cut(strconv.FormatFloat(x, 'e', -1, bits), "e")
	decade, _ := strconv.Atoi(exponent)
	return mantissa + "e" + strconv.Itoa(decade)
}

// typeset adds a true minus sign, and commas to numbers of five whole digits or more.
func typeset(text string) string {
	text, negative := strings.CutPrefix(text, "-")
	switch whole := len(text) - len(strings.TrimLeft(text, "0123456789")); {
	case text == "nan":
		return "NaN"
	case text == "inf":
		text = "∞"
	case whole > 4:
		for at := whole - 3; at > 0; at -= 3 {
			text = text[:at] + "," + text[at:]
		}
	}
	if negative {
		return "−" + text
	}
	return text
}

// Signed is Num with a plus sign on positive numbers.
func Signed(x float64) string {
	if x > 0 {
		return "+" + Num(x)
	}
	return Num(x)
}

// Vector gives (x, y, z), each to that many significant digits.
func Vector(components []float64, digits int) string {
	parts := make([]string, len(components))
	for i, x := range components {
		// Commas part the components here, so narrow spaces group the thousands.
		parts[i] = strings.ReplaceAll(Sig(x, digits), ",", "\u202f")
	}
	return "(" + strings.Join(parts, ", ") + ")"
}

// Integer is any whole-number type that we count in.
type Integer interface {
	~int | ~int32 | ~int64 | ~uint32 | ~uint64
}

// Count gives every digit of a whole number: 126, 200,001.
func Count[N Integer](n N) string {
	if n < 0 {
		return typeset(strconv.FormatInt(int64(n), 10))
	}
	return typeset(strconv.FormatUint(uint64(n), 10))
}

// Plural gives "1 bit" or "7 bits". A noun that does not just take an s gives both forms: "vertex|vertices".
func Plural[N Integer](n N, noun string) string {
	one, many, irregular := strings.Cut(noun, "|")
	switch {
	case n == 1:
		return "1 " + one
	case irregular:
		return Count(n) + " " + many
	}
	return Count(n) + " " + one + "s"
}

// List joins items as "a, b and c".
func List(items []string, conjunction string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	last := len(items) - 1
	return strings.Join(items[:last], ", ") + " " + conjunction + " " + items[last]
}

// Sentences joins those that are not empty.
func Sentences(all ...string) string {
	return strings.Join(slices.DeleteFunc(all, func(sentence string) bool { return sentence == "" }), " ")
}
