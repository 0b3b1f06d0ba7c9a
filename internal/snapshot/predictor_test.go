package snapshot

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"ulpscope/internal/quant/packet"
	"ulpscope/internal/quant/rotation"
	_ "ulpscope/internal/testkit/seeded"
)

// worstMiss sends an entity at two ticks, and gives the furthest that a lane is from its prediction at a third.
func worstMiss(s *Schema, ticks [3]int, lanesAt func(tick int) []int32) (worst int64) {
	coder := NewCoder(s.Lanes, s.Model)
	first, second := NewBaseline(1, len(s.Lanes)), NewBaseline(1, len(s.Lanes))
	copy(first.Add(0), lanesAt(ticks[0]))
	copy(second.Add(0), lanesAt(ticks[1]))
	coder.Encode(nil, 0, first, nil)
	coder.Encode(first, ticks[1]-ticks[0], second, nil)

	now := lanesAt(ticks[2])
	predictor := NewPredictor(s.Lanes)
	predictor.Begin(second, 0, ticks[2]-ticks[1])
	for _, plan := range s.Model.Plans {
		lane := &s.Lanes[plan.Lane]
		if miss := lane.Between(predictor.Predict(&plan, now), now[plan.Lane]); !lane.Pivots {
			worst = max(worst, abs(int64(miss)))
		}
		predictor.Settle(plan.Lane, now[plan.Lane])
	}
	return worst
}

func TestAFallIsPredictedExactlyAtAnyAges(t *testing.T) {
	s := parse(t, "z int min=0 max=1000000 from=z\n@model 1 entities=1 lag=6 lanes=1\n@status 0\n@lane 0 - -3072 32+ 0")
	height := func(tick int) []int32 { return []int32{int32(900_000 + 40*tick - 3*tick*tick)} }
	for _, ticks := range [][3]int{{0, 6, 12}, {3, 4, 30}, {10, 40, 41}, {0, 255, 510}} {
		if miss := worstMiss(s, ticks, height); miss != 0 {
			t.Errorf("ticks %v: missed by %d", ticks, miss)
		}
	}
}

// A body turns by 0.5 radians between packets. Going straight on would miss by up to 16 steps, and by hundreds
// where another component becomes the largest.
func TestASteadyTurnIsPredictedWhicheverComponentIsDropped(t *testing.T) {
	s := parse(t, "q quat-smallest-three bits=9 from=x,y,z,w\n@model 1 entities=1 lag=6 lanes=4\n@status 0\n"+
		"@lane 0 - 0 0 0\n@lane 1 - 0 32 0\n@lane 2 - 0 32 0\n@lane 3 - 0 32 0")
	rapid.Check(t, func(t *rapid.T) {
		var start rotation.Exact
		for i := range start {
			start[i] = float64(rapid.IntRange(-9, 9).Draw(t, "component")) + 0.25
		}
		start = start.Unit()
		across := rotation.Exact{-start[1], start[0], -start[3], start[2]}
		lanesAt := func(tick int) (lanes []int32) {
			sin, cos := math.Sincos(0.25 * float64(tick) / 6)
			var q rotation.Exact
			for i := range q {
				q[i] = cos*start[i] + sin*across[i]
			}
			for _, lane := range s.Lanes {
				lanes = append(lanes, lane.Take(s.Fields[0].Number(packet.Value{Floats: q.Round()})))
			}
			return lanes
		}
		for _, ticks := range [][3]int{{0, 6, 12}, {0, 6, 9}} {
			if miss := worstMiss(s, ticks, lanesAt); miss > 5 {
				t.Fatalf("ticks %v: missed by %d steps", ticks, miss)
			}
		}
	})
}
