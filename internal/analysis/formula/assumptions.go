package formula

import (
	"ulpscope/internal/report"
	"ulpscope/internal/show"
)

func (p *page) inputsSection() report.Section {
	table := &report.Table{ID: "inputs", Columns: []report.Column{
		{Key: "name", Label: "input", Words: true}, {Key: "from", Label: "from"}, {Key: "to", Label: "to"},
		{Key: "values", Label: "values"}, {Key: "precision", Label: "held as", Words: true},
		{Key: "remark", Label: "remark", Words: true},
	}}
	for i, input := range p.Program.Inputs {
		remark := ""
		switch {
		case !input.Used:
			remark = "the result does not depend on it"
		case named(p.guessed, input.Name) >= 0:
			remark = "guessed as " + p.ranges[i].Text
		case p.ranges[i].Unit:
			remark = "part of a unit vector"
		}
		for c := input.First; c < input.First+input.Size; c++ {
			count := report.Cell{Data: p.Domain.Values(c), Text: show.Roughly(p.Domain.Values(c))}
			name := p.Program.ComponentName(c)
			table.Add(name, p.Domain.Low[c], p.Domain.High[c], count, input.Precision.String(), remark)
		}
	}
	how := "The search tried " + show.Roughly(float64(p.Points)) + " points, the same ones every time."
	if p.Proved {
		how = "Every point was tried: " + show.Count(p.Points) + " in all."
	}
	note := report.Note("Inputs arrive as " + p.Domain.Precision.String() + ", in seconds and metres. " + how)
	return report.Section{ID: "inputs", Title: "Inputs as they were read", Folded: true, Body: []report.Block{table, note}}
}

var modelSection = report.Section{ID: "model", Body: []report.Block{report.Note(
	"Real hardware can do worse. Here every operation and function is correctly rounded and none is fused; " +
		"GPUs' and libraries' `sin`, `pow`, `sqrt` and division are less exact, and many GPUs flush subnormals to zero. " +
		"Desktop GPUs usually run `mediump` as f32, so a fault in f16 shows mostly on phones.")}}
