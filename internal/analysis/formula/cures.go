package formula

import (
	"cmp"
	"fmt"
	"slices"

	"ulpscope/internal/formula/cure"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
)

// meets reports whether a cure leaves nothing to complain of.
func (p *page) meets(c cure.Cure) bool {
	worst, _ := c.Findings.Worst()
	return worst <= p.goal
}

// rankedCures puts first, in the order in which they were found, those that meet the tolerance or without one lose only
// the last bits. The rest follow by their error.
func (p *page) rankedCures() []cure.Cure {
	rank := func(c cure.Cure) float64 {
		switch worst, _ := c.Findings.Worst(); {
		case p.hasTolerance() && p.meets(c) || !p.hasTolerance() && worst <= p.lastBits(p.scale):
			return -1
		case c.AwayFromJumps:
			return c.Usual
		default:
			return worst
		}
	}
	byRank := func(a, b cure.Cure) int { return cmp.Compare(rank(a), rank(b)) }
	return slices.SortedStableFunc(slices.Values(p.cures), byRank)
}

// cureLink opens the cured code, with the very ranges that it was measured on.
func (p *page) cureLink(c cure.Cure) string {
	ranges := slices.Clone(p.ranges)
	if c.Kind == cure.Wrap {
		ranges[named(ranges, c.Names[0])].Text = "0.." + show.Typed(c.Period)
	}
	return p.args.With("code", c.Code, "inputs", rows(ranges, "\n"))
}

var cureWords = map[cure.Kind]struct{ title, hint string }{
	cure.Rewrite:     {"Rewrite it", "same real result"},
	cure.Guard:       {"Guard it", "changes the function"},
	cure.Replacement: {"Replace it", "changes the function"},
	cure.Wrap:        {"Wrap the time", "changes the caller"},
	cure.Widen:       {"Widen the fewest variables", "same real result"},
}

func (p *page) cureSections() []report.Section {
	var sections []report.Section
	language := either(p.Program.File.Script, "gdscript", "c")
	for i, c := range p.rankedCures() {
		words := cureWords[c.Kind]
		if c.Kind == cure.Widen && !c.Fewest {
			words.title = "Widen a few variables"
		}
		if c.Guarded {
			words.title, words.hint = "Guard it and widen it", cureWords[cure.Guard].hint
		}
		summary := capitalized(instruction(c)) + ". " + p.gain(c)
		if p.hasTolerance() && !p.meets(c) && !c.AwayFromJumps {
			summary += " That is still over the tolerance."
		}
		open := p.troubled() && (i == 0 || c.Findings.NonFinite == nil)
		sections = append(sections, report.Section{
			ID: "cure_" + string(c.Kind), Title: words.title, Hint: words.hint, Half: open, Folded: !open,
			Actions: []report.Link{{Label: "Apply it", URL: p.cureLink(c)}},
			Body: []report.Block{
				report.Prose(summary),
				changes(p.Program.File.Source, c.Code),
				report.Code{{Label: "Cured code", Language: language, Text: c.Code}},
			},
		})
	}
	return sections
}

// gain words the worst error before and after a cure.
func (p *page) gain(c cure.Cure) string {
	after := c.Findings
	found, then := either(after.Proved && p.Proved, "", " found"), p.worstOf(after.FiniteError, after.Proved)
	switch {
	case p.onlyRefines(c):
		return fmt.Sprintf("It then moves in steps of %s at most.", p.wrappedStep(c))
	case c.AwayFromJumps:
		return fmt.Sprintf("Then 99 of 100 samples are within %s. Right at a jump, the error can still be %s.",
			p.about(c.Usual), then)
	case after.NonFinite != nil:
		return fmt.Sprintf("NaN or infinity remains, but the worst finite error%s goes from %s to %s.",
			found, p.about(p.FiniteError), then)
	case p.NonFinite != nil && after.Proved:
		return fmt.Sprintf("No result is then NaN or infinite, and the worst error is %s.", then)
	case p.NonFinite != nil:
		return fmt.Sprintf("No NaN or infinity is found then, and the worst error found is %s.", then)
	}
	return fmt.Sprintf("The worst error%s goes from %s to %s.", found, p.worstOf(p.FiniteError, p.Proved), then)
}
