package floats

import (
	"fmt"
	"math"
	"math/big"
	"strings"

	"ulpscope/internal/ieee"
	"ulpscope/internal/show"
)

// The numbers here reach far beyond float64, so they are printed from their exact values.

// decimal prints x whole if that takes at most digits digits, and otherwise cuts it short with an ellipsis.
func decimal(x *big.Rat, digits int) string {
	return typeset(quotientDigits(x.Num(), x.Denom(), digits))
}

func quotientDigits(num, den *big.Int, digits int) string {
	if num.Sign() == 0 {
		return "0"
	}
	// The bit lengths give the first digit's place to within one, so this takes a few more digits than are needed.
	place := int(float64(num.BitLen()-den.BitLen())*math.Log10(2)) - digits - 2
	whole, exact := inUnitsOf(num, den, place)
	all := whole.Abs(whole).String()
	kept, mark := strings.TrimRight(all, "0"), ""
	if !exact || len(kept) > digits {
		kept, mark = all[:digits], "…"
	}
	return strings.Repeat("-", max(-num.Sign(), 0)) + pointed(kept, mark, place+len(all)-1, digits)
}

// inUnitsOf returns num / den in units of 10^place, toward zero, and whether nothing was left over.
func inUnitsOf(num, den *big.Int, place int) (*big.Int, bool) {
	if place < 0 {
		num = new(big.Int).Mul(num, ieee.Pow10(-place))
	} else {
		den = new(big.Int).Mul(den, ieee.Pow10(place))
	}
	whole, rest := new(big.Int).QuoRem(num, den, new(big.Int))
	return whole, rest.Sign() == 0
}

// pointed writes digits, the first of which is worth 10^lead, with an exponent unless they fit in room places without.
func pointed(digits, mark string, lead, room int) string {
	switch {
	case lead < -4 || lead >= max(room, 7) || mark != "" && lead >= len(digits):
		return fmt.Sprintf("%s%se%d", strings.TrimSuffix(digits[:1]+"."+digits[1:], "."), mark, lead)
	case lead < 0:
		return "0." + strings.Repeat("0", -lead-1) + digits + mark
	case len(digits) <= lead+1:
		return digits + strings.Repeat("0", lead+1-len(digits)) + mark
	}
	return digits[:lead+1] + "." + digits[lead+1:] + mark
}

// brief prints x to about four digits.
func brief(x *big.Rat) string {
	if near := ieee.RatioOf(x).Float64(); x.Sign() == 0 || math.Abs(near) > 1e-300 && math.Abs(near) < 1e300 {
		return show.Num(near)
	}
	return decimal(x, 4)
}

// signed is brief with a plus sign on positive numbers.
func signed(x *big.Rat) string { return strings.Repeat("+", max(x.Sign(), 0)) + brief(x) }

// typeset turns a number as typed into one as read.
func typeset(text string) string {
	if rest, negative := strings.CutPrefix(text, "-"); negative {
		return "−" + typeset(rest)
	}
	switch text {
	case "inf":
		return "∞"
	case "nan":
		return "NaN"
	}
	return text
}

func shortest(v ieee.Value) string { return typeset(v.Shortest()) }

// telling is how many digits it takes to see that a value of f is not the decimal that it was rounded from.
func telling(f ieee.Format) int { return max(f.Precision()*3/10+4, 8) }

// stored prints a value with enough digits to show its error.
func stored(v ieee.Value) string {
	if !v.IsFinite() || v.Class() == ieee.ClassZero {
		return shortest(v)
	}
	x, digits := v.Real().Rat(), telling(v.Format())
	if whole := decimal(x, digits+3); !strings.Contains(whole, "…") {
		return whole
	}
	return decimal(x, digits)
}

// prose lets an ellipsis that ends a sentence stand for its full stop.
func prose(text string) string { return strings.TrimSpace(strings.ReplaceAll(text, "….", "…")) }

// literal is text that reads back as exactly v in any format that holds it.
func literal(v ieee.Value) string {
	if !v.IsFinite() || v.Class() == ieee.ClassZero {
		return v.Shortest()
	}
	x := v.Real().Rat()
	if text := quotientDigits(x.Num(), x.Denom(), 40); !strings.Contains(text, "…") {
		return text
	}
	return v.HexFloat()
}

// handy is the exact value if that is short, and otherwise the shortest that reads back: 0.625 rather than 0.6.
func handy(v ieee.Value) string {
	if exact := literal(v); len(exact) <= 11 && !strings.Contains(exact, "x") {
		return exact
	}
	return v.Shortest()
}

func bitText(set bool) string {
	if set {
		return "1"
	}
	return "0"
}

func signOf(negative bool) string {
	if negative {
		return "−"
	}
	return "+"
}

func signName(negative bool) string {
	if negative {
		return "negative"
	}
	return "positive"
}

func power(exp int) string { return "2^" + typeset(fmt.Sprint(exp)) }

// clip shortens text by dropping its middle.
func clip(text string, most int) string {
	if len(text) <= most {
		return text
	}
	head := []rune(text[:min(len(text), 4*most)])
	if len(head) <= most {
		return text
	}
	tail := []rune(text[max(len(text)-4*most, 0):])
	return string(head[:most*2/3]) + "…" + string(tail[len(tail)-most/3+1:])
}

// minus returns a − b. Between very long numbers it keeps 256 bits, since reducing the fraction would take too long.
func minus(a, b *big.Rat) *big.Rat {
	num := new(big.Int).Mul(a.Num(), b.Denom())
	num.Sub(num, new(big.Int).Mul(b.Num(), a.Denom()))
	den := new(big.Int).Mul(a.Denom(), b.Denom())
	if min(num.BitLen(), den.BitLen()) < 4096 {
		return new(big.Rat).SetFrac(num, den)
	}
	near, _ := new(big.Float).SetPrec(256).Quo(new(big.Float).SetInt(num), new(big.Float).SetInt(den)).Rat(nil)
	return near
}

// miss is how far a finite stored value lies above the number that it stands for.
type miss struct{ by, ulps *big.Rat }

// missOf counts ULPs in the binade that holds the exact number.
func missOf(v ieee.Value, exact *big.Rat) miss {
	f := v.Format()
	exp := f.MinExp()
	if exact.Sign() != 0 {
		exp = min(max(ieee.Log2(exact), exp), f.MaxExp())
	}
	by := minus(v.Real().Rat(), exact)
	return miss{by, new(big.Rat).Mul(by, ieee.Pow2(f.FracBits-exp))}
}

func (m miss) String() string {
	if m.by.Sign() < 0 {
		return brief(new(big.Rat).Neg(m.by)) + " too low"
	}
	return brief(m.by) + " too high"
}
