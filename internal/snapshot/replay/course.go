package replay

import (
	"context"

	"ulpscope/internal/pace"
	"ulpscope/internal/snapshot"
	"ulpscope/internal/snapshot/recording"
)

// A Course is the ticks to send. Each depends only on the one Lag earlier, so they fall into chains,
// and walking one chain at a time needs two baselines however long the lag is.
type Course struct {
	Lag    int
	Whole  bool // it has every tick
	chains []chain
}

// A chain is ticks that are Lag apart. The first is sent against nothing.
type chain struct{ first, length int }

// Everything is the course through all of a recording.
func Everything(r *recording.Recording, lag int) Course {
	course := Course{Lag: lag, Whole: true}
	for first := range min(lag, r.Clock.Ticks) {
		course.chains = append(course.chains, chain{first, (r.Clock.Ticks - first + lag - 1) / lag})
	}
	return course
}

// Excerpt is a course of about so many values, spread over the recording; or Everything, if that is no more.
func Excerpt(feed *Feed, lag, values int) Course {
	const pieces = 8
	r := feed.Recording
	all := Everything(r, lag)
	work := r.Table.Rows*len(feed.Schema.Lanes) + r.Clock.Ticks*r.Roster.Slots
	if work <= values {
		return all
	}
	share := float64(values) / float64(work)
	course := Course{Lag: lag}
	if count := int(share * float64(len(all.chains))); count > 0 {
		for i := range count {
			course.chains = append(course.chains, all.chains[i*len(all.chains)/count])
		}
		return course
	}
	// The first two ticks of a chain predict poorly, so it has 24, unless that is far more than was asked for.
	shortest := min(max(int(4*share*float64(r.Clock.Ticks)), 4), 24)
	available := all.chains[0].length
	ticks := min(max(int(share*float64(r.Clock.Ticks)), shortest), available)
	count := min(max(ticks/shortest, 1), pieces)
	length := ticks / count
	for i := range count {
		middle := (2*i + 1) * available / (2 * count)
		first := min(max(middle-length/2, 0), available-length)
		course.chains = append(course.chains, chain{first * lag, length})
	}
	return course
}

// A Step is one tick of a walk. Its states are reused afterwards.
type Step struct {
	Tick int
	Base *snapshot.Baseline // what Next was a lag ago, or nil at the start of a chain
	Next *snapshot.Baseline // loaded with the tick's entities
	Done float64            // the share of the course before it
}

// Changed reports whether an entity is present both now and in the baseline, with other values.
func (s Step) Changed(slot int) bool {
	return s.Base != nil && s.Base.Present(slot) && s.Next.Present(slot) && s.Next.Differs(s.Base, slot)
}

// Walk calls visit for each tick of a course, until it fails or ctx ends.
func (f *Feed) Walk(ctx context.Context, course Course, entities int, visit func(Step) error) error {
	const workBetweenYields = 20_000
	lanes := len(f.Schema.Lanes)
	states := [2]*snapshot.Baseline{snapshot.NewBaseline(entities, lanes), snapshot.NewBaseline(entities, lanes)}
	var total, done, work int
	for _, c := range course.chains {
		total += c.length
	}
	for _, c := range course.chains {
		var base *snapshot.Baseline
		for i := range c.length {
			step := Step{Tick: c.first + i*course.Lag, Base: base, Next: states[i%2], Done: float64(done) / float64(total)}
			f.Load(step.Tick, step.Next)
			if err := visit(step); err != nil {
				return err
			}
			base = step.Next
			done++
			if work += entities + lanes*len(f.Recording.At(step.Tick)); work > workBetweenYields {
				work = 0
				if err := pace.Yield(ctx); err != nil {
					return err
				}
			}
		}
	}
	return nil
}
