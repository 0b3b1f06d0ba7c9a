package replay

import (
	"context"
	"math"
	"math/bits"

	"ulpscope/internal/snapshot"
)

// A Technique is one rung of the ladder from raw floats to the tuned coder. Each adds to those before it.
type Technique int

// The techniques.
const (
	RawFloats     Technique = iota // a bit for presence, and 32 for each column
	Quantized                      // each lane at its full width
	ChangedOnly                    // a bit for an entity that is as in the baseline
	Deltas                         // a bit for a lane that is unchanged, or else the difference and its length
	Prediction                     // the same, against the lane's prediction
	EntropyCoding                  // the tuned coder
	Techniques
)

// Climb encodes and decodes a course with each technique.
func Climb(ctx context.Context, feed *Feed, course Course, progress func(done float64)) ([Techniques]Traffic, error) {
	var ladder [Techniques]Traffic
	schema := feed.Schema
	tuned := newLink(schema, course.Lag)
	plain := plainCoder{
		feed:      feed,
		lag:       course.Lag,
		predictor: snapshot.NewPredictor(schema.Lanes),
		received:  snapshot.NewBaseline(schema.Model.Entities, len(schema.Lanes)),
	}
	err := feed.Walk(ctx, course, schema.Model.Entities, func(step Step) error {
		progress(step.Done)
		if err := tuned.send(step); err != nil || step.Base == nil {
			return err
		}
		ladder[EntropyCoding].add(step.Tick, len(tuned.packet))
		for technique := range EntropyCoding {
			if err := plain.send(technique, step); err != nil {
				return err
			}
			ladder[technique].add(step.Tick, len(plain.packet))
		}
		return nil
	})
	return ladder, err
}

// A plainCoder sends with the techniques that need no chances.
type plainCoder struct {
	feed      *Feed
	lag       int
	predictor *snapshot.Predictor
	channel   snapshot.Channel
	packet    []byte
	received  *snapshot.Baseline
}

func (c *plainCoder) send(technique Technique, step Step) error {
	c.channel.Write(c.packet)
	if technique == RawFloats {
		c.carryFloats(step)
		c.packet = c.channel.Packet()
		c.channel.Read(c.packet)
		return arrived(step, c.carryFloats(step) && c.channel.Intact())
	}
	c.carryLanes(technique, step.Base, step.Next)
	c.packet = c.channel.Packet()
	c.channel.Read(c.packet)
	c.received.Clear()
	c.carryLanes(technique, step.Base, c.received)
	return arrived(step, c.channel.Intact() && c.received.Equal(step.Next))
}

func (c *plainCoder) flag(set bool) bool {
	var bit int32
	if set {
		bit = 1
	}
	return c.channel.Bits(bit, 1) != 0
}

// carryFloats reports whether what it carried is what the recording holds.
func (c *plainCoder) carryFloats(step Step) bool {
	same := true
	for slot := range step.Next.History {
		same = c.flag(step.Next.Present(slot)) == step.Next.Present(slot) && same
	}
	for _, row := range c.feed.Recording.At(step.Tick) {
		for i := range c.feed.Inputs {
			for _, column := range c.feed.Inputs[i].Columns {
				pattern := math.Float32bits(column.Float32(int(row.Index)))
				high := c.channel.Bits(int32(pattern>>12), 20)
				low := c.channel.Bits(int32(pattern), 12)
				same = same && uint32(high)<<12|uint32(low) == pattern
			}
		}
	}
	return same
}

func (c *plainCoder) carryLanes(technique Technique, base, next *snapshot.Baseline) {
	for slot := range next.History {
		if technique >= ChangedOnly && !c.flag(next.Differs(base, slot)) {
			if base.Present(slot) && !next.Present(slot) {
				copy(next.Add(slot), base.Lanes(slot))
			}
			continue
		}
		wasPresent := next.Present(slot)
		if !c.flag(wasPresent) {
			continue
		}
		if !wasPresent {
			next.Add(slot)
		}
		values := next.Lanes(slot)
		switch {
		case technique == Prediction && base.Present(slot):
			c.carryMisses(base, slot, values)
		case technique == Deltas && base.Present(slot):
			for i, before := range base.Lanes(slot) {
				values[i] = c.carryNear(i, before, values[i])
			}
		default:
			for i := range values {
				values[i] = c.channel.Bits(values[i], c.feed.Schema.Lanes[i].Bits())
			}
		}
	}
}

func (c *plainCoder) carryMisses(base *snapshot.Baseline, slot int, values []int32) {
	c.predictor.Begin(base, slot, c.lag)
	plans := c.feed.Schema.Model.Plans
	for p := range plans {
		i := plans[p].Lane
		values[i] = c.carryNear(i, c.predictor.Predict(&plans[p], values), values[i])
		c.predictor.Settle(i, values[i])
	}
}

// carryNear carries a lane's value as its difference from a guess.
func (c *plainCoder) carryNear(i int, guess, value int32) int32 {
	lane := &c.feed.Schema.Lanes[i]
	return lane.Wrap(int64(guess + c.carryDifference(lane, lane.Between(guess, value))))
}

func (c *plainCoder) carryDifference(lane *snapshot.Lane, difference int32) int32 {
	if !c.flag(difference != 0) {
		return 0
	}
	longest := snapshot.Class(lane.Size / 2)
	rest := int(c.channel.Bits(int32(snapshot.Class(difference)-1), bits.Len(uint(longest-1))))
	size := 1<<rest | c.channel.Bits(max(difference, -difference), rest)
	if lane.Size > 2 && c.flag(difference < 0) {
		return -size
	}
	return size
}
