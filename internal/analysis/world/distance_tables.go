package world

import (
	"fmt"
	"math"
	"math/big"
	"slices"

	"ulpscope/internal/ieee"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
)

// coordinates shows what each typed coordinate is stored as.
func (p place) coordinates() []report.Block {
	const longestExact = 20
	table := &report.Table{ID: "axes", Columns: []report.Column{
		{Key: "axis", Label: "axis", Words: true},
		{Key: "stored", Label: "stored as", Unit: "world units"},
		{Key: "error", Label: "moved by", Unit: "world units"},
		{Key: "ulp", Label: "gap", Unit: "world units"},
		{Key: "digits", Label: "reliable digits"},
	}}
	for i, typed := range p.args.Numbers("at") {
		v := p.stored[i]
		stored := report.Cell{Data: report.Stored(v), Text: v.Exact()}
		if len(stored.Text) > longestExact {
			stored.Text = "≈" + v.Shortest()
		}
		moved := new(big.Rat).Sub(v.Real().Rat(), typed.Rat())
		table.Add("xyz"[i:i+1], stored, p.lengthCell(moved), p.lengthCell(v.Gap()), reliableDigits(v))
	}
	if p.largest.Class() != ieee.ClassNormal {
		return []report.Block{table}
	}
	return []report.Block{table, p.ruleOfThumb()}
}

func (r ruler) lengthCell(units *big.Rat) report.Cell {
	return report.Cell{Data: report.Result(units), Text: r.exactLength(units)}
}

// ruleOfThumb sets counting decimal digits beside the real gap.
func (p place) ruleOfThumb() report.Facts {
	digits := decade(ieee.Pow2(p.format.FracBits))
	guess := powerOfTen(decade(p.largest.Real().Abs) + 1 - digits)
	ratio := approx(new(big.Rat).Quo(guess, p.gap))
	return report.Facts{
		{
			Label: "Rule of thumb", Text: "about " + p.exactLength(guess),
			Note: fmt.Sprintf("“%d to %d digits”, counting on %[1]d", digits, digits+1),
		},
		{Label: "Real gap", Text: p.exactLength(p.gap), Note: show.Times(ratio) + " finer"},
	}
}

// gapTable gives each common format's gap at round distances, and at the place.
func (p place) gapTable() []report.Block {
	table := &report.Table{
		ID: "by_distance", Columns: []report.Column{{Key: "distance", Label: "distance", Unit: "world units"}},
	}
	formats := compared(p.format)
	for _, f := range formats {
		table.Columns = append(table.Columns, report.Column{Key: f.Name, Label: f.Name, Unit: "world units"})
	}
	distances := []float64{1, 10, 100, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8}
	if p.distance > 0 && !math.IsInf(p.distance, 0) {
		isHere := func(d float64) bool { return show.Round(d, 3) == show.Round(p.distance, 3) }
		distances = append(slices.DeleteFunc(distances, isHere), p.distance)
		slices.Sort(distances)
	}
	for _, distance := range distances {
		cells := []any{report.Cell{Data: distance, Text: p.length(distance)}}
		for _, f := range formats {
			cells = append(cells, p.gapCell(f, distance))
		}
		row := table.Add(cells...)
		row.Current = distance == p.distance
		if !row.Current && distance <= p.format.Max().Float64() {
			row.Link = p.args.With("at", show.Typed(distance))
		}
	}
	return []report.Block{table}
}
