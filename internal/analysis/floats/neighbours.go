package floats

import (
	"fmt"
	"math"
	"math/big"
	"slices"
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

// boundary is where numbers stop rounding to the value at low and start rounding to the next one up, at high.
func boundary(low, high *big.Rat, mode ieee.Rounding) *big.Rat {
	switch {
	case mode.Nearest():
		return ieee.RatioOf(low).Add(ieee.RatioOf(high)).Quo(ieee.Whole(big.NewInt(2))).Rat()
	case mode == ieee.Up, mode == ieee.TowardZero && high.Sign() <= 0:
		return low
	}
	return high
}

// outerEdge is the end of the stretch that rounds to v, on the side of its neighbour. At the end of a format, where v is
// its own neighbour, the stretch is drawn half a gap long.
func outerEdge(v, neighbour ieee.Value, below bool, mode ieee.Rounding) *big.Rat {
	switch {
	case neighbour != v && below:
		return boundary(position(neighbour), position(v), mode)
	case neighbour != v:
		return boundary(position(v), position(neighbour), mode)
	}
	gap := v.Format().Max().Gap()
	if v.IsFinite() {
		gap = v.Gap()
	}
	half := gap.Quo(gap, big.NewRat(2, 1))
	if below {
		half.Neg(half)
	}
	return half.Add(position(v), half)
}

// block is a run of neighbouring values. They come in fixed threes with one more at each side, so that the line holds
// still during a drag.
type block struct {
	values    []ieee.Value
	positions []*big.Rat
	edges     []*big.Rat // numbers between edges[i] and edges[i+1] round to values[i]
	// The places in values of the one that the block is around, and of the first and last that a drag may reach.
	chosen, first, last int
}

func blockAround(v ieee.Value, mode ieee.Rounding) block {
	ordinal := new(big.Int).Lsh(big.NewInt(int64(v.ExponentField())), uint(v.Format().FracBits))
	ordinal.Add(ordinal, v.Fraction())
	if v.Negative() {
		ordinal.Neg(ordinal)
	}
	ordinal.Add(ordinal, big.NewInt(1)) // zero is in the middle of its three
	before := int(ordinal.Mod(ordinal, big.NewInt(3)).Int64())
	after := 2 - before

	lower := walk(v, ieee.Value.Previous, before+1)
	slices.Reverse(lower)
	b := block{values: slices.Concat(lower, []ieee.Value{v}, walk(v, ieee.Value.Next, after+1)), chosen: len(lower)}
	b.first = max(b.chosen-before, 0)
	b.last = min(b.chosen+after, len(b.values)-1)

	lowest, highest := b.values[0], b.values[len(b.values)-1]
	b.edges = []*big.Rat{outerEdge(lowest, lowest.Previous(), true, mode)}
	for i, value := range b.values {
		b.positions = append(b.positions, position(value))
		if i > 0 {
			b.edges = append(b.edges, boundary(b.positions[i-1], b.positions[i], mode))
		}
	}
	b.edges = append(b.edges, outerEdge(highest, highest.Next(), false, mode))
	return b
}

// walk returns the values that up to count steps from v reach, before the format ends.
func walk(v ieee.Value, step func(ieee.Value) ieee.Value, count int) []ieee.Value {
	var values []ieee.Value
	for len(values) < count && step(v) != v {
		v = step(v)
		values = append(values, v)
	}
	return values
}

// neighbourLine is a number line that counts in gaps from a stored value, since float64 cannot tell wider values apart.
type neighbourLine struct {
	figure.NumberLine
	origin, gap      *big.Rat
	dragFrom, dragTo *big.Rat
	// stretch is the ends of what rounds to the chosen value, printed.
	stretch [2]string
}

// newNeighbourLine shows x, which rounds to v, among v's neighbours.
func newNeighbourLine(v ieee.Value, x *big.Rat, label string, mode ieee.Rounding) *neighbourLine {
	b := blockAround(v, mode)
	line := &neighbourLine{
		origin: b.positions[0], gap: new(big.Rat).Sub(b.positions[1], b.positions[0]),
		dragFrom: b.edges[b.first], dragTo: b.edges[b.last+1],
	}
	edgePlaces := make([]float64, len(b.edges))
	edgeTexts := make([]string, len(b.edges))
	for i, edge := range b.edges {
		edgePlaces[i] = line.place(edge)
		edgeTexts[i] = decimal(edge, telling(v.Format())+1)
	}
	for i, value := range b.values {
		cell := figure.Cell{
			From: edgePlaces[i], To: edgePlaces[i+1], At: line.place(b.positions[i]),
			Label: stored(value), Note: clip(value.Pattern(), 18), Chosen: i == b.chosen,
			Readout: edgeTexts[i] + " to " + edgeTexts[i+1] + " rounds to the value that prints as " + shortest(value),
		}
		if endsTheLine(value) {
			cell.Readout = cell.Label + " is the end of the line"
		}
		line.Cells = append(line.Cells, cell)
	}
	line.stretch = [2]string(edgeTexts[b.chosen:])
	line.From, line.To = edgePlaces[0], edgePlaces[len(b.values)]
	labelAt := func(i int) string { return line.Cells[max(0, min(i, len(line.Cells)-1))].Label }
	line.Description = fmt.Sprintf("%s lies in the stretch that rounds to %s. The neighbouring values are %s and %s.",
		label, labelAt(b.chosen), labelAt(b.chosen-1), labelAt(b.chosen+1))

	line.Handle = &figure.Handle{At: max(line.From, min(line.place(x), line.To)), Label: label}
	if by := minus(b.positions[b.chosen], x); v.IsFinite() && by.Sign() != 0 {
		line.Handle.Error = signed(by)
	}
	return line
}

func endsTheLine(v ieee.Value) bool { return !v.IsFinite() || v.Next() == v || v.Previous() == v }

func (n *neighbourLine) place(x *big.Rat) float64 {
	return ieee.RatioOf(x).Sub(ieee.RatioOf(n.origin)).Quo(ieee.RatioOf(n.gap)).Float64()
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
		c.Drag.Track = draw.Track{
			Start: whole.Pixel(n.place(n.dragFrom)), End: whole.Pixel(n.place(n.dragTo)), Stops: stops(n.dragFrom, n.dragTo),
		}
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
	at := new(big.Int)
	for i := range texts {
		at.Add(low, at.SetInt64(1+span*int64(i)/intervals))
		if at.Sign() == 0 {
			texts[i] = "0"
			continue
		}
		sign := strings.Repeat("-", max(-at.Sign(), 0))
		all := at.Abs(at).String()
		texts[i] = sign + pointed(strings.TrimRight(all, "0"), "", place+len(all)-1, 12)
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
		section.Gesture = "drag it"
	}
	if v := s.value; !endsTheLine(v) && v.Abs() != v.Format().Max() {
		note := fmt.Sprintf("Every number between `%s` and `%s` is stored as this one value.", line.stretch[0], line.stretch[1])
		section.Body = append(section.Body, report.Note(note))
	}
	return []report.Section{section}
}
