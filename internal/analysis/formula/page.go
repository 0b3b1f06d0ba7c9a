package formula

import (
	"math"
	"slices"

	"ulpscope/internal/formula"
	"ulpscope/internal/formula/eval"
	"ulpscope/internal/formula/search"
	"ulpscope/internal/report"
)

// page is a study as it is to be shown.
type page struct {
	*request
	study
	curve    curve
	pictures pictures
	errorMap errorMap

	worst   float64
	witness []float64
	// ordinary is a bad point away from any jump, where the worst is at one but that is not the only trouble.
	ordinary []float64
	// chosen is the point that is worked out in steps: the one asked for, or else the witness.
	chosen  *eval.Outcome
	steps   []eval.Step
	culprit int
}

func newPage(r *request, s study, c curve) *page {
	p := &page{request: r, study: s, curve: c}
	p.worst, p.witness = s.Worst()
	isSmooth := func(sample search.Cell) bool { return sample.Error > 0 && !r.flipsAt(sample.Point) }
	if i := slices.IndexFunc(s.usual, isSmooth); i >= 0 && !p.onlyAtJumps() {
		p.ordinary = s.usual[i].Point
	}
	point := slices.Clone(r.Domain.Low)
	copy(point, s.Undefined)
	copy(point, p.witness)
	for component, value := range r.at {
		if !math.IsNaN(value) {
			point[component] = value
		}
	}
	p.chosen = eval.At(r.Program, r.Measure, point)
	p.steps, p.culprit = p.chosen.Steps()
	return p
}

func (p *page) report() *report.Report {
	r := &report.Report{}
	r.Verdict, r.Detail = p.verdict(), p.detail()
	p.addValues(r)
	p.addWarnings(r)
	cures := p.cureSections()
	first := min(len(cures), 1)
	sections := slices.Concat(p.curveSection(), cures[:first], p.pictureSections(), p.mapSection(), cures[first:])
	if !p.troubled() {
		sections = slices.Concat(p.curveSection(), p.pictureSections(), p.mapSection(), cures)
	}
	r.Add(report.PairHalves(append(sections, p.blameSections()...))...)
	r.Add(p.stepsSection(), p.inputsSection(), modelSection)
	return r
}

func (p *page) onePoint() bool { return p.Proved && p.Points == 1 }
func (p *page) fails() bool    { return p.hasTolerance() && p.worst > p.Tolerance }
func (p *page) coarse() bool   { return p.leap.Size > p.Tolerance }

func (p *page) troubled() bool {
	if p.hasTolerance() {
		return p.fails() || p.coarse()
	}
	return p.worst > p.goal && !p.onlyAtJumps()
}

// flipsAt reports whether the error at a point comes from landing on the wrong side of a jump.
func (r *request) flipsAt(point []float64) bool {
	steps, culprit := eval.At(r.Program, r.Measure, point).Steps()
	if culprit < 0 {
		return false
	}
	return steps[culprit].Flipped || r.Program.Nodes[steps[culprit].Node].Op == formula.Select
}

// onlyAtJumps reports whether the error is over the goal only right beside a jump, as it is in any precision.
func (p *page) onlyAtJumps() bool {
	return p.worstAtJump && p.usual[0].Error <= p.goal
}
