package number

import (
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"strings"

	"ulpscope/internal/ieee"
)

var (
	errSyntax      = errors.New("is not a number")
	errZeroDivisor = errors.New("divides by zero. Use a divisor other than 0.")
	errExponent    = errors.New("has an exponent that is not a whole number. Write a power such as 2^-10.")
)

// reading is a number without its unit.
type reading struct {
	value scaled
	// compiled is what C makes of the text, if it has a suffix.
	compiled *ieee.Real
	narrow   bool // the suffix is float's
	notes    []Note
}

// readQuotient reads A or A/B, where each is a signed literal or power.
func readQuotient(text string) (reading, error) {
	top, bottom, divided := strings.Cut(text, "/")
	a, err := readPower(top)
	if err != nil || !divided {
		return a, err
	}
	b, err := readPower(bottom)
	if err != nil {
		return b, err
	}
	if b.value.fraction.Sign() == 0 {
		return b, errZeroDivisor
	}
	quotient := reading{value: a.value.over(b.value), notes: append(a.notes, b.notes...)}
	if a.compiled != nil || b.compiled != nil {
		quotient.compiled = compileQuotient(a, b)
	}
	return quotient, nil
}

func compileQuotient(a, b reading) *ieee.Real {
	operand := func(r reading) float64 {
		if r.compiled != nil {
			return r.compiled.Float64()
		}
		value, _ := r.value.number()
		return value.Float64()
	}
	quotient := operand(a) / operand(b)
	if a.narrow || b.narrow {
		quotient = float64(float32(quotient))
	}
	return new(ieee.FromFloat64(quotient))
}

func readPower(text string) (reading, error) {
	body, negative := cutSign(strings.TrimSpace(text))
	base, exponent, raised := strings.Cut(strings.Replace(body, "**", "^", 1), "^")
	read, err := readLiteral(strings.TrimSpace(base))
	if err != nil {
		return read, err
	}
	if raised {
		power, err := readExponent(strings.TrimSpace(exponent))
		if err != nil {
			return read, err
		}
		if read.value, err = read.value.power(power); err != nil {
			return read, err
		}
		read.compiled = nil
	}
	read.value.negative = negative
	if read.compiled != nil {
		read.compiled.Neg = negative
	}
	return read, nil
}

func readExponent(text string) (*big.Int, error) {
	if strings.HasPrefix(text, "(") && strings.HasSuffix(text, ")") {
		text = strings.TrimSpace(text[1 : len(text)-1])
	}
	power, ok := new(big.Int).SetString(text, 10)
	if !ok {
		return nil, errExponent
	}
	return power, nil
}

var (
	decimalLiteral = regexp.MustCompile(`^([0-9.,][0-9.,_' ]*?)(?:e([+-]?[0-9]+))?(?:_?(f32|f64)|([fdl]))?$`)
	hexLiteral     = regexp.MustCompile(`^0x([0-9a-f_']*)(?:\.([0-9a-f_']*))?(?:p([+-]?[0-9]+)([fdl])?)?$`)
	binaryLiteral  = regexp.MustCompile(`^0b([01][01_']*)$`)
	looseSeparator = regexp.MustCompile(`(^|[^0-9a-f])[_']|[_']($|[^0-9a-f])`)
	separators     = strings.NewReplacer("_", "", "'", "")
)

// readLiteral reads an unsigned, lower-case number.
func readLiteral(text string) (reading, error) {
	// Nearly every number is digits with at most a point, which needs no search for marks and suffixes.
	if integer, fraction, _ := strings.Cut(text, "."); isDigits(integer + fraction) {
		return reading{value: decimalOf(integer, fraction, "")}, nil
	}
	if m := hexLiteral.FindStringSubmatch(text); m != nil {
		fraction := separators.Replace(m[2])
		digits, ok := new(big.Int).SetString(separators.Replace(m[1])+fraction, 16)
		if !ok {
			return reading{}, errSyntax
		}
		value := whole(digits)
		value.two.Sub(exponentOf(m[3]), big.NewInt(4*int64(len(fraction))))
		return withSuffix(reading{value: value}, m[4]), nil
	}
	if m := binaryLiteral.FindStringSubmatch(text); m != nil {
		digits, _ := new(big.Int).SetString(separators.Replace(m[1]), 2)
		return reading{value: whole(digits)}, nil
	}
	m := decimalLiteral.FindStringSubmatch(text)
	if m == nil || strings.HasSuffix(m[1], " ") || strings.ContainsAny(m[1], "_'") && looseSeparator.MatchString(m[1]) {
		return reading{}, errSyntax
	}
	integer, fraction, notes, ok := splitDecimal(m[1])
	if !ok || !isDigits(integer+fraction) {
		return reading{}, errSyntax
	}
	return withSuffix(reading{value: decimalOf(integer, fraction, m[2]), notes: notes}, m[3]+m[4]), nil
}

// decimalOf is integer.fraction × 10^exponent, each given as digits.
func decimalOf(integer, fraction, exponent string) scaled {
	digits, _ := new(big.Int).SetString(integer+fraction, 10)
	value := whole(digits)
	value.ten.Sub(exponentOf(exponent), big.NewInt(int64(len(fraction))))
	return value
}

func exponentOf(digits string) *big.Int {
	if exponent, ok := new(big.Int).SetString(digits, 10); ok {
		return exponent
	}
	return new(big.Int)
}

func withSuffix(read reading, suffix string) reading {
	if suffix == "" || suffix == "l" {
		return read
	}
	value, _ := read.value.number()
	rounded := value.Float64()
	if read.narrow = suffix == "f" || suffix == "f32"; read.narrow {
		rounded = float64(value.Float32())
	}
	read.compiled = new(ieee.FromFloat64(rounded))
	return read
}

// splitDecimal finds which mark is the decimal point, and drops those that group thousands.
func splitDecimal(typed string) (integer, fraction string, notes []Note, ok bool) {
	text := separators.Replace(typed)
	integer = text
	if last := strings.LastIndexAny(text, ".,"); last >= 0 && strings.Count(text, text[last:last+1]) == 1 {
		if text[last] == ',' && text == typed && isGrouped(text, ",") {
			thousands := strings.Replace(text, ",", "", 1)
			other := strings.Replace(text, ",", ".", 1)
			return thousands, "", []Note{{Code: "ambiguous-number", Old: text, New: other, Message: fmt.Sprintf(
				"%s was read as %s. With a decimal comma it would be %s.", Quote(text), thousands, other)}}, true
		}
		integer, fraction = text[:last], text[last+1:]
		if text[last] == ',' && fraction == "" {
			return "", "", nil, false
		}
	}
	if mark := strings.IndexAny(integer, "., "); mark >= 0 {
		if !isGrouped(integer, integer[mark:mark+1]) {
			return "", "", nil, false
		}
		integer = strings.ReplaceAll(integer, integer[mark:mark+1], "")
	}
	return integer, fraction, nil, true
}

// isGrouped reports whether mark splits text as it would split thousands.
func isGrouped(text, mark string) bool {
	for i, group := range strings.Split(text, mark) {
		if !isDigits(group) || len(group) > 3 {
			return false
		}
		if i == 0 && group[0] == '0' || i > 0 && len(group) < 3 {
			return false
		}
	}
	return true
}

func isDigits(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }
