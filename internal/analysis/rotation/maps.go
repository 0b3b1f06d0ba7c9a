package rotation

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"ulpscope/internal/draw"
	"ulpscope/internal/figure"
	"ulpscope/internal/quant/rotation"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
	"ulpscope/internal/tool"
)

const mapSide = 27

// atlas holds the maps of the front and the back of the sphere.
type atlas [2][]float64

func (p *page) mapAngle() float64 {
	if p.Family == rotation.Direction {
		return 0
	}
	return p.args.Float("map_angle")
}

type atlasKey struct {
	codecKey
	angle float64
}

var (
	atlases  tool.Memoized[atlasKey, *atlas]
	profiles tool.Memoized[codecKey, *rotation.Profile]
)

func (p *page) runAtlas(ctx context.Context, env tool.Env) (err error) {
	p.atlas, err = atlases.Get(ctx, env, atlasKey{p.key(), p.mapAngle()}, func() (*atlas, error) {
		front, err := p.codec.Map(ctx, mapSide, true, p.mapAngle())
		if err != nil {
			return nil, err
		}
		back, err := p.codec.Map(ctx, mapSide, false, p.mapAngle())
		return &atlas{front, back}, err
	})
	return err
}

func (p *page) runProfile(ctx context.Context, env tool.Env) (err error) {
	if p.Family != rotation.Rotation {
		return nil
	}
	p.profile, err = profiles.Get(ctx, env, p.key(), func() (*rotation.Profile, error) {
		profile, err := p.codec.Profile(ctx)
		return &profile, err
	})
	return err
}

// whereSection draws an empty map until it is ready, so that the page does not jump when it is.
func (p *page) whereSection() report.Section {
	section := report.Section{ID: "map", Title: "Where the error is", Half: true, Body: []report.Block{p.sphereMap()}}
	if p.Family == rotation.Rotation {
		section.Hint = "for turns of " + degrees(p.mapAngle()) + " about each axis"
	}
	return section
}

func (p *page) spreadBlocks() (blocks []report.Block) {
	if p.Family == rotation.Rotation {
		blocks = []report.Block{
			report.Prose("By the size of the turn. Drag across it to choose the turn that the map above shows."),
			p.byAngle(),
		}
	}
	return append(blocks, report.Prose(fmt.Sprintf("Among %s random %ss.", show.Count(surveySize), p.noun)), p.histogram())
}

func (p *page) sphereMap() figure.SphereMap {
	m := figure.SphereMap{
		Description: "The mean error over the sphere, as two discs of equal area with +z and −z at their centres.",
		Halves:      [2]figure.Hemisphere{{Title: "+z at the centre"}, {Title: "−z at the centre"}},
		Legend:      "mean error nearby", Format: func(x float64) string { return show.Sig(x, 2) + "°" },
		Place: func(x, y float64, front bool) string {
			v := rotation.OnSphere(x, y, front)
			return show.Vector([]float64{decimals(v[0], 2), decimals(v[1], 2), decimals(v[2], 2)}, 2)
		},
	}
	if p.atlas == nil {
		return m
	}
	m.Side = mapSide
	m.Halves[0].Values, m.Halves[1].Values = p.atlas[0], p.atlas[1]
	if p.input.given {
		p.mark(&m, p.input.Vec, figure.Mark{Label: "yours", Style: draw.Input})
	}
	if p.worst != nil && p.worst.Witness != p.input.Vec {
		p.mark(&m, p.worst.Witness, figure.Mark{Label: "worst seen", Style: draw.Ink, Link: p.load(p.worst.Witness)})
	}
	return m
}

// mark puts a value on the map, unless it is a rotation by some other angle.
func (p *page) mark(m *figure.SphereMap, v rotation.Vec, mark figure.Mark) {
	place := v.Exact().Unit()
	if p.Family == rotation.Rotation {
		var angle float64
		if place, angle = place.AxisAngle(); math.Abs(angle-p.mapAngle()) > 2*rotation.AngleSpread {
			return
		}
	}
	var front bool
	half := &m.Halves[1]
	if mark.X, mark.Y, front = rotation.OnDisc(place); front {
		half = &m.Halves[0]
	}
	half.Marks = append(half.Marks, mark)
}

func (p *page) byAngle() figure.Plot {
	plot := figure.Plot{
		Description: "The mean error, and the highest in a sample of axes, for turns from 0° to 180°.",
		X: figure.Axis{
			Label: "angle of the turn", From: 0, To: 180, Format: degrees,
			Ticks: []float64{0, 30, 60, 90, 120, 150, 180},
		},
		Y:      figure.Axis{From: 0, To: 1.15 * p.bound, Format: degrees},
		Rules:  []figure.Rule{{At: p.bound, Label: "never more"}, {At: p.mapAngle(), Upright: true}},
		Height: 220,
		Drag:   "map_angle",
		DragAt: p.mapAngle(),
	}
	if p.profile != nil {
		var notes []string
		for i, angle := range p.profile.Angles {
			mean, highest := show.Sig(p.profile.Mean[i], 3), show.Sig(p.profile.Highest[i], 3)
			notes = append(notes, fmt.Sprintf("near %v°: mean %s°, highest %s°", angle, mean, highest))
		}
		plot.Series = []figure.Series{
			{
				Name: "highest of " + show.Count(rotation.ProfileSamples) + " axes", Style: draw.Bad,
				X: p.profile.Angles, Y: p.profile.Highest, Notes: notes,
			},
			{Name: "mean", Style: draw.Muted, X: p.profile.Angles, Y: p.profile.Mean, Quiet: true},
		}
	}
	mark := func(v rotation.Vec, label string, style draw.Style) {
		_, angle := v.Exact().AxisAngle()
		plot.Marks = append(plot.Marks, figure.Mark{X: angle, Y: p.codec.Error(v), Label: label, Style: style})
	}
	if p.input.given {
		mark(p.input.Vec, "yours", draw.Input)
	}
	if p.worst != nil && p.worst.Witness != p.input.Vec {
		mark(p.worst.Witness, "worst seen", draw.Ink)
	}
	return plot
}

func (p *page) histogram() figure.Plot {
	plot := figure.Plot{
		Description: fmt.Sprintf("The share of %s evenly spread %ss that loses each angle.", show.Count(surveySize), p.noun),
		X:           figure.Axis{Label: "error", From: 0, To: 1.04 * p.bound, Format: degrees},
		Y:           figure.Axis{Zero: true, Format: show.Percent},
		Rules:       []figure.Rule{{At: p.bound, Upright: true, Label: "never more", Style: draw.Bad}},
		Height:      220,
	}
	if p.survey != nil {
		bars := figure.Series{Form: figure.Bars, Style: draw.Muted}
		width := p.bound / float64(len(p.survey.Histogram))
		for i, count := range p.survey.Histogram {
			from, share := float64(i)*width, float64(count)/surveySize
			bars.X = append(bars.X, from+width/2)
			bars.Y = append(bars.Y, share)
			bars.Notes = append(bars.Notes,
				fmt.Sprintf("%s lose %s° to %s°", show.Percent(share), show.Sig(from, 3), show.Sig(from+width, 3)))
		}
		plot.Series, plot.Y.To = []figure.Series{bars}, 1.2*slices.Max(bars.Y)
		plot.Rules = append(plot.Rules, figure.Rule{At: p.survey.Mean, Upright: true, Label: "mean", Style: draw.Ink})
	}
	if p.input.given {
		plot.Rules = append(plot.Rules,
			figure.Rule{At: p.codec.Error(p.input.Vec), Upright: true, Label: "yours", Style: draw.Input})
	}
	// Labels try the right first, so going from right to left keeps each on its own side of a neighbour.
	slices.SortFunc(plot.Rules, func(a, b figure.Rule) int { return cmp.Compare(b.At, a.At) })
	return plot
}
