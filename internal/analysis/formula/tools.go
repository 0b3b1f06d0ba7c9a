// Package formula finds where a pasted formula breaks, and offers one that does not.
package formula

import (
	"errors"
	"math/big"
	"slices"
	"strings"

	"ulpscope/internal/formula"
	"ulpscope/internal/formula/syntax"
	"ulpscope/internal/ieee"
	"ulpscope/internal/number"
	"ulpscope/internal/tool"
)

// Tools are this package's tools.
var Tools = []*tool.Tool{Formula}

// Formula is the tool.
var Formula = &tool.Tool{
	Name: "formula", Label: "Formula", Group: tool.IEEE754,
	Question: "Where does my formula break?",
	Summary:  "Pasted shader or script code: its worst error, the inputs that give NaN, and a change that cures it.",
	Params: []tool.Param{
		{Name: "code", Label: "Code", Kind: codeKind, Suggest: "sqrt(x + 1.0) - sqrt(x)", Accent: true,
			Help: "An expression, statements or a whole function, from GLSL, HLSL, C, C#, GDScript or JavaScript. " +
				"The last statement is the result."},
		{Name: "inputs", Label: "Inputs", Kind: rangesKind("inputs", tool.TextArea), Suggest: "x = 0..100",
			Help: "One a line: x = 0.5, t = 0..8h, p = (0, 0)..(4, 1), or n = unit3 for any unit vector. " +
				"Without any, all are guessed."},
		{Name: "tolerance", Label: "Tolerance", Kind: toleranceKind, Place: tool.Half,
			Help: "The most error that you can accept, in the chosen measure."},
		{Name: "measure", Label: "Error", Kind: measureKind, Default: "absolute", Place: tool.Half,
			Help: "Absolute is the distance from the real result. " +
				"Relative divides that by the result, and ULPs by the gap there."},
		{Name: "format", Label: "Plain float is", Kind: precisionKind, Default: "f32",
			Help: "The precision of float, vec3 and undeclared names. half and mediump are always f16."},
		{Name: "at", Label: "At one point", Kind: rangesKind("at", tool.TextField), Place: tool.More,
			ResetBy: []string{"inputs"},
			Help:    "A point to work out step by step, such as x = 3; v = (1, 2). Without it, the worst one."},
		{Name: "input_format", Label: "Inputs arrive as", Kind: inputFormatKind(), Default: "auto", Place: tool.More,
			Help: "The format that inputs have before the code sees them. " +
				"Automatic is f32, or f64 if any input is a double."},
		{Name: "guess", Label: "Guess ranges for new names", Kind: tool.Bool(), Default: "false", Place: tool.More,
			Help: "Give a believable range to each name that the inputs lack, instead of refusing."},
		{Name: "axis", Kind: tool.Text(), Place: tool.Hidden, ResetBy: []string{"code", "inputs"},
			Help: "The input along the chart, such as time or uv.y."},
		{Name: "zoom_from", Kind: tool.Number(tool.Plain), Place: tool.Hidden, ResetBy: []string{"code", "inputs", "axis"},
			Help: "Where the chart starts."},
		{Name: "zoom_to", Kind: tool.Number(tool.Plain), Place: tool.Hidden, ResetBy: []string{"code", "inputs", "axis"},
			Help: "Where the chart ends."},
		mapEnd("map_left", "Where the map's first input starts."),
		mapEnd("map_right", "Where it ends."),
		mapEnd("map_bottom", "Where the map's second input starts."),
		mapEnd("map_top", "Where it ends."),
		{Name: "magnify", Kind: tool.Int(0, 60), Place: tool.Hidden, ResetBy: []string{"code", "inputs"},
			Help: "How many times the pictures' view is halved. Without it, until the error can be seen."},
	},
	Glossary: glossary,
	Examples: examples,
	Symptoms: symptoms,
	Run:      run,
}

func mapEnd(name, help string) tool.Param {
	return tool.Param{
		Name: name, Kind: tool.Number(tool.Plain), Place: tool.Hidden, ResetBy: []string{"code", "inputs"}, Help: help,
	}
}

var codeKind = tool.Kind{Name: "code", Control: tool.TextArea, Parse: func(text string, _ *tool.Input) (any, error) {
	file, err := syntax.Parse(text)
	if err != nil {
		return nil, blameCode(text, err)
	}
	return file, nil
}}

func blameCode(source string, err error) error {
	refusal := tool.Invalid("code", "%s", err)
	if fault, ok := errors.AsType[*syntax.Error](err); ok {
		refusal.Pointer, refusal.Line = fault.Pointer(source)
	}
	return refusal
}

func rangesKind(param string, control tool.Control) tool.Kind {
	return tool.Kind{Name: "inputs", Control: control, Parse: func(text string, in *tool.Input) (any, error) {
		ranges, err := formula.ParseRanges(text, in.Reader)
		if err != nil {
			return nil, tool.Invalid(param, "%s", err)
		}
		wide := slices.IndexFunc(ranges, func(r formula.Range) bool { return !r.Single() })
		if param == "at" && wide >= 0 {
			return nil, tool.Invalid(param, "%s is a range, and this is one point. "+
				"Give it one value, or move it to Inputs.", ranges[wide])
		}
		return ranges, nil
	}}
}

var precisionKind = tool.Format(ieee.F16, ieee.F32, ieee.F64)

func inputFormatKind() tool.Kind {
	kind := precisionKind
	kind.Options = slices.Concat([]tool.Option{{Value: "auto", Label: "Automatic"}}, kind.Options)
	kind.Parse = func(text string, in *tool.Input) (any, error) {
		if strings.EqualFold(text, "auto") {
			in.Spelling = "auto"
			return ieee.Format{}, nil
		}
		return precisionKind.Parse(text, in)
	}
	return kind
}

var measureKind = tool.Choice(
	tool.Option{Value: "absolute", Label: "Absolute"},
	tool.Option{Value: "relative", Label: "Relative"},
	tool.Option{Value: "ulps", Label: "In ULPs", Aliases: []string{"ulp"}},
)

// toleranceKind takes a plain number, a percentage, a length in metres or a time in seconds.
var toleranceKind = tool.Kind{Name: "number", Parse: func(text string, in *tool.Input) (any, error) {
	for _, units := range []number.Units{number.Shares, number.Lengths(big.NewRat(1, 1)), number.Durations} {
		if _, err := formula.QuietReader(units).Number(text); err != nil {
			continue
		}
		if n, _ := in.Reader(units).Number(text); n.Class == ieee.Finite && n.Float64() >= 0 {
			return n, nil
		}
	}
	return nil, tool.Invalid("tolerance", "%s is not an amount of error. "+
		"Give zero or more, such as 0.001, 1%% or 1mm.", number.Quote(text))
}}
