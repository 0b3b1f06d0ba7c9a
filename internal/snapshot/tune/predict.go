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

// choosePlans picks each lane's source, and the order of sending.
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
		plans[lane] = snapshot.Plan{Lane: lane, Source: snapshot.OwnMotion}
		offers = append(offers, judge.velocities(feed.Schema, lane)...)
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
	moves := spread[move]{most: 2 * min(max(o.Values/(8*width*width), 256), 4096)}
	err := feed.Walk(ctx, replay.Excerpt(feed, o.Lag, o.Values/4), o.Entities, func(step replay.Step) error {
		if step.Base == nil || step.Tick < 2*o.Lag {
			return nil
		}
		for _, row := range feed.Recording.At(step.Tick) {
			slot := int(row.Slot)
			if !step.Changed(slot) || !moves.wantsNext() {
				continue
			}
			earlier, found := feed.Recording.Find(step.Tick-2*o.Lag, slot)
			if !found {
				continue
			}
			m := move{make([]int32, width), slices.Clone(step.Base.Lanes(slot)), slices.Clone(step.Next.Lanes(slot))}
			feed.Quantize(earlier.Index, m.earlier)
			moves.keep(m)
		}
		return nil
	})
	return moves.kept, err
}

// A judge compares predictions.
type judge struct {
	lanes []snapshot.Lane
	moves []move
	lag   int
}

// cost is roughly the bits that a lane's misses take, if it is expected to go as far as travel says.
func (j judge) cost(i int, travel func(m move) int64) (bits float64) {
	lane := &j.lanes[i]
	for _, m := range j.moves {
		predicted := lane.Wrap(int64(m.before[i]) + travel(m))
		bits += missBits(int64(lane.Between(predicted, m.now[i])))
	}
	return bits
}

// ownCost is that of a lane's own motion, with the best single habit.
func (j judge) ownCost(i int) float64 {
	least := math.Inf(1)
	for _, keep := range keeps {
		least = min(least, j.cost(i, func(m move) int64 {
			step := j.lanes[i].Between(m.earlier[i], m.before[i])
			return snapshot.Habit{Keep: keep}.Travel(int64(step), 0)
		}))
	}
	return least
}

// cheapest gives a plan with a source the best of some gains.
func (j judge) cheapest(plan snapshot.Plan, gains ...int32) (best snapshot.Plan, least float64) {
	least = math.Inf(1)
	for _, plan.Gain = range gains {
		cost := j.cost(plan.Lane, func(m move) int64 { return plan.Carried(j.lanes, m.before, m.now, int64(j.lag)) })
		if cost < least {
			best, least = plan, cost
		}
	}
	return best, least
}

// An offer is a plan that predicts from a velocity, with the bits that it saves.
type offer struct {
	snapshot.Plan
	saves float64
}

// velocities finds the lanes that predict a lane clearly better than its own motion does.
func (j judge) velocities(schema *snapshot.Schema, own int) (offers []offer) {
	moves := func(lane snapshot.Lane) bool {
		return lane.Size > fewStates && schema.Fields[lane.Field].Rotation == nil
	}
	if !moves(j.lanes[own]) {
		return nil
	}
	ownCost := j.ownCost(own)
	for source, lane := range j.lanes {
		if distance := max(source-own, own-source); distance == 0 || distance > furthestSource || !moves(lane) {
			continue
		}
		gain := j.typicalGain(own, source)
		if gain == 0 {
			continue
		}
		plan, cost := j.cheapest(snapshot.Plan{Lane: own, Source: source}, gain, gain-gain/256, gain+gain/256)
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
