package floats

import (
	"fmt"
	"math"
	"math/big"
	"strings"

	"ulpscope/internal/draw"
	"ulpscope/internal/figure"
	"ulpscope/internal/ieee"
	"ulpscope/internal/report"
)

// position is where a value lies on the line. An infinity lies where the next binade would start.
func position(v ieee.Value) *big.Rat {
	if v.IsFinite() {
		return v.Real().Rat()
	}
	x := ieee.Pow2(v.Format().MaxExp() + 1)
	if v.Negative() {
		x.Neg(x)
	}
	return x
}

// boundary is where numbers stop rounding to low and start rounding to the next value up, high.
func boundary(low, high ieee.Value, mode ieee.Rounding) *big.Rat {
	a, b := position(low), position(high)
	switch {
	case mode.Nearest():
		return a.Mul(a.Add(a, b), big.NewRat(1, 2))
	case mode == ieee.Up, mode == ieee.TowardZero && b.Sign() <= 0:
		return a
	}
	return b
}

// catchment returns the ends of the stretch that rounds to v. One that has no end is drawn half a gap long.
func catchment(v ieee.Value, mode ieee.Rounding) (from, to *big.Rat) {
	half := new(big.Rat).Mul(v.Format().Max().Gap(), big.NewRat(1, 2))
	if v.IsFinite() {
		half.Mul(v.Gap(), big.NewRat(1, 2))
	}
	from = new(big.Rat).Sub(position(v), half)
	to = new(big.Rat).Add(position(v), half)
	if below := v.Previous(); below != v {
		from = boundary(below, v, mode)
	}
	if above := v.Next(); above != v {
		to = boundary(v, above, mode)
	}
	return from, to
}

// block returns the values around v, and the first and last of those that a drag may reach. The values come in
// fixed threes with one more at each side, so that the line holds still during a drag.
func block(v ieee.Value) (values []ieee.Value, first, last ieee.Value) {
	ordinal := new(big.Int).Lsh(big.NewInt(int64(v.ExponentField())), uint(v.Format().FracBits))
	if ordinal.Add(ordinal, v.Fraction()); v.Negative() {
		ordinal.Neg(ordinal)
	}
	before := ordinal.Mod(ordinal.Add(ordinal, big.NewInt(1)), big.NewInt(3)).Int64() // zero is in the middle of its three
	first, last = v, v
	for range before {
		first = first.Previous()
	}
	for range 2 - before {
		last = last.Next()
	}
	for at, end := first.Previous(), position(last.Next()); ; at = at.Next() {
		if values = append(values, at); position(at).Cmp(end) >= 0 {
			return values, first, last
		}
	}
}

// neighbourLine is a number line that counts in gaps from a stored value, since float64 cannot tell wider values apart.
type neighbourLine struct {
	figure.NumberLine
	origin, gap      *big.Rat
	dragFrom, dragTo *big.Rat
}

// newNeighbourLine shows x, which rounds to v, among v's neighbours.
func newNeighbourLine(v ieee.Value, x *big.Rat, label string, mode ieee.Rounding) *neighbourLine {
	values, first, last := block(v)
	line := &neighbourLine{origin: position(values[0]), gap: new(big.Rat).Sub(position(values[1]), position(values[0]))}
	line.Description = fmt.Sprintf("%s lies in the stretch that rounds to %s. The neighbouring values are %s and %s.", label, stored(v), stored(v.Previous()), stored(v.Next()))
	digits := telling(v.Format()) + 1
	for _, at := range values {
		from, to := catchment(at, mode)
		cell := figure.Cell{
			From: line.place(from), To: line.place(to), At: line.place(position(at)),
			Label: stored(at), Note: clip(at.Pattern(), 18), Chosen: position(at).Cmp(position(v)) == 0,
			Readout: fmt.Sprintf("%s to %s rounds to the value that prints as %s", decimal(from, digits), decimal(to, digits), shortest(at)),
		}
		if !at.IsFinite() || at.Next() == at || at.Previous() == at {
			cell.Readout = stored(at) + " is the end of the line"
		}
		line.Cells = append(line.Cells, cell)
	}
	line.From, line.To = line.Cells[0].From, line.Cells[len(values)-1].To
	line.Handle = &figure.Handle{At: max(line.From, min(line.place(x), line.To)), Label: label}
	if v.IsFinite() {
		if m := missOf(v, x); m.by.Sign() != 0 {
			line.Handle.Error = signed(m.by)
		}
	}
	line.dragFrom, _ = catchment(first, mode)
	_, line.dragTo = catchment(last, mode)
	return line
}

func (n *neighbourLine) place(x *big.Rat) float64 {
	gaps, _ := new(big.Rat).Quo(minus(x, n.origin), n.gap).Float64()
	return gaps
}

// Data gives the line's numbers, in gaps from its first value.
func (n *neighbourLine) Data() *report.Table {
	table := n.NumberLine.Data()
	for i := range table.Columns[1:] {
		table.Columns[i+1].Unit = "gaps"
	}
	return table
}

// Draw gives the drag its stops as real numbers.
func (n *neighbourLine) Draw(width float64) *draw.Canvas {
	c := n.NumberLine.Draw(width)
	if c.Drag != nil {
		whole := draw.Scale{From: n.From, To: n.To, Start: c.Drag.Start, End: c.Drag.End}
		c.Drag.Track = draw.Track{Start: whole.Pixel(n.place(n.dragFrom)), End: whole.Pixel(n.place(n.dragTo)), Stops: stops(n.dragFrom, n.dragTo)}
	}
	return c
}

// stops spreads short decimals evenly between two numbers, without reaching either.
func stops(from, to *big.Rat) []string {
	const intervals = 96
	place := int(math.Floor(float64(ieee.Log2(new(big.Rat).Sub(to, from)))*math.Log10(2))) - 2
	low, _ := inUnitsOf(from.Num(), from.Denom(), place)
	high, _ := inUnitsOf(to.Num(), to.Denom(), place)
	span := high.Sub(high, low).Int64() - 2
	texts := make([]string, intervals+1)
	for i := range texts {
		at := new(big.Int).Add(low, big.NewInt(1+span*int64(i)/intervals))
		all := new(big.Int).Abs(at).String()
		if texts[i] = "0"; at.Sign() != 0 {
			texts[i] = strings.Repeat("-", max(-at.Sign(), 0)) + pointed(strings.TrimRight(all, "0"), "", place+len(all)-1, 12)
		}
	}
	return texts
}

func (s subject) neighbours() []report.Section {
	if s.value.IsNaN() || !s.value.Canonical() {
		return nil
	}
	x, label := position(s.value), stored(s.value)
	if s.typed && s.source.Class == ieee.Finite && !s.source.Clamped {
		x, label = s.source.Rat(), typeset(clip(s.args.Text("value"), 40))
	}
	line := newNeighbourLine(s.value, x, label, s.mode)
	section := report.Section{ID: "neighbours", Title: "Between its neighbours", Body: []report.Block{line}}
	if !s.args.Has("bytes") { // a drag would drop their table, and so move the line under the pointer
		line.Drag = "value"
		section.Hint = "drag it"
	}
	if v := s.value; v.IsFinite() && v.Next() != v && v.Previous() != v && v.Abs() != v.Format().Max() {
		from, to := catchment(v, s.mode)
		digits := telling(v.Format()) + 1
		note := fmt.Sprintf("Every number between `%s` and `%s` is stored as this one value.",
			decimal(from, digits), decimal(to, digits))
		section.Body = append(section.Body, report.Note(note))
	}
	return []report.Section{section}
}
