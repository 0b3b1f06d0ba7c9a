package draw

import (
	"math"
	"strings"

	"ulpscope/internal/show"
)

// Scale maps the values From to To onto the pixels Start to End.
type Scale struct {
	From, To   float64
	Start, End float64
	Log        bool
}

// Pixel places a value. On a log scale, zero and below give NaN.
func (s Scale) Pixel(value float64) float64 {
	share := (value/2 - s.From/2) / (s.To/2 - s.From/2) // halved, so that the widest range cannot overflow
	if s.Log {
		if value <= 0 {
			return math.NaN()
		}
		from := math.Log(s.From)
		share = (math.Log(value) - from) / (math.Log(s.To) - from)
	}
	return s.Start + share*(s.End-s.Start)
}

// Holds reports whether value lies on the scale.
func (s Scale) Holds(value float64) bool {
	return value >= s.From && value <= s.To || math.Abs(s.Pixel(value)-(s.Start+s.End)/2) <= math.Abs(s.End-s.Start)/2+0.5
}

// Ticks returns round values on the scale, at least about spacing pixels apart.
func (s Scale) Ticks(spacing float64) []float64 {
	most := max(2, math.Abs(s.End-s.Start)/spacing)
	if s.Log && s.To >= 10*s.From {
		return decades(s.From, s.To, most)
	}
	return Multiples(s.From, s.To, most)
}

// Multiples returns the multiples in [from, to] of a round step that makes at most most intervals.
func Multiples(from, to, most float64) []float64 {
	rough := to/most - from/most
	if !(rough > 1e-300) || math.IsInf(rough, 0) {
		return nil
	}
	decade := math.Pow10(int(math.Floor(math.Log10(rough))))
	step := 10 * decade
	for _, factor := range []float64{5, 2, 1} {
		if factor*decade >= rough*(1-1e-9) {
			step = factor * decade
		}
	}
	var values []float64
	first := math.Ceil(from/step - 1e-9)
	digits := 15
	if math.Abs(first)+most < 1e10 {
		digits = 12 // enough for every multiple, and much quicker to round to
	}
	for i := 0.0; i <= most+1 && (first+i)*step <= to+step*1e-9; i++ {
		values = append(values, show.Round((first+i)*step, digits)+0) // +0 turns −0 into 0
	}
	return values
}

func decades(from, to, most float64) []float64 {
	low, high := int(math.Ceil(math.Log10(from)-1e-9)), int(math.Floor(math.Log10(to)+1e-9))
	factors := []float64{1}
	if 3*math.Log10(to/from) <= most {
		factors = []float64{1, 2, 5}
	}
	stride := max(1, int(math.Ceil(float64(high-low)/most)))
	var values []float64
	for power := low - 1; power <= high; power++ {
		for _, factor := range factors {
			if value := show.Round(factor*math.Pow10(power), 2); power%stride == 0 && value >= from*(1-1e-9) && value <= to*(1+1e-9) {
				values = append(values, value)
			}
		}
	}
	return values
}

// Track offers the scale's values to a pointer, each with just the digits that tell it from its neighbours.
func (s Scale) Track() Track {
	const intervals = 160
	stops := make([]byte, 0, 8*intervals)
	logFrom := math.Log(s.From)
	span := math.Log(s.To) - logFrom
	for i := range intervals + 1 {
		share := float64(i) / intervals
		value, step := s.From*(1-share)+s.To*share, s.To/intervals-s.From/intervals
		if s.Log {
			value = math.Exp(logFrom + share*span)
			step = value * span / intervals
		}
		digits := math.Floor(math.Log10(math.Abs(value))) - math.Floor(math.Log10(step)) + 1
		if !(digits >= 1) {
			value, digits = 0, 1
		}
		stops = append(show.AppendTyped(stops, show.Round(value, int(min(digits, 17)))), ' ')
	}
	return Track{Start: s.Start, End: s.End, Stops: strings.Fields(string(stops))}
}
