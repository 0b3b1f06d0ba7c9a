package formula

import (
	"context"
	"fmt"
	"math"
	"slices"

	"ulpscope/internal/draw"
	"ulpscope/internal/figure"
	"ulpscope/internal/formula/search"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
)

// pictures are the float and the real result near the chosen point.
type pictures struct {
	axes      []search.Axis
	magnified int
	floats    []float64
	reals     []float64
}

const (
	imageCells = 56
	lineCells  = 240
)

// independent returns the free components that are not tied to others in a unit vector.
func (p *page) independent() []int {
	return slices.DeleteFunc(p.Free(), func(c int) bool {
		_, isUnit := p.Domain.UnitAt(c)
		return isUnit
	})
}

// pictureComponents chooses what the pictures span: a vector's first two components, else the first two that vary.
func (p *page) pictureComponents() []int {
	free := p.independent()
	for i := 1; i < len(free); i++ {
		if p.Program.InputAt(free[i]) == p.Program.InputAt(free[i-1]) {
			return free[i-1 : i+1]
		}
	}
	return free[:min(len(free), 2)]
}

// focus is the point that the pictures are drawn around. A jump would hide the banding that they are there to show.
func (p *page) focus() []float64 {
	if p.at == nil && p.ordinary != nil {
		return p.ordinary
	}
	return p.chosen.Point
}

// window returns axes around the focus, over each range halved so many times.
func (p *page) window(components []int, halvings, cells int) []search.Axis {
	var axes []search.Axis
	for _, c := range components {
		low, high := p.Domain.Low[c], p.Domain.High[c]
		reach := math.Ldexp(float64(high/2)-float64(low/2), -halvings)
		centre := min(max(p.focus()[c], low+reach), high-reach)
		// Fewer values than a few cells' worth would show nothing at all.
		reach = max(reach, 4*p.Domain.Precision.Spacing(centre))
		from, to := max(centre-reach, low), min(centre+reach, high)
		axes = append(axes, search.Axis{Component: c, From: from, To: to, Cells: cells})
	}
	return axes
}

func (p *page) paint(ctx context.Context) (pictures, error) {
	components := p.pictureComponents()
	if len(components) == 0 || p.witness == nil {
		return pictures{}, nil
	}
	result := pictures{magnified: int(p.args.Int("magnify"))}
	var err error
	if !p.args.Has("magnify") {
		if result.magnified, err = p.revealingMagnification(ctx, components); err != nil {
			return result, err
		}
	}
	cells := lineCells
	if len(components) == 2 {
		cells = imageCells
	}
	result.axes = p.window(components, result.magnified, cells)
	result.floats, result.reals, err = p.render(ctx, result.axes)
	return result, err
}

// render gives one number for each cell: the result, or the mean of its components.
func (p *page) render(ctx context.Context, axes []search.Axis) (floats, reals []float64, err error) {
	image, err := search.Render(ctx, p.Task, p.focus(), axes...)
	means := func(cells [][]float64) []float64 {
		values := make([]float64, len(cells))
		for i, components := range cells {
			for _, x := range components {
				values[i] += x / float64(len(components))
			}
		}
		return values
	}
	return means(image.Floats), means(image.Reals), err
}

// revealingMagnification closes in until the error is a visible part of how much the real result varies in view.
func (p *page) revealingMagnification(ctx context.Context, components []int) (int, error) {
	const visible = 0.03
	cells := 64
	if len(components) == 2 {
		cells = 8
	}
	for halvings := range p.Domain.Precision.Bits() {
		floats, reals, err := p.render(ctx, p.window(components, halvings, cells))
		if err != nil {
			return 0, err
		}
		low, high := finiteRange(reals)
		var miss float64
		for i, x := range floats {
			if difference := math.Abs(x - reals[i]); !math.IsNaN(reals[i]) {
				miss += shareOf(difference, high-low) / float64(len(floats))
			}
		}
		if miss < visible {
			continue
		}
		if smooth, err := p.smooth(ctx, p.window(components[:1], halvings, 0)[0]); smooth || err != nil {
			return halvings, err
		}
	}
	return 0, nil
}

// smooth reports whether neighbouring cells along an axis have anything in common. A wider view shows only noise.
// It looks at two numbers of cells, since a wave can happen to keep step with one.
func (p *page) smooth(ctx context.Context, axis search.Axis) (bool, error) {
	for _, axis.Cells = range []int{47, 61} {
		_, reals, err := p.render(ctx, []search.Axis{axis})
		if low, high := finiteRange(reals); err != nil || roughness(reals) > (high-low)/8 {
			return false, err
		}
	}
	return true, nil
}

// roughness is the mean change from one value to the next.
func roughness(values []float64) float64 {
	var sum float64
	for i := 1; i < len(values); i++ {
		if change := math.Abs(values[i] - values[i-1]); !math.IsNaN(change) {
			sum += change
		}
	}
	return sum / float64(len(values))
}

func finiteRange(values []float64) (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for _, x := range values {
		if x-x == 0 {
			low, high = min(low, x), max(high, x)
		}
	}
	return low, high
}

func (p *page) figureAxis(axis search.Axis) figure.Axis {
	return figure.Axis{Label: p.Program.ComponentName(axis.Component), From: axis.From, To: axis.To}
}

func (p *page) pictureSections() []report.Section {
	view := p.pictures
	if view.axes == nil {
		return nil
	}
	section := report.Section{
		ID: "picture", Title: "Float beside real", Hint: "the whole range", Half: true,
		Body: []report.Block{p.comparison()},
	}
	offer := func(label string, halvings int) {
		link := report.Link{Label: label, URL: p.args.With("magnify", fmt.Sprint(halvings))}
		section.Actions = append(section.Actions, link)
	}
	if view.magnified > 0 {
		section.Hint = "magnified " + show.Roughly(math.Ldexp(1, view.magnified)) + "×"
		offer("Zoom out", max(view.magnified-2, 0))
	}
	if view.magnified+2 <= p.Domain.Precision.Bits() {
		offer("Zoom in", view.magnified+2)
	}
	return []report.Section{section}
}

func (p *page) comparison() report.Figure {
	view := p.pictures
	description := "The result in floats beside the result in real numbers"
	if len(p.Program.Results) > 1 {
		description += ", as the mean of its components"
	}
	if len(view.axes) == 2 {
		low, high := finiteRange(view.reals)
		if !(low < high) {
			low, high = finiteRange(slices.Concat(view.reals, view.floats))
		}
		return figure.Raster{
			Description: description + ".", Columns: imageCells,
			X: p.figureAxis(view.axes[0]), Y: p.figureAxis(view.axes[1]),
			Panels: []figure.Panel{
				{Title: "In floats", Values: view.floats}, {Title: "In real numbers", Values: view.reals},
			},
			Scale: figure.Axis{From: low, To: high}, Missing: "NaN or ∞",
		}
	}
	xs := make([]float64, lineCells)
	for i := range xs {
		xs[i] = view.axes[0].At(float64(i) + 0.5)
	}
	return figure.Plot{
		Description: description + ".", X: p.figureAxis(view.axes[0]), Y: figure.Axis{Label: "result"}, Height: 170,
		Empty: "No finite result was found here.",
		Series: []figure.Series{
			{Name: "real numbers", Style: draw.Good, X: xs, Y: view.reals, Quiet: true},
			{Name: "floats", Style: draw.Bad, Form: figure.Steps, X: xs, Y: view.floats},
		},
	}
}

// shareOf returns part / whole, which is at most 1, and is 1 for a part that is NaN.
func shareOf(part, whole float64) float64 {
	switch {
	case part == 0:
		return 0
	case part < whole:
		return part / whole
	}
	return 1
}
