package quant

import "ulpscope/internal/program"

// grid is a codec's arithmetic in native Go, split so that the proof can walk it.
type grid interface {
	// rank numbers the places on the grid. It never falls as x rises, and inputs of one rank come back
	// alike. x is not NaN.
	rank(x float32) int64
	// code is what Encode gives the inputs of a rank.
	code(rank int64) int64
	decode(code int64) float32
	// value is where the inputs of a rank come back, on the line along which error is measured.
	value(rank int64) float64
}

// scheme is all that differs from one codec to another. Embedding usual supplies the common answers.
type scheme interface {
	grid

	// The same arithmetic as a tree, from which the generated code and the worked steps both derive.
	encodeFormula(b *program.Block, x *program.Expr)
	decodeFormula(b *program.Block, code *program.Expr)

	// describe names the codec and its setting in a few words, for the middle of a sentence.
	describe(c *Codec) string
	// reach returns the inputs beyond which it clamps or overflows. They may lie outside the range.
	reach(c *Codec) (low, high float64)
	// rounding is the most that float32 arithmetic adds to the textbook error.
	rounding(c *Codec) float64
	// wraps reports whether some code in range reads back as another.
	wraps(c *Codec) bool
	// stepAt is the distance between decoded values near x.
	stepAt(c *Codec, x float32) float64

	// resized returns its like at a width, best last. It may include nil, and codecs of other widths.
	resized(c *Codec, width int) []*Codec
	// refitted returns its like over another range, keeping zero, or nil if it has no way to.
	refitted(c *Codec, low, high float32, width int) *Codec
	// rivals are the codecs that its Lesson compares it with.
	rivals(c *Codec) []Rival
}

// Rival is a codec to set beside another.
type Rival struct {
	Label string
	Codec *Codec // nil if its parameters are refused
}

// roundoff is the most that rounding to float32 changes a normal number, as a share of it.
const roundoff = 0x1p-24

// usual is the behaviour of an even grid that covers its range, takes bits, and sends each rank as it is.
type usual struct{}

func (usual) code(rank int64) int64              { return rank }
func (usual) reach(c *Codec) (low, high float64) { return float64(c.Min), float64(c.Max) }
func (usual) wraps(*Codec) bool                  { return false }
func (usual) stepAt(c *Codec, _ float32) float64 { return c.Step }
func (usual) rivals(*Codec) []Rival              { return nil }

// Four operations each round a number no larger than the range's end plus a step.
func (usual) rounding(c *Codec) float64 { return 4 * roundoff * (float64(c.Limit) + c.Step) }

func (usual) resized(c *Codec, width int) []*Codec { return []*Codec{c.WithBits(width)} }

func (usual) refitted(*Codec, float32, float32, int) *Codec { return nil }

// decodedEnds is the reach of a codec that clamps to its own first and last codes.
func decodedEnds(c *Codec) (low, high float64) {
	return float64(c.Decode(c.Lowest)), float64(c.Decode(c.Highest))
}

// sameBits is the rival that every teaching codec has.
func sameBits(c *Codec) Rival {
	return Rival{"Range, in the same bits", Valid(Spec{Codec: "range", Min: c.Min, Max: c.Max, Bits: int64(c.Width)})}
}

// roundedRival is the rival of a codec that truncates to multiples of its step.
func roundedRival(c *Codec) Rival {
	rounded := Spec{Codec: "fixed", Min: c.Min, Max: c.Max, Resolution: float32(c.Step)}
	return Rival{"Rounded to nearest, at the same step", Valid(rounded)}
}
