package rotation

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"ulpscope/internal/pace"
)

// Worst is the greatest error that a search found. A greater one may exist, up to the codec's Bound.
type Worst struct {
	Degrees float64
	Witness Vec // a unit input, rounded to float32, that loses that much
}

// round is one heat of a race: every climber takes its steps, and the best go on to the next.
type round struct{ climbers, steps int }

var (
	fullRounds  = []round{{32768, 0}, {2048, 128}, {256, 1024}, {64, 6144}, {16, 16384}, {4, 32768}}
	shortRounds = []round{{32768, 0}, {1024, 128}, {128, 1024}, {16, 8192}}
)

// closeEnough is the share of the bound past which more searching cannot be worth the wait.
const closeEnough = 0.997

const stepsPerYield = 4096

// Search hunts for the codec's worst input among the corners of its cells. It is seeded, and uses
// only arithmetic that is the same on every processor. progress is told the worst so far.
func (c *Codec) Search(ctx context.Context, progress func(done float64, sofar Worst)) (Worst, error) {
	if c.Kind.roundsTwice {
		return c.search(ctx, fullRounds, 1, progress)
	}
	return c.search(ctx, shortRounds, 1, progress)
}

func (c *Codec) search(ctx context.Context, rounds []round, seed uint64, progress func(float64, Worst)) (Worst, error) {
	s := searcher{codec: c, chart: c.scheme.chart(), random: rand.NewPCG(seed, 0x73636f7065)}
	climbers := make([]climber, rounds[0].climbers)
	for i := range climbers {
		climbers[i] = s.start()
	}
	total := len(climbers)
	for _, r := range rounds {
		total += r.climbers * r.steps
	}
	for _, r := range rounds {
		climbers = climbers[:r.climbers]
		for i := range climbers {
			for range r.steps {
				if next := s.step(climbers[i]); next.score >= climbers[i].score {
					climbers[i] = next
				}
				if s.tried%stepsPerYield != 0 {
					continue
				}
				if err := pace.Yield(ctx); err != nil {
					return Worst{}, err
				}
				progress(float64(s.tried)/float64(total), s.worst())
			}
		}
		if r.steps > 0 && s.worst().Degrees >= closeEnough*c.Bound() {
			break
		}
		slices.SortFunc(climbers, func(a, b climber) int { return cmp.Compare(b.score, a.score) })
	}
	return s.worst(), nil
}

// climber is a place on a chart, and how bad the input there is.
type climber struct {
	patch int
	t     [3]float64
	nudge [3]float64 // how far each coordinate sits from its wall
	score float64
}

type searcher struct {
	codec  *Codec
	chart  chart
	random *rand.PCG
	tried  int
	best   climber
}

func (s *searcher) worst() Worst {
	witness := s.chart.lift(s.best.patch, s.best.t).Round()
	return Worst{Degrees: s.codec.Error(witness), Witness: witness}
}

// start returns a random corner. Some lie close to a patch's centre, which is where clamping begins.
func (s *searcher) start() climber {
	c := climber{patch: int(s.random.Uint64() % uint64(s.chart.patches))}
	radius := 1.0
	if s.tried%16 == 0 {
		radius = powerOfHalf(s.random.Uint64() % 10)
	}
	for axis := range s.chart.axes {
		c.nudge[axis] = s.nudge()
		c.t[axis] = inChart(s.chart.wall(c.patch, axis, float64(radius*signedUnit(s.random))) + c.nudge[axis])
	}
	return s.scored(c)
}

// step moves some coordinates, by any distance from the whole chart down to one float32. Most moves
// end beside a wall, on the same side as before. The free ones reach corners that the sphere or a
// patch's edge cuts off.
func (s *searcher) step(c climber) climber {
	// One random number makes every choice, each from bits of its own.
	dice := s.random.Uint64()
	roll := func(shift, bits int) uint64 { return dice >> shift & (1<<bits - 1) }
	axes := uint64(s.chart.axes)
	moving := 1 + roll(0, 16)%(1<<axes-1) // a bit for each axis, and never none
	free := roll(16, 3) == 0
	renudge := roll(19, 2) == 0
	radius := powerOfHalf(2 + roll(32, 32)%12)
	if free || renudge {
		radius = powerOfHalf(roll(32, 32) % 27)
	}
	if roll(21, 3) == 0 {
		// Most codecs treat their axes alike, so a place that is bad on one is bad on another.
		from, to := roll(24, 4)%axes, roll(28, 4)%axes
		c.t[to], c.nudge[to] = c.t[from], c.nudge[from]
		moving &^= 1<<from | 1<<to
	}
	for axis := range s.chart.axes {
		if moving>>axis&1 == 0 {
			continue
		}
		t := c.t[axis] + float64(radius*signedUnit(s.random))
		if renudge {
			c.nudge[axis] = s.nudge()
		}
		if !free {
			t = s.chart.wall(c.patch, axis, t) + c.nudge[axis]
		}
		c.t[axis] = inChart(t)
	}
	return s.scored(c)
}

// nudge is a distance from a wall, to either side, of up to a few float32s.
func (s *searcher) nudge() float64 {
	n := signedUnit(s.random)
	return float64(n * math.Abs(n) * 4 * eps)
}

func inChart(t float64) float64 { return max(-1, min(t, 1)) }

// scored rates an input by sin² of its angle, continued past 90° so that it keeps rising.
func (s *searcher) scored(c climber) climber {
	s.tried++
	v := s.chart.lift(c.patch, c.t).Round()
	in, out := v.Exact(), s.codec.RoundTrip(v).Exact()
	sin2, cos := wedge(in, out), in.Dot(out)
	total := sin2 + float64(cos*cos)
	switch {
	case total == 0:
		c.score = 2
	case cos < 0 && s.codec.Kind.Family == Direction:
		c.score = 2 - sin2/total
	default:
		c.score = sin2 / total
	}
	if c.score > s.best.score {
		s.best = c
	}
	return c
}

func powerOfHalf(n uint64) float64 { return math.Float64frombits((1023 - n) << 52) }

// signedUnit is uniform in [−1, 1).
func signedUnit(random *rand.PCG) float64 {
	return float64(float64(int64(random.Uint64())>>11) * 0x1p-52)
}
