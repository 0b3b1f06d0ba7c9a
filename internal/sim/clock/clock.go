// Package clock works out exactly what a floating-point clock reads, in any format and after any number of frames.
package clock

import (
	"math"
	"math/big"
	"sort"

	"ulpscope/internal/ieee"
)

// Clock gives the time on each frame, counted from 0.
type Clock interface {
	At(frame *big.Int) ieee.Value
}

// Frames returns how many frames have passed after elapsed seconds, with ties going up.
func Frames(elapsed, tick *big.Rat) *big.Int {
	return floor(ieee.RatioOf(elapsed).Mul(ieee.RatioOf(tick)).Add(half))
}

// TrueTime returns when a frame really starts.
func TrueTime(frame *big.Int, tick *big.Rat) *big.Rat {
	x := new(big.Rat).SetInt(frame)
	return x.Quo(x, tick)
}

// Cast is a clock that is kept exactly and rounded whenever it is read. It coarsens, but never drifts.
type Cast struct {
	Format ieee.Format
	Tick   *big.Rat
	Wrap   *big.Rat // if set, the clock goes back to 0 after this many seconds, before it is rounded
}

// At returns fl(frame / tick).
func (c Cast) At(frame *big.Int) ieee.Value {
	t := ieee.Whole(frame).Quo(ieee.RatioOf(c.Tick))
	if c.Wrap != nil {
		lap := ieee.RatioOf(c.Wrap)
		t = t.Sub(ieee.Whole(floor(t.Quo(lap))).Mul(lap))
	}
	return t.Nearest(c.Format)
}

// Summed is a clock that adds fl(1/tick) every frame.
type Summed struct {
	Stall      ieee.Value // where it stops for good, which is not finite if it overflows first
	StallFrame *big.Int   // the additions that take it there
	runs       []run
}

// run is a stretch of frames in which every addition advances the clock by the same step.
type run struct {
	frame       *big.Int
	start, step *big.Rat
}

// Sum follows a summed clock to its end. Between two powers of two every addition rounds the same way, once the
// first has settled which way ties go, so each binade costs three additions however many frames it lasts.
func Sum(f ieee.Format, tick *big.Rat) Summed {
	dt := ieee.RatioOf(new(big.Rat).Inv(tick)).Nearest(f)
	t, frame := f.Zero(false), new(big.Int)
	var runs []run
	settled := false
	for t.IsFinite() {
		next, _ := f.Add(t, dt, ieee.NearestEven)
		if next == t {
			break
		}
		start, count := t.Real().Rat(), big.NewInt(1)
		step := new(big.Rat).Sub(next.Real().Rat(), start)
		sameBinade := next.IsFinite() && next.Gap().Cmp(t.Gap()) == 0
		if sameBinade && settled {
			room := new(big.Rat).Sub(binadeEnd(t), start)
			count = floor(ieee.RatioOf(room).Quo(ieee.RatioOf(step)))
			next = advance(start, step, count).Nearest(f)
		}
		runs = append(runs, run{frame, start, step})
		t = next
		frame = new(big.Int).Add(frame, count)
		settled = sameBinade
	}
	return Summed{Stall: t, StallFrame: frame, runs: runs}
}

// At returns the clock after frame additions.
func (s Summed) At(frame *big.Int) ieee.Value {
	if frame.Cmp(s.StallFrame) >= 0 {
		return s.Stall
	}
	r := s.runs[sort.Search(len(s.runs), func(i int) bool { return s.runs[i].frame.Cmp(frame) > 0 })-1]
	return advance(r.start, r.step, new(big.Int).Sub(frame, r.frame)).Nearest(s.Stall.Format())
}

// FirstOff returns the first frame on which the clock is more than tolerance from the true time.
func (s Summed) FirstOff(tick, tolerance *big.Rat) *big.Int {
	// Within a run the error changes by the same amount every frame.
	runs := s.runs[:len(s.runs):len(s.runs)]
	if s.Stall.IsFinite() {
		runs = append(runs, run{s.StallFrame, s.Stall.Real().Rat(), new(big.Rat)})
	} else {
		runs = runs[:len(runs)-1]
	}
	for i, r := range runs {
		slope := new(big.Rat).Sub(r.step, new(big.Rat).Inv(tick))
		if slope.Sign() == 0 {
			continue
		}
		room := new(big.Rat).Mul(tolerance, big.NewRat(int64(slope.Sign()), 1))
		room.Sub(room, r.start).Add(room, TrueTime(r.frame, tick))
		frame := floor(ieee.RatioOf(room.Quo(room, slope)))
		frame.Add(frame, r.frame).Add(frame, big.NewInt(1))
		if i == len(s.runs) || frame.Cmp(s.runEnd(i)) <= 0 {
			return frame
		}
	}
	return s.StallFrame
}

func (s Summed) runEnd(i int) *big.Int {
	if i+1 < len(s.runs) {
		return s.runs[i+1].frame
	}
	return s.StallFrame
}

// FrameTimes returns what now − last gives on count frames from first, in seconds.
func FrameTimes(c Clock, first *big.Int, count int) []ieee.Value {
	times := make([]ieee.Value, count)
	frame := new(big.Int).Set(first)
	last := c.At(frame)
	for i := range times {
		now := c.At(frame.Add(frame, big.NewInt(1)))
		times[i], _ = now.Format().Sub(now, last, ieee.NearestEven)
		last = now
	}
	return times
}

// Reading is a value that a rounded clock holds for a while. Both are in seconds from some start.
type Reading struct{ From, Reads float64 }

// Readings lists the values that a time takes when it is rounded to f, over a window that opens at start.
// It has one for each gap in the window. After an overflow the clock reads NaN.
func Readings(f ieee.Format, start *big.Rat, window float64) []Reading {
	first := ieee.RatioOf(start).Nearest(f)
	reads := ieee.RatioOf(first.Real().Rat()).Sub(ieee.RatioOf(start)).Float64()
	readings := []Reading{{0, reads}}
	for v := first; ; v = v.Next() {
		gap := ieee.RatioOf(v.Gap()).Float64()
		from := reads + gap/2
		if !(from < window) {
			return readings
		}
		if v == f.Max() {
			if overflow, _ := f.Add(v, v, ieee.NearestEven); overflow.IsFinite() {
				return readings // the format saturates
			}
			return append(readings, Reading{from, math.NaN()})
		}
		reads += gap
		readings = append(readings, Reading{from, reads})
	}
}

// binadeEnd returns the last value with the same gap as v.
func binadeEnd(v ieee.Value) *big.Rat {
	f := v.Format()
	end := new(big.Rat).Mul(v.Gap(), ieee.Pow2(f.Precision()))
	if largest := f.Max().Real().Rat(); end.Sub(end, v.Gap()).Cmp(largest) > 0 {
		return largest
	}
	return end
}

func advance(start, step *big.Rat, count *big.Int) ieee.Ratio {
	return ieee.RatioOf(start).Add(ieee.Whole(count).Mul(ieee.RatioOf(step)))
}

var half = ieee.RatioOf(big.NewRat(1, 2))

func floor(x ieee.Ratio) *big.Int { return new(big.Int).Div(x.Num, x.Den) }
