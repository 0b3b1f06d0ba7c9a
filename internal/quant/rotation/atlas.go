package rotation

import (
	"context"
	"math"
	"math/rand/v2"

	"ulpscope/internal/elementary"
	"ulpscope/internal/pace"
)

// OnSphere maps a point of the unit disc to the half sphere with z ≥ 0, or else z ≤ 0, keeping areas.
// Points beyond the rim carry on into the other half.
func OnSphere(x, y float64, front bool) Exact {
	r2 := min(float64(x*x)+float64(y*y), 2)
	k := math.Sqrt(2 - r2)
	if front {
		return Exact{x * k, y * k, 1 - r2}
	}
	return Exact{x * k, y * k, r2 - 1}
}

// OnDisc undoes OnSphere for a unit vector.
func OnDisc(v Exact) (x, y float64, front bool) {
	k := math.Sqrt(1 + math.Abs(v[2]))
	return v[0] / k, v[1] / k, v[2] >= 0
}

// Samples behind each square of a map, and each point of a profile.
const (
	mapSamples     = 256
	ProfileSamples = 2048
)

// AngleSpread is how far the turns behind a map or a profile stray from the angle named. At one
// exact angle w is fixed, and whether it happens to fall on a code would swamp the picture.
const AngleSpread = 1.5

func turnNear(axis Exact, degrees float64, random *rand.PCG) Exact {
	return FromAxisAngle(axis, degrees+float64(AngleSpread*signedUnit(random)))
}

// Map returns the mean error in each square of a grid over OnSphere's disc, by rows from y = 1 down.
// Squares outside the disc hold NaN. For a rotation codec, a point is the axis of a turn by degrees.
func (c *Codec) Map(ctx context.Context, side int, front bool, degrees float64) ([]float64, error) {
	random := rand.NewPCG(1, 0x6d6170)
	half := 1 / float64(side)
	means := make([]float64, side*side)
	for i := range means {
		if i%(stepsPerYield/mapSamples) == 0 {
			if err := pace.Yield(ctx); err != nil {
				return nil, err
			}
		}
		x, y := float64(2*(i%side)+1)*half-1, 1-float64(2*(i/side)+1)*half
		if elementary.Hypot(x, y) > 1 {
			means[i] = math.NaN()
			continue
		}
		for range mapSamples {
			v := OnSphere(x+float64(half*signedUnit(random)), y+float64(half*signedUnit(random)), front)
			if c.Kind.Family == Rotation {
				v = turnNear(v, degrees, random)
			}
			means[i] += c.Error(v.Round()) / mapSamples
		}
	}
	return denoised(means, side), nil
}

// denoised averages each square with the neighbours that differ from it by no more than sampling
// explains, so that noise is not mistaken for a pattern and real edges stay sharp.
func denoised(means []float64, side int) []float64 {
	const noise = 0.1 // about three standard errors of the difference between two squares
	smooth := make([]float64, len(means))
	for i, mean := range means {
		sum, count := 0.0, 0.0
		for row := max(i/side-1, 0); row <= min(i/side+1, side-1); row++ {
			for column := max(i%side-1, 0); column <= min(i%side+1, side-1); column++ {
				if other := means[row*side+column]; math.Abs(other-mean) <= noise*mean {
					sum += other
					count++
				}
			}
		}
		smooth[i] = sum / count // NaN outside the disc, as before
	}
	return smooth
}

// Profile is a rotation codec's error against the angle of the turn, over evenly spread axes.
type Profile struct{ Angles, Mean, Highest []float64 }

// Profile samples turns from 0° to 180°.
func (c *Codec) Profile(ctx context.Context) (p Profile, err error) {
	axes, random := Direction.uniform(), rand.NewPCG(2, 0x6d6170)
	for angle := 0.0; angle <= 180; angle += 2 * AngleSpread {
		if err := pace.Yield(ctx); err != nil {
			return Profile{}, err
		}
		var mean, highest float64
		for range ProfileSamples {
			degrees := c.Error(turnNear(axes().Exact(), angle, random).Round())
			mean += degrees / ProfileSamples
			highest = max(highest, degrees)
		}
		p.Angles = append(p.Angles, angle)
		p.Mean = append(p.Mean, mean)
		p.Highest = append(p.Highest, highest)
	}
	return p, nil
}
