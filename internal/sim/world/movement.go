package world

import (
	"math"

	"ulpscope/internal/elementary"
)

const (
	// MovementTicks is how long a mover walks.
	MovementTicks = 30
	headingStep   = 3 // degrees between the headings that Movement compares
)

// Walk is a mover's trip on one heading. Places are relative to the start.
type Walk struct {
	Asked, Got                 []Point
	AskedVelocity, GotVelocity Point
	Speed, Heading             float64 // as got; Heading is NaN for a mover that stands still
	Error                      float64 // the distance between the two ends, as a share of the trip asked for
}

// Moves is a mover's trip on its own heading, and how other headings fare.
type Moves struct {
	Walk
	Compass    []Walk  // from 0 to 90 degrees
	WorstError float64 // over all of these
	Slowest    float64 // the speed along the coarsest axis at which a step is half a gap: anything slower is lost
}

// Movement steps position += velocity × dt on the plane of the two coarsest axes.
func Movement(s Scene) Moves {
	moves := Moves{Walk: s.walk(s.Heading), WorstError: s.worstWalk(), Slowest: mul(s.Gap()/2, s.Tick)}
	for heading := 0.0; heading <= 90; heading += headingStep {
		moves.Compass = append(moves.Compass, s.walk(heading))
	}
	return moves
}

func (s Scene) walk(heading float64) Walk {
	walk := Walk{Asked: []Point{{}}, Got: []Point{{}}, Heading: math.NaN()}
	walk.Error = s.trip(heading, func(asked, got Point) {
		walk.Asked = append(walk.Asked, asked)
		walk.Got = append(walk.Got, got)
	})
	end, rate := walk.Got[MovementTicks], s.Tick/MovementTicks
	walk.AskedVelocity = Point{mul(walk.Asked[MovementTicks].X, rate), mul(walk.Asked[MovementTicks].Y, rate)}
	walk.GotVelocity = Point{mul(end.X, rate), mul(end.Y, rate)}
	walk.Speed = walk.GotVelocity.length()
	if walk.Speed > 0 && !math.IsInf(walk.Speed, 0) {
		if s.Speed < 0 {
			end = Point{}.sub(end)
		}
		// Of the angles that name this direction, give the one nearest to that asked for.
		walk.Heading = heading + math.Remainder(elementary.Atan2Degrees(end.Y, end.X)-heading, 360)
	}
	return walk
}

func (s Scene) worstWalk() float64 {
	ignore := func(_, _ Point) {}
	worst := s.trip(s.Heading, ignore)
	for heading := 0.0; heading <= 90; heading += headingStep {
		worst = max(worst, s.trip(heading, ignore))
	}
	return worst
}

// trip reports each tick to visit, and returns the error at the end as a share of the trip.
func (s Scene) trip(heading float64, visit func(asked, got Point)) float64 {
	velocity := bearing(heading).Scale(s.Speed)
	step := s.Space.scale(velocity, 1/s.Tick)
	position := s.Site
	var asked, got Point
	for tick := 1.0; tick <= MovementTicks; tick++ {
		position = s.Space.move(position, step)
		asked = Point{mul(velocity[0], tick) / s.Tick, mul(velocity[1], tick) / s.Tick}
		got = Point{position[0] - s.Site[0], position[1] - s.Site[1]}
		visit(asked, got)
	}
	if s.Speed == 0 {
		return 0
	}
	return worse(0, got.distance(asked)/asked.length())
}
