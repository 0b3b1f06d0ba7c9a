package replay

import (
	"context"

	"ulpscope/internal/snapshot"
)

// Contents says what one packet holds.
type Contents struct {
	Bytes                  int
	Changed, Arrived, Left int       // entities
	Bits                   []float64 // by field
}

// Inspect sends one tick again, after as many of its forerunners as can bear on it.
func Inspect(ctx context.Context, feed *Feed, lag, tick int) (Contents, error) {
	// A history remembers Resting packets, and the misses in it depend on two more.
	forerunners := min(tick/lag, snapshot.Resting+3)
	course := Course{Lag: lag, chains: []chain{{tick - forerunners*lag, forerunners + 1}}}
	schema := feed.Schema
	l := newLink(schema, lag)
	var contents Contents
	err := feed.Walk(ctx, course, schema.Model.Entities, func(step Step) error {
		if step.Tick == tick {
			l.sender.Spent = make([]float64, len(schema.Lanes))
			contents.count(step)
		}
		return l.send(step)
	})
	contents.Bytes = len(l.packet)
	contents.Bits = byField(schema, l.sender.Spent)
	return contents, err
}

func (c *Contents) count(step Step) {
	for slot := range step.Next.History {
		was, is := step.Base != nil && step.Base.Present(slot), step.Next.Present(slot)
		switch {
		case is && !was:
			c.Arrived++
		case was && !is:
			c.Left++
		case step.Changed(slot):
			c.Changed++
		}
	}
}

// byField adds up what each field's lanes spent.
func byField(schema *snapshot.Schema, spent []float64) []float64 {
	bits := make([]float64, len(schema.Fields))
	for lane, some := range spent {
		bits[schema.Lanes[lane].Field] += some
	}
	return bits
}
