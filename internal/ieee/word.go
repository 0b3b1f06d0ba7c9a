package ieee

import (
	"math/big"
	"math/bits"
	"strconv"
	"strings"
	"sync"
)

// Nearly all rounding is to a normal value of a format that fits a machine word. This file does that case without
// allocating. It declines every other, and the tests hold it to the general code.

// inWord reports whether a pattern fits 64 bits, with room beside its significand for the bits that decide a rounding.
func (f Format) inWord() bool { return f.ExpBits+f.FracBits < 64 && f.FracBits <= 58 && !f.IntegerBit }

// roundInWord is round for a q above zero, if the result is normal and below the highest exponent.
func (f Format) roundInWord(neg bool, q quotient, mode Rounding) (v Value, flags Flags, ok bool) {
	if !f.inWord() {
		return v, 0, false
	}
	lead, exp := q.leadingBits()
	dropped := bits.Len64(lead) - f.Precision()
	field := exp + dropped + f.FracBits + f.Bias()
	if field < 1 || field >= f.topField()-1 {
		return v, 0, false
	}
	kept := lead >> dropped
	rest := lead & (1<<dropped - 1)
	half := uint64(1) << (dropped - 1)
	if rest != 0 {
		flags = Inexact
	}
	switch {
	case mode == NearestEven && rest == half:
		kept += kept & 1
	case mode.Nearest() && rest >= half, rest != 0 && mode.outward(neg):
		kept++
	}
	// kept's leading 1 makes up the exponent field, and so does a carry out of it.
	pattern := uint64(field-1)<<f.FracBits + kept
	if neg {
		pattern |= 1 << (f.ExpBits + f.FracBits)
	}
	return Value{f, [2]uint64{pattern}}, flags, true
}

type division struct{ scaled, quotient, rest big.Int }

var divisions = sync.Pool{New: func() any { return new(division) }}

// leadingBits returns q as lead × 2^exp, where lead has 63 or 64 bits, and the last is set if any were cut off.
func (q quotient) leadingBits() (lead uint64, exp int) {
	numBits, denBits := q.num.BitLen(), q.den.BitLen()
	shift := 63 + denBits - numBits
	if numBits <= 64 && denBits <= 64 {
		// With both at the top of their words, num × 2^63 / den has 63 or 64 bits.
		num := q.num.Uint64() << (64 - numBits)
		den := q.den.Uint64() << (64 - denBits)
		lead, rest := bits.Div64(num>>1, num<<63, den)
		return lead | min(rest, 1), q.exp - shift
	}
	d := divisions.Get().(*division)
	defer divisions.Put(d)
	if shift >= 0 {
		d.quotient.QuoRem(d.scaled.Lsh(q.num, uint(shift)), q.den, &d.rest)
	} else {
		d.quotient.QuoRem(q.num, d.scaled.Lsh(q.den, uint(-shift)), &d.rest)
	}
	return d.quotient.Uint64() | uint64(d.rest.Sign()), q.exp - shift
}

// wordSignificand is Significand for a format that is inWord.
func (v Value) wordSignificand() uint64 {
	return v.low(v.format.FracBits)[0] | uint64(min(v.ExponentField(), 1))<<v.format.FracBits
}

// stepInWord is step for a normal value below the highest exponents, whose neighbours' patterns differ from its by 1.
func (v Value) stepInWord(down bool) (Value, bool) {
	if field := v.ExponentField(); !v.format.inWord() || field < 1 || field >= v.format.topField()-1 {
		return v, false
	}
	if v.Negative() == down {
		v.bits[0]++
	} else {
		v.bits[0]--
	}
	return v, true
}

// shortestInWord is shortestDigits for a normal f32 or f64 between two powers of two, which strconv prints.
func (v Value) shortestInWord() (digits string, place int, ok bool) {
	if v.format != F32 && v.format != F64 || v.Class() != ClassNormal || v.low(v.format.FracBits)[0] == 0 {
		return "", 0, false
	}
	text := strconv.FormatFloat(v.Abs().Float64(), 'e', -1, v.format.Width())
	mantissa, exponent, _ := strings.Cut(text, "e")
	digits = strings.Replace(mantissa, ".", "", 1)
	lead, _ := strconv.Atoi(exponent)
	return digits, lead - len(digits) + 1, true
}
