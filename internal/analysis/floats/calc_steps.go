package floats

import (
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"

	"ulpscope/internal/expr"
	"ulpscope/internal/figure"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
	"ulpscope/internal/tool"
)

const stepsPerPage = 24

// chosen is the step that is drawn, and worked out on paper.
func (c calculation) chosen() int {
	switch {
	case c.args.Has("step"):
		return min(int(c.args.Int("step")), len(c.Steps)) - 1
	case c.audit.Worst >= 0:
		return c.audit.Worst
	}
	return len(c.Steps) - 1
}

func (c calculation) stepLink(i int) string { return c.args.With("step", fmt.Sprint(i+1)) }

func (c calculation) steps() report.Section {
	typeColumn := report.Column{Key: "type", Words: true}
	if c.program.Language == expr.C || c.program.Language == expr.Python {
		typeColumn.Label = "type"
	}
	table := &report.Table{ID: "steps", Total: int64(len(c.Steps)), Columns: []report.Column{
		{Key: "step", Label: "step"},
		{Key: "text", Label: "works out", Words: true},
		{Key: "exact", Label: "exact result"},
		{Key: "rounded", Label: "stored as"},
		{Key: "error_ulps", Label: "off by, in gaps"},
		{Key: "flags"},
		{Key: "remark", Label: "remark", Words: true},
		{Key: "share"},
		{Key: "bits"},
		typeColumn,
	}}
	page := c.chosen() / stepsPerPage
	for i := page * stepsPerPage; i < min((page+1)*stepsPerPage, len(c.Steps)); i++ {
		row := c.stepRow(i)
		row.Link = c.stepLink(i)
		row.Current = i == c.chosen()
		table.Rows = append(table.Rows, row)
	}
	pageLink := func(page int64) string { return c.stepLink(int(page-1) * stepsPerPage) }
	table.Pager = report.NewPager("steps", int64(page+1), stepsPerPage, table.Total, pageLink)
	if table.Pager != nil {
		table.Every = c.everyStep
		table.Source = []any{c.Run, c.audit}
	}
	body := []report.Block{table}
	if c.compares() {
		sides := c.Program.Results
		body = append(body, report.Prose(fmt.Sprintf("So step %d `%s` step %d is `%t`.",
			sides[0]+1, c.Program.Comparison, sides[1]+1, c.Holds)))
	}
	return report.Section{ID: "steps", Title: "Step by step", Gesture: "click a step to see it", Body: body}
}

func (c calculation) everyStep(yield func(report.Row) bool) {
	for i := range c.Steps {
		if !yield(c.stepRow(i)) {
			return
		}
	}
}

func (c calculation) stepRow(i int) report.Row {
	step, found := c.Steps[i], c.audit.Findings[i]
	var exact, ulps, share report.Cell
	if found.Exact.Known() {
		exact = report.Cell{Data: report.Result(found.Exact.Rat()), Text: realText(found.Exact, shownIn(step))}
	}
	if found.Exact.Known() && step.Value.IsFinite() {
		by := stepMiss(step, found.Exact.Rat()).ulps
		ulps = report.Cell{Data: report.Result(by), Text: signed(by), Tone: errorTone(by.Sign() != 0)}
	}
	if found.Share != nil {
		share.Data, _ = found.Share.Float64()
	}
	var rounded report.Cell
	if step.Whole != nil {
		rounded = report.Cell{Data: step.Whole.String(), Text: storedText(step)}
	} else {
		rounded = storedCell(step.Value)
	}
	remark := report.Cell{Data: c.remark(i), Tone: report.Bad}
	return report.NewRow(i+1, clip(step.Text, 36), exact, rounded, ulps, step.Flags.String(),
		remark, share, patternCell(step), c.typeName(step))
}

// patternCell holds a float's bits, and nothing for an integer.
func patternCell(step expr.Step) report.Cell {
	if step.Whole != nil {
		return report.Cell{}
	}
	return report.Cell{Data: step.Value.Pattern()}
}

func (c calculation) remark(i int) string {
	var remarks []string
	if i == c.audit.Worst && len(c.Steps) > 1 {
		remarks = append(remarks, "lost the most")
	}
	if code := troubleAt(c.Steps[i], c.audit.Findings[i]); code != "" {
		remarks = append(remarks, strings.ReplaceAll(string(code), "-", " "))
	}
	return strings.Join(remarks, ", ")
}

// landing draws the chosen step's rounding. A step such as floor rounds nothing, so it shows its operand's.
func (c calculation) landing() []report.Section {
	i := c.chosen()
	if step := c.Steps[i]; step.Op.Jumps() {
		i = slices.MaxFunc(step.Args, func(a, b int) int { return c.rounds(a) - c.rounds(b) })
	}
	step, exact := c.Steps[i], c.audit.Findings[i].Exact
	if !exact.Known() || step.Value.IsNaN() || step.Whole != nil {
		return nil
	}
	line := newNeighbourLine(step.Value, exact.Rat(), realText(exact, step.Value.Format()), c.Machine.Rounding)
	return []report.Section{{
		ID: "rounding", Title: fmt.Sprintf("Where step %d lands", i+1), Hint: clip(step.Text, 36), Body: []report.Block{line},
	}}
}

// rounds is 1 if a step's result is not exact, and otherwise 0.
func (c calculation) rounds(i int) int {
	if exact := c.audit.Findings[i].Exact; exact.Known() && exact.Rat().Cmp(c.Steps[i].Real().Rat()) != 0 {
		return 1
	}
	return 0
}

func (c calculation) paper() report.Section {
	i := c.chosen()
	step := c.Steps[i]
	section := folded("paper", fmt.Sprintf("Step %d on paper", i+1), func() report.Block {
		return workOut(c.Run, i, c.audit.Findings[i].Exact)
	})
	section.Hint = clip(step.Text, 36)
	section.Folded = !c.args.Has("step")
	if step.Whole == nil {
		link := tool.Link("float", "bits", step.Value.Pattern(), "format", step.Value.Format().Name)
		section.Actions = []report.Link{{Label: "Inspect the result", URL: link}}
	}
	return section
}

// shares lists the roundings that put the most error into the answer.
func (c calculation) shares() []report.Section {
	const mostListed = 6
	const furthestPrinted = 1 << 17 // as a power of two
	var culprits []int
	for i, found := range c.audit.Findings {
		if found.Share == nil || found.Share.Sign() == 0 {
			continue
		}
		if math.Abs(float64(found.Share.MantExp(nil))) > furthestPrinted {
			return nil
		}
		culprits = append(culprits, i)
	}
	if len(culprits) < 2 {
		return nil
	}
	title := "Where the error comes from"
	if c.compares() {
		title = "Where the error in left − right comes from"
	}
	section := folded("shares", title, func() report.Block { return c.shareBars(culprits, mostListed) })
	section.Hint = "each rounding's part in it"
	if len(culprits) > mostListed {
		section.Hint = fmt.Sprintf("the largest %d of %s roundings", mostListed, show.Count(len(culprits)))
	}
	return []report.Section{section}
}

func (c calculation) shareBars(culprits []int, most int) figure.Shares {
	size := func(i int) *big.Float { return new(big.Float).Abs(c.audit.Findings[i].Share) }
	slices.SortStableFunc(culprits, func(a, b int) int { return size(b).Cmp(size(a)) })
	bars := figure.Shares{
		Description: fmt.Sprintf("Each rounding's part in the final error. Step %d has the largest.", culprits[0]+1),
	}
	for _, i := range culprits[:min(len(culprits), most)] {
		share := c.audit.Findings[i].Share
		length, _ := new(big.Float).Quo(share, size(culprits[0])).Float64()
		exact, _ := share.Rat(nil)
		label := fmt.Sprintf("step %d: %s", i+1, clip(c.Steps[i].Text, 36))
		bars.Bars = append(bars.Bars, figure.Share{Label: label, Length: length, Text: signed(exact)})
	}
	return bars
}
