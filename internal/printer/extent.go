package printer

import (
	"fmt"
	"math"
	"strings"

	"ulpscope/internal/program"
)

// An extent is the range of integers that something was seen to hold.
type extent struct{ low, high int64 }

func (x extent) with(n int64) extent { return extent{min(x.low, n), max(x.high, n)} }

func (x extent) fitsSigned() bool { return x.low >= math.MinInt32 && x.high <= math.MaxInt32 }

// nearlyFits allows one code more at the top than 32 bits hold, since a float32 rounds 2^32 − 1 up.
func (x extent) nearlyFits() bool {
	return x.low >= math.MinInt32 && x.high <= 1<<31 || x.low >= 0 && x.high <= 1<<32
}

// codeExtent covers zero and the codes of a scalar's range.
func codeExtent(c *program.Compiled) extent {
	var codes extent
	for i := range 17 {
		x := float32(float64(c.Min) + float64((float64(c.Max)-float64(c.Min))*float64(i)/16))
		codes = codes.with(int64(c.Code([4]float32{x})))
	}
	return codes
}

// observe runs a codec at its extremes, and returns the extent of each node's Int operands and result.
// Formulas are monotonic between the inputs tried, so that tells which nodes overflow 32 bits.
func observe(c *program.Compiled) map[*program.Expr]extent {
	seen, latest := map[*program.Expr]extent{}, map[*program.Expr]int64{}
	watch := func(e *program.Expr, v program.Value) {
		if e.Type == program.Int {
			latest[e] = v.Integer
			seen[e] = seen[e].with(v.Integer)
		}
		for _, arg := range e.Args {
			if arg.Type == program.Int {
				seen[e] = seen[e].with(latest[arg])
			}
		}
	}
	inputs := c.Probes
	for _, x := range []float32{c.Min, c.Max, 0, 1e-30, 1, 1e6, 1e12, math.MaxFloat32} {
		inputs = append(inputs[:len(inputs):len(inputs)], [4]float32{x, x, x, x}, [4]float32{-x, -x, -x, -x})
	}
	codes := extent{0, 1<<c.Width - 1}
	if c.Size == 1 && !usesBits(c.Decoder) {
		codes = codeExtent(c)
	}
	for _, v := range inputs {
		c.Encoder.Watch(watch, c.Argument(v))
	}
	for _, code := range []int64{codes.low, codes.high, codes.high / 2, codes.high/2 + 1} {
		c.Decoder.Watch(watch, program.Value{Type: c.Encoder.Result, Integer: code})
	}
	return seen
}

// usesBits reports whether f treats any integer as a pattern.
func usesBits(f *program.Function) (uses bool) {
	f.Walk(func(e *program.Expr) {
		switch e.Op {
		case "&", "|", "<<", ">>", program.OpBits, program.OpFromBits, program.OpCall, program.OpScale:
			uses = true
		}
	})
	return uses
}

// whyNotNarrow says why a program cannot be a shader's, or returns nothing.
func whyNotNarrow(prog *program.Program) string {
	c := prog.Codec
	switch {
	case c == nil:
		return "Shaders get single codecs, not whole messages: open a field's own page for its code."
	case c.Width > 32:
		return fmt.Sprintf("This code takes %d bits, and a shader's integers have 32. Choose fewer bits, or another codec.", c.Width)
	case strings.Contains(prog.Name+"_", "__") || strings.HasPrefix(prog.Name+"_", "gl_"):
		return "Shaders reserve names that start with gl_ or hold two underscores in a row. Choose another name."
	}
	if codes := codeExtent(c); c.Size == 1 && !codes.nearlyFits() {
		return fmt.Sprintf("Codes reach %d, and a shader's integers have 32 bits. Move the range toward zero, or use the range codec.",
			farthest(codes))
	}
	reason := ""
	for _, f := range []*program.Function{c.Encoder, c.Decoder} {
		f.Walk(func(e *program.Expr) {
			if (e.Op == "*" || e.Op == "/") && beyondShaders(e.Args[1]) {
				reason = fmt.Sprintf("This range needs the factor %.3g, which a GPU may turn into zero or infinity. "+
					"Change the units, so that the range is nearer to 1.", e.Args[1].Float)
			}
		})
	}
	return reason
}

func farthest(x extent) int64 {
	if -x.low > x.high {
		return x.low
	}
	return x.high
}

// beyondShaders reports whether e is a constant that is subnormal, or whose reciprocal is.
func beyondShaders(e *program.Expr) bool {
	size := math.Abs(e.Float)
	return e.Op == program.OpLiteral && e.Type.IsFloat() && size != 0 && (size < 0x1p-126 || size > 0x1p126)
}

// shaderPromise says how far a shader's answers can stray from ours.
func shaderPromise(c *program.Compiled) []string {
	scale := "the range's larger end"
	if c.Size > 1 {
		scale = "the largest component"
	}
	lines := []string{
		"A GPU rounds in its own way, so the bits can differ: an input may get a neighbouring code,",
		"and a decoded value may be off by 2^-19 of " + scale + ".",
	}
	var rootNearZero, rounds bool
	var look func(e *program.Expr)
	look = func(e *program.Expr) {
		switch {
		case e.Op == program.OpCall:
			e.Callee.Walk(look)
		case e.Op == program.OpSelect && e.Args[1].Op == program.OpSqrt: // guarded, because it can be that of zero
			rootNearZero = true
		case e.Op == program.OpTrunc || e.Op == program.OpEven:
			rounds = true
		}
	}
	c.Decoder.Walk(look)
	if rootNearZero {
		lines = append(lines, "Where the component that a square root rebuilds is near 0, only its square is that close.")
	}
	if rounds {
		lines = append(lines, "The decoder rounds its output to steps, so a component that falls between two may be a step off.")
	}
	return lines
}
