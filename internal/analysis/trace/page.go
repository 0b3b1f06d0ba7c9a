package trace

import (
	"fmt"
	"math"

	"ulpscope/internal/report"
	"ulpscope/internal/show"
)

// A page words a study.
type page struct {
	report.Report
	*study
}

// report shows as much as the study has found.
func (s *study) report() *report.Report {
	p := &page{study: s}
	if s.measured == nil {
		p.Verdict = fmt.Sprintf(
			"So far: read %s over %s. Tuning now.",
			show.Plural(s.testing.Table.Rows, "row"),
			show.Plural(s.testing.Clock.Ticks, "tick"),
		)
		p.Add(p.crowdSection())
		return &p.Report
	}
	p.Verdict, p.Detail = p.verdict(), p.detail()
	p.addValues()
	p.addWarnings()
	if s.proposal != nil {
		p.addBudget()
	}
	if s.ladder != nil {
		p.Add(p.ladderSection())
	}
	p.Add(p.sizeSection())
	if s.opened != nil {
		p.Add(p.packetSection())
	}
	p.Add(p.fieldSection())
	if !s.finished {
		p.Verdict = "So far: " + p.Verdict
		return &p.Report
	}
	p.addTradeoffs()
	p.addPath()
	addCode(&p.Report, s.args, s.feed.Schema)
	p.Add(p.readingSection())
	p.Equivalents = map[string]string{"fields": s.feed.Schema.With(nil).Text()}
	if s.given == nil {
		p.Equivalents["tolerances"] = p.spellLossy(s.tolerances)
	}
	return &p.Report
}

func (p *page) addValues() {
	m, clients := p.measured, p.args.Int("clients")
	payload := func(bytes int) string { return show.Count(bytes) + " B" }
	tone := func(bytes int) report.Tone {
		if p.passesMTU(bytes) {
			return report.Bad
		}
		return ""
	}
	total := report.Value{Key: "bytes_per_second", Data: p.totalPerSecond(), Known: report.Exact}
	if clients > 1 {
		total.Label = "All " + show.Plural(clients, "client")
		total.Text = lineRate(p.totalPerSecond())
	}
	first := int(m.Sizes[0])
	p.Show(
		report.Value{Key: "mean_bytes", Data: m.Mean(), Known: report.Exact, Label: "Mean packet", Text: bytesText(m.Mean()),
			Note: fmt.Sprintf("plus %s of header", payload(int(p.args.Int("overhead"))))},
		report.Value{
			Key:   "peak_bytes",
			Data:  m.Peak,
			Known: report.Exact,
			Label: "Largest update",
			Text:  payload(m.Peak),
			Tone:  tone(m.Peak),
			Note:  "at tick " + show.Count(m.PeakTick),
			Link:  p.linkToTick(m.PeakTick),
		},
		report.Value{
			Key:   "first_bytes",
			Data:  first,
			Known: report.Exact,
			Label: "First packet",
			Text:  payload(first),
			Tone:  tone(first),
			Note:  "sent in full",
		},
		total,
		memoryValue(p.feed.Schema, p.lag),
	)
	p.Set("packets", m.Packets, report.Exact)
}

func bytesText(mean float64) string {
	if mean >= 100 {
		return show.Count(int64(math.Round(mean))) + " B"
	}
	return show.Sig(mean, 3) + " B"
}

func (p *page) linkToTick(tick int) string { return p.args.With("at", fmt.Sprint(tick)) }

func (p *page) errorCell(t tolerance, size float64) report.Cell {
	if math.IsInf(size, 0) {
		return report.Cell{Text: "none"}
	}
	return report.Cell{Data: size, Text: t.text(size, p.args.Metres())}
}
