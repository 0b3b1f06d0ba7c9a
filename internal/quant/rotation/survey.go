package rotation

import (
	"context"
	"math"
	"math/rand/v2"

	"ulpscope/internal/pace"
)

// uniform returns a seeded stream of unit inputs, spread evenly over all rotations or directions.
func (f Family) uniform() func() Vec {
	random := rand.NewPCG(0x756e69, 0x666f726d)
	disc := func() (x, y, r2 float64) {
		for {
			x, y = signedUnit(random), signedUnit(random)
			if r2 = float64(x*x) + float64(y*y); r2 < 1 && r2 > 0 {
				return x, y, r2
			}
		}
	}
	// Marsaglia's methods need only square roots, which are the same on every processor.
	return func() Vec {
		x, y, r2 := disc()
		if f == Direction {
			k := 2 * math.Sqrt(1-r2)
			return Exact{x * k, y * k, 1 - float64(2*r2)}.Round()
		}
		z, w, s2 := disc()
		k := math.Sqrt((1 - r2) / s2)
		return Exact{x, y, z * k, w * k}.Round()
	}
}

// Survey describes what happens to inputs drawn evenly from all rotations or directions.
type Survey struct {
	Count     int
	Mean      float64 // degrees
	Histogram []int   // counts of errors in equal bins from 0 to the codec's Bound

	Restless Tendency // the output, sent again, comes back different
	Flipped  Tendency // the output is nearer −q than q
}

// Tendency counts the inputs that do something.
type Tendency struct {
	Count   int
	Example Vec // the one that does it most
	most    float64
}

func (t *Tendency) add(v Vec, size float64) {
	t.Count++
	if size > t.most {
		t.Example, t.most = v, size
	}
}

// Negligible is a turn, in degrees, that rounding the components to float32 can explain.
const Negligible = 2e-5

const histogramBins = 48

// Survey sends count seeded inputs through the codec.
func (c *Codec) Survey(ctx context.Context, count int) (Survey, error) {
	family, bound := c.Kind.Family, c.Bound()
	s := Survey{Count: count, Histogram: make([]int, histogramBins)}
	next := family.uniform()
	for i := range count {
		if i%stepsPerYield == 0 {
			if err := pace.Yield(ctx); err != nil {
				return Survey{}, err
			}
		}
		v := next()
		code := c.Encode(v)
		out := c.Decode(code)
		degrees := family.Degrees(v, out)
		s.Mean += degrees
		s.Histogram[min(int(degrees/bound*histogramBins), histogramBins-1)]++
		if again := c.Encode(out); again != code {
			if moved := family.Degrees(out, c.Decode(again)); moved > Negligible {
				s.Restless.add(v, moved)
			}
		}
		if family == Rotation && v.Exact().Dot(out.Exact()) < 0 {
			s.Flipped.add(v, 1)
		}
	}
	// A sample this size does not settle more digits than a float32 holds.
	s.Mean = float64(float32(s.Mean / float64(count)))
	return s, nil
}
