// Package snapshot sends the state of many entities as changes against a baseline that the receiver has.
//
// Values are quantized by packet's fields and cut into lanes. Each lane is predicted, and the miss is range coded
// with chances that a small decision tree picks. The code that package source prints does the same, step for step.
package snapshot

import "ulpscope/internal/elementary"

// A Coder writes and reads the packets of one tuned schema. It is not safe for concurrent use.
type Coder struct {
	// Observe, if set, sees each symbol before it is written. plan is −1 for a status.
	Observe func(plan int, clues []uint8, symbol int)
	// Spent, if set, adds up the bits written for each lane. The rest of a packet is statuses.
	Spent []float64

	lanes   []Lane
	model   *Model
	channel Channel
	clues   []uint8
	before  []int32 // the lanes of one entity in the baseline
	steps   []int64 // how far each is expected to go
}

// NewCoder returns a coder for the lanes.
func NewCoder(lanes []Lane, model *Model) *Coder {
	return &Coder{
		lanes:  lanes,
		model:  model,
		clues:  make([]uint8, LaneClue(len(lanes), 0)),
		before: make([]int32, len(lanes)),
		steps:  make([]int64, len(lanes)),
	}
}

// Encode writes the entities that were added to next, against base or nil, and makes next a baseline in turn.
func (c *Coder) Encode(base *Baseline, age int, next *Baseline, buffer []byte) []byte {
	c.channel.Write(buffer)
	c.carry(base, age, next)
	return c.channel.Packet()
}

// Decode reads a packet into next. It takes any bytes, and reports false for some that no encoder writes.
func (c *Coder) Decode(base *Baseline, age int, packet []byte, next *Baseline) bool {
	c.channel.Read(packet)
	next.Clear()
	c.carry(base, age, next)
	return c.channel.Intact()
}

func (c *Coder) carry(base *Baseline, age int, next *Baseline) {
	if base == nil {
		next.age = 1
		for entity, history := range next.History {
			if c.channel.Bits(int32(min(history, 1)), 1) != 0 {
				c.carryArrival(next, entity)
			}
		}
		return
	}
	next.age = age
	clear(c.clues)
	gap := int32(0)
	for entity := range next.History {
		status := c.carryStatus(base, next, entity, gap)
		gap++
		if status != statusSame {
			gap = 0
		}
		switch history := base.History[entity]; {
		case history == absent && status == statusFlipped:
			c.carryArrival(next, entity)
		case history == absent || status == statusFlipped:
			next.History[entity] = absent
		case status == statusChanged:
			c.carryChange(base, next, entity)
		default:
			next.History[entity] = max(min(history-1, Resting), 1)
			copy(next.Lanes(entity), base.Lanes(entity))
			clear(next.motionOf(entity))
		}
	}
}

func (c *Coder) carryStatus(base, next *Baseline, entity int, gap int32) int {
	status := statusSame
	switch {
	case base.Present(entity) != next.Present(entity):
		status = statusFlipped
	case next.Differs(base, entity):
		status = statusChanged
	}
	c.clues[ClueHistory] = base.History[entity]
	c.clues[ClueNeighbour] = base.History[min(entity+1, len(base.History)-1)]
	c.clues[ClueGap] = uint8(Class(gap))
	if c.Observe != nil {
		c.Observe(-1, c.clues, status)
	}
	return c.channel.symbol(status, c.model.Status.starts(c.clues))
}

// carryArrival sends an entity in full.
func (c *Coder) carryArrival(next *Baseline, entity int) {
	clear(next.motionOf(entity))
	values := next.Add(entity)
	for i := range c.lanes {
		lane := &c.lanes[i]
		values[i] = lane.Wrap(int64(c.channel.Bits(values[i], lane.Bits())))
		if c.Spent != nil {
			c.Spent[i] += float64(lane.Bits())
		}
	}
}

// carryChange sends how far each lane is from its prediction.
func (c *Coder) carryChange(base, next *Baseline, entity int) {
	before, values, motion := c.before, next.Lanes(entity), next.motionOf(entity)
	copy(before, base.Lanes(entity))
	for i := range c.steps {
		c.steps[i] = base.Step(entity, i, next.age)
	}
	c.setClues()
	var misses int64
	for p := range c.model.Plans {
		plan := &c.model.Plans[p]
		i, lane := plan.Lane, &c.lanes[plan.Lane]
		predicted := plan.Predict(c.lanes, before, values, c.steps[i], next.age)
		// A miss is signed by the way that the lane was moving, so that both ways share their chances.
		way := int32(1)
		if c.steps[i] < 0 {
			way = -1
		}
		c.clues[ClueMisses] = wideClass(misses)
		miss := c.carryMiss(p, way*lane.Between(predicted, values[i]))
		values[i] = lane.Wrap(int64(predicted + way*miss))
		motion[i] = lane.Between(before[i], values[i])
		c.clues[LaneClue(i, ClueMiss)] = uint8(Class(miss))
		misses += int64(max(miss, -miss))
		if lane.Pivots && values[i] != before[i] {
			c.pivot(i+1, int(3-before[i]), int(3-values[i]))
		}
	}
	next.History[entity] = Resting + 1 + wideClass(misses)
}

// pivot restates a smallest-three rotation, in the three lanes from first, after another component has become the
// largest. The two were about equal in size then, so the one that is now dropped stands in for the one that was.
func (c *Coder) pivot(first, was, now int) {
	lane := &c.lanes[first]
	// Move the stand-in to the place of the one that was dropped.
	at, end, way := first+now, first+was-1, 1
	if now > was {
		at, end, way = first+now-1, first+was, -1
	}
	for ; at != end; at += way {
		c.before[at], c.before[at+way] = c.before[at+way], c.before[at]
		c.steps[at], c.steps[at+way] = c.steps[at+way], c.steps[at]
	}
	// The largest component is always sent as positive.
	c.steps[end] = -c.steps[end]
	if lane.Level(c.before[end]) < 0 {
		for i := first; i < first+3; i++ {
			if i != end {
				c.before[i] = lane.Wrap(-int64(c.before[i]))
				c.steps[i] = -c.steps[i]
			}
		}
	}
	c.setClues()
}

// setClues sets those that the baseline gives.
func (c *Coder) setClues() {
	var total int64
	for i, step := range c.steps {
		total += max(step, -step)
		c.clues[LaneClue(i, ClueStep)] = wideClass(step)
		c.clues[LaneClue(i, ClueLevel)] = uint8(Class(c.lanes[i].Level(c.before[i])))
	}
	c.clues[ClueSteps] = wideClass(total)
}

// wideClass is Class, but at most 30.
func wideClass(n int64) uint8 { return uint8(Class(int32(min(max(n, -n), 1<<30-1)))) }

// Level is how far one of the lane's numbers is from zero.
func (l *Lane) Level(n int32) int32 { return l.Between(l.Zero, n) }

// Predict gives the lane's likely value. now need only hold the lanes that are sent earlier.
func (p *Plan) Predict(lanes []Lane, before, now []int32, step int64, age int) int32 {
	if p.Source != OwnMotion {
		velocity := &lanes[p.Source]
		step = int64(velocity.Level(before[p.Source])+velocity.Level(now[p.Source])) * int64(age) / 2
	}
	return lanes[p.Lane].Wrap(int64(before[p.Lane]) + (step*int64(p.Gain)+GainUnit/2)>>16)
}

// carryMiss sends a sign and a class as one symbol, and then the bits below the leading one.
func (c *Coder) carryMiss(p int, miss int32) int32 {
	plan := &c.model.Plans[p]
	symbol := 2 * Class(miss)
	if miss > 0 {
		symbol--
	}
	if c.Observe != nil {
		c.Observe(p, c.clues, symbol)
	}
	starts := plan.Tree.starts(c.clues)
	symbol = c.channel.symbol(symbol, starts)
	rest := max((symbol-1)/2, 0)
	if c.Spent != nil {
		c.Spent[plan.Lane] += float64(chanceBits+rest) - elementary.Log2(float64(starts[symbol+1]-starts[symbol]))
	}
	if symbol == 0 {
		return 0
	}
	size := 1<<rest | c.channel.Bits(max(miss, -miss), rest)
	if symbol%2 == 0 {
		return -size
	}
	return size
}
