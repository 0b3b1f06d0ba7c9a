package tune

import (
	"cmp"
	"context"
	"math"
	"slices"

	"ulpscope/internal/pace"
	"ulpscope/internal/snapshot"
	"ulpscope/internal/snapshot/replay"
)

// A move is an entity that changed, at three ticks a lag apart.
type move struct{ earlier, before, now []int32 }

// fewStates is the size up to which a lane is a flag or a choice, and so has no motion.
const fewStates = 8

// furthestSource is how many lanes away a velocity is looked for, which keeps wide entities quick.
const furthestSource = 24

// choosePlans picks each lane's prediction, and the order of sending.
func choosePlans(ctx context.Context, feed *replay.Feed, o Options) ([]snapshot.Plan, error) {
	moves, err := gatherMoves(ctx, feed, o)
	if err != nil {
		return nil, err
	}
	judge := judge{feed.Schema.Lanes, moves, o.Lag}
	plans := make([]snapshot.Plan, len(judge.lanes))
	var offers []offer
	for lane := range plans {
		if err := pace.Yield(ctx); err != nil {
			return nil, err
		}
		plans[lane] = judge.ownMotion(lane)
		offers = append(offers, judge.velocities(feed.Schema, plans[lane])...)
	}

	// A source has no source itself, so sending sources first is enough.
	isSource := make([]bool, len(plans))
	slices.SortStableFunc(offers, func(a, b offer) int { return cmp.Compare(b.saves, a.saves) })
	for _, o := range offers {
		if plans[o.Lane].Source == snapshot.OwnMotion && !isSource[o.Lane] && plans[o.Source].Source == snapshot.OwnMotion {
			plans[o.Lane] = o.Plan
			isSource[o.Source] = true
		}
	}
	// Flags go before all else, since they cost little and say much.
	rank := func(plan snapshot.Plan) int {
		switch {
		case judge.lanes[plan.Lane].Size <= fewStates:
			return 0
		case isSource[plan.Lane]:
			return 1
		}
		return 2
	}
	slices.SortStableFunc(plans, func(a, b snapshot.Plan) int { return rank(a) - rank(b) })
	return plans, nil
}

// gatherMoves keeps a few thousand, evenly spread.
func gatherMoves(ctx context.Context, feed *replay.Feed, o Options) ([]move, error) {
	width := len(feed.Schema.Lanes)
	most := min(max(o.Values/(8*width*width), 256), 4096)
	var moves []move
	seen, stride := 0, 1
	err := feed.Walk(ctx, replay.Excerpt(feed, o.Lag, o.Values/4), o.Entities, func(step replay.Step) error {
		if step.Base == nil || step.Tick < 2*o.Lag {
			return nil
		}
		for _, row := range feed.Recording.At(step.Tick) {
			slot := int(row.Slot)
			if !step.Base.Present(slot) || !step.Next.Differs(step.Base, slot) {
				continue
			}
			if seen++; seen%stride != 0 {
				continue
			}
			earlier, found := feed.Recording.Find(step.Tick-2*o.Lag, slot)
			if !found {
				continue
			}
			m := move{make([]int32, width), slices.Clone(step.Base.Lanes(slot)), slices.Clone(step.Next.Lanes(slot))}
			feed.Quantize(earlier.Index, m.earlier)
			if moves = append(moves, m); len(moves) == 2*most {
				moves = everyOther(moves)
				stride *= 2
			}
		}
		return nil
	})
	return moves, err
}

func everyOther(moves []move) []move {
	for i := range len(moves) / 2 {
		moves[i] = moves[2*i]
	}
	return moves[:len(moves)/2]
}

// A judge compares predictions.
type judge struct {
	lanes []snapshot.Lane
	moves []move
	lag   int
}

// cost is roughly the bits that a plan's misses take.
func (j judge) cost(plan snapshot.Plan) (bits float64) {
	i, lane := plan.Lane, &j.lanes[plan.Lane]
	for _, m := range j.moves {
		step := int64(lane.Between(m.earlier[i], m.before[i]))
		miss := lane.Between(plan.Predict(j.lanes, m.before, m.now, step, j.lag), m.now[i])
		bits += log2(1 + 2*int(max(miss, -miss)))
	}
	return bits
}

// cheapest gives the plan the best of some gains.
func (j judge) cheapest(plan snapshot.Plan, gains []int32) (best snapshot.Plan, least float64) {
	least = math.Inf(1)
	for _, plan.Gain = range gains {
		if cost := j.cost(plan); cost < least {
			best, least = plan, cost
		}
	}
	return best, least
}

// ownMotion finds how much of its motion a lane keeps.
func (j judge) ownMotion(lane int) snapshot.Plan {
	const sixteenth = snapshot.GainUnit / 16
	plan := snapshot.Plan{Lane: lane, Source: snapshot.OwnMotion}
	if j.lanes[lane].Size > fewStates {
		var gains []int32
		for _, sixteenths := range []int32{0, 4, 6, 8, 10, 11, 12, 13, 14, 15, 16} {
			gains = append(gains, sixteenths*sixteenth)
		}
		plan, _ = j.cheapest(plan, gains)
	}
	return plan
}

// An offer is a plan that predicts from a velocity, with the bits that it saves.
type offer struct {
	snapshot.Plan
	saves float64
}

// velocities finds the lanes that predict a lane clearly better than its own motion does.
func (j judge) velocities(schema *snapshot.Schema, own snapshot.Plan) (offers []offer) {
	moves := func(lane snapshot.Lane) bool {
		return lane.Size > fewStates && schema.Fields[lane.Field].Rotation == nil
	}
	if !moves(j.lanes[own.Lane]) {
		return nil
	}
	ownCost := j.cost(own)
	for source, lane := range j.lanes {
		if distance := max(source-own.Lane, own.Lane-source); distance == 0 || distance > furthestSource || !moves(lane) {
			continue
		}
		gain := j.typicalGain(own.Lane, source)
		if gain == 0 {
			continue
		}
		plan, cost := j.cheapest(snapshot.Plan{Lane: own.Lane, Source: source}, []int32{gain, gain - gain/256, gain + gain/256})
		if cost < 0.97*ownCost {
			offers = append(offers, offer{plan, ownCost - cost})
		}
	}
	return offers
}

// typicalGain is the median ratio of a lane's motion to a source's travel, which collisions and respawns do not move.
// It is 0 if the ratios disagree.
func (j judge) typicalGain(lane, source int) int32 {
	const tooSlow, most = 4, 512 // rounding drowns a ratio of small numbers
	var ratios []float64
	velocity := &j.lanes[source]
	for i := 0; i < len(j.moves); i += 1 + len(j.moves)/most {
		m := j.moves[i]
		if speed := velocity.Level(m.before[source]) + velocity.Level(m.now[source]); max(speed, -speed) > tooSlow {
			motion := j.lanes[lane].Between(m.before[lane], m.now[lane])
			ratios = append(ratios, 2*snapshot.GainUnit*float64(motion)/(float64(speed)*float64(j.lag)))
		}
	}
	if len(ratios) < 8 {
		return 0
	}
	slices.Sort(ratios)
	median, spread := ratios[len(ratios)/2], ratios[len(ratios)*3/4]-ratios[len(ratios)/4]
	if size := math.Abs(median); spread > size || size > snapshot.MaxGain*0.99 {
		return 0
	}
	return int32(math.Round(median))
}
