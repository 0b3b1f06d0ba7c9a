package formula

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"ulpscope/internal/figure"
	"ulpscope/internal/formula"
	"ulpscope/internal/formula/eval"
	"ulpscope/internal/formula/syntax"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
)

var operationNames = map[formula.Op]string{
	formula.Convert: "rounding", formula.Neg: "−", formula.Abs: "abs", formula.Sqrt: "sqrt", formula.Floor: "floor",
	formula.Add: "+", formula.Sub: "−", formula.Mul: "×", formula.Div: "÷", formula.Min: "min", formula.Max: "max",
	formula.Less: "<", formula.Select: "choice", formula.Const: "constant",
}

// stepText names a step by its code. Where several come from one call, it adds which operation this is.
func (p *page) stepText(step eval.Step) string {
	n := &p.Program.Nodes[step.Node]
	if n.Op == formula.Read {
		return p.Program.ComponentName(n.Component)
	}
	text := p.excerpt(n.At, 36)
	if n.Op == formula.Convert {
		return p.variableOr(n.At, text, "") + " (stored)"
	}
	sameCodeOtherOp := func(other formula.Node) bool { return other.At == n.At && other.Op != n.Op && other.Op != formula.Read }
	if name := operationNames[n.Op]; name != "" && slices.ContainsFunc(p.Program.Nodes, sameCodeOtherOp) {
		return fmt.Sprintf("%s in %s", name, text)
	}
	return text
}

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
		section.Actions = []report.Link{{Label: "Back to the worst point", URL: p.args.With("inputs", rows(p.ranges, "\n"), "at", "")}}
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
		bars.Bars = append(bars.Bars, figure.Share{Label: p.stepText(step), Text: show.Signed(step.Share), Length: step.Share / math.Abs(steps[0].Share)})
	}
	return bars
}

func (p *page) stepsSection() report.Section {
	table := &report.Table{ID: "steps", Columns: []report.Column{
		{Key: "step", Label: "step"}, {Key: "text", Label: "works out", Words: true}, {Key: "format", Label: "in", Words: true},
		{Key: "exact", Label: "exact result"}, {Key: "rounded", Label: "rounded to"}, {Key: "error_ulps", Label: "ULPs off"},
		{Key: "share", Label: "share of error"}, {Key: "remark", Label: "remark", Words: true}, {Key: "real"},
	}}
	cell := func(x float64, text string) report.Cell {
		if math.IsNaN(x) {
			return report.Cell{}
		}
		return report.Cell{Data: x, Text: text}
	}
	for i, step := range p.steps {
		n := &p.Program.Nodes[step.Node]
		if n.Op == formula.Const && step.ULPs == 0 {
			continue
		}
		remark := ""
		switch {
		case i == p.culprit && p.chosen.State != 0:
			remark = "first to give " + nonFiniteName([]float64{step.Stored})
		case i == p.culprit:
			remark = "lost the most"
		case step.Flipped:
			remark = "differs in real numbers"
		}
		digits := n.Precision.Bits()/3 + 2
		row := table.Add(len(table.Rows)+1, p.stepText(step), n.Precision.String(), cell(step.Exact, show.Sig(step.Exact, min(digits+1, 17))),
			report.Cell{Data: step.Stored, Text: show.Sig(step.Stored, min(digits, 17))}, cell(step.ULPs, show.Sig(step.ULPs, 2)),
			cell(step.Share, show.Sig(step.Share, 3)), report.Cell{Data: remark, Tone: report.Bad}, cell(step.Real, ""))
		row.Current = i == p.culprit
	}
	return report.Section{ID: "steps", Title: "Step by step", Hint: p.place(p.chosen.Point, 50), Folded: !p.onePoint(), Body: []report.Block{table}}
}
