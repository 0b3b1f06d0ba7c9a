package world

import (
	"fmt"
	"math"
	"math/big"

	"ulpscope/internal/ieee"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
	sim "ulpscope/internal/sim/world"
	"ulpscope/internal/tool"
)

// place is a distance request, read once for every view. Without a position it is the origin.
type place struct {
	ruler
	args     tool.Args
	env      tool.Env
	format   ieee.Format
	stored   [3]ieee.Value
	largest  ieee.Value // of the stored magnitudes
	distance float64    // the same, for pictures
	gap      *big.Rat   // at largest; never modified
	dt       ieee.Value

	scene sim.Scene
	// stretch is 1 unless the format is too precise to simulate. Then the scene is in float64, this many times
	// nearer the origin, where the gap is the same.
	stretch float64
}

func placeOf(a tool.Args, env tool.Env) (place, error) {
	f := tool.ChosenFormat(a)
	dt, err := frameTime(a)
	if err != nil {
		return place{}, err
	}
	standIn, zero := sim.StandIn(f), f.Zero(false)
	p := place{
		ruler: ruler{a.Metres()}, args: a, env: env, format: f, dt: dt,
		stored:  [3]ieee.Value{zero, zero, zero},
		largest: zero,
		stretch: math.Ldexp(1, f.Precision()-standIn.Precision()),
	}
	var site sim.Vec
	farthest := standIn.Max().Float64()
	for i, typed := range a.Numbers("at") {
		p.stored[i] = nearest(f, typed.Real)
		size := p.stored[i].Abs()
		if order, _ := ieee.Compare(size, p.largest); order > 0 {
			p.largest = size
		}
		site[i] = min(size.Float64()/p.stretch, farthest)
	}
	p.distance = p.largest.Float64()
	p.gap = p.largest.Gap()
	p.scene = sceneOf(a, sim.SiteAt(site))
	return p, nil
}

func sceneOf(a tool.Args, site sim.Vec) sim.Scene {
	f, drawing := tool.ChosenFormat(a), a.Text("drawing")
	return sim.Scene{
		Space:          sim.SpaceOf(f),
		Site:           site,
		CameraRelative: drawing == drawnRelative,
		FloatGPU:       drawing == drawnInFloats || drawing == drawnRelative && finerThanFloat(f),
		Metre:          1 / a.Metres(),
		Tolerance:      a.Float("tolerance"),
		Arm:            a.Float("arm"),
		Focal:          sim.FocalLength(a.Float("fov"), a.Float("width")),
		Size:           a.Float("size"),
		Piece:          a.Float("piece"),
		Thickness:      a.Float("thickness"),
		Epsilon:        a.Float("epsilon"),
		Speed:          a.Float("speed"),
		Heading:        a.Float("heading"),
		Tick:           a.Float("tick"),
	}
}

// drawnRelative is the scene as sceneOf gives it when drawing relative to the camera.
func (p place) drawnRelative() sim.Scene {
	scene := p.scene.Relative()
	scene.FloatGPU = finerThanFloat(p.format)
	return scene
}

func finerThanFloat(f ieee.Format) bool { return f.Precision() > ieee.F32.Precision() }

// where names the place in a sentence, after "at".
func (p place) where() string {
	if p.largest.Class() == ieee.ClassZero {
		return "the origin"
	}
	return p.exactLength(p.largest.Real().Rat())
}

func (p place) pastTolerance() bool { return p.gap.Cmp(p.args.Rat("tolerance")) > 0 }

func (p place) gapCell(f ieee.Format, x float64) report.Cell {
	gap := gapAt(f, x)
	if math.IsNaN(gap) {
		return report.Cell{Data: gap, Text: "out of range", Tone: report.Muted}
	}
	return report.Cell{Data: gap, Text: p.length(gap), Tone: tone(gap > p.scene.Tolerance)}
}

func (p place) warnOfStandIn(r *report.Report) {
	standIn := sim.StandIn(p.format)
	if standIn == p.format {
		return
	}
	r.Warn(report.Warning{
		Code: "stand-in", Title: fmt.Sprintf("The symptoms are simulated in %s.", standIn.Name),
		Message: fmt.Sprintf("The models need a signed format that fits in a double, "+
			"so they run where %s has the same gap as %s has here, "+
			"or as near to that as it reaches. The stored values, gap, real speed and jitter are for %[2]s itself.",
			standIn.Name, p.format.Name),
	})
}

func pixelText(pixels float64) string {
	if math.IsInf(pixels, 0) {
		return "off screen"
	}
	return show.Sig(pixels, 3) + "\u00a0px"
}

// roughPixels is pixelText without digits for what no eye could see.
func roughPixels(pixels float64) string {
	if pixels > 0 && pixels < 0.001 {
		return "<" + pixelText(0.001)
	}
	return pixelText(pixels)
}
