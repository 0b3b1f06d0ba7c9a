// Package floats holds the tools about IEEE 754 itself.
package floats

import (
	"sync"

	"ulpscope/internal/ieee"
	"ulpscope/internal/report"
	"ulpscope/internal/tool"
)

// Tools are this subject's tools, in the order of the navigation.
var Tools = []*tool.Tool{Float, Calc}

var formatParam = tool.Param{
	Name: "format", Label: "Format", Kind: tool.Format(), Default: "f32",
	Help: "A named format, or any layout as eXmY: e3m2 has 3 exponent bits and 2 fraction bits.",
}

var roundingLabels = map[ieee.Rounding]string{
	ieee.NearestEven: "Nearest, ties to even",
	ieee.NearestAway: "Nearest, ties away",
	ieee.TowardZero:  "Toward zero",
	ieee.Up:          "Up, toward +∞",
	ieee.Down:        "Down, toward −∞",
}

func roundingParam() tool.Param {
	var options []tool.Option
	for _, mode := range ieee.Roundings {
		options = append(options, tool.Option{Value: mode.String(), Label: roundingLabels[mode]})
	}
	return tool.Param{
		Name: "rounding", Label: "Rounding", Kind: tool.Choice(options...), Default: ieee.NearestEven.String(),
		Help: "Which neighbour an inexact number goes to. Programs use nearest-even unless they ask for another.",
	}
}

// chosenRounding is to nearest where the parameter does not apply.
func chosenRounding(a tool.Args) ieee.Rounding {
	mode, _ := ieee.ParseRounding(a.Text("rounding"))
	return mode
}

// folded returns a section that is closed, and whose one block is not made until someone opens it.
func folded(id, title string, block func() report.Block) report.Section {
	load := sync.OnceValue(func() []report.Block { return []report.Block{block()} })
	return report.Section{ID: id, Title: title, Folded: true, Load: load}
}
