package color

import (
	"fmt"
	"math"
	"sync"

	"ulpscope/internal/draw"
	"ulpscope/internal/figure"
	"ulpscope/internal/quant/color"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
	"ulpscope/internal/vec"
)

const (
	gradientSamples = 144
	gradientReach   = 0.12 // to either side of the middle, as a share of it: the gentle slope of a sky or a wall
	middleGrey      = 0.3  // the linear level at which the gradient is drawn, unless there is an exposure
)

// gradientMiddle is the colour in the middle of the gradient: the user's hue or grey, at the brightness of interest.
func (p *page) gradientMiddle() (hue [3]float64, brightness float64) {
	hue, brightness = [3]float64{1, 1, 1}, float64(p.chosen.worst.Witness.Brightness())
	if v := p.value(); v.Brightness() > 0 {
		brightness = float64(v.Brightness())
		for i, x := range v {
			hue[i] = float64(x) / brightness
		}
	}
	if p.args.Has("at") {
		brightness = p.args.Float("at")
	}
	return hue, brightness
}

var screen, _ = color.Lookup("srgb8")

// onScreen gives a linear colour as the display's bytes.
func onScreen(v [3]float64, gain float64) [3]uint8 {
	level := func(x float64) float32 { return float32(max(-1, min(x*gain, 2))) }
	code := screen.Encode(color.RGB{level(v[0]), level(v[1]), level(v[2])})
	return [3]uint8{uint8(code), uint8(code >> 8), uint8(code >> 16)}
}

func (p *page) gradientSection() report.Section {
	hue, middle := p.gradientMiddle()
	gain, times := middleGrey/middle, p.args.Float("magnify")
	if p.args.Has("exposure") {
		gain = math.Exp2(p.args.Float("exposure")) // only a drawing depends on its last bits
	}
	magnified := "error " + show.Sig(times, 3) + "× larger"
	rows := []figure.Gradient{
		{Label: "Before"},
		{Label: "After"},
		{Label: "After", Note: magnified},
		{Label: "Hue shift alone", Note: magnified},
	}
	for i := range gradientSamples {
		brightness := middle * (1 + gradientReach*(2*(float64(i)+0.5)/gradientSamples-1))
		for row, v := range views(p.chosen.Codec, hue, brightness, middle, times) {
			rows[row].Colors = append(rows[row].Colors, onScreen(v, gain))
		}
	}
	from, to := show.Sig(middle*(1-gradientReach), 3), show.Sig(middle*(1+gradientReach), 3)
	return report.Section{ID: "gradient", Title: "A gentle gradient, close up", Half: true, Body: []report.Block{figure.Gradients{
		Description: fmt.Sprintf("A gradient from %s to %s, before and after %s; then with its %s, and its change of hue alone.",
			from, to, p.chosen.Title, magnified),
		Rows: rows, From: from, To: to,
	}}}
}

// views gives one point of the gradient as it was, as it is stored, with its error magnified, and with only the
// part of that error that changes its hue, at the middle's brightness.
func views(c *color.Codec, hue [3]float64, brightness, middle, times float64) [4][3]float64 {
	var sent color.RGB
	for i := range sent {
		sent[i] = float32(min(max(hue[i]*brightness, -math.MaxFloat32), math.MaxFloat32))
	}
	var before, after vec.Vec
	for i, y := range c.RoundTrip(sent) {
		before[i] = float64(sent[i])
		after[i] = min(max(float64(y), -math.MaxFloat32), math.MaxFloat32)
	}
	change, along := after.Sub(before), vec.Vec(hue)
	across := change.Sub(along.Scale(change.Dot(along) / along.Dot(along)))
	return [4][3]float64{before, after, before.Add(change.Scale(times)), along.Scale(middle).Add(across.Scale(times))}
}

// The plot covers every brightness that any format holds well, a quarter of a binade at a time.
const (
	firstBinade, lastBinade = -17, 17
	binsInBinade            = 4
)

// curves holds each format's worst error against brightness, which no parameter changes.
var curves = sync.OnceValue(func() map[*color.Codec]figure.Series {
	all := map[*color.Codec]figure.Series{}
	start := func(bin int) float32 {
		return float32(math.Ldexp(1+float64(bin%binsInBinade)/binsInBinade, firstBinade+bin/binsInBinade))
	}
	for _, c := range color.Codecs {
		series := figure.Series{Name: c.Title, Quiet: true}
		for bin := range (lastBinade - firstBinade) * binsInBinade {
			low, high := start(bin), math.Nextafter32(start(bin+1), 0)
			share := min(c.Worst(low, high).Share, 1)
			series.X = append(series.X, float64(low))
			series.Y = append(series.Y, share)
			series.Notes = append(series.Notes, fmt.Sprintf("near %s: up to %s", show.Sig(float64(low), 2), atMost(share)))
		}
		all[c] = series
	}
	return all
})

var otherStyles = []draw.Style{draw.Teal, draw.Good, draw.Violet, draw.Amber, draw.Muted}

func (p *page) brightnessSection() report.Section {
	_, middle := p.gradientMiddle()
	plot := figure.Plot{
		Description: "The worst error of each format at each brightness, as a share of that brightness.",
		X:           figure.Axis{Label: "brightness", Log: true, From: math.Ldexp(1, firstBinade), To: math.Ldexp(1, lastBinade)},
		Y:           figure.Axis{Log: true, From: 1e-4, To: 1.5, Format: show.Percent},
		Regions:     []figure.Region{{From: float64(p.span.low), To: float64(p.span.high), Label: "your range", Style: draw.Input}},
		Rules:       []figure.Rule{{At: p.tolerance, Label: "tolerance", Style: draw.Input + draw.Dashed}},
		Height:      190, Drag: "at", DragAt: middle,
	}
	for i, c := range color.Codecs {
		series := curves()[c]
		series.Style = otherStyles[i%len(otherStyles)] + draw.Thin
		if c == p.chosen.Codec {
			series.Style, series.Quiet = draw.Ink+draw.Thick, false
		} else {
			series.Notes = nil
		}
		plot.Series = append(plot.Series, series)
	}
	return report.Section{
		ID: "by_brightness", Title: "Error against brightness", Gesture: "drag to move the gradient", Half: true,
		Body: []report.Block{plot},
	}
}
