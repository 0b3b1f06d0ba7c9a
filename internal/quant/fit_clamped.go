package quant

import "math"

// FitClamped returns the affine codec of width bits that has the least worst error once its ends may clamp, and
// that error in real arithmetic. It returns nil if none of those that it tries brings back every one of keep.
// Levels are multiples of the step, so leaving an end a little over half a step away can allow a much finer one.
func FitClamped(low, high float32, width int, keep ...float32) (best *Codec, worst float64) {
	from, to, last := float64(low), float64(high), math.Ldexp(1, width)-1
	worst = math.Inf(1)
	try := func(scale float32) {
		step := float64(scale)
		first := math.Round(((from+to)/step - last) / 2)
		miss := max(step/2, float64(first*step)-from, to-float64((first+last)*step))
		if !(step > 0 && miss < worst && math.Abs(first) < MaxCode) || !keeps(&fixed{resolution: scale}, keep) {
			return
		}
		// Adding a zero point would round, and could push the error past half a step.
		c := Valid(Spec{Codec: "affine", Min: low, Max: high, Scale: scale, QMin: int64(first), QMax: int64(first + last)})
		if c != nil && c.Keeps(keep...) {
			best, worst = c, miss
		}
	}
	ideal := (to - from) / (last + 1)
	for offset := -2.0; offset <= 2; offset++ {
		// For one first level the error is the greatest of three lines in the step, and least where two cross.
		first := math.Floor(from/ideal) + offset
		for _, step := range []float64{from / (first - 0.5), to / (first + last + 0.5), (from + to) / (first + first + last)} {
			try(float32(step))
			for _, x := range keep { // and the nearest steps that put a level on x
				size := float64(abs(x))
				try(float32(size / math.Floor(size/step)))
				try(float32(size / math.Ceil(size/step)))
			}
		}
	}
	return best, worst
}
