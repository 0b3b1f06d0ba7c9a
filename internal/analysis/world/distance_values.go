package world

import (
	"math"
	"math/big"

	"ulpscope/internal/ieee"
	"ulpscope/internal/report"
	sim "ulpscope/internal/sim/world"
)

// exactValues adds what every view reports. Only the overview has room to show them all.
func (p place) exactValues(r *report.Report) {
	const mostShown = 5
	holds := firstGapAbove(p.format, p.args.Rat("tolerance"), "safe_distance", "Tolerance holds to", p.exactLengthDown)
	holds.Note = "symptoms can start sooner"
	values := []report.Value{holds}
	if p.args.Has("at") {
		stored := []any{report.Stored(p.stored[0]), report.Stored(p.stored[1]), report.Stored(p.stored[2])}
		r.Set("stored", stored, report.Exact)
		r.Set("digits", reliableDigits(p.largest), report.Exact)
		gap := report.Value{
			Key: "ulp", Data: report.Result(p.gap), Known: report.Exact,
			Label: "Gap (ULP)", Text: p.exactLength(p.gap), Tone: tone(p.pastTolerance()),
		}
		values = []report.Value{gap, holds, p.actualSpeed(), p.jitter()}
	}
	for _, value := range values {
		hasRoom := p.args.Text("view") == "overview" || value.Key == "ulp" && len(r.Headline()) < mostShown
		if !hasRoom {
			value.Label = ""
		}
		r.Show(value)
	}
}

// reliableDigits counts v's leading decimal digits whose place is worth at least its gap.
func reliableDigits(v ieee.Value) int {
	if v.Class() == ieee.ClassZero {
		return 0
	}
	return max(0, decade(v.Real().Abs)+1+decade(new(big.Rat).Inv(v.Gap())))
}

// gotSpeed returns (fl(p + fl(fl(speed) × fl(1/tick))) − p) × tick.
func (p place) gotSpeed() ieee.Real {
	step, _ := p.format.Mul(nearest(p.format, p.args.Number("speed").Real), p.dt, ieee.NearestEven)
	next, _ := p.format.Add(p.largest, step, ieee.NearestEven)
	if !next.IsFinite() {
		return next.Real()
	}
	moved := new(big.Rat).Sub(next.Real().Rat(), p.largest.Real().Rat())
	return ieee.FromRat(moved.Mul(moved, p.args.Rat("tick")))
}

func (p place) actualSpeed() report.Value {
	got, asked := p.gotSpeed(), p.scene.Speed
	isClose := math.Abs(got.Float64()-asked) <= sim.VelocityLimit*math.Abs(asked)
	value := report.Value{
		Key: "actual_speed", Data: got.Float64(), Known: report.Exact,
		Label: "Speed along one axis", Text: "overflows", Note: "asked for " + p.speed(asked), Tone: tone(!isClose),
	}
	if got.Class == ieee.Finite {
		value.Data = report.Result(got.Rat())
		value.Text = p.exactLength(got.Rat()) + "/s"
	}
	return value
}

// jitter is gap / arm × the focal length.
func (p place) jitter() report.Value {
	pixels := new(big.Rat).SetFloat64(sim.FocalLength(p.args.Float("fov"), 1))
	pixels.Mul(pixels, p.args.Rat("width"))
	pixels.Mul(pixels, p.gap)
	pixels.Quo(pixels, p.args.Rat("arm"))
	return report.Value{
		Key: "jitter_pixels", Data: report.Result(pixels), Known: report.Modelled,
		Label: "One gap, on screen", Text: inWords(pixels, roughPixels, "px"),
		Note: p.length(p.scene.Arm) + " from the eye", Tone: tone(approx(pixels) > sim.PixelLimit),
	}
}
