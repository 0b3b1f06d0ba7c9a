package floats

import (
	"fmt"
	"math"
	"math/big"
	"slices"
	"sync"

	"ulpscope/internal/ieee"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
	"ulpscope/internal/tool"
)

// wholeLimit is the number up to which a format holds every whole number.
func wholeLimit(f ieee.Format) ieee.Value {
	limit, _ := f.FirstGapAbove(big.NewRat(1, 1))
	whole, _ := f.Integral(limit, ieee.Down)
	return whole
}

// safeDigits is how many decimal digits always survive a trip through a normal value of f.
func safeDigits(f ieee.Format) int { return int(float64(f.FracBits) * math.Log10(2)) }

func limits(a tool.Args) []report.Section {
	f := tool.ChosenFormat(a)
	own := folded("limits", "The limits of "+f.Name, func() report.Block { return limitFacts(a) })
	own.Hint = f.Title
	return []report.Section{
		own,
		folded("specials", "Its zeros, infinities and NaNs", func() report.Block { return specials(a) }),
		folded("all-limits", "The limits of every format", func() report.Block { return limitsTable(f) }),
	}
}

func limitFacts(a tool.Args) report.Facts {
	f := tool.ChosenFormat(a)
	precision := fmt.Sprintf("%d bits, so %s always kept", f.Precision(), show.Plural(safeDigits(f), "decimal digit"))
	fact := func(label string, v ieee.Value) report.Fact {
		return report.Fact{Label: label, Text: decimal(v.Real().Rat(), 10), Link: patternLink(a, v)}
	}
	return report.Facts{
		fact("Largest", f.Max()), fact("Smallest normal", f.MinNormal()), fact("Smallest subnormal", f.MinSubnormal()),
		{Label: "Every whole number to", Text: decimal(wholeLimit(f).Real().Rat(), 20), Link: patternLink(a, wholeLimit(f))},
		{Label: "Gap at 1 (epsilon)", Text: decimal(ieee.Pow2(-f.FracBits), 10), Note: power(-f.FracBits)},
		{Label: "Precision", Text: precision, Words: true},
	}
}

func specials(a tool.Args) *report.Table {
	f := tool.ChosenFormat(a)
	values := []ieee.Value{f.Zero(false), f.Zero(true), f.MinSubnormal()}
	if f.Specials == ieee.InfAndNaN {
		inf := f.Max().Next()
		values = append(values, inf, inf.Neg(), f.FromBits(new(big.Int).SetBit(inf.Bits(), 0, 1)))
	}
	if nan, flags := f.Round(ieee.Real{Class: ieee.NotANumber}, ieee.NearestEven); flags == 0 {
		values = append(values, nan)
	}
	table := &report.Table{ID: "specials", Columns: []report.Column{
		{Key: "kind", Label: "kind", Words: true}, {Key: "value", Label: "value"}, {Key: "bits", Label: "pattern"},
	}}
	for _, v := range slices.Compact(values) {
		table.Add(className(v), report.Cell{Data: v.Shortest(), Text: typeset(handy(v))}, v.Pattern()).Link = patternLink(a, v)
	}
	return table
}

// extremes prints a format's largest value, its smallest normal one and its smallest.
func extremes(f ieee.Format) [3]report.Cell {
	cell := func(v ieee.Value) report.Cell { return report.Cell{Data: literal(v), Text: brief(v.Real().Abs)} }
	return [3]report.Cell{cell(f.Max()), cell(f.MinNormal()), cell(f.MinSubnormal())}
}

// namedExtremes are kept, since the widest formats' have thousands of digits.
var namedExtremes = sync.OnceValue(func() map[ieee.Format][3]report.Cell {
	all := map[ieee.Format][3]report.Cell{}
	for _, f := range ieee.Formats {
		all[f] = extremes(f)
	}
	return all
})

func limitsTable(chosen ieee.Format) *report.Table {
	table := &report.Table{ID: "limits", Columns: []report.Column{
		{Key: "format", Label: "format", Words: true}, {Key: "title", Label: "known as", Words: true},
		{Key: "exponent_bits", Label: "exponent"}, {Key: "fraction_bits", Label: "fraction"}, {Key: "digits", Label: "digits"},
		{Key: "max", Label: "largest"}, {Key: "min_normal", Label: "smallest normal"}, {Key: "min_subnormal", Label: "smallest"},
		{Key: "overflow", Label: "overflows to"},
	}}
	overflows := map[ieee.Specials]string{ieee.InfAndNaN: "∞", ieee.NaNOnly: "NaN", ieee.NoSpecials: "largest"}
	for _, f := range listed(chosen) {
		ends, named := namedExtremes()[f]
		if !named {
			ends = extremes(f)
		}
		row := table.Add(f.Name, f.Title, f.ExpBits, f.FracBits, safeDigits(f), ends[0], ends[1], ends[2], overflows[f.Specials])
		row.Current = f == chosen
	}
	return table
}
