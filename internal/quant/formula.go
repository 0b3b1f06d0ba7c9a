package quant

import "ulpscope/internal/program"

// Formula returns the codec's arithmetic as a tree, which can be printed as code, run and traced.
func (c *Codec) Formula() program.Codec {
	formula := program.Codec{
		Size: 1, Width: c.Width, Min: c.Min, Max: c.Max,
		Encode: c.scheme.encodeFormula, Decode: c.scheme.decodeFormula,
	}
	if c.kind.SignApart {
		formula.DecodeDoc = "The sign is not in the code: send it some other way, and negate this if it was set."
	}
	return formula
}

// clampShown holds the variable v within [low, high], with a worked step when that has an effect.
func clampShown(b *program.Block, v *program.Expr, low, high any) *program.Expr {
	b.When(v.Lt(low)).Set(v, program.Literal(v.Type, low).Step("Clamp"))
	b.When(v.Gt(high)).Set(v, program.Literal(v.Type, high).Step("Clamp"))
	return v
}

// roundWithin rounds the variable v to a whole number in [low, high], ties away from zero.
func roundWithin(b *program.Block, v *program.Expr, low, high int64) *program.Expr {
	if int64(float32(low)) == low && int64(float32(high)) == high {
		return clampShown(b, v, low, high).Away().Step("Round")
	}
	const beyondAnyCode = 0x1p55
	rounded := b.Clamp(v, -beyondAnyCode, beyondAnyCode).Away().Step("Round")
	return clampShown(b, b.Let("n", rounded), low, high)
}

// unclampedSteps limits a count of steps to what a code can hold.
func unclampedSteps(b *program.Block, steps *program.Expr) *program.Expr {
	v := b.Let("steps", steps.Step("Scale"))
	b.Note("Not clamped to the range: only to what a code can hold, 2^53.")
	return clampShown(b, v, -MaxCode, MaxCode)
}
