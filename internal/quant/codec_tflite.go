package quant

import (
	"ulpscope/internal/program"
	"ulpscope/internal/show"
)

var tfliteKind = &Kind{
	Name: "affine-tflite", Label: "Scale and zero point (TFLite)",
	Purpose:   "The scale and zero point form, rounded before the zero point is added.",
	Matches:   "Same bits as TensorFlow Lite Micro.",
	Params:    affineKind.Params,
	Defaults:  affineKind.Defaults,
	ShippedIn: map[string][]int{"tflite": {8, 16}},
	derive:    deriveAffine,
	build:     buildTFLite,
}

func buildTFLite(c *Codec) (scheme, error) {
	a, err := newAffine(c)
	if err != nil {
		return nil, err
	}
	return &tflite{*a}, nil
}

type tflite struct{ affine }

func (t *tflite) rank(x float32) int64 {
	return clamp(roundAway(x/t.scale)+t.zeroPoint, t.qmin, t.qmax)
}
func (t *tflite) decode(code int64) float32 {
	return float32(float64(t.scale) * float64(code-t.zeroPoint))
}
func (t *tflite) value(rank int64) float64 { return float64(t.decode(rank)) }

func (t *tflite) encodeFormula(b *program.Block, x *program.Expr) {
	b.ZeroNaN(x)
	q := b.Let("q", x.Div(t.scale).Step("Scale"))
	code := roundWithin(b, q, t.qmin-t.zeroPoint, t.qmax-t.zeroPoint)
	if t.zeroPoint != 0 {
		code = code.Add(t.zeroPoint).Step("Add the zero point")
	}
	b.Return(code)
}

func (t *tflite) decodeFormula(b *program.Block, code *program.Expr) {
	b.Return(code.Sub(t.zeroPoint).To(program.F64).Mul(t.scale).Step("Decode").To(program.F32))
}

func (t *tflite) describe(c *Codec) string { return "a TFLite scale of " + show.Num(c.Step) }
