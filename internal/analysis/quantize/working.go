package quantize

import (
	"fmt"

	"ulpscope/internal/report"
	"ulpscope/internal/show"
)

// working sets out the round trip of x as one would on paper.
func (p *page) working(x float32) (steps report.Steps) {
	encoding, decoding := p.Working(x)
	for _, step := range encoding {
		steps = append(steps, report.Step{Label: step.Label, Working: step.Working, Result: step.Result})
	}
	sent := p.sentStep(x)
	if last := len(steps) - 1; last >= 0 && steps[last].Result == sent.Result && p.Offset == 0 {
		steps[last].Tone = report.Good // it gave the code already
	} else {
		steps = append(steps, sent)
	}
	for _, step := range decoding {
		steps = append(steps, report.Step{Label: step.Label, Working: step.Working, Result: step.Result})
	}
	steps[len(steps)-1].Tone = report.Good

	miss := report.Step{Label: "Error", Working: "decoded − input", Result: p.units.signed(p.Miss(x)), Tone: report.Bad}
	if p.Miss(x) == 0 {
		miss.Tone = report.Good
	}
	return append(steps, miss)
}

func (p *page) sentStep(x float32) report.Step {
	code := p.Encode(x)
	sent := report.Step{Label: "Code", Working: "in " + show.Plural(p.Width, "bit"), Result: show.Count(code), Tone: report.Good}
	switch {
	case p.Overflows() && code != p.Slot(x):
		sent.Working, sent.Tone = fmt.Sprintf("low %d bits", p.Storage), report.Bad
	case p.SignedType:
		sent.Working = fmt.Sprint("as int", p.Width)
	case p.Offset != 0:
		sent.Working = "sent as " + show.Count(code-p.Offset)
	}
	return sent
}
