package formula

import (
	"fmt"
	"math"
	"slices"

	"ulpscope/internal/formula"
	"ulpscope/internal/formula/eval"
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
	sameCodeOtherOp := func(other formula.Node) bool {
		return other.At == n.At && other.Op != n.Op && other.Op != formula.Read
	}
	if name := operationNames[n.Op]; name != "" && slices.ContainsFunc(p.Program.Nodes, sameCodeOtherOp) {
		return fmt.Sprintf("%s in %s", name, text)
	}
	return text
}

func (p *page) stepsSection() report.Section {
	table := &report.Table{ID: "steps", Columns: []report.Column{
		{Key: "step", Label: "step"}, {Key: "text", Label: "works out", Words: true},
		{Key: "format", Label: "in", Words: true}, {Key: "exact", Label: "exact result"},
		{Key: "rounded", Label: "rounded to"}, {Key: "error_ulps", Label: "ULPs off"},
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
		row := table.Add(len(table.Rows)+1, p.stepText(step), n.Precision.String(),
			cell(step.Exact, show.Sig(step.Exact, min(digits+1, 17))),
			report.Cell{Data: step.Stored, Text: show.Sig(step.Stored, min(digits, 17))},
			cell(step.ULPs, show.Sig(step.ULPs, 2)), cell(step.Share, show.Sig(step.Share, 3)),
			report.Cell{Data: remark, Tone: report.Bad}, cell(step.Real, ""))
		row.Current = i == p.culprit
	}
	return report.Section{
		ID: "steps", Title: "Step by step", Hint: p.place(p.chosen.Point, 50), Folded: !p.onePoint(),
		Body: []report.Block{table},
	}
}
