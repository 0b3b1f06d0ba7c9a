package quantize

import (
	"fmt"
	"math"

	"ulpscope/internal/quant"
	"ulpscope/internal/show"
	"ulpscope/internal/tool"
)

var toleranceParam = tool.Param{
	Name: "tolerance", Label: "Tolerance", Help: "The greatest error that you can bear. With it, the answer is enough or not enough.",
	Kind: amount(tool.NotNegative), Suggest: "0.1",
}

func (p *page) hasTolerance() bool { return p.args.Has("tolerance") }

func (p *page) tolerance() float64 { return p.args.Float("tolerance") }

func (p *page) overTolerance() bool { return p.hasTolerance() && p.worst() > p.tolerance() }

func (p *page) withinTolerance() bool { return p.hasTolerance() && !p.overTolerance() }

func (p *page) toleranceHeadline() string {
	return fmt.Sprintf("Not enough for %s: in %s, a value from %s can be %s off.",
		p.units.size(p.tolerance()), p.cost(), p.span(), p.units.bound(p.proof.MaxError))
}

func (p *page) explainTolerance() (title, message string) {
	return "The error exceeds your tolerance.", fmt.Sprintf("At its worst, %s.", p.comesBack(p.proof.Witness))
}

func (p *page) toleranceVerdict() (verdict, detail string) {
	verdict = fmt.Sprintf("Enough for %s: in %s, %s.", p.units.size(p.tolerance()), p.cost(), p.promise())
	if narrower := p.narrower(); narrower != nil {
		return verdict, fmt.Sprintf("%s would do, too.", show.Plural(narrower.Width, "bit"))
	}
	return verdict, p.widthReason()
}

func (p *page) toleranceCures() []*quant.Codec { return within(p.Codec, p.tolerance(), p.Width) }

// narrower returns a codec of fewer bits that is sure to meet the tolerance and has no fault, or nil.
func (p *page) narrower() *quant.Codec {
	for _, c := range within(p.Codec, p.tolerance(), 1) {
		if c != nil && c.Width < p.Width && p.isFree(c, func(*fault) bool { return true }) {
			return c
		}
	}
	return nil
}

// within lists even grids over c's range that may keep to an allowed error, narrowest first. Some may be nil.
func within(c *quant.Codec, allowed float64, fewestBits int) (codecs []*quant.Codec) {
	steps := (float64(c.Max) - float64(c.Min)) / (2 * allowed)
	_, needed := math.Frexp(steps)
	first := max(fewestBits, needed)
	for width := first; width <= first+2; width++ { // keeping zero, and rounding, can each cost a bit
		codecs = append(codecs, inWidth(c, c.Min, c.Max, width)...)
	}
	return codecs
}
