package floats

import (
	"context"
	"errors"
	"slices"
	"sync"

	"ulpscope/internal/expr"
	"ulpscope/internal/ieee"
	"ulpscope/internal/report"
	"ulpscope/internal/tool"
)

var roundingUses = map[ieee.Rounding]string{
	ieee.NearestEven: "The default everywhere.",
	ieee.NearestAway: "As taught at school, and rare in hardware.",
	ieee.TowardZero:  "Drops the bits that do not fit.",
	ieee.Up:          "For upper bounds, as in interval arithmetic.",
	ieee.Down:        "For lower bounds.",
}

// variant is the chosen machine with one thing changed.
type variant struct {
	name, label, where string
	shortcuts          shortcuts
	rounding           ieee.Rounding
}

func (c calculation) variants() []variant {
	if !c.program.Language.Compiled {
		return nil
	}
	mode := c.Machine.Rounding
	variants := []variant{{name: strict, label: "Each step rounded", where: strictOption.Help, rounding: mode}}
	for _, s := range everyShortcut {
		if !s.hasWideFormat() || s.widens(tool.ChosenFormat(c.args)) || slices.Contains(c.shortcuts, s) {
			variants = append(variants, variant{s.name, s.label, s.where, c.shortcuts.with(s), mode})
		}
	}
	for _, other := range ieee.Roundings {
		if other != mode && c.program.Language == expr.Plain {
			variants = append(variants, variant{other.String(), roundingLabels[other], roundingUses[other], c.shortcuts, other})
		}
	}
	return variants
}

// runOn works the expression out on another machine. The run is nil if it has no answer there, as C's may not.
func (c calculation) runOn(ctx context.Context, taken shortcuts, mode ieee.Rounding) (*expr.Run, error) {
	run, err := c.program.Run(ctx, taken.machine(tool.ChosenFormat(c.args), mode))
	if _, refused := errors.AsType[*expr.Error](err); refused {
		return nil, nil
	}
	return run, err
}

// disagreement is another machine's different answer. The zero value is none.
type disagreement struct {
	answer   string
	shortcut shortcut // the one that it takes; zero if it takes none where the chosen machine does
}

// elsewhere finds whether the answer depends on a shortcut: those taken, or else one that is often taken unasked.
func (c calculation) elsewhere(ctx context.Context) (disagreement, error) {
	var other shortcuts
	switch {
	case !c.program.Language.Compiled:
		return disagreement{}, nil
	case len(c.shortcuts) > 0:
	case slices.ContainsFunc(c.Steps, func(s expr.Step) bool { return s.Value.Class() == ieee.ClassSubnormal }):
		other = shortcuts{flushing}
	case c.Program.Fusable():
		other = shortcuts{fusing}
	default:
		return disagreement{}, nil
	}
	run, err := c.runOn(ctx, other, c.Machine.Rounding)
	if run == nil || outcome(run) == outcome(c.Run) {
		return disagreement{}, err
	}
	d := disagreement{answer: outcomeText(run)}
	if other != nil {
		d.shortcut = other[0]
	}
	return d, nil
}

// mostQuickSteps is the length up to which an expression is run again without a thought for the cost.
const mostQuickSteps = 200

// variantsSection waits until it is opened, unless its runs are long enough that they must be able to stop.
func (c calculation) variantsSection(ctx context.Context) (report.Section, error) {
	section := report.Section{
		ID: "variants", Title: "On other machines", Hint: "each row changes one thing",
		Folded: true, Hidden: !c.program.Language.Compiled,
	}
	hasPower := slices.ContainsFunc(c.Steps, func(s expr.Step) bool { return s.Op == expr.Pow })
	if len(c.Steps) > mostQuickSteps || hasPower {
		table, err := c.variantsTable(ctx)
		section.Body = []report.Block{table}
		return section, err
	}
	section.Load = sync.OnceValue(func() []report.Block {
		table, _ := c.variantsTable(context.Background()) // only cancelling can fail it
		return []report.Block{table}
	})
	return section, nil
}

// variantsTable works the expression out on each other machine, and marks those that disagree.
func (c calculation) variantsTable(ctx context.Context) (*report.Table, error) {
	table := &report.Table{ID: "variants", Columns: []report.Column{
		{Key: "variant", Label: "worked out with", Words: true},
		{Key: "answer", Label: "answer"},
		{Key: "differs", Label: "against yours", Words: true},
		{Key: "where", Label: "what it is", Words: true},
		{Key: "bits"},
	}}
	for _, v := range c.variants() {
		run, err := c.runOn(ctx, v.shortcuts, v.rounding)
		if err != nil {
			return nil, err
		}
		if run != nil {
			table.Rows = append(table.Rows, c.variantRow(v, run))
		}
	}
	return table, nil
}

func (c calculation) variantRow(v variant, run *expr.Run) report.Row {
	answer := report.Cell{Data: outcome(run), Text: outcomeText(run)}
	differs := report.Cell{Data: false, Text: "same", Tone: report.Muted}
	current := slices.Equal(v.shortcuts, c.shortcuts) && v.rounding == c.Machine.Rounding
	switch {
	case current:
		differs.Text = "yours"
	case outcome(run) != outcome(c.Run):
		answer.Tone = report.Bad
		differs = report.Cell{Data: true, Text: "differs", Tone: report.Bad}
	}
	where := report.Cell{Data: v.where, Tone: report.Muted}
	row := report.NewRow(report.Cell{Data: v.name, Text: v.label}, answer, differs, where, patternCell(run.Answer))
	row.Current = current
	row.Link = c.args.With("evaluation", v.shortcuts.String())
	if v.rounding != c.Machine.Rounding {
		row.Link = c.args.With("rounding", v.rounding.String())
	}
	return row
}
