package trace

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"ulpscope/internal/report"
	"ulpscope/internal/show"
	"ulpscope/internal/snapshot/replay"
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

func (p *page) verdict() string {
	rate := p.bytesPerSecond(p.measured.Mean())
	clauses := []string{lineRate(rate) + " a client"}
	switch {
	case p.args.Has("budget") && p.measured.Mean() <= p.payloadBudget():
		clauses[0] = "Within budget: " + clauses[0]
	case p.args.Has("budget"):
		clauses = []string{"Over budget: " + clauses[0], "against " + p.budgetText()}
	case p.ladder != nil:
		rungs := p.ladder.rungs
		if ratio := p.bytesPerSecond(
			rungs[replay.Quantized].Mean(),
		) / p.bytesPerSecond(
			rungs[replay.EntropyCoding].Mean(),
		); ratio >= 1.5 {
			clauses = append(clauses, show.Down(ratio, 2)+" times less than full state")
		}
	}
	return strings.Join(append(clauses, p.fidelity()), ", ") + "."
}

// detail gives the way into a budget that is missed, and otherwise what the figure is set against.
func (p *page) detail() string {
	switch overBudget := p.proposal != nil && p.measured.Mean() > p.payloadBudget(); {
	case overBudget && p.proposal.fits:
		return fmt.Sprintf("Looser tolerances bring it to %s: take them below.", lineRate(p.bytesPerSecond(p.proposal.bytes)))
	case overBudget:
		return "Looser tolerances are not enough. Send fewer packets a second, or fewer entities to each client."
	case p.ladder == nil:
		return ""
	}
	return fmt.Sprintf("Each packet holds only what changed. Sending everything takes %s packed, or %s as floats. The code is below.",
		lineRate(p.bytesPerSecond(p.ladder.rungs[replay.Quantized].Mean())),
		lineRate(p.bytesPerSecond(p.ladder.rungs[replay.RawFloats].Mean())))
}

// fidelity says what came back, by the position if there is one.
func (p *page) fidelity() string {
	for i, result := range p.measured.Fields {
		if result.Clamped > 0 {
			return fmt.Sprintf("but %s leaves its range", p.tolerances[i].field)
		}
	}
	i := p.positionField()
	if i < 0 || p.tolerances[i].size == 0 {
		i = slices.IndexFunc(p.tolerances, func(t tolerance) bool { return t.size > 0 })
	}
	if i < 0 {
		return "with every value exact"
	}
	t, subject := p.tolerances[i], p.tolerances[i].field
	if isPosition(t.field) {
		subject = "every position"
	}
	if math.IsInf(t.size, 0) {
		t.size = p.measured.Fields[i].Worst
	}
	within := t.text(t.size, p.args.Metres())
	if t.measure == plain && isPosition(t.field) {
		within += " units"
	}
	return fmt.Sprintf("with %s within %s", subject, within)
}

func isPosition(name string) bool {
	return slices.Contains([]string{"pos", "position", "loc", "location", "origin"}, strings.ToLower(name))
}

// positionField is the field that is called a position, or else the first vector of numbers; or −1.
func (p *page) positionField() int {
	best := -1
	for i, f := range p.feed.Schema.Fields {
		if f.Rotation == nil && f.Kind != "bool" && f.Count > 1 && (best < 0 || isPosition(f.Name)) {
			best = i
		}
	}
	return best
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
			Label: "Largest",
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

func (p *page) passesMTU(payload int) bool {
	return int64(payload)+p.args.Int("overhead") > p.args.Int("mtu")
}

func (p *page) linkToTick(tick int) string { return p.args.With("at", fmt.Sprint(tick)) }

func (p *page) errorCell(t tolerance, size float64) report.Cell {
	if math.IsInf(size, 0) {
		return report.Cell{Text: "none"}
	}
	return report.Cell{Data: size, Text: t.text(size, p.args.Metres())}
}
