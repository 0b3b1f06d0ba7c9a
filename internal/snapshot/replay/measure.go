package replay

import (
	"context"
	"fmt"
	"math"

	"ulpscope/internal/quant/packet"
	"ulpscope/internal/snapshot"
	"ulpscope/internal/snapshot/recording"
)

// A link is a sender and a receiver. The receiver knows nothing but the packets.
type link struct {
	lag              int
	sender, receiver *snapshot.Coder
	received, spare  *snapshot.Baseline
	packet           []byte
}

func newLink(schema *snapshot.Schema, lag int) *link {
	return &link{
		lag:      lag,
		sender:   snapshot.NewCoder(schema.Lanes, schema.Model),
		receiver: snapshot.NewCoder(schema.Lanes, schema.Model),
		received: snapshot.NewBaseline(schema.Model.Entities, len(schema.Lanes)),
		spare:    snapshot.NewBaseline(schema.Model.Entities, len(schema.Lanes)),
	}
}

// send encodes a tick and decodes it again.
func (l *link) send(step Step) error {
	l.packet = l.sender.Encode(step.Base, l.lag, step.Next, l.packet)
	base := l.received
	if step.Base == nil {
		base = nil
	}
	intact := l.receiver.Decode(base, l.lag, l.packet, l.spare)
	l.received, l.spare = l.spare, l.received
	return arrived(step, intact && l.received.Equal(step.Next))
}

func arrived(step Step, whole bool) error {
	if !whole {
		return fmt.Errorf("tick %d did not decode to what was sent", step.Tick)
	}
	return nil
}

// Traffic sums up the packets that had a baseline.
type Traffic struct {
	Packets  int
	Bytes    int64
	Peak     int
	PeakTick int // the earliest
}

func (t *Traffic) add(tick, bytes int) {
	if bytes > t.Peak || bytes == t.Peak && tick < t.PeakTick {
		t.Peak, t.PeakTick = bytes, tick
	}
	t.Packets++
	t.Bytes += int64(bytes)
}

// Mean is the bytes in an average packet.
func (t Traffic) Mean() float64 { return float64(t.Bytes) / float64(max(t.Packets, 1)) }

// Weigh sends a course through a tuned feed, and gives only its traffic.
func Weigh(ctx context.Context, feed *Feed, course Course) (Traffic, error) {
	var traffic Traffic
	l := newLink(feed.Schema, course.Lag)
	err := feed.Walk(ctx, course, feed.Schema.Model.Entities, func(step Step) error {
		err := l.send(step)
		if step.Base != nil {
			traffic.add(step.Tick, len(l.packet))
		}
		return err
	})
	return traffic, err
}

// A Measurement is what happened to a whole recording.
type Measurement struct {
	Traffic
	Sizes   []int32 // of each tick's packet
	Fields  []FieldResult
	Changes []int32 // for each slot, in how many packets it differed from its baseline
}

// A FieldResult is what happened to one field.
type FieldResult struct {
	Bits    float64 // in all the packets that had a baseline
	Worst   float64 // the greatest error among the values in range
	Clamped int     // how many were out of range
	// FirstClamped is the table's row of the earliest one.
	FirstClamped int32
}

// Measure sends every tick through a tuned feed, and compares what arrives with the recording.
func Measure(ctx context.Context, feed *Feed, lag int, progress func(done float64)) (*Measurement, error) {
	schema := feed.Schema
	m := &Measurement{
		Sizes:   make([]int32, feed.Recording.Clock.Ticks),
		Fields:  make([]FieldResult, len(schema.Fields)),
		Changes: make([]int32, schema.Model.Entities),
	}
	l := newLink(schema, lag)
	spent := make([]float64, len(schema.Lanes))
	err := feed.Walk(ctx, Everything(feed.Recording, lag), schema.Model.Entities, func(step Step) error {
		progress(step.Done)
		l.sender.Spent = nil
		if step.Base != nil {
			l.sender.Spent = spent
		}
		if err := l.send(step); err != nil {
			return err
		}
		m.Sizes[step.Tick] = int32(len(l.packet))
		if step.Base != nil {
			m.add(step.Tick, len(l.packet))
		}
		m.compare(feed, step, l.received)
		return nil
	})
	for i, bits := range byField(schema, spent) {
		m.Fields[i].Bits = bits
	}
	return m, err
}

func (m *Measurement) compare(feed *Feed, step Step, received *snapshot.Baseline) {
	for _, row := range feed.Recording.At(step.Tick) {
		slot := int(row.Slot)
		if step.Base != nil && received.Differs(step.Base, slot) {
			m.Changes[slot]++
		}
		for i := range feed.Inputs {
			in, result := &feed.Inputs[i], &m.Fields[i]
			for repeat := range in.Count {
				if !in.inRange(row.Index, repeat) {
					result.noteClamped(row.Index)
					continue
				}
				if miss := in.Miss(in.Read(row.Index, repeat), in.Received(received.Lanes(slot), repeat)); miss > result.Worst {
					result.Worst = miss
				}
			}
		}
	}
}

func (r *FieldResult) noteClamped(index int32) {
	if r.Clamped == 0 || index < r.FirstClamped {
		r.FirstClamped = index
	}
	r.Clamped++
}

func (in *Input) inRange(index int32, repeat int) bool {
	if in.Rotation != nil {
		return recording.HasUnitLength(in.Columns[repeat*in.Width():][:in.Width()], int(index))
	}
	if in.Wraps() {
		return true
	}
	value := in.Columns[repeat].Values[index]
	if in.Scalar != nil {
		value = float64(in.Columns[repeat].Float32(int(index)))
	}
	low, high := in.Range()
	return value >= low && value <= high
}

// Miss is how far a value came back from what was sent: in degrees for rotations and angles.
func (in *Input) Miss(sent, received packet.Value) float64 {
	difference := float64(received.Floats[0]) - float64(sent.Floats[0])
	switch {
	case in.Rotation != nil:
		return in.Rotation.Kind.Family.Degrees(sent.Floats, received.Floats)
	case in.Circular && math.Abs(difference) > 180:
		return math.Abs(math.Remainder(difference, 360))
	}
	return math.Abs(difference)
}
