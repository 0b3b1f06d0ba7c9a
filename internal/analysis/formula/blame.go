package formula

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"ulpscope/internal/figure"
	"ulpscope/internal/formula/eval"
	"ulpscope/internal/formula/syntax"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
)

// blameSections show the code with its worst operation marked, and each rounding's share of the error.
func (p *page) blameSections() []report.Section {
	if p.culprit < 0 {
		return nil
	}
	body := []report.Block{
		marked(p.Program.File.Source, p.Program.Nodes[p.steps[p.culprit].Node].At),
		report.Prose(fmt.Sprintf("%s: %s.", p.atPlace(p.chosen.Point), p.cause(p.chosen.Point, "`"))),
	}
	if bars := p.shares(); len(bars.Bars) > 1 {
		body = append(body, bars)
	}
	section := report.Section{ID: "source", Title: "Where the error comes from", Body: body}
	if p.at != nil && !p.onePoint() {
		back := p.args.With("inputs", rows(p.ranges, "\n"), "at", "")
		section.Actions = []report.Link{{Label: "Back to the worst point", URL: back}}
	}
	return []report.Section{section}
}

// marked lists the lines around a span, with the span coloured and underlined.
func marked(source string, at syntax.Span) report.Listing {
	const context = 5
	var listing report.Listing
	markedLine, start := strings.Count(source[:at.From], "\n"), 0
	plain := strings.NewReplacer("\t", "  ", "\r", "").Replace
	for i, line := range strings.Split(source, "\n") {
		from, to := min(max(at.From-start, 0), len(line)), min(max(at.To-start, 0), len(line))
		start += len(line) + 1
		if i < markedLine-context || i > markedLine+context || line == "" {
			continue
		}
		before, inside := plain(line[:from]), plain(line[from:to])
		listing = append(listing, report.Line{{Text: before}, {Text: inside, Tone: report.Bad}, {Text: plain(line[to:])}})
		if inside != "" {
			underline := strings.Repeat(" ", len([]rune(before))) + strings.Repeat("^", len([]rune(inside)))
			listing = append(listing, report.Line{{Text: underline, Tone: report.Bad}})
		}
	}
	return listing
}

func (p *page) shares() figure.Shares {
	const mostListed = 6
	steps := slices.DeleteFunc(slices.Clone(p.steps), func(s eval.Step) bool { return !(math.Abs(s.Share) > 0) })
	slices.SortStableFunc(steps, func(a, b eval.Step) int { return cmp.Compare(math.Abs(b.Share), math.Abs(a.Share)) })
	bars := figure.Shares{Description: "Each rounding's part in the error at this point, the largest first."}
	for _, step := range steps[:min(len(steps), mostListed)] {
		if math.Abs(step.Share) < math.Abs(steps[0].Share)/100 {
			break
		}
		bars.Bars = append(bars.Bars, figure.Share{
			Label: p.stepText(step), Text: show.Signed(step.Share), Length: step.Share / math.Abs(steps[0].Share),
		})
	}
	return bars
}
