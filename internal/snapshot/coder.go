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

	lanes     []Lane
	model     *Model
	channel   Channel
	predictor *Predictor
	clues     []uint8 // shared with the predictor
}

// NewCoder returns a coder for the lanes.
func NewCoder(lanes []Lane, model *Model) *Coder {
	predictor := NewPredictor(lanes)
	return &Coder{lanes: lanes, model: model, predictor: predictor, clues: predictor.Clues}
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
	return c.channel.symbol(status, c.model.Status.leaf(c.clues).Starts)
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
	values, motion := next.Lanes(entity), next.motionOf(entity)
	c.predictor.Begin(base, entity, next.age)
	var misses int64
	for p := range c.model.Plans {
		plan := &c.model.Plans[p]
		i, lane := plan.Lane, &c.lanes[plan.Lane]
		predicted := c.predictor.Predict(plan, values)
		// A miss is signed by the way that the lane was moving, so that both ways share their chances.
		way := int32(1)
		if c.predictor.steps[i] < 0 {
			way = -1
		}
		c.clues[ClueMisses] = wideClass(misses)
		miss := c.carryMiss(p, way*lane.Between(predicted, values[i]))
		values[i] = lane.Wrap(int64(predicted + way*miss))
		motion[i] = c.predictor.Settle(i, values[i])
		c.clues[LaneClue(i, ClueMiss)] = uint8(Class(miss))
		misses += abs(int64(miss))
	}
	next.History[entity] = Resting + 1 + wideClass(misses)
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
	starts := plan.Tree.leaf(c.clues).Starts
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
