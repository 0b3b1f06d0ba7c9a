// Package tune fits a schema to a recording: first its fields, then its predictions and chances.
package tune

import (
	"context"
	"errors"

	"ulpscope/internal/snapshot"
	"ulpscope/internal/snapshot/replay"
)

// An Effort says how hard to tune.
type Effort struct {
	Values int // how many of a recording's values to learn from
	// A fork must save this many bits for each symbol in use. Ticks near each other are much alike, so
	// chance alone saves far more than it would among independent examples.
	forkPrice float64
}

// Thorough's price did best when tuning on one half of a recording and measuring on the other.
// Quick is for comparing tolerances.
var (
	Thorough = Effort{Values: 2_500_000, forkPrice: 6}
	Quick    = Effort{Values: 60_000, forkPrice: 20}
)

// ErrTooWide says that the fields leave no room for their tuning.
var ErrTooWide = errors.New("the fields and their tuning do not fit in a schema")

// Options say what to tune for.
type Options struct {
	Entities, Lag int
	Effort
}

// Tune finds the predictions and the chances that send a feed in the fewest bytes.
func Tune(ctx context.Context, feed *replay.Feed, o Options, progress func(done float64)) (*snapshot.Model, error) {
	course := replay.Excerpt(feed, o.Lag, o.Values)
	plans, err := choosePlans(ctx, feed, o)
	if err != nil {
		return nil, err
	}
	lanes := feed.Schema.Lanes
	model := &snapshot.Model{Entities: o.Entities, Lag: o.Lag, Plans: plans, Status: blank(snapshot.StatusSymbols)}
	for p := range plans {
		plans[p].Habits = &snapshot.Tree{}
		plans[p].Tree = blank(lanes[plans[p].Lane].Symbols())
	}
	progress(0.1)
	if err := findHabits(ctx, feed, o, model); err != nil {
		return nil, err
	}
	progress(0.3)

	// Clues and symbols do not depend on the chances, so a coder with blank trees shows them all.
	statuses := newLesson(statusClues(), snapshot.StatusSymbols, o.Values)
	lessons := make([]*lesson, len(plans))
	for p := range plans {
		lessons[p] = newLesson(laneClues(plans, p), lanes[plans[p].Lane].Symbols(), o.Values/len(lanes))
	}
	coder := snapshot.NewCoder(lanes, model)
	coder.Observe = func(plan int, clues []uint8, symbol int) {
		if plan < 0 {
			statuses.add(clues, symbol)
		} else {
			lessons[plan].add(clues, symbol)
		}
	}
	var packet []byte
	err = feed.Walk(ctx, course, o.Entities, func(step replay.Step) error {
		progress(0.3 + 0.3*step.Done)
		packet = coder.Encode(step.Base, o.Lag, step.Next, packet)
		return nil
	})
	if err != nil {
		return nil, err
	}

	// A little is left over, for comments.
	room := snapshot.MaxSchemaBytes*15/16 - len(feed.Schema.With(model).Text())
	growing := func(done float64) { progress(0.6 + 0.4*done) }
	trees, err := growForest(ctx, append(lessons, statuses), o.forkPrice, room, growing)
	if err != nil {
		return nil, err
	}
	for p := range plans {
		plans[p].Tree = trees[p]
	}
	model.Status = trees[len(plans)]
	if len(feed.Schema.With(model).Text()) > snapshot.MaxSchemaBytes {
		return nil, ErrTooWide
	}
	return model, nil
}

func blank(symbols int) *snapshot.Tree { return snapshot.NewLeaf([]uint8{0}, symbols) }

func statusClues() (clues []int) {
	for clue := range snapshot.StatusClues {
		clues = append(clues, clue)
	}
	return clues
}

// laneClues lists what a plan's tree may ask about: the entity, its source, and the lanes sent near it.
func laneClues(plans []snapshot.Plan, p int) (clues []int) {
	const earlier, later = 8, 4
	for clue := range snapshot.EntityClues {
		clues = append(clues, clue)
	}
	for other, plan := range plans {
		if other >= p-earlier && other <= p+later || plan.Lane == plans[p].Source {
			for clue := range snapshot.LaneClues {
				clues = append(clues, snapshot.LaneClue(plan.Lane, clue))
			}
		}
	}
	return clues
}
