package formula

import (
	"context"
	"math"
	"slices"

	"ulpscope/internal/formula/bound"
	"ulpscope/internal/formula/cure"
	"ulpscope/internal/formula/eval"
	"ulpscope/internal/formula/search"
	"ulpscope/internal/report"
	"ulpscope/internal/tool"
)

// study is all that is known of a task. It fills in from the top while the work goes on.
type study struct {
	scale float64 // the result's largest magnitude among some samples
	search.Findings
	searched bool
	bound    bound.Result
	leap     search.Leap
	bounded  bool
	cures    []cure.Cure
	finished bool
}

var studies tool.Memoized[key, study]

func run(ctx context.Context, a tool.Args, env tool.Env) (*report.Report, error) {
	if !a.Has("code") {
		return &report.Report{Verdict: "Paste a formula or a shader function, to see where it breaks."}, nil
	}
	r, err := newRequest(a)
	if err != nil {
		return nil, err
	}
	env = env.Complete()
	curve, err := r.survey(ctx, env)
	if err != nil {
		return nil, err
	}
	s, err := studies.Get(ctx, env, r.key(), func() (study, error) {
		return r.study(ctx, func(done float64, sofar study) {
			env.Progress(done, func() *report.Report { return newPage(r, sofar, curve).report() })
		})
	})
	if err != nil {
		return nil, err
	}
	p := newPage(r, s, curve)
	if p.pictures, err = p.paint(ctx, env); err != nil {
		return nil, err
	}
	return p.report(), nil
}

// The shares of the work that are done after the search and after the bound.
const (
	afterSearch = 0.5
	afterBound  = 0.6
)

func (r *request) study(ctx context.Context, progress func(float64, study)) (study, error) {
	s := study{scale: r.sampledScale()}
	var err error
	s.Findings, err = search.Run(ctx, r.Task, func(done float64, sofar search.Findings) {
		s.Findings = sofar
		progress(0.02+done*(afterSearch-0.02), s)
	})
	if err != nil {
		return s, err
	}
	s.searched = true
	progress(afterSearch, s)
	worst, witness := s.Worst()
	if s.bound.Bound = worst; !s.Proved && !math.IsInf(worst, 1) {
		if s.bound, err = bound.Prove(ctx, r.Program, r.Domain, r.Measure, worst); err != nil {
			return s, err
		}
	}
	if r.hasTolerance() {
		if s.leap, err = search.LargestLeap(ctx, r.Task, witness); err != nil {
			return s, err
		}
	}
	s.bounded = true
	patient := cure.Patient{Task: r.Task, Ranges: r.ranges, Findings: s.Findings, Coarse: s.leap.Size > r.Tolerance}
	s.cures, err = cure.Find(ctx, patient, func(done float64) { progress(afterBound+done*(1-afterBound), s) })
	s.finished = true
	return s, err
}

func (r *request) sampledScale() float64 {
	var scale float64
	for _, point := range search.NewSampler(r.Task).Points(64) {
		values := eval.FloatsAt(r.Program, point)
		for _, id := range r.Program.Results {
			if size := math.Abs(values[id]); size > scale && !math.IsInf(size, 1) {
				scale = size
			}
		}
	}
	return scale
}

// page is a study as it is to be shown.
type page struct {
	*request
	study
	curve    curve
	pictures pictures

	worst   float64
	witness []float64
	// chosen is the point that is worked out in steps: the one asked for, or else the witness.
	chosen  *eval.Outcome
	steps   []eval.Step
	culprit int
}

func newPage(r *request, s study, c curve) *page {
	p := &page{request: r, study: s, curve: c}
	p.worst, p.witness = s.Worst()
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
	r.Add(report.PairHalves(slices.Concat(p.curveSection(), cures[:first], p.pictureSections(), cures[first:], p.blameSections()))...)
	r.Add(p.stepsSection(), p.inputsSection(), modelSection)
	return r
}

func (p *page) onePoint() bool { return p.Proved && p.Points == 1 }
func (p *page) fails() bool    { return p.hasTolerance() && p.worst > p.Tolerance }
func (p *page) coarse() bool   { return p.leap.Size > p.Tolerance }

// lastBits is the error that the format's last few bits account for. Without a tolerance, more counts as trouble.
func (p *page) lastBits() float64 {
	const ulps = 16
	switch precision := p.Program.Precision; p.Measure {
	case eval.Absolute:
		return ulps * precision.Gap(p.scale)
	case eval.Relative:
		return math.Ldexp(ulps, 1-precision.Bits())
	}
	return ulps
}

func (p *page) troubled() bool {
	if p.hasTolerance() {
		return p.fails() || p.coarse()
	}
	return p.worst > p.lastBits() && !p.tiny()
}

// tiny reports whether the error is absolute, and less than results near 1 would have anyway.
func (p *page) tiny() bool {
	return p.Measure == eval.Absolute && p.worst <= 2*p.Program.Precision.Gap(1) && !p.onePoint()
}
