package snapshot

// A Predictor tells where one entity's lanes are likely to go, from its baseline alone.
// After Begin, it takes the plans in order: Predict each lane, and then Settle it.
type Predictor struct {
	// Clues holds those that the baseline gives. The others are the coder's to fill in.
	Clues []uint8

	lanes        []Lane
	age, baseAge int64
	before       []int32 // the entity's lanes in the baseline
	motion       []int32 // how far each went in baseAge ticks
	steps        []int64 // how far each would go in age ticks
	spin         spin    // of the rotation whose index was predicted last
}

// NewPredictor returns a predictor for the lanes.
func NewPredictor(lanes []Lane) *Predictor {
	return &Predictor{
		Clues:  make([]uint8, LaneClue(len(lanes), 0)),
		lanes:  lanes,
		before: make([]int32, len(lanes)),
		steps:  make([]int64, len(lanes)),
	}
}

// Begin turns to an entity that is present in a baseline, age ticks old.
func (p *Predictor) Begin(base *Baseline, entity, age int) {
	p.age, p.baseAge = int64(age), int64(base.age)
	p.motion = base.motionOf(entity)
	copy(p.before, base.Lanes(entity))
	for i, motion := range p.motion {
		p.steps[i] = int64(motion)
		if p.age != p.baseAge {
			p.steps[i] = p.steps[i] * p.age / p.baseAge
		}
	}
	p.setClues()
}

func (p *Predictor) setClues() {
	var total int64
	for i, step := range p.steps {
		total += abs(step)
		p.Clues[LaneClue(i, ClueStep)] = wideClass(step)
		p.Clues[LaneClue(i, ClueLevel)] = uint8(Class(p.lanes[i].Level(p.before[i])))
	}
	p.Clues[ClueSteps] = wideClass(total)
}

// Predict gives a lane's likely value. now need only hold the lanes that are sent earlier.
func (p *Predictor) Predict(plan *Plan, now []int32) int32 {
	lane := &p.lanes[plan.Lane]
	if lane.Pivots {
		return p.predictIndex(plan.Lane)
	}
	habit := plan.Habits.leaf(p.Clues).Habit
	travel := habit.Travel(p.Course(plan, now), plan.Pull*FallTime(p.age, p.baseAge))
	return lane.Wrap(int64(p.before[plan.Lane]) + travel)
}

// Course is how far a lane goes if nothing slows or pulls it.
func (p *Predictor) Course(plan *Plan, now []int32) int64 {
	if plan.Source == OwnMotion {
		return p.steps[plan.Lane]
	}
	return plan.Carried(p.lanes, p.before, now, p.age)
}

// Settle takes a lane's real value, and returns how far it went.
func (p *Predictor) Settle(lane int, value int32) (motion int32) {
	if p.lanes[lane].Pivots {
		p.restate(lane, value)
	}
	return p.lanes[lane].Between(p.before[lane], value)
}

// Carried is how far the plan's source carries its lane in age ticks, at the mean of its two velocities.
func (p *Plan) Carried(lanes []Lane, before, now []int32, age int64) int64 {
	velocity := &lanes[p.Source]
	distance := int64(velocity.Level(before[p.Source])+velocity.Level(now[p.Source])) * age / 2
	return (distance*int64(p.Gain) + GainUnit/2) >> 16
}

// FallTime is twice the distance that an acceleration of 1 adds in age ticks, to a motion that was measured
// over the baseAge ticks before.
func FallTime(age, baseAge int64) int64 { return age * (age + baseAge) }

// Travel is how far a lane goes with this habit. fall is its plan's Pull times the FallTime.
func (h Habit) Travel(course, fall int64) int64 {
	scaled := course * h.Keep * (PullUnit / KeepUnit)
	if h.Falls {
		scaled += fall
	}
	return (scaled + PullUnit/2) >> 10
}

func abs(n int64) int64 { return max(n, -n) }

// wideClass is Class, but at most 30.
func wideClass(n int64) uint8 { return uint8(Class(int32(min(abs(n), 1<<30-1)))) }
