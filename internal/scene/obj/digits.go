package obj

import (
	"bytes"
	"math/bits"
)

// digitCount looks for a file that was printed to a number of significant digits, as %g, %e and C++'s streams do.
type digitCount struct {
	isFixed bool // some number ends in a zero after its point, which %g never writes
	scaled  int  // the most significant digits in a number above 1 that has an exponent
	longest int  // the most significant digits in a number
	full    int  // how many numbers have that many
	sizes   uint // a bit for each count of whole digits among those
	nonzero int
}

// add takes the text that starts with a coordinate.
func (d *digitCount) add(text []byte) {
	word, _ := cutWord(text)
	mantissa, exponent, hasExponent := bytes.Cut(word, []byte("e"))
	if !hasExponent {
		mantissa, exponent, hasExponent = bytes.Cut(word, []byte("E"))
	}
	mantissa = bytes.TrimLeft(mantissa, "+-0")
	whole := bytes.IndexAny(mantissa, ".,")
	if whole < 0 {
		whole = len(mantissa)
		mantissa = bytes.TrimRight(mantissa, "0")
	} else if !hasExponent && bytes.HasSuffix(mantissa, []byte("0")) {
		d.isFixed = true
		return
	}
	count := 0
	for _, c := range bytes.TrimLeft(mantissa, ".,0") {
		if c-'0' <= 9 {
			count++
		}
	}
	if count == 0 {
		return
	}
	d.nonzero++
	if hasExponent && !bytes.HasPrefix(exponent, []byte("-")) {
		d.scaled = max(d.scaled, count)
	}
	if count > d.longest {
		d.longest, d.full, d.sizes = count, 0, 0
	}
	if count == d.longest {
		d.full++
		d.sizes |= 1 << min(whole, 31)
	}
}

// isOpen reports whether further numbers could still change the answer.
func (d *digitCount) isOpen() bool {
	const mostDigits = 9 // a float32 never needs more, and beyond that nothing is lost that matters
	return !d.isFixed && d.longest <= mostDigits
}

// significant returns the limit on digits, or 0 if the numbers show none. Numbers of several sizes that stop at
// the same digit show one; numbers that are merely round do not.
func (d *digitCount) significant() int {
	const fewestDigits = 6 // the default of printf and of streams
	stopAlike := bits.OnesCount(d.sizes) > 1 && 4*d.full >= d.nonzero
	if d.isOpen() && d.longest >= fewestDigits && (d.scaled == d.longest || stopAlike) {
		return d.longest
	}
	return 0
}
