package quantize

import (
	"context"
	"math"
	"slices"

	"ulpscope/internal/quant"
)

// fault is something that can be wrong with a codec: how to tell, how to say it, and what to try instead.
type fault struct {
	code     string
	has      func(*page) bool
	headline func(*page) string // empty if it is too slight to lead the page
	explain  func(*page) (title, message string)
	cures    func(*page) []*quant.Codec // most like the page's codec first; some may be nil
}

const (
	overToleranceCode = "over-tolerance"
	texelsOffCode     = "texels-off"
)

// everyFault lists them, gravest first.
var everyFault = []*fault{
	{"overflow", (*page).Overflows, (*page).overflowHeadline, (*page).explainOverflow, (*page).overflowCures},
	{"out-of-reach", (*page).outOfReach, (*page).reachHeadline, (*page).explainReach, (*page).reachCures},
	{"clamped", (*page).valueOutside, (*page).valueHeadline, (*page).explainClamp, (*page).valueCures},
	{"float-limited", (*page).floatLimited, (*page).floatLimitHeadline, (*page).explainFloatLimit, (*page).floatLimitCures},
	{"code-past-end", (*page).Overshoots, (*page).overshootHeadline, (*page).explainOvershoot, (*page).overshootCures},
	{overToleranceCode, (*page).overTolerance, (*page).toleranceHeadline, (*page).explainTolerance, (*page).toleranceCures},
	{texelsOffCode, (*page).missesTexels, (*page).texelHeadline, (*page).explainTexels, (*page).texelCures},
	{"zero-lost", (*page).LosesZero, (*page).zeroHeadline, (*page).explainZero, (*page).zeroCures},
	{"samples-clamped", (*page).samplesOutside, (*page).samplesHeadline, (*page).explainSamples, (*page).samplesCures},
}

func (p *page) faults() (found []*fault) {
	for _, f := range everyFault {
		if f.has(p) {
			found = append(found, f)
		}
	}
	return found
}

// cure returns the first codec that is free of f and has no fault that the page has not, or nil. It tries
// preferred first, so that one change serves several warnings, and last float32 itself.
func (p *page) cure(f *fault, found []*fault, preferred *quant.Codec) *quant.Codec {
	remainsOrIsNew := func(other *fault) bool { return other == f || !slices.Contains(found, other) }
	cures := func(c *quant.Codec) bool { return c != nil && p.isFree(c, remainsOrIsNew) }
	if cures(preferred) {
		return preferred
	}
	candidates := f.cures(p)
	for _, c := range slices.Clone(candidates) {
		if c != nil && p.hasTolerance() { // the cure may need more bits to stay within it
			candidates = append(candidates, within(c, p.tolerance(), c.Width)...)
		}
	}
	if i := slices.IndexFunc(candidates, cures); i >= 0 {
		return candidates[i]
	}
	if plain := quant.Valid(quant.Spec{Codec: "float", Format: "f32", Min: p.Min, Max: p.Max}); cures(plain) {
		return plain
	}
	return nil
}

// isFree reports whether c, in the place of the page's codec, would have none of the unwanted faults.
func (p *page) isFree(c *quant.Codec, unwanted func(*fault) bool) bool {
	if c.Wraps() {
		return false
	}
	// There is no time for a proof, so every test assumes the worst of the candidate.
	trial := *p
	trial.Codec = c
	trial.trial = true
	return !slices.ContainsFunc(trial.faults(), unwanted) && !trial.outOfReach() && !trial.stopsClamping(p)
}

// stopsClamping reports whether an input outside the range, which was clamped before, would now overflow.
func (p *page) stopsClamping(before *page) bool {
	return p.Kind().Unclamped && !before.Kind().Unclamped && (p.valueOutside() || p.samplesOutside())
}

func (p *page) outOfReach() bool {
	_, found := p.Unreached()
	return found
}

func (p *page) valueOutside() bool { return p.hasValue && !p.Covers(p.value) }

func (p *page) samplesOutside() bool {
	return p.data != nil && !(p.Covers(p.data.least()) && p.Covers(p.data.most()))
}

// visibleTexels is the error at which a UV at the centre of a texel can land on the next.
const visibleTexels = 0.5

func (p *page) missesTexels() bool {
	return p.units.quantity == aUV && !p.hasTolerance() && p.worst()*p.units.scale >= visibleTexels
}

// worst is the greatest error in range. For a trial it is a bound, unless the proof takes only microseconds.
func (p *page) worst() float64 {
	if !p.trial {
		return p.proof.MaxError
	}
	if bound := p.Bound(); !math.IsInf(bound, 1) || !p.Kind().Floating {
		return bound
	}
	proof, _ := p.Prove(context.Background(), quant.Options{})
	return proof.MaxError
}

func (p *page) floatLimited() bool { return p.finerThanFloats() || p.roundingShows() }

// finerThanFloats reports whether some codes within reach lie closer together than floats do.
func (p *page) finerThanFloats() bool {
	if p.Kind().Floating {
		return p.FracBits > 23
	}
	low, high := p.Reach()
	return low < high && p.Step < quant.Spacing(float32(low), float32(high))
}

// roundingShows reports whether float32's rounding lifts the error more than a tenth above the textbook's.
func (p *page) roundingShows() bool {
	if p.Kind().Floating || p.Kind().Uneven {
		return false
	}
	worst := p.roundingError()
	return worst > 1.1*p.Textbook() && !math.IsInf(worst, 0)
}

// roundingError is the worst error where the codec neither clamps nor overflows. For a trial it is a bound.
func (p *page) roundingError() float64 {
	if p.trial {
		return p.Bound()
	}
	low, high := p.Reach()
	worst := 0.0
	for _, band := range p.proof.Bands {
		if band.From >= low && band.To <= high {
			worst = max(worst, band.High, -band.Low)
		}
	}
	return worst
}
