package floats

import (
	"fmt"
	"math"
	"math/big"

	"ulpscope/internal/draw"
	"ulpscope/internal/figure"
	"ulpscope/internal/ieee"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
	"ulpscope/internal/tool"
)

// everyValue shows a format of up to 8 bits whole, with the chosen value marked if there is one.
func everyValue(a tool.Args, chosen *ieee.Value) []report.Section {
	f := tool.ChosenFormat(a)
	if f.Width() > 8 {
		return nil
	}
	ruler := figure.Ruler{Description: fmt.Sprintf(
		"Every finite value of %s, from −%s to %[2]s. They crowd near zero, and the gaps double outwards.", f, stored(f.Max()))}
	for v := f.Max().Neg(); ; v = v.Next() {
		if v.Class() == ieee.ClassZero {
			v = v.Abs()
		}
		ruler.Ticks = append(ruler.Ticks, figure.Tick{
			At: v.Float64(), Label: typeset(handy(v)), Readout: stored(v) + " is " + v.Pattern(),
			Major:  v.Fraction().Sign() == 0 || v.Abs() == f.Max(),
			Faint:  v.Class() == ieee.ClassSubnormal,
			Chosen: chosen != nil && chosen.IsFinite() && chosen.Float64() == v.Float64(),
		})
		if v == f.Max() {
			break
		}
	}
	return []report.Section{
		{ID: "ruler", Title: "Every value of " + f.Name + ", to scale", Body: []report.Block{ruler}},
		{
			ID: "patterns", Title: fmt.Sprintf("All %d patterns", 1<<f.Width()), Hint: "the sign bit mirrors them", Gesture: "click one",
			Body: []report.Block{patternGrid(a, chosen)},
		},
	}
}

// patternGrid lays out the patterns of the chosen value's sign, with the exponent down the side and the fraction along the top.
func patternGrid(a tool.Args, chosen *ieee.Value) *report.Table {
	f := tool.ChosenFormat(a)
	across := min(f.FracBits, 3)
	table := &report.Table{Columns: []report.Column{{Key: "high", Label: "exponent"}}}
	for low := range 1 << across {
		table.Columns = append(table.Columns, report.Column{Key: fmt.Sprint(low), Label: fmt.Sprintf("…%0*b", across, low)})
	}
	for high := range 1 << (f.ExpBits + f.FracBits - across) {
		bits := fmt.Sprintf("%0*b", f.ExpBits+f.FracBits-across, high)
		cells := []any{report.Cell{Text: bits[:f.ExpBits] + " " + bits[f.ExpBits:], Tone: exponentTone}}
		current := false
		for low := range 1 << across {
			v := f.FromBits(big.NewInt(int64(high<<across | low)))
			if chosen != nil && chosen.Negative() {
				v = v.Neg()
			}
			cell := report.Cell{Text: stored(v), Link: patternLink(a, v)}
			if chosen != nil && v == *chosen {
				cell = report.Cell{Text: "▸ " + stored(v), Tone: report.Good}
				current = true
			}
			cells = append(cells, cell)
		}
		table.Add(cells...).Current = current
	}
	return table
}

func (s subject) gaps() []report.Section {
	v := s.value.Abs()
	if !v.IsFinite() || v.Exponent() < -900 || v.Exponent() > 1000 {
		return nil // the plot is drawn in float64
	}
	return []report.Section{folded("gaps", "The gap doubles at each power of two", func() report.Block { return gapPlot(v) })}
}

// gapPlot plots the gap against magnitude, from zero to a little past v.
func gapPlot(v ieee.Value) figure.Plot {
	f := v.Format()
	stairs := figure.Series{Form: figure.Steps, Style: draw.Ink}
	add := func(x, gap float64, note string) {
		stairs.X = append(stairs.X, x)
		stairs.Y = append(stairs.Y, gap)
		stairs.Notes = append(stairs.Notes, note)
	}
	top := min(v.Exponent()+1, f.MaxExp())
	for exp := max(top-7, f.MinExp()); exp <= top; exp++ {
		start, end := math.Ldexp(1, exp), math.Ldexp(2, exp)
		if exp == f.MinExp() {
			start = 0 // the subnormals have the same gap
		}
		gap := math.Ldexp(1, exp-f.FracBits)
		note := fmt.Sprintf("from %s to %s the gap is %s", show.Num(start), show.Num(end), show.Num(gap))
		add(start, gap, note)
		if exp == top {
			add(end, gap, note)
		}
	}
	gap, _ := v.Gap().Float64()
	return figure.Plot{
		Description: fmt.Sprintf("The gap between values of %s doubles at each power of two. At %s it is %s.",
			f, shortest(v), show.Num(gap)),
		X:      figure.Axis{Label: "magnitude", Zero: true},
		Y:      figure.Axis{Label: "gap", Zero: true},
		Height: 150,
		Series: []figure.Series{stairs},
		Marks:  []figure.Mark{{X: v.Float64(), Y: gap, Style: draw.Input}},
	}
}
