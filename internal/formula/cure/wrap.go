package cure

import (
	"fmt"
	"math"
	"slices"

	"ulpscope/internal/elementary/rounded"
	"ulpscope/internal/formula"
	"ulpscope/internal/formula/eval"
	"ulpscope/internal/formula/search"
	"ulpscope/internal/show"
)

// wrap has the caller pass a time that starts again whenever the formula repeats.
func (c *finder) wrap() *Cure {
	for i, input := range c.Program.Inputs {
		component := input.First
		if input.Size != 1 || !c.Ranges[i].IsTime() || c.Domain.Low[component] < 0 {
			continue
		}
		period := c.period(component)
		if !(period > 0 && period < c.Domain.High[component]/2) {
			continue
		}
		task := c.Task
		task.Domain = c.Domain.Clone()
		task.Domain.Low[component] = 0
		task.Domain.High[component] = task.Domain.Precision.Round(period)
		findings := c.measure(task)
		cure := &Cure{Kind: Wrap, Findings: findings, Names: []string{input.Name}, Period: period}
		switch {
		case helps(findings, c.Findings):
		case findings.NonFinite != nil:
			continue
		case c.Jumps() && findings.FiniteError > c.Goal:
			cure.AwayFromJumps, cure.Usual = true, c.usual(task)
			if !(cure.Usual*worthwhile < c.usual(c.Task)) {
				continue
			}
		case !c.Coarse:
			continue
		}
		const note = "%[1]s In the caller, in double:\n%[1]s   %[2]s = fmod(%[2]s, %[3]s)\n"
		comment := newDialect(c.Program.File).comment()
		cure.Code = fmt.Sprintf(note, comment, input.Name, show.Typed(period)) + c.Program.File.Source
		cure.Steps = []string{fmt.Sprintf("wrap `%s` at %s before it is passed in", input.Name, periodText(period))}
		return cure
	}
	return nil
}

// periodText keeps π in a period, since one that is typed as 6.28 jumps at every turn.
func periodText(period float64) string {
	switch multiple := show.Round(period/math.Pi, 12); multiple {
	case 1:
		return "π\u00a0s"
	case show.Round(multiple, 3):
		return show.Num(multiple) + "π\u00a0s"
	}
	return show.Duration(period)
}

// period returns a step of one component after which the real result is seen to repeat, or zero.
func (c *finder) period(component int) float64 {
	longest := slices.Max(append(periodsOf(c.Program, c.Domain, component), 0))
	sampler := search.NewSampler(c.Task)
	points := make([][]float64, 12)
	for i := range points {
		points[i] = slices.Clone(c.Domain.Low)
		sampler.Even(points[i])
	}
	for multiple := 1; multiple <= 100 && longest > 0; multiple++ {
		period := show.Round(longest*float64(multiple), 15)
		if search.SameReals(c.Task, c.Task, points, 1e-6, 1e-6, func(point []float64) { point[component] += period }) {
			return period
		}
	}
	return 0
}

// periodsOf lists the periods of the waves and saw teeth whose argument rises steadily with a component.
func periodsOf(p *formula.Program, d formula.Domain, component int) []float64 {
	batch := eval.NewBatch(p, eval.Absolute)
	// A rate is how fast a node rises with the component: zero if it does not depend on it, NaN if not steadily.
	rates := make([]float64, len(p.Nodes))
	fixed := func(id int) float64 {
		if _, exact, _, ok := batch.Constant(id); ok {
			return exact.Hi
		}
		if n := p.Nodes[id]; n.Op == formula.Read && d.Low[n.Component] == d.High[n.Component] {
			return d.Low[n.Component]
		}
		return math.NaN()
	}
	var periods []float64
	for id, n := range p.Nodes {
		a, b := rates[n.Arg(0)], rates[n.Arg(1)]
		var period float64
		switch {
		case n.Op == formula.Read && n.Component == component:
			rates[id] = 1
		case len(n.Args) == 0 || a == 0 && b == 0 && rates[n.Arg(2)] == 0:
		case n.Op == formula.Convert:
			rates[id] = a
		case n.Op == formula.Neg:
			rates[id] = -a
		case n.Op == formula.Add:
			rates[id] = a + b
		case n.Op == formula.Sub:
			rates[id] = a - b
		case n.Op == formula.Mul && a == 0:
			rates[id] = b * fixed(n.Args[0])
		case n.Op == formula.Mul:
			rates[id] = a * fixed(n.Args[1])
		case n.Op == formula.Div:
			rates[id] = a / fixed(n.Args[1])
		case n.Op == formula.Fmod:
			period, rates[id] = fixed(n.Args[1]), math.NaN()
		case n.Op.Integral():
			period, rates[id] = 1, math.NaN()
		case n.Op == formula.Call && (n.Func == rounded.Sin || n.Func == rounded.Cos || n.Func == rounded.Tan):
			period, rates[id] = 2*math.Pi, math.NaN()
		default:
			rates[id] = math.NaN()
		}
		if period = math.Abs(period / a); period > 0 && !math.IsInf(period, 0) {
			periods = append(periods, period)
		}
	}
	return periods
}
