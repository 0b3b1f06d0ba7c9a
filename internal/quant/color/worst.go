package color

import "math"

// Worst is the most that a format does to any colour in a range, and a colour that it does it to.
type Worst struct {
	Share   float64 // of the colour's brightness
	Witness RGB
}

// Worst returns the greatest Error among all float32 colours that have no negative channel, and a brightness from
// low to high. low must be above 0.
func (c *Codec) Worst(low, high float32) Worst {
	worst := Worst{c.Error(Grey(high)), Grey(high)} // past the ceiling, error only grows
	for v := range c.scheme.suspects(low, high) {
		if share := c.Error(v); share > worst.Share {
			worst = Worst{share, v}
		}
	}
	return worst
}

// WorstTint returns the greatest Tint among all float32 greys from low to high.
func (c *Codec) WorstTint(low, high float32) Worst {
	worst := Worst{c.Tint(low), Grey(low)}
	for x := range c.scheme.tinted(low, high) {
		if share := c.Tint(x); share > worst.Share {
			worst = Worst{share, Grey(x)}
		}
	}
	return worst
}

// Tint is how far apart the channels of the grey x come back, as a share of x.
func (c *Codec) Tint(x float32) float64 {
	y := c.RoundTrip(Grey(x))
	least, most := min(y[0], y[1], y[2]), max(y[0], y[1], y[2])
	if least == most {
		return 0
	}
	return (float64(most) - float64(least)) / float64(x)
}

// before is the float32 below a positive x.
func before(x float32) float32 { return math.Nextafter32(x, 0) }
