package world

import (
	"context"
	"fmt"

	"ulpscope/internal/draw"
	"ulpscope/internal/figure"
	"ulpscope/internal/pace"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
	"ulpscope/internal/sim/depth"
	"ulpscope/internal/tool"
)

type resolutionKey struct {
	near, far, unit string
	from, to        float64
}

// resolutionCurves do not depend on the distance, which is what people drag.
var resolutionCurves tool.Memoized[resolutionKey, []figure.Series]

func (s sight) resolutionPlot(ctx context.Context, env tool.Env) (report.Section, error) {
	from, to := approx(s.frustum.Near), horizon(s.args)
	if s.frustum.Far == nil {
		_, to = widen(from, to, approx(s.z))
	}
	key := resolutionKey{s.args.Text("near"), s.args.Text("far"), s.args.Text("unit"), from, to}
	curves, err := resolutionCurves.Get(ctx, env, key, func() ([]figure.Series, error) {
		return s.resolutionsBetween(from, to), pace.Yield(ctx)
	})
	separation := approx(s.separation)
	plot := figure.Plot{
		Description: "A step of an ordinary depth buffer grows with the square of distance; " +
			"a step of reversed float depth only in proportion to it.",
		X:      figure.Axis{Label: "distance from the eye", Log: true, From: from, To: to, Format: s.length},
		Y:      figure.Axis{Label: "one step covers", Log: true, Format: s.length},
		Series: curves,
		Rules:  []figure.Rule{{At: separation, Label: "flickers above " + s.length(separation)}},
		Height: 240, Drag: "at", DragAt: approx(s.z),
	}
	if z := approx(s.z); z > from && z < to {
		resolution := s.buffer.Resolution(s.frustum, s.z)
		plot.Marks = []figure.Mark{{X: z, Y: approx(resolution), Label: "you: " + s.exactLength(resolution)}}
	}
	return report.Section{
		ID: "resolution", Title: "One step, against distance", Gesture: "drag it", Body: []report.Block{plot},
	}, err
}

func (s sight) resolutionsBetween(from, to float64) []figure.Series {
	const samples = 48
	styles := []draw.Style{draw.Amber, draw.Violet, draw.Ink + draw.Dashed, draw.Good}
	curves := make([]figure.Series, len(depth.Buffers))
	for i, b := range depth.Buffers {
		curves[i] = figure.Series{Name: b.Title, Style: styles[i]}
	}
	// Sampling between the planes leaves out the floats next to zero, which would flatten the rest.
	for n := range samples {
		z := min(max(logBetween(from, to, (float64(n)+0.5)/samples), from), to)
		for i, resolution := range s.frustum.Resolutions(decimal(z)) {
			addPoint(&curves[i], z, resolution)
		}
	}
	return curves
}

// fightStrips shows a pair of surfaces seen at a slant, as each buffer would draw them.
func (s sight) fightStrips() report.Section {
	const places = 96
	// The slant covers about a dozen of the chosen buffer's steps, within the last tenth of the distance.
	span := show.Round(min(11.3*max(approx(s.buffer.Resolution(s.frustum, s.z)), approx(s.separation)), approx(s.z)/10), 2)
	strips := figure.Strips{
		Description: "Where a buffer holds one value for both surfaces, the back one can show through.", Height: 18,
		Keys: []draw.Key{
			{Name: "front surface wins", Style: draw.Input, Area: true},
			{Name: "tie: the back can show through", Style: draw.Bad, Area: true},
		},
	}
	for _, b := range depth.Buffers {
		ties := b.Ties(s.frustum, s.z, s.separation, decimal(span), places)
		if len(ties) == 0 {
			return report.Section{
				ID:   "fight",
				Body: []report.Block{report.Note("The front surface is closer than the near plane, so it is clipped.")},
			}
		}
		strips.Rows = append(strips.Rows, tieStrip(b, ties))
	}
	return report.Section{
		ID: "fight", Title: "The two surfaces, seen at a slant", Hint: "over " + s.length(span) + " of depth",
		Body: []report.Block{strips},
	}
}

func tieStrip(b depth.Buffer, ties []bool) figure.Strip {
	strip := figure.Strip{Label: b.Title, Stretches: []figure.Stretch{{From: 0, To: 1, Style: draw.Input}}}
	tied, total := 0.0, float64(len(ties))
	for i, tie := range ties {
		if !tie {
			continue
		}
		tied++
		if i == 0 || !ties[i-1] {
			strip.Stretches = append(strip.Stretches, figure.Stretch{From: float64(i) / total, Style: draw.Bad})
		}
		strip.Stretches[len(strip.Stretches)-1].To = float64(i+1) / total
	}
	strip.Note = fmt.Sprintf("%s%% tied", show.Sig(100*tied/total, 2))
	strip.Stretches[0].Readout = b.Title + ": " + strip.Note
	return strip
}

func (s sight) bufferTable() []report.Block {
	table := &report.Table{ID: "buffers", Columns: []report.Column{
		{Key: "buffer", Label: "buffer", Words: true}, {
			Key: "resolution", Label: "one step", Unit: "world units",
		}, {Key: "steps", Label: "steps apart"},
		{Key: "fights", Label: "flickers"}, {Key: "curing_near", Label: "near plane that cures it", Unit: "world units"},
	}}
	for _, b := range depth.Buffers {
		resolution, steps := b.Resolution(s.frustum, s.z), s.steps(b)
		fights, cure := report.Cell{Data: steps < 1, Text: "should not"}, report.Cell{Text: "–", Tone: report.Muted}
		if steps < depthMargin {
			fights.Text, fights.Tone = "may", report.Amber
			cure.Text = "none"
			if near := s.curingNear(b); near > 0 {
				cure = report.Cell{Data: near, Text: s.lengthUp(near)}
			}
		}
		if steps < 1 {
			fights.Text, fights.Tone = "yes", report.Bad
		}
		row := table.Add(report.Cell{Data: b.Name, Text: b.Title}, report.Cell{
			Data: report.Result(resolution), Text: s.exactLength(resolution),
		},
			report.Cell{Data: steps, Text: show.Sig(steps, 2)}, fights, cure)
		row.Link, row.Current = s.args.With("buffer", b.Name), b == s.buffer
	}
	note := report.Note("The model rounds the true depth once, as it is stored. " +
		"A real pipeline also rounds in the vertex shader " +
		"and the rasteriser, so the cures keep two steps between the surfaces. " +
		"Reversed depth needs a float buffer, a clip range of 0 to 1, a clear value of 0 and a `greater` test.")
	return []report.Block{table, note}
}
