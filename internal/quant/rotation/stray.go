package rotation

import "ulpscope/internal/elementary"

// A Stray is a value that should lie along an axis, or turn about one, and how far from that it comes back.
type Stray struct {
	Input   Vec
	Axis    int
	Degrees float64
}

// Stray returns the worst of them: of both ways along each axis, or of every whole degree about it.
func (c *Codec) Stray() Stray { return c.stray() }

// Steady reports whether a value at rest stays at rest, and one on an axis stays on it.
func (c *Codec) Steady() bool {
	return c.Error(c.Kind.Family.Rest()) <= Negligible && c.Stray().Degrees <= Negligible
}

func (c *Codec) findStray() (worst Stray) {
	try := func(v Vec, axis int, degrees float64) {
		if degrees > worst.Degrees {
			worst = Stray{v, axis, degrees}
		}
	}
	for axis := range 3 {
		if c.Kind.Family == Direction {
			var up, down Vec
			up[axis], down[axis] = 1, -1
			try(up, axis, c.Error(up))
			try(down, axis, c.Error(down))
			continue
		}
		for angle := -179.0; angle <= 180; angle++ {
			q := FromAxisAngle(Axis(axis), angle).Round()
			back := c.RoundTrip(q).Exact()
			across := elementary.Hypot(back[(axis+1)%3], back[(axis+2)%3])
			along := elementary.Hypot(back[axis], back[3])
			try(q, axis, Rotation.degrees(elementary.Atan2(across, along)))
		}
	}
	return worst
}
