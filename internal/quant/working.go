package quant

import (
	"math"
	"math/bits"
	"strconv"
	"strings"

	"ulpscope/internal/program"
	"ulpscope/internal/show"
)

// Step is one line of a round trip, as one would set it out on paper.
type Step struct {
	Label, Working, Result string
}

// Working runs the codec's formula on x, and returns the steps to its code and the steps back.
// They are the nodes that the formula labels, so they cannot differ from the generated code.
func (c *Codec) Working(x float32) (encoding, decoding []Step) {
	compiled := c.Formula().Compile()
	code, terms := compiled.Encoder.Trace(program.FloatValue(x))
	sheet := worksheet{Codec: c, written: map[program.Value]string{program.FloatValue(x): show.F32(x)}}
	encoding = sheet.steps(terms)

	_, terms = compiled.Decoder.Trace(code)
	y := c.RoundTrip(x)
	last := Step{Label: "Decode", Working: "the pattern's value", Result: Near(float64(y), c.StepAt(x))}
	decoding = sheet.steps(terms)
	if len(decoding) == 0 {
		return encoding, []Step{last}
	}
	// A formula's last step may give only the size: the sign, or a pattern's special meaning, comes after it.
	switch float32(terms[len(terms)-1].Value.Float) {
	case y:
		last.Working = decoding[len(decoding)-1].Working
	case -y:
		last.Working = "−(" + decoding[len(decoding)-1].Working + ")"
	}
	decoding[len(decoding)-1] = last
	return encoding, decoding
}

// worksheet remembers how each result was written, so that it reads the same where it is used.
type worksheet struct {
	*Codec
	written map[program.Value]string
}

func (w worksheet) steps(terms []program.Term) (steps []Step) {
	for i, term := range terms {
		if term.Op == program.OpVar { // multiplying by 1, or the like, which the formula dropped
			continue
		}
		step := Step{Label: term.Label, Working: w.working(term), Result: w.result(term, terms[i+1:])}
		w.written[term.Value] = step.Result
		steps = append(steps, step)
	}
	return steps
}

func (w worksheet) working(t program.Term) string {
	if rule := roundingRule(t); rule != "" {
		return rule
	}
	switch t.Op {
	case program.OpLiteral:
		return "to the limit"
	case program.OpBits:
		return "of the float32"
	case program.OpScale:
		return w.operand(t.Args[0]) + " × 2^" + show.Count(t.Args[1].Value.Integer)
	case ">>":
		if t.Args[0].Op == "+" {
			return "add half, drop " + show.Plural(t.Args[1].Value.Integer, "bit")
		}
		return "drop " + show.Plural(t.Args[1].Value.Integer, "bit")
	case "&":
		return "low " + show.Plural(bits.Len64(uint64(t.Args[1].Value.Integer)), "bit")
	}
	return strings.ReplaceAll(t.Working(w.operand), "+ −", "− ")
}

// roundingRule says how a term rounds to a whole number, or is empty if it does not. It owns up when adding a
// half and truncating misses the nearest one.
func roundingRule(t program.Term) string {
	switch t.Op {
	case program.OpEven:
		return "ties to even"
	case program.OpAway:
		return "to nearest"
	case program.OpFloor, program.OpTrunc:
		sum := t.Args[0]
		switch {
		case sum.Op != "+":
			return "toward zero"
		case math.Abs(float64(t.Value.Integer)-sum.Args[0].Value.Float) > 0.5:
			return "+ 0.5, which float32 rounds up"
		}
		return "to nearest"
	}
	return ""
}

func (w worksheet) operand(t program.Term) string {
	if text, ok := w.written[t.Value]; ok {
		return text
	}
	switch {
	case t.Op == program.OpConvert:
		return w.operand(t.Args[0])
	case !t.Value.Type.IsFloat():
		return show.Count(t.Value.Integer)
	case t.Value.Float == math.Trunc(t.Value.Float):
		return show.F64(t.Value.Float)
	}
	return show.F32(float32(t.Value.Float))
}

// result writes a term's value in as few digits as the terms after it allow.
func (w worksheet) result(t program.Term, later []program.Term) string {
	v := t.Value.Float
	switch {
	case !t.Value.Type.IsFloat():
		return w.whole(t)
	case len(later) > 0 && roundingRule(later[0]) != "":
		return beforeRounding(t.Value)
	case len(later) > 0 && later[0].Op == program.OpLiteral:
		return shortest(t.Value) // or it might seem to be within the limit already
	}
	// Its share of all the codes tells how many of its digits reach the code.
	return Near(v, math.Abs(v)/float64(w.Codes()))
}

// whole writes a count in decimal, and a float's pattern in hexadecimal.
func (w worksheet) whole(t program.Term) string {
	if w.kind.Floating && roundingRule(t) == "" {
		return "0x" + strings.ToUpper(strconv.FormatInt(t.Value.Integer, 16))
	}
	return show.Count(t.Value.Integer)
}

// beforeRounding shows every digit of a number that fewer would put on the edge between two codes, since the
// worst input lies there.
func beforeRounding(v program.Value) string {
	edge := math.Round(2*v.Float) / 2
	if text := Near(v.Float, 0.5); text != Near(edge, 0.5) {
		return text
	}
	return shortest(v)
}

func shortest(v program.Value) string {
	if v.Type == program.F32 {
		return show.F32(float32(v.Float))
	}
	return show.F64(v.Float)
}

// Near shows a value with enough digits to tell it from those a step away, and no more.
func Near(v, step float64) string {
	if !(step > 0) || v == 0 || math.IsInf(v, 0) || math.IsNaN(v) {
		return show.F32(float32(v))
	}
	digits := int(math.Ceil(math.Log10(math.Abs(v)/step))) + 2
	if digits >= 8 {
		return show.F32(float32(v))
	}
	return show.Sig(v, max(digits, 4))
}
