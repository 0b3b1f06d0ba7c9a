package world

import (
	"math"
	"math/big"
	"sync"

	"ulpscope/internal/ieee"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
	"ulpscope/internal/tool"
)

func nearest(f ieee.Format, x ieee.Real) ieee.Value {
	v, _ := f.Round(x, ieee.NearestEven)
	return v
}

func approx(x *big.Rat) float64 { return ieee.RatioOf(x).Float64() }

// gapAt returns the gap at x, or NaN where x is beyond the format.
func gapAt(f ieee.Format, x float64) float64 {
	v, flags := f.Round(ieee.FromFloat64(x), ieee.NearestEven)
	if !v.IsFinite() || flags&ieee.Overflow != 0 {
		return math.NaN()
	}
	return approx(v.Gap())
}

// brief shortens a number typed with hundreds of digits, which pictures do not need and would be slow to draw.
func brief(x *big.Rat) *big.Rat {
	if min(x.Num().BitLen(), x.Denom().BitLen()) <= 256 {
		return x
	}
	short, _ := new(big.Float).SetPrec(192).SetRat(x).Rat(nil)
	return short
}

// decimal returns a finite x as it prints. For a round number that is a small fraction, and so quick to compute with.
func decimal(x float64) *big.Rat {
	short, _ := new(big.Rat).SetString(show.Typed(x))
	return short
}

// decade returns the exponent of the greatest power of ten that does not exceed a positive x.
func decade(x *big.Rat) int {
	guess := int(math.Floor(float64(ieee.Log2(x)+1) * math.Log10(2)))
	if powerOfTen(guess).Cmp(x) > 0 {
		return guess - 1
	}
	return guess
}

func powerOfTen(exponent int) *big.Rat {
	power := new(big.Rat).SetInt(new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(max(exponent, -exponent))), nil))
	if exponent < 0 {
		return power.Inv(power)
	}
	return power
}

// inWords is text(x), except beyond float64's range, where it gives the number in the base unit.
func inWords(x *big.Rat, text func(float64) string, base string) string {
	if x.Sign() != 0 && ieee.Log2(x) < -60_000 { // a huge exponent is clamped as it is read, so these digits are not the user's
		return "almost " + text(0)
	}
	if size := math.Abs(approx(x)); x.Sign() != 0 && (size < 1e-300 || size > 1e300) {
		return new(big.Float).SetRat(x).Text('g', 3) + "\u00a0" + base
	}
	return text(approx(x))
}

// firstGapAbove is the value for where the gap first exceeds the tolerance: infinite if it never does.
func firstGapAbove(f ieee.Format, tolerance *big.Rat, key, label string, text func(*big.Rat) string) report.Value {
	value := report.Value{Key: key, Data: math.Inf(1), Known: report.Exact, Label: label, Text: "the end of " + f.Name}
	if first, ok := f.FirstGapAbove(tolerance); ok {
		value.Data, value.Text = report.Stored(first), text(first.Real().Rat())
	}
	return value
}

// frameTime returns fl(1/tick), or refuses a tick so slow that the format cannot hold it.
func frameTime(a tool.Args) (ieee.Value, error) {
	f, tick := tool.ChosenFormat(a), a.Rat("tick")
	dt, flags := f.Round(ieee.FromRat(tick.Inv(tick)), ieee.NearestEven)
	if flags&ieee.Overflow != 0 {
		return dt, tool.Invalid("tick", "One frame at this rate is beyond %s, whose largest value is %s. "+
			"Use a faster tick.", f.Name, tool.Largest(f))
	}
	return dt, nil
}

// ruler puts world units into the units that people use.
type ruler struct{ metres float64 }

func (r ruler) length(units float64) string     { return show.Length(units * r.metres) }
func (r ruler) lengthUp(units float64) string   { return show.LengthUp(units * r.metres) }
func (r ruler) lengthDown(units float64) string { return show.LengthDown(units * r.metres) }
func (r ruler) speed(units float64) string      { return r.length(units) + "/s" }

func (r ruler) exactLength(units *big.Rat) string     { return r.inUnits(units, show.Length) }
func (r ruler) exactLengthDown(units *big.Rat) string { return r.inUnits(units, show.LengthDown) }

func (r ruler) inUnits(units *big.Rat, text func(metres float64) string) string {
	if metres := approx(units) * r.metres; math.Abs(metres) > 1e-250 && math.Abs(metres) < 1e250 {
		return text(metres)
	}
	return inWords(new(big.Rat).Mul(units, new(big.Rat).SetFloat64(r.metres)), text, "m")
}

// folded is a closed section whose body is worked out only if someone opens it.
func folded(id, title string, body func() []report.Block) report.Section {
	return report.Section{ID: id, Title: title, Folded: true, Load: sync.OnceValue(body)}
}

func tone(bad bool) report.Tone {
	if bad {
		return report.Bad
	}
	return ""
}
