package floats

import (
	"slices"

	"ulpscope/internal/ieee"
	"ulpscope/internal/report"
	"ulpscope/internal/tool"
)

// listed returns the named formats, after the chosen one if it is not among them.
func listed(chosen ieee.Format) []ieee.Format {
	if slices.Contains(ieee.Formats, chosen) {
		return ieee.Formats
	}
	return append([]ieee.Format{chosen}, ieee.Formats...)
}

// storedCell holds a value as its shortest decimal, and shows enough digits to see its error.
func storedCell(v ieee.Value) report.Cell { return report.Cell{Data: v.Shortest(), Text: stored(v)} }

// errorCell says what rounding the source to v cost.
func (s subject) errorCell(v ieee.Value, flags ieee.Flags) report.Cell {
	m, measured := s.missBy(v)
	cell := report.Cell{Tone: report.Bad}
	if measured {
		cell.Data = report.Result(m.by)
	}
	switch {
	case flags == 0 && v.IsNaN():
		cell.Text, cell.Tone = "stays NaN", report.Muted
	case flags == 0:
		cell.Text, cell.Tone = "exact", report.Good
	case s.source.Class == ieee.NotANumber:
		cell.Text = "has no NaN"
	case s.source.Neg && v.Format().Unsigned:
		cell.Text = "has no sign"
	case s.source.Class == ieee.Infinite:
		cell.Text = "has no ∞"
	case flags&ieee.Overflow != 0:
		cell.Text = "too large"
	case v.Class() == ieee.ClassZero || !measured:
		cell.Text = "too small"
	default:
		cell.Text, cell.Tone = signed(m.by), ""
	}
	return cell
}

func (s subject) formats() report.Section {
	return folded("formats", "The same number in every format", s.formatsTable)
}

func (s subject) formatsTable() report.Block {
	text := s.args.Text("value")
	if !s.typed || len(text) > 200 { // a long number in every row's link would swell the page
		text = literal(s.value)
	}
	table := &report.Table{ID: "formats", Columns: []report.Column{
		{Key: "format", Label: "format", Words: true}, {Key: "width", Label: "bits"}, {Key: "error", Label: "error"},
		{Key: "stored", Label: "stored as"}, {Key: "bits", Label: "pattern"},
	}}
	for _, f := range listed(s.value.Format()) {
		v, flags := f.Round(s.source.Real, s.mode)
		row := table.Add(f.Name, f.Width(), s.errorCell(v, flags), storedCell(v), v.Pattern())
		switch {
		case f == s.value.Format():
			row.Current = true
			row.Cells[4].Data = s.value.Pattern() // with a NaN's payload, which rounding drops
		case s.source.Class == ieee.NotANumber && flags != 0:
			row.Cells[3], row.Cells[4] = report.Cell{}, report.Cell{}
		case s.typed && text != s.args.Text("value"):
			row.Link = s.link(v)
		default:
			row.Link = tool.Link("float", "value", text, "format", f.Name, "rounding", s.mode.String())
		}
	}
	return table
}

func (s subject) roundings() []report.Section {
	if s.flags&ieee.Inexact == 0 || s.source.Class != ieee.Finite {
		return nil
	}
	return []report.Section{folded("roundings", "In each rounding mode", s.roundingsTable)}
}

func (s subject) roundingsTable() report.Block {
	table := &report.Table{ID: "roundings", Columns: []report.Column{
		{Key: "rounding", Label: "rounding", Words: true}, {Key: "stored", Label: "stored as"},
		{Key: "error", Label: "error"}, {Key: "bits"},
	}}
	for _, mode := range ieee.Roundings {
		v, flags := s.value.Format().Round(s.source.Real, mode)
		row := table.Add(report.Cell{Data: mode.String(), Text: roundingLabels[mode]}, storedCell(v), s.errorCell(v, flags), v.Pattern())
		row.Link = s.args.With("rounding", mode.String())
		row.Current = mode == s.mode
	}
	return table
}
