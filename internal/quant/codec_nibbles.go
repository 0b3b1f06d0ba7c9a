package quant

import "ulpscope/internal/program"

var nibblesKind = &Kind{
	Name: "nibbles", Label: "Half a byte each for whole and fraction",
	Purpose: "Packs the whole part in steps of 2 and the fraction in quarters: here to show how that loses every odd integer.",
	Lesson: Lesson{"Why splitting the byte loses",
		"The high four bits count in twos and the low four only reach 0.75, so nothing stands for an odd integer " +
			"or its fraction: 13 comes back as 12. Two of the low bits are never set, which leaves 64 of the byte's 256 codes."},
	Defaults:  Spec{Max: nibblesTop},
	Truncates: true,
	Uneven:    true,
	Curiosity: true,
	build:     buildNibbles,
}

const nibblesTop = 31.75

func buildNibbles(c *Codec) (scheme, error) {
	c.Width, c.modulus = 8, 256
	c.Highest, c.codes = 0xF3, 64
	c.Step = 0.25
	c.Wire.Parts = []Part{{Name: "quarters", Bits: 4, Max: 3}}
	return nibbles{}, nil
}

// nibbles ranks by quarters; the code drops the quarters' third bit, which is the whole part's lowest.
type nibbles struct{ usual }

func (nibbles) rank(x float32) int64       { return int64(clamp(x, 0, nibblesTop) * 4) }
func (nibbles) code(rank int64) int64      { return rank>>3<<4 | rank&3 }
func (nibbles) decode(code int64) float32  { return float32(code>>4<<1) + float32(float32(code&15)/4) }
func (n nibbles) value(rank int64) float64 { return float64(n.decode(n.code(rank))) }

func (nibbles) encodeFormula(b *program.Block, x *program.Expr) {
	b.ZeroNaN(x)
	quarters := b.Let("quarters", clampShown(b, x, 0, nibblesTop).Mul(4).Step("Count quarters").Trunc().Step("Round"))
	b.Note("The high nibble counts twos and the low one quarters, so the ones are lost.")
	twos := quarters.Shr(3).Step("Whole twos")
	b.Return(twos.Shl(4).Join(quarters.Low(2).Step("Quarters left")))
}

func (nibbles) decodeFormula(b *program.Block, code *program.Expr) {
	b.Return(code.Shr(4).Mul(2).To(program.F32).Add(code.Low(4).To(program.F32).Div(4)).Step("Decode"))
}

func (nibbles) describe(*Codec) string { return "a byte split into twos and quarters" }

func (nibbles) reach(*Codec) (low, high float64) { return 0, nibblesTop }

// It comes in one width, so the sizes on offer are a plain range's.
func (nibbles) resized(c *Codec, width int) []*Codec {
	plain := Valid(Spec{Codec: "range", Min: c.Min, Max: c.Max, Bits: int64(width)})
	if plain == nil {
		return nil
	}
	return plain.Resized(width)
}

func (nibbles) rivals(c *Codec) []Rival { return []Rival{roundedRival(c), sameBits(c)} }
