package floats

import (
	"context"
	"errors"
	"fmt"

	"ulpscope/internal/expr"
	"ulpscope/internal/ieee"
	"ulpscope/internal/number"
	"ulpscope/internal/report"
	"ulpscope/internal/tool"
)

// Calc works out an expression one rounding at a time.
var Calc = &tool.Tool{
	Name: "calc", Label: "Calculator", Group: tool.IEEE754,
	Question: "Why did my sum come out like that?",
	Summary:  "A sum worked out one rounding at a time, as C, Python or JavaScript does it or in any format.",
	Format:   tool.ChosenFormat,
	Params: []tool.Param{
		{
			Name: "expr", Label: "Expression", Kind: exprKind, Suggest: "0.1 + 0.2", Accent: true,
			Help: "Numbers with + - * /, brackets, powers, sqrt, fma, floor, trunc, round, abs, inf, nan, " +
				"casts such as f32(x) or 13.1f, and one comparison. With a language, write it as that language does.",
		},
		{
			Name: "language", Label: "Language", Kind: tool.Choice(languageOptions...),
			Help: "Gives that language's own answer, with its types, integers and functions. " +
				"Without one, every step rounds to format.",
		},
		withoutLanguage(formatParam),
		withoutLanguage(roundingParam()),
		{
			Name: "evaluation", Label: "Compiler shortcuts", Kind: evaluationKind(), Default: strict, Place: tool.More,
			When: func(a tool.Args) bool { return chosenLanguage(a).Compiled },
			Help: "The shortcuts that a compiler or processor takes. Join several with commas.",
		},
		{
			Name: "step", Label: "Step", Kind: tool.Int(1, 1<<20), Place: tool.Hidden,
			ResetBy: []string{"expr", "language", "evaluation"},
			Help:    "The step to draw and work out on paper. Without it, the one that lost the most.",
		},
	},
	Examples: []tool.Example{
		{Label: "0.1 + 0.2", Query: "expr=0.1+%2B+0.2&format=f64"},
		{Label: "Is that 0.3?", Query: "expr=0.1+%2B+0.2+%3D%3D+0.3&format=f64"},
		{Label: "29% becomes 28", Query: "expr=floor(0.29+*+100)&format=f64"},
		{Label: "A 1 that vanishes", Query: "expr=1e8+%2B+1+-+1e8"},
		{Label: "Close numbers cancel", Query: "expr=1.0000001+-+1"},
		{Label: "Two machines disagree", Query: "expr=0.1+*+10+-+1"},
		{Label: "A length that overflows", Query: "expr=sqrt(300*300+%2B+400*400)&format=f16"},
		{Label: "C: a float is not a double", Query: "expr=0.1f+%3D%3D+0.1&language=c"},
		{Label: "Python: a price rounds down", Query: "expr=round(2.675,+2)&language=python"},
		{Label: "JavaScript: a large id", Query: "expr=2**53+%2B+1&language=javascript"},
	},
	Symptoms: []tool.Example{
		{
			Label: "0.1 + 0.2 is not 0.3", Query: "expr=0.1+%2B+0.2+%3D%3D+0.3&format=f64",
			Words: []string{"equal", "equality", "compare", "comparison", "epsilon", "rounding error"},
		},
		{
			Label: "Two machines give different answers", Query: "expr=0.1+*+10+-+1",
			Words: []string{"desync", "determinism", "deterministic", "lockstep", "fma", "fused", "fast math"},
		},
	},
	Glossary: calcGlossary,
	Run:      calculate,
}

var languageOptions = []tool.Option{
	{Label: "None: plain floats"},
	{Value: expr.C.Name, Label: expr.C.Label, Help: "As gcc compiles it for x86-64 Linux."},
	{Value: expr.Python.Name, Label: expr.Python.Label, Aliases: []string{"py", "python3"}},
	{Value: expr.JavaScript.Name, Label: expr.JavaScript.Label, Aliases: []string{"js", "node", "typescript"}},
}

func chosenLanguage(a tool.Args) *expr.Language { return expr.FindLanguage(a.Text("language")) }

func withoutLanguage(param tool.Param) tool.Param {
	param.When = func(a tool.Args) bool { return chosenLanguage(a) == expr.Plain }
	return param
}

var exprKind = tool.Kind{Name: "expression", Parse: func(text string, in *tool.Input) (any, error) {
	program, err := chosenLanguage(in.Args).Parse(text)
	if err != nil {
		return nil, refuseExpression(err, in.Args)
	}
	in.Reader(number.Units{}).Notes = program.Notes
	return program, nil
}}

// refuseExpression turns a fault in the expression into a refusal, with links to whatever would read it.
func refuseExpression(err error, a tool.Args) error {
	fault, ok := errors.AsType[*expr.Error](err)
	if !ok {
		return err
	}
	refusal := tool.Invalid("expr", "%s", fault)
	refusal.Pointer = fault.Pointer()
	offer := func(label, link string) { refusal.Fixes = append(refusal.Fixes, report.Link{Label: label, URL: link}) }

	chosen := chosenLanguage(a)
	if mended, ok := fault.WithPlus(chosen); ok {
		offer("Put the + back", a.With("expr", mended))
	}
	for _, other := range expr.Notations {
		if _, err := other.Parse(fault.Source); err == nil && other != chosen {
			offer("Read it as: "+other.Label, CalcLink(fault.Source, other))
		}
	}
	if fault.UnknownName && refusal.Fixes == nil {
		offer("Open it as a formula", tool.Link("formula", "code", fault.Source, "guess", "true"))
	}
	return refusal
}

// CalcLink opens the calculator on an expression in a language, or without one in f64, as most languages compute.
func CalcLink(source string, l *expr.Language) string {
	if l == expr.Plain {
		return tool.Link("calc", "expr", source, "format", ieee.F64.Name)
	}
	return tool.Link("calc", "expr", source, "language", l.Name)
}

// calculation is an expression worked out as asked, and in real numbers.
type calculation struct {
	args      tool.Args
	program   *expr.Program // as typed
	shortcuts shortcuts
	*expr.Run
	audit *expr.Audit
}

func calculate(ctx context.Context, a tool.Args, _ tool.Env) (*report.Report, error) {
	r := &report.Report{}
	if !a.Has("expr") {
		r.Verdict = "Type an expression, such as 0.1 + 0.2, to see each rounding in it."
		return r, nil
	}
	c := calculation{args: a, program: tool.Get[*expr.Program](a, "expr"), shortcuts: tool.Get[shortcuts](a, "evaluation")}
	var err error
	if c.Run, err = c.program.Run(ctx, c.shortcuts.machine(tool.ChosenFormat(a), chosenRounding(a))); err != nil {
		return nil, refuseExpression(err, a)
	}
	if c.audit, err = c.Audit(ctx); err != nil {
		return nil, err
	}
	elsewhere, err := c.elsewhere(ctx)
	if err != nil {
		return nil, err
	}
	r.Verdict, r.Detail = c.headline(elsewhere)
	if err := c.addValues(ctx, r); err != nil {
		return nil, err
	}
	warnOfNamesake(r, a)
	if err := c.addWarnings(ctx, r); err != nil {
		return nil, err
	}
	variants, err := c.variantsSection(ctx)
	if err != nil {
		return nil, err
	}
	r.Add(c.presets())
	r.Add(c.landing()...)
	r.Add(c.steps(), c.paper())
	r.Add(c.shares()...)
	r.Add(variants)
	return r, nil
}

// real is the real-number value of the answer, or of a comparison's left side.
func (c calculation) real() expr.Bounds { return c.audit.Findings[c.Program.Results[0]].Real }

func (c calculation) compares() bool { return c.Program.Comparison != "" }

// answerMiss says how far the answer is from the real one, if both are numbers.
func (c calculation) answerMiss() (miss, bool) {
	if c.compares() || !c.real().Known() || !c.Answer.Value.IsFinite() {
		return miss{}, false
	}
	return stepMiss(c.Answer, c.real().Rat()), true
}

func (c calculation) addValues(ctx context.Context, r *report.Report) error {
	if whole := c.Answer.Whole; whole != nil {
		r.Set("exact", whole.String(), report.Exact)
		r.Set("shortest", whole.String(), report.Exact)
	} else {
		addStored(r, c.Answer.Value)
	}
	if c.compares() {
		r.Set("comparison", c.Holds, report.Exact)
	}
	if err := c.addAnswers(ctx, r); err != nil {
		return err
	}
	r.Show(c.realValue())
	if m, ok := c.answerMiss(); ok {
		addError(r, m, c.real().Rat().Sign() != 0 && c.Answer.Whole == nil)
	}
	flags := report.Value{Key: "flags", Data: c.Flags.Names(), Known: report.Exact}
	if c.Flags&^ieee.Inexact != 0 { // nearly every sum is inexact, so that alone is no news
		flags.Label = "Exception flags"
		flags.Text = c.Flags.String()
	}
	r.Show(flags)
	return nil
}

func (c calculation) realValue() report.Value {
	value := report.Value{Label: "In real numbers", Known: report.Exact, Tone: report.Good}
	switch {
	case c.compares() && c.audit.Decided:
		value.Key, value.Data = "real_comparison", c.audit.Holds
		value.Text = fmt.Sprint(c.audit.Holds)
	case !c.compares() && c.real().Known():
		value.Key, value.Data = "real", report.Result(c.real().Rat())
		value.Text = realText(c.real(), c.Machine.Format)
	default:
		return report.Value{Label: value.Label, Text: "unknown", Tone: report.Muted, Note: "there is none, " +
			"or it is too close to call"}
	}
	return value
}

// addAnswers shows the answer. Without a language, f32's and f64's stand beside it.
func (c calculation) addAnswers(ctx context.Context, r *report.Report) error {
	answer := report.Value{Label: "In " + c.place(), Text: outcomeText(c.Run), Tone: report.Input}
	if c.program.Language != expr.Plain {
		if !c.compares() {
			answer.Note = "of type " + c.typeName(c.Answer)
			r.Set("type", c.typeName(c.Answer), report.Exact)
		}
		r.Show(answer)
		return nil
	}
	r.Show(answer)
	for _, f := range []ieee.Format{ieee.F32, ieee.F64} {
		if f == c.Machine.Format {
			continue
		}
		run, err := c.program.Run(ctx, c.shortcuts.machine(f, c.Machine.Rounding))
		if err != nil {
			return err
		}
		r.Show(report.Value{Label: "In " + f.Name, Text: outcomeText(run), Link: c.args.With("format", f.Name)})
	}
	return nil
}

// typeName is what the language calls a step's type. JavaScript's float32 is only ever a number.
func (c calculation) typeName(step expr.Step) string {
	if c.program.Language == expr.JavaScript {
		return "number"
	}
	return step.Type.Name
}

// presets are the languages in which the expression can be read as it stands.
func (c calculation) presets() report.Section {
	chosen, source := c.program.Language, c.args.Text("expr")
	var presets report.Choices
	for _, l := range expr.Notations {
		if l == chosen {
			presets = append(presets, report.Link{Label: l.Label, URL: c.args.Link(), Current: true})
		} else if _, err := l.Parse(source); err == nil {
			presets = append(presets, report.Link{Label: l.Label, URL: CalcLink(source, l)})
		}
	}
	return report.Section{ID: "presets", Hidden: len(presets) == 1, Body: []report.Block{presets}}
}
