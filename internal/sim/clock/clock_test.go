package clock

import (
	"math"
	"math/big"
	"math/rand/v2"
	"sort"
	"testing"

	"ulpscope/internal/ieee"
)

func TestSumMatchesAFloat32Loop(t *testing.T) {
	ticks := []int64{60, 64, 30, 144, 7}
	if testing.Short() {
		ticks = ticks[:1]
	}
	for _, tick := range ticks {
		summed := Sum(ieee.F32, big.NewRat(tick, 1))
		dt, now, frame := 1/float32(tick), float32(0), int64(0)
		for check := int64(0); now+dt != now; frame++ {
			if frame == check {
				if got := summed.At(big.NewInt(frame)).Float64(); got != float64(now) {
					t.Fatalf("%d Hz, frame %d: %v, want %v", tick, frame, got, now)
				}
				check += 1 + check/50
			}
			now += dt
		}
		if summed.Stall.Float64() != float64(now) || summed.StallFrame.Int64() != frame {
			t.Errorf("%d Hz stalls at %v on frame %v, want %v on %d", tick, summed.Stall, summed.StallFrame, now, frame)
		}
	}
}

// Small formats reach ties, subnormals, saturation and overflow within a few frames.
func TestEveryFrameOfSmallFormats(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	rates := 40
	if testing.Short() {
		rates = 6
	}
	for _, name := range []string{"e5m2", "e4m3fn", "e3m2fn", "e2m3fn", "e2m1fn", "uf10", "bf16", "e2m7", "e3m5", "e2m1"} {
		f, err := ieee.ParseFormat(name)
		if err != nil {
			t.Fatal(err)
		}
		for range rates {
			tick := big.NewRat(1+random.Int64N(1<<random.IntN(12)), 1+random.Int64N(1<<random.IntN(9)))
			checkEveryFrame(t, f, tick, big.NewRat(1+random.Int64N(200), 64))
		}
	}
}

func checkEveryFrame(t *testing.T, f ieee.Format, tick, tolerance *big.Rat) {
	t.Helper()
	summed := Sum(f, tick)
	dt, now := nearest(f, new(big.Rat).Inv(tick)), nearest(f, new(big.Rat))
	stall, off := int64(-1), int64(-1)
	for frame := int64(0); stall < 0 || off < 0; frame++ {
		if got := summed.At(big.NewInt(frame)); got != now {
			t.Fatalf("%v at %v Hz, frame %d: %v, want %v", f, tick, frame, got, now)
		}
		drift := new(big.Rat).Sub(now.Real().Rat(), TrueTime(big.NewInt(frame), tick))
		if off < 0 && (!now.IsFinite() || drift.Abs(drift).Cmp(tolerance) > 0) {
			off = frame
		}
		next, _ := f.Add(now, dt, ieee.NearestEven)
		if stall < 0 && (next == now || !now.IsFinite()) {
			stall = frame
		}
		if stall < 0 {
			now = next
		}
	}
	if summed.StallFrame.Int64() != stall || summed.Stall != now {
		t.Errorf("%v at %v Hz stalls at %v on frame %v, want %v on %d", f, tick, summed.Stall, summed.StallFrame, now, stall)
	}
	if got := summed.FirstOff(tick, tolerance); got.Int64() != off {
		t.Errorf("%v at %v Hz is first off by %v on frame %v, want %d", f, tick, tolerance, got, off)
	}
}

func TestWideClocksStallAtAPowerOfTwo(t *testing.T) {
	for _, f := range []ieee.Format{ieee.F64, ieee.X87, ieee.F128} {
		summed := Sum(f, big.NewRat(64, 1))
		if want := new(big.Int).Lsh(big.NewInt(1), uint(f.Precision())); summed.StallFrame.Cmp(want) != 0 {
			t.Errorf("%v stalls on frame %v, want %v", f, summed.StallFrame, want)
		}
	}
}

func TestFramesRoundsTiesUp(t *testing.T) {
	for _, c := range []struct{ quarters, want int64 }{{0, 0}, {1, 0}, {2, 1}, {10, 3}, {13, 3}} {
		if got := Frames(big.NewRat(c.quarters, 4), big.NewRat(1, 1)); got.Int64() != c.want {
			t.Errorf("%d/4 s is %v frames, want %d", c.quarters, got, c.want)
		}
	}
}

func TestCastClockMatchesALoop(t *testing.T) {
	const first = 86400 * 60
	for i, got := range FrameTimes(Cast{Format: ieee.F32, Tick: big.NewRat(60, 1)}, big.NewInt(first), 100) {
		if want := float32(float64(first+i+1)/60) - float32(float64(first+i)/60); got.Float64() != float64(want) {
			t.Errorf("frame %d lasts %v, want %v", i, got, want)
		}
	}
}

func TestCuresRemoveUnevenFrames(t *testing.T) {
	tick, week := big.NewRat(60, 1), big.NewInt(7*86400*60)
	for name, c := range map[string]struct {
		clock  Clock
		frame  *big.Int
		uneven bool
	}{
		"summed, at the start": {Sum(ieee.F32, tick), new(big.Int), false},
		"summed":               {Sum(ieee.F32, tick), week, true},
		"cast":                 {Cast{Format: ieee.F32, Tick: tick}, week, true},
		"doubles":              {Sum(ieee.F64, tick), week, false},
		"wrapped":              {Cast{ieee.F32, tick, big.NewRat(4096, 1)}, week, false},
	} {
		worst := 0.0
		for _, dt := range FrameTimes(c.clock, c.frame, 60) {
			worst = max(worst, math.Abs(dt.Float64()-1.0/60))
		}
		if worst > 0.001 != c.uneven {
			t.Errorf("%s: frames are off by up to %v s", name, worst)
		}
	}
}

func nearest(f ieee.Format, x *big.Rat) ieee.Value {
	v, _ := f.Round(ieee.FromRat(x), ieee.NearestEven)
	return v
}

func TestReadingsMatchRoundingEachMoment(t *testing.T) {
	for _, start := range []float64{86_400.003, 131_071.97} { // the second crosses into a coarser binade
		readings := Readings(ieee.F32, new(big.Rat).SetFloat64(start), 0.1)
		for later := 0.0001; later < 0.1; later += 0.0013 {
			i := sort.Search(len(readings), func(i int) bool { return readings[i].From > later }) - 1
			if want := float64(float32(start+later)) - start; readings[i].Reads != want {
				t.Errorf("%v after %v it reads %v, want %v", later, start, readings[i].Reads, want)
			}
		}
	}
	if readings := Readings(ieee.F16, big.NewRat(65_504, 1), 20); len(readings) != 2 || readings[1].From != 16 || !math.IsNaN(readings[1].Reads) {
		t.Errorf("at the end of f16: %v", readings)
	}
}
