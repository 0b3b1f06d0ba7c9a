package world

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"ulpscope/internal/ieee"
	"ulpscope/internal/number"
	"ulpscope/internal/pace"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
	"ulpscope/internal/sim/depth"
	"ulpscope/internal/tool"
)

// Depth says whether two surfaces will fight in a depth buffer.
var Depth = &tool.Tool{
	Name: "depth", Label: "Depth", Group: tool.DistanceAndTime,
	Question: "Distant surfaces flicker through each other. Which near plane stops it?",
	Summary: "How finely four depth buffers separate surfaces at a distance, " +
		"and the near plane or reversed depth that cures fighting.",
	Run: runDepth, Glossary: depthGlossary,
	Params: []tool.Param{
		{
			Name: "at", Label: "Distance", Help: "From the eye to the surfaces.", Kind: positiveLength, Suggest: "500",
			Accent: true, Slider: depthStops,
		},
		{
			Name: "separation", Label: "Separation", Help: "Between the two surfaces, along the view.",
			Kind: positiveLength, Default: "1cm",
		},
		{
			Name: "near", Label: "Near plane", Help: "Nothing closer is drawn.", Kind: positiveLength, Default: "0.1",
			Slider: tool.Stops(tool.Logarithmic(0.001, 100)),
		},
		{
			Name: "far", Label: "Far plane", Help: "Nothing farther is drawn. Type inf for none.", Kind: farKind(),
			Default: "10000",
		},
		{
			Name: "buffer", Label: "Buffer", Help: "The depth buffer that the verdict is about.",
			Kind: tool.Choice(bufferOptions()...), Default: "unorm24", Place: tool.Half,
		},
		{
			Name: "unit", Label: "World unit", Help: "The length of one world unit.", Kind: tool.WorldUnit(),
			Default: "m", Place: tool.Half,
		},
	},
	Examples: []tool.Example{
		{Label: "A sign on a wall at 600 m", Query: "near=0.1&far=2000&at=600&separation=5cm"},
		{Label: "A runway from 10 km", Query: "near=0.05&far=100km&at=10km&separation=50cm"},
		{Label: "16-bit depth on a phone", Query: "near=0.1&far=500&at=40&separation=5cm&buffer=unorm16"},
		{
			Label: "Reversed float depth, with no far plane",
			Query: "near=0.1&far=inf&at=600&separation=5cm&buffer=float32_reversed",
		},
	},
	Symptoms: []tool.Example{{
		Label: "Distant surfaces flicker through each other", Query: "near=0.1&far=2000&at=600&separation=5cm",
		Words: []string{"z-fighting", "z fighting", "zfighting", "flicker", "depth buffer", "near plane", "reversed z"},
	}},
}

// depthMargin is how many steps apart two surfaces should be, to leave room for rounding before the buffer.
const depthMargin = 2

func bufferOptions() []tool.Option {
	var options []tool.Option
	for _, b := range depth.Buffers {
		options = append(options, tool.Option{Value: b.Name, Label: b.Title})
	}
	return options
}

// farKind is a length, or infinity.
func farKind() tool.Kind {
	kind := positiveLength
	kind.Parse = func(text string, in *tool.Input) (any, error) {
		if n, err := number.Parse(text); err == nil && n.Class == ieee.Infinite && !n.Neg {
			in.Spelling = "inf"
			return n, nil
		}
		return positiveLength.Parse(text, in)
	}
	kind.Reading = func(value any, a tool.Args) string {
		if n, _ := value.(number.Number); n.Class == ieee.Infinite {
			return "none"
		}
		return positiveLength.Reading(value, a)
	}
	return kind
}

// frustumOf gives the planes as typed.
func frustumOf(a tool.Args) depth.Frustum {
	if a.Number("far").Class == ieee.Infinite {
		return depth.Frustum{Near: a.Rat("near")}
	}
	return depth.Frustum{Near: a.Rat("near"), Far: a.Rat("far")}
}

// horizon is the far plane, or without one a distance at which the slider and the chart can end.
func horizon(a tool.Args) float64 {
	if a.Number("far").Class == ieee.Infinite {
		return 1e7 * a.Float("near")
	}
	return a.Float("far")
}

func depthStops(a tool.Args) []float64 { return tool.Logarithmic(a.Float("near"), horizon(a)) }

// sight is a depth request. Its numbers are shortened if typed at great length; values use the exact ones.
type sight struct {
	ruler
	args          tool.Args
	frustum       depth.Frustum
	buffer        depth.Buffer
	z, separation *big.Rat
}

func sightOf(a tool.Args) (sight, error) {
	exact := frustumOf(a)
	s := sight{
		ruler: ruler{a.Metres()}, args: a,
		frustum: depth.Frustum{Near: brief(exact.Near)},
		buffer: depth.Buffers[slices.IndexFunc(depth.Buffers,
			func(b depth.Buffer) bool { return b.Name == a.Text("buffer") })],
		z:          brief(a.Rat("at")),
		separation: brief(a.Rat("separation")),
	}
	if exact.Far != nil {
		s.frustum.Far = brief(exact.Far)
		if s.frustum.Far.Cmp(s.frustum.Near) <= 0 {
			return s, tool.Invalid("far", "The far plane must lie beyond the near plane, which is at %s. Raise far, "+
				"or lower near.",
				show.Num(a.Float("near")))
		}
	}
	if z := a.Rat("at"); a.Has("at") && (z.Cmp(exact.Near) < 0 || exact.Far != nil && z.Cmp(exact.Far) > 0) {
		return s, tool.Invalid("at", "%s lies outside the planes, so nothing there is drawn. Use %s to %s, "+
			"or move a plane.",
			show.Num(a.Float("at")), show.Up(a.Float("near"), 4), show.Down(a.Float("far"), 4))
	}
	return s, nil
}

func runDepth(ctx context.Context, a tool.Args, env tool.Env) (*report.Report, error) {
	s, err := sightOf(a)
	if err != nil {
		return nil, err
	}
	resolution, err := s.resolutionPlot(ctx, env)
	if err != nil {
		return nil, err
	}
	if !a.Has("at") {
		r := &report.Report{
			Verdict: s.overallVerdict(), Detail: "Type a distance to see whether two surfaces flicker there.",
		}
		r.Add(resolution)
		return r, nil
	}
	r := &report.Report{Verdict: s.verdict()}
	s.values(r)
	s.advise(r)
	strips := s.fightStrips()
	if odd := oddAmong(a, nearDefault); len(odd.odd) > 0 {
		r.Detail = show.Sentences(r.Detail, odd.note())
		if approx(s.z)*s.metres > 1 { // the usual plane must lie in front of the surfaces
			strips.Actions = odd.offer()
		}
	}
	r.Add(strips, resolution, folded("buffers", "The four buffers, side by side", s.bufferTable))
	return r, pace.Yield(ctx)
}

// steps returns how many of a buffer's steps lie between the two surfaces.
func (s sight) steps(b depth.Buffer) float64 {
	return approx(new(big.Rat).Quo(s.separation, b.Resolution(s.frustum, s.z)))
}

// curingNear returns a round near plane that puts the surfaces depthMargin steps apart, or 0 if none in front of them does.
func (s sight) curingNear(b depth.Buffer) float64 {
	least, ok := b.LeastNear(s.frustum.Far, s.z, new(big.Rat).Quo(s.separation, big.NewRat(depthMargin, 1)))
	if !ok {
		return 0
	}
	near := show.Round(1.051*approx(least), 2) // rounding to two digits takes off 5% at most
	if near >= approx(s.z)-approx(s.separation) {
		return 0
	}
	return near
}

func (s sight) values(r *report.Report) {
	exact := frustumOf(s.args)
	for _, b := range depth.Buffers {
		resolution := b.Resolution(exact, s.args.Rat("at"))
		r.Show(report.Value{
			Key: b.Name, Data: report.Result(resolution), Known: report.Exact,
			Label: "One step, " + b.Title, Text: s.exactLength(resolution), Tone: tone(s.steps(b) < 1),
		})
	}
	r.Set("fights", s.steps(s.buffer) < 1, report.Modelled)
	if near := s.curingNear(s.buffer); near > 0 && s.steps(s.buffer) < depthMargin {
		r.Set("curing_near", near, report.Modelled)
	}
}

// overallVerdict gives the step where it is about its longest.
func (s sight) overallVerdict() string {
	where, z := "At the far plane", s.frustum.Far
	switch {
	case z == nil:
		z = new(big.Rat).Mul(s.frustum.Near, big.NewRat(10_000, 1))
		where = "At " + s.exactLength(z)
	case s.buffer.Reversed: // it stores the far plane as 0, where floats are at their finest
		z = new(big.Rat).Add(s.frustum.Near, s.frustum.Far)
		z.Quo(z, big.NewRat(2, 1))
		where = "Halfway between the planes"
	}
	return fmt.Sprintf("%s, one step of a %s buffer covers %s.", where, s.buffer.Title,
		s.exactLength(s.buffer.Resolution(s.frustum, z)))
}

func (s sight) verdict() string {
	apart := s.exactLength(s.separation)
	step := fmt.Sprintf("at %s one step of a %s buffer covers %s", s.exactLength(s.z), s.buffer.Title,
		s.exactLength(s.buffer.Resolution(s.frustum, s.z)))
	switch steps := s.steps(s.buffer); {
	case steps < 1:
		return fmt.Sprintf("These surfaces will probably flicker: they are %s apart, and %s.", apart, step)
	case steps < depthMargin:
		return fmt.Sprintf("These surfaces may flicker: they are only %s apart, and %s.", apart, step)
	}
	return fmt.Sprintf("These surfaces should not flicker: they are %s apart, and %s.", apart, step)
}

// advise gives the cause and the cures. Reversed depth comes first, since it clips nothing.
func (s sight) advise(r *report.Report) {
	if s.steps(s.buffer) >= depthMargin {
		r.Detail = "If they do, suspect surfaces that really coincide, vertices rounded far from the origin, " +
			"and passes that compute the same position in different ways."
		return
	}
	r.Detail = s.cause()
	fighting := report.Warning{
		Code: "z-fighting", Title: "Separate them further.", Message: "A decal can use a depth bias instead.",
	}
	if reversed := depth.Buffers[len(depth.Buffers)-1]; s.steps(reversed) >= depthMargin {
		fighting.Title = "Use reversed float depth."
		fighting.Message = fmt.Sprintf("Its step here is %s, with the same planes.",
			s.exactLength(reversed.Resolution(s.frustum, s.z)))
		fighting.Fix = report.Link{Label: "Reverse the depth", URL: s.args.With("buffer", reversed.Name)}
	}
	r.Warn(fighting)
	if near := s.curingNear(s.buffer); near > 0 {
		r.Warn(report.Warning{
			Code: "near-too-close", Title: "Or move the near plane out.",
			Message: fmt.Sprintf("At %s it puts the surfaces %d steps apart, but clips whatever is nearer.",
				s.lengthUp(near), depthMargin),
			Fix: report.Link{Label: "Move it to " + s.lengthUp(near), URL: s.args.With("near", show.Typed(near))},
		})
	}
}

// cause says why the steps are as long as they are.
func (s sight) cause() string {
	switch {
	case s.buffer.Reversed:
		return "Reversed float depth is already about as fine as a float holding the distance itself, " +
			"so neither plane helps much."
	case approx(s.z) < 10*approx(s.frustum.Near):
		return "The surfaces are already close to the near plane, so the buffer has too few bits for them."
	}
	return "Almost all of an ordinary buffer is spent just past the near plane. Moving the far plane barely helps."
}
