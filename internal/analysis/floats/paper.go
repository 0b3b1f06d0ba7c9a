package floats

import (
	"fmt"
	"math/big"
	"strings"

	"ulpscope/internal/ieee"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
)

// paper collects work done by hand, as numbered stages with their working indented below.
type paper struct {
	lines  report.Listing
	stages int
}

func (p *paper) stage(format string, args ...any) {
	if p.stages++; p.stages > 1 {
		p.lines = append(p.lines, report.Line{})
	}
	p.lines = append(p.lines, report.Line{{Text: fmt.Sprintf("%d. ", p.stages) + prose(fmt.Sprintf(format, args...))}})
}

func (p *paper) write(spans ...report.Span) {
	p.lines = append(p.lines, append(report.Line{{Text: "   "}}, spans...))
}

// say writes a sentence. A line of one span may wrap on a narrow screen.
func (p *paper) say(format string, args ...any) {
	p.lines = append(p.lines, report.Line{muted("   " + fmt.Sprintf(format, args...))})
}

func plain(text string) report.Span { return report.Span{Text: text} }
func muted(text string) report.Span { return report.Span{Text: text, Tone: report.Muted} }

// binary writes |x| / 2^exp with two digits before the point and places after it, and an ellipsis if more follow.
func binary(x *big.Rat, exp, places int) string {
	num, den := scaledBy(x, places-exp)
	whole, rest := new(big.Int).QuoRem(num, den, new(big.Int))
	digits := fmt.Sprintf("%0*b", places+1, whole)
	point := len(digits) - places
	mark := " "
	if rest.Sign() != 0 {
		mark = "…"
	}
	return fmt.Sprintf("%2s.%s%s", digits[:point], digits[point:], mark)
}

// scaledBy returns |x| × 2^exp as a fraction, which is not reduced.
func scaledBy(x *big.Rat, exp int) (num, den *big.Int) {
	num = new(big.Int).Lsh(x.Num(), uint(max(exp, 0)))
	return num.Abs(num), new(big.Int).Lsh(x.Denom(), uint(max(-exp, 0)))
}

// convert turns a number that is not zero into binary and rounds it to result.
func (p *paper) convert(x ieee.Real, result ieee.Value, mode ieee.Rounding) {
	const digits = 12
	f := result.Format()
	exp := max(ieee.Log2(x.Abs), f.MinExp())
	num, den := scaledBy(x.Abs, -exp)
	if num.Cmp(den) >= 0 {
		p.stage("Halve or double it until it lies between 1 and 2.")
	} else {
		p.stage("Double it as far as the exponent allows. It stays below 1: a subnormal.")
	}
	p.write(
		report.Span{Text: decimal(x.Abs, digits), Tone: report.Input},
		plain(" = "+quotientDigits(num, den, digits)+" × "),
		report.Span{Text: power(exp), Tone: exponentTone},
	)
	if rest := num.Mod(num, den); rest.Sign() != 0 {
		p.stage("Keep doubling the fraction. Each whole part is the next bit.")
		p.double(rest, den, min(f.FracBits+2, 8), digits)
	}
	p.round(x, result, mode)
	if result.IsFinite() {
		p.assemble(result)
	}
}

// double works out up to most bits of the fraction rest / den, and stops early if they end or repeat.
func (p *paper) double(rest, den *big.Int, most, digits int) {
	var fractions, doubles, bits []string
	seen := map[string]int{} // the bit at which each fraction came up
	ending := "and so on"
	for {
		if at, again := seen[string(rest.Bytes())]; again {
			ending = fmt.Sprintf("%s again, so %s repeats for ever", fractions[at], strings.Join(bits[at:], ""))
			break
		}
		if rest.Sign() == 0 {
			ending = "nothing is left, so every later bit is 0"
			break
		}
		if len(bits) == most {
			break
		}
		seen[string(rest.Bytes())] = len(bits)
		twice := new(big.Int).Lsh(rest, 1)
		fractions = append(fractions, quotientDigits(rest, den, digits))
		doubles = append(doubles, quotientDigits(twice, den, digits))
		bit, _ := new(big.Int).QuoRem(twice, den, rest)
		bits = append(bits, bit.String())
	}
	for i, bit := range bits {
		doubling := fmt.Sprintf("%-*s × 2 = %-*s  ", widest(fractions), fractions[i], widest(doubles), doubles[i])
		p.write(plain(doubling), report.Span{Text: bit, Tone: significandTone})
	}
	p.say("%s", ending)
}

func widest(texts []string) (width int) {
	for _, text := range texts {
		width = max(width, len([]rune(text)))
	}
	return width
}

// round cuts an exact result that is not zero, shows the guard, round and sticky bits, and says which way they send it.
func (p *paper) round(x ieee.Real, result ieee.Value, mode ieee.Rounding) {
	f := result.Format()
	cut := f.Cut(x.Abs)
	exp := cut.Place + f.FracBits
	grs := " " + bitText(cut.Guard) + " " + bitText(cut.Round) + " " + bitText(cut.Sticky)
	significand := func(m *big.Int) report.Span {
		digits := binary(new(big.Rat).SetInt(m), f.FracBits, f.FracBits)
		return report.Span{Text: strings.TrimRight(digits, " "), Tone: significandTone}
	}
	p.stage("Keep %s after the point.", show.Plural(f.FracBits, "bit"))
	p.say("Guard and round are the next two, and sticky is 1 if any later bit is.")
	p.write(muted(strings.Repeat(" ", f.FracBits+3) + " G R S"))
	p.write(significand(cut.Kept), report.Span{Text: grs, Tone: report.Bad}, plain("  × "+power(exp)))
	p.say("%s", reason(cut, x.Neg, mode))
	if cut.Increments(x.Neg, mode) {
		sum := new(big.Int).Add(cut.Kept, big.NewInt(1))
		p.write(significand(sum), plain("        × "+power(exp)))
		if sum.BitLen() > f.Precision() {
			p.say("The carry runs off the top, so shift right, and the exponent becomes %s.", typeset(fmt.Sprint(exp+1)))
		}
	}
	if _, flags := f.Round(x, mode); flags&ieee.Overflow != 0 {
		p.stage("That is beyond %s, the largest value of %s. It overflows to %s.", stored(f.Max()), f, stored(result))
	}
}

// reason says why a cut rounds the way that it does.
func reason(cut ieee.Cut, neg bool, mode ieee.Rounding) string {
	action := "drop them."
	if cut.Increments(neg, mode) {
		action = "add 1 in the last place."
	}
	switch {
	case cut.Exact():
		return "All three are 0: nothing is lost."
	case mode == ieee.TowardZero:
		return "Rounding toward zero never adds: " + action
	case !mode.Nearest():
		return fmt.Sprintf("Something is lost, the number is %s, and rounding is %s: %s", signName(neg), mode, action)
	case !cut.Guard:
		return "Guard is 0, so less than half a gap is lost: " + action
	case !cut.Tie():
		return "Guard is 1 and more follows, so over half a gap is lost: " + action
	case mode == ieee.NearestAway:
		return "Exactly half a gap, a tie, and ties go away from zero: " + action
	}
	return fmt.Sprintf("Exactly half a gap, a tie. Ties go to even, and the last bit is %d: %s", cut.Kept.Bit(0), action)
}

func (p *paper) assemble(v ieee.Value) {
	if v.ExponentField() == 0 {
		p.stage("With no leading 1 the exponent field is 0. Join the fields.")
	} else {
		p.stage("Add the bias to the exponent, %s + %d = %d, and join the fields.",
			typeset(fmt.Sprint(v.Exponent())), v.Format().Bias(), v.ExponentField())
	}
	var spans []report.Span
	for _, group := range bitGroups(v) {
		spans = append(spans, report.Span{Text: group.Bits + " ", Tone: group.Tone})
	}
	p.write(append(spans, plain("= "+v.Pattern()))...)
}
