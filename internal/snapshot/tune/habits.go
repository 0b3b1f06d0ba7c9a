package tune

import (
	"context"
	"math/bits"
	"slices"

	"ulpscope/internal/pace"
	"ulpscope/internal/snapshot"
	"ulpscope/internal/snapshot/replay"
)

// A trip is one example of how a lane moved.
type trip struct {
	clues         []uint8 // the values of its plan's habitClues
	course, moved int64
}

const (
	mostTrips = 6000 // for each lane
	// A fork between habits must save this many bits over those trips.
	habitForkPrice = 45
	// mostHabitForks is for all lanes together. It leaves most of a schema to the chances.
	mostHabitForks = 400
)

// keeps are the shares of its course, in units of 1/KeepUnit, that a habit may keep. Drag takes only a little.
var keeps = []int64{0, 8, 16, 22, 26, 29, 31, 32}

// findHabits gives each plan that moves its pull and its habits.
func findHabits(ctx context.Context, feed *replay.Feed, o Options, model *snapshot.Model) error {
	trips, err := gatherTrips(ctx, feed, o, model)
	if err != nil {
		return err
	}
	depth := bits.Len(uint(1+mostHabitForks/len(model.Plans))) - 1
	fallTime := snapshot.FallTime(int64(o.Lag), int64(o.Lag))
	for p := range model.Plans {
		plan := &model.Plans[p]
		if feed.Schema.Lanes[plan.Lane].Size <= fewStates {
			continue
		}
		pull := commonPull(trips[p].kept, fallTime)
		chooser := newHabitChooser(habitClues(model.Plans, p), pull*fallTime)
		plan.Habits = chooser.grow(ctx, chooser.price(trips[p].kept), depth)
		if chooser.anyFalls {
			plan.Pull = pull
		}
	}
	return context.Cause(ctx)
}

// habitClues are those of a plan's clues that the baseline gives, which stay the same whatever is predicted.
func habitClues(plans []snapshot.Plan, p int) []int {
	return slices.DeleteFunc(laneClues(plans, p), func(clue int) bool { return !snapshot.IsFromBaseline(clue) })
}

// gatherTrips keeps some of each plan's, evenly spread.
func gatherTrips(ctx context.Context, feed *replay.Feed, o Options, model *snapshot.Model) ([]spread[trip], error) {
	lanes := feed.Schema.Lanes
	trips := make([]spread[trip], len(lanes))
	asked := make([][]int, len(lanes))
	for p := range trips {
		asked[p] = habitClues(model.Plans, p)
		trips[p].most = min(mostTrips, o.Values/(8*len(lanes)))
	}
	coder, predictor := snapshot.NewCoder(lanes, model), snapshot.NewPredictor(lanes)
	var packet []byte
	err := feed.Walk(ctx, replay.Excerpt(feed, o.Lag, o.Values), o.Entities, func(step replay.Step) error {
		packet = coder.Encode(step.Base, o.Lag, step.Next, packet) // which notes each entity's motion
		for slot := range step.Next.History {
			if !step.Changed(slot) {
				continue
			}
			now := step.Next.Lanes(slot)
			predictor.Begin(step.Base, slot, o.Lag)
			for p := range model.Plans {
				plan := &model.Plans[p]
				predictor.Predict(plan, now)
				moved := predictor.Settle(plan.Lane, now[plan.Lane])
				if trips[p].wantsNext() {
					trips[p].keep(trip{pick(predictor.Clues, asked[p]), predictor.Course(plan, now), int64(moved)})
				}
			}
		}
		return nil
	})
	return trips, err
}

func pick(clues []uint8, wanted []int) []uint8 {
	values := make([]uint8, len(wanted))
	for i, clue := range wanted {
		values[i] = clues[clue]
	}
	return values
}

// missBits is roughly what a miss takes to send.
func missBits(miss int64) float64 {
	return log2(1 + 2*int(min(max(miss, -miss), 1<<snapshot.LaneBits)))
}

// falling are the habits that a pull applies to: those of a body in flight.
var falling = []snapshot.Habit{{Keep: 31, Falls: true}, {Keep: 32, Falls: true}}

// commonPull finds the acceleration that explains the most trips, or 0. It tries those of a few of the trips.
func commonPull(trips []trip, fallTime int64) (best int64) {
	const tries, witnesses = 48, 1000
	const chance = 2 // the bits that any guess saves on some trips
	mostSaved := 0.0
	for i := 0; i < len(trips); i += 1 + len(trips)/tries {
		habit := falling[i%len(falling)]
		pull := (trips[i].moved - habit.Travel(trips[i].course, 0)) * snapshot.PullUnit / fallTime
		if pull == 0 || max(pull, -pull) > snapshot.MaxPull {
			continue
		}
		saved := 0.0
		for j := 0; j < len(trips); j += 1 + len(trips)/witnesses {
			t := trips[j]
			without := min(missBits(t.moved), missBits(t.moved-t.course))
			saved += max(without-missBits(t.moved-habit.Travel(t.course, pull*fallTime))-chance, 0)
		}
		if saved > mostSaved {
			best, mostSaved = pull, saved
		}
	}
	return best
}

// A habitChooser grows one lane's tree of habits.
type habitChooser struct {
	clues    []int
	habits   []snapshot.Habit
	fall     int64
	anyFalls bool
}

// A pricedTrip has the bits that it would take with each habit.
type pricedTrip struct {
	clues []uint8
	bits  []float64
}

func newHabitChooser(clues []int, fall int64) *habitChooser {
	c := &habitChooser{clues: clues, fall: fall}
	for _, keep := range keeps {
		c.habits = append(c.habits, snapshot.Habit{Keep: keep})
	}
	c.habits = append(c.habits, falling...)
	return c
}

func (c *habitChooser) price(trips []trip) []pricedTrip {
	priced := make([]pricedTrip, len(trips))
	for i, t := range trips {
		priced[i] = pricedTrip{t.clues, make([]float64, len(c.habits))}
		for h, habit := range c.habits {
			priced[i].bits[h] = missBits(t.moved - habit.Travel(t.course, c.fall))
		}
	}
	return priced
}

// grow forks for as long as that pays, to at most depth. It stops forking once ctx has ended.
func (c *habitChooser) grow(ctx context.Context, trips []pricedTrip, depth int) *snapshot.Tree {
	totals := make([]float64, len(c.habits))
	for _, t := range trips {
		addTo(totals, t.bits)
	}
	best := slices.Index(totals, slices.Min(totals))
	var fork *snapshot.Tree
	var asked int // where a trip has the fork's clue
	toBeat := totals[best] - habitForkPrice
	for at, clue := range c.clues {
		if depth == 0 || toBeat <= 0 || pace.Yield(ctx) != nil {
			break
		}
		if limit, bits := bestLimit(trips, at, totals); bits < toBeat {
			fork = &snapshot.Tree{Clue: clue, Limit: limit}
			asked, toBeat = at, bits
		}
	}
	if fork == nil {
		c.anyFalls = c.anyFalls || c.habits[best].Falls
		return &snapshot.Tree{Habit: c.habits[best]}
	}
	below, above := partition(trips, func(t pricedTrip) bool { return int(t.clues[asked]) <= fork.Limit })
	fork.Below = c.grow(ctx, below, depth-1)
	fork.Above = c.grow(ctx, above, depth-1)
	return fork
}

// bestLimit finds where to cut a clue, so that the two sides take the fewest bits, each with its best habit.
func bestLimit(trips []pricedTrip, clue int, totals []float64) (limit int, fewest float64) {
	habits := len(totals)
	byValue := make([]float64, clueValues*habits)
	for _, t := range trips {
		addTo(byValue[int(t.clues[clue])*habits:], t.bits)
	}
	below, above := make([]float64, habits), slices.Clone(totals)
	fewest = slices.Min(totals)
	for value := range snapshot.MaxClue {
		for h, bits := range byValue[value*habits:][:habits] {
			below[h] += bits
			above[h] -= bits
		}
		if bits := slices.Min(below) + slices.Min(above); bits < fewest {
			limit, fewest = value, bits
		}
	}
	return limit, fewest
}

func addTo(sums, terms []float64) {
	for i, term := range terms {
		sums[i] += term
	}
}
