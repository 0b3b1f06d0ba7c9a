package trace

import (
	"context"
	"fmt"
	"math"
	"slices"
	"sort"

	"ulpscope/internal/report"
	"ulpscope/internal/show"
	"ulpscope/internal/tool"
)

// A proposal is the finest tolerances that were found to fit a budget, or else the coarsest that were tried.
type proposal struct {
	sizes []float64 // by field
	bytes float64   // the mean of all the recording's packets with them
	fits  bool
}

type budgetKey struct {
	tradeoffKey
	payload float64
}

var proposals tool.Memoized[budgetKey, *proposal]

// All tolerances are scaled alike, by notches: three double them.
const (
	finestNotch   = -12
	coarsestNotch = 30
)

// payloadBudget is the bytes that the budget leaves for a packet, after its header.
func (s *study) payloadBudget() float64 {
	return s.args.Float("budget")*1000/8/s.args.Float("tick") - float64(s.args.Int("overhead"))
}

func (s *study) meetBudget(ctx context.Context, progress func(done float64)) (err error) {
	if !s.args.Has("budget") {
		return nil
	}
	key := budgetKey{tradeoffKey{s.key(), fmt.Sprint(sizes(s.tolerances))}, s.payloadBudget()}
	s.proposal, err = proposals.Get(ctx, s.env, key, func() (*proposal, error) {
		return s.propose(ctx, key.payload, progress)
	})
	return err
}

// propose finds a notch on excerpts, and then checks it on the whole recording.
func (s *study) propose(ctx context.Context, payload float64, progress func(done float64)) (*proposal, error) {
	today := &proposal{sizes(s.tolerances), s.measured.Mean(), s.measured.Mean() <= payload}
	if len(s.adjustable()) == 0 || payload < 1 {
		return today, nil
	}
	excerpt, err := s.try(ctx, s.tolerances, false)
	if err != nil {
		return nil, err
	}
	notch := finestNotch + sort.Search(coarsestNotch-finestNotch, func(i int) bool {
		progress(0.2)
		bytes, err := s.try(ctx, s.notched(finestNotch+i), false)
		return err == nil && bytes*today.bytes/excerpt <= payload
	})
	for stride := 1; ; stride *= 2 {
		progress(0.6)
		if today.fits && notch >= 0 {
			return today, ctx.Err()
		}
		tolerances := s.notched(notch)
		bytes, err := s.try(ctx, tolerances, true)
		if err != nil || bytes <= payload || notch == coarsestNotch {
			return &proposal{sizes(tolerances), bytes, bytes <= payload}, err
		}
		notch = min(notch+stride, coarsestNotch)
	}
}

// notched scales the adjustable tolerances, to round numbers.
func (s *study) notched(notch int) []tolerance {
	const widestAngle = 45
	doublings := (notch - finestNotch) / 3
	factor := math.Ldexp([]float64{1, 1.25, 1.6}[(notch-finestNotch)%3], doublings+finestNotch/3)
	tolerances := slices.Clone(s.tolerances)
	for _, i := range s.adjustable() {
		t := &tolerances[i]
		if t.size = show.Round(t.size*factor, 2); t.measure == degrees {
			t.size = min(t.size, widestAngle)
		}
	}
	return tolerances
}

func (s *study) proposed() []tolerance {
	proposed := slices.Clone(s.tolerances)
	for i := range proposed {
		proposed[i].size = s.proposal.sizes[i]
	}
	return proposed
}

// warnOfBudget puts the way into a missed budget beside the headline.
func (p *page) warnOfBudget() {
	if p.proposal == nil || !p.proposal.fits || p.measured.Mean() <= p.payloadBudget() {
		return
	}
	warning := report.Warning{
		Code:    "over-budget",
		Title:   "Looser tolerances fit the budget.",
		Message: fmt.Sprintf("Those proposed below take %s.", lineRate(p.bytesPerSecond(p.proposal.bytes))),
	}
	if link := p.withTolerances(p.proposed()); link != "" {
		warning.Fix = report.Link{Label: "Use them", URL: link}
	}
	p.Warn(warning)
}

func (p *page) addBudget() {
	proposed := p.proposed()
	rate := lineRate(p.bytesPerSecond(p.proposal.bytes))
	p.Set("budget_fits", p.proposal.fits, report.Found)
	section := report.Section{ID: "budget", Title: "Within " + p.budgetText()}
	switch {
	case p.payloadBudget() < 1:
		section.Body = []report.Block{
			report.Prose(fmt.Sprintf("Headers alone take %s. Send fewer packets a second.", lineRate(p.bytesPerSecond(0)))),
		}
	case !p.proposal.fits:
		section.Body = []report.Block{
			report.Prose(fmt.Sprintf(
				"No tolerances fit: the coarsest still take %s. Send fewer packets a second, or fewer entities to each client.",
				rate,
			)),
		}
	default:
		p.Set("budget_tolerances", p.spellLossy(proposed), report.Found)
		p.Set("budget_mean_bytes", p.proposal.bytes, report.Exact)
		table := &report.Table{ID: "budget", Columns: []report.Column{
			{Key: "field", Label: "field", Words: true}, {Key: "tolerance", Label: "now"}, {Key: "proposed", Label: "proposed"},
		}}
		for _, i := range p.adjustable() {
			t, size := p.tolerances[i], proposed[i].size
			table.Add(t.field, p.errorCell(t, t.size), p.errorCell(t, size))
		}
		summary := fmt.Sprintf("These tolerances take %s, measured on every packet.", rate)
		section.Body = []report.Block{report.Prose(summary), table}
		if link := p.withTolerances(proposed); link != "" && !slices.Equal(proposed, p.tolerances) {
			section.Actions = []report.Link{{Label: "Use these tolerances", URL: link}}
		}
	}
	p.Add(section)
}

func (p *page) budgetText() string { return lineRate(p.args.Float("budget") * 1000 / 8) }
