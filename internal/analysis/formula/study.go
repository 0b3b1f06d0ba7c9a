package formula

import (
	"context"
	"math"
	"regexp"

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
	goal  float64 // the tolerance, or else the most error that passes for fine

	search.Findings
	searched bool

	bound        bound.Result
	leap         search.Leap
	worstAtJump  bool
	usual        []search.Cell // known only if the worst is at a jump
	negativeBase []float64     // a point where a power has one
	bounded      bool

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
	if p.pictures, err = p.paint(ctx); err != nil {
		return nil, err
	}
	if p.errorMap, err = p.surveyMap(ctx, env); err != nil {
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
	s.goal = r.goalFor(s.scale)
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
	if err := r.examine(ctx, &s); err != nil {
		return s, err
	}
	s.bounded = true
	problem := cure.Problem{
		Task: r.Task, Ranges: r.ranges, Findings: s.Findings, Coarse: s.leap.Size > r.Tolerance, Goal: s.goal,
	}
	s.cures, err = cure.Find(ctx, problem, func(done float64) { progress(afterBound+done*(1-afterBound), s) })
	s.finished = true
	return s, err
}

// examine adds the bound, and the lesser searches, to the findings.
func (r *request) examine(ctx context.Context, s *study) (err error) {
	worst, witness := s.Worst()
	s.bound.Bound = worst
	if !s.Proved && !math.IsInf(worst, 1) {
		if s.bound, err = bound.Prove(ctx, r.Program, r.Domain, r.Measure, worst); err != nil {
			return err
		}
	}
	if r.hasTolerance() {
		if s.leap, err = search.LargestLeap(ctx, r.Task, witness); err != nil {
			return err
		}
	}
	s.worstAtJump = witness != nil && s.NonFinite == nil && r.Size() > 1 && r.flipsAt(witness)
	if s.worstAtJump {
		if s.usual, err = search.Usual(ctx, r.Task); err != nil {
			return err
		}
	}
	if !processorCode.MatchString(r.Program.File.Source) {
		s.negativeBase, err = search.NegativeBase(ctx, r.Task)
	}
	return err
}

// processorCode matches what no shader has, so that only shaders are searched for what GPUs leave undefined.
var processorCode = regexp.MustCompile(`\b(double|powf|Math|Mathf|MathF|FMath|std|func|def|function)\b`)

// lastBits is the error that the format's last few bits account for, in results of this scale.
func (r *request) lastBits(scale float64) float64 {
	const ulps = 16
	switch precision := r.Program.Precision; r.Measure {
	case eval.Absolute:
		return ulps * precision.Gap(scale)
	case eval.Relative:
		return math.Ldexp(ulps, 1-precision.Bits())
	}
	return ulps
}

// goalFor returns the tolerance, if there is one. Otherwise an error passes if it is in the last bits. An absolute one
// over a range also passes if it leaves half of the digits, or is no more than results near 1 would have anyway.
func (r *request) goalFor(scale float64) float64 {
	precision := r.Program.Precision
	switch {
	case r.hasTolerance():
		return r.Tolerance
	case r.Measure != eval.Absolute || r.Size() == 1:
		return r.lastBits(scale)
	}
	halfTheDigits := math.Ldexp(scale, -(precision.Bits()+1)/2)
	return max(r.lastBits(scale), halfTheDigits, 2*precision.Gap(1))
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
