package snapshot

// A Model is all the tuning: how each lane is predicted, and how likely each miss is.
type Model struct {
	Entities int
	Lag      int    // the age of baseline that it was tuned for; any age works
	Status   *Tree  // whether an entity changed, came or went
	Plans    []Plan // one for each lane, in the order of sending
}

// A Plan says how one lane is sent.
type Plan struct {
	Lane int
	// Source is a lane, sent earlier, that holds this one's velocity; or OwnMotion.
	Source int
	Gain   int32 // the weight of the source, in units of 1/GainUnit
	// Pull is half of an acceleration such as gravity's, in 1/PullUnit steps a tick squared.
	Pull   int64
	Habits *Tree // picks how it moves
	Tree   *Tree // picks the chances of its miss
}

// A Habit is one way to move: resting keeps none of a lane's course, sliding some, and flying nearly all.
type Habit struct {
	Keep  int64 // in units of 1/KeepUnit
	Falls bool  // the plan's Pull applies
}

// OwnMotion is the Source of a lane that goes on moving as it did in the baseline.
const OwnMotion = -1

// The scales and limits of a Gain, a Pull and a Keep.
const (
	GainUnit = 1 << 16
	MaxGain  = 1 << 20
	PullUnit = 1 << 10
	MaxPull  = 1 << 30
	KeepUnit = 32
)

// What a packet says of an entity.
const (
	statusSame    = iota // as in the baseline, which may mean absent
	statusChanged        // present in both, and different
	statusFlipped        // it came or went
	// StatusSymbols is how many there are.
	StatusSymbols
)

// Clues are small numbers that both sides know, and that trees ask about. These concern the whole entity.
const (
	ClueHistory   = iota // the entity's, in the baseline: see Resting
	ClueNeighbour        // the same, of the entity after it
	ClueGap              // the class of how many entities ago one last changed
	ClueSteps            // the class of all its lanes' expected steps together
	ClueMisses           // the class of its misses so far together
	EntityClues

	// StatusClues is how many are known when the status is sent.
	StatusClues = ClueSteps
)

// Each lane has these clues too.
const (
	ClueStep  = iota // the class of its expected step
	ClueLevel        // the class of its value in the baseline; for a rotation's index, of the largest component's lead
	ClueMiss         // the class of its latest miss, in this entity or else in the last that changed
	LaneClues
)

// LaneClue is where one of a lane's clues is kept.
func LaneClue(lane, clue int) int { return EntityClues + LaneClues*lane + clue }

// IsFromBaseline reports whether a Predictor knows a clue without a Coder. Only those can pick a Habit.
func IsFromBaseline(clue int) bool {
	if clue < EntityClues {
		return clue == ClueSteps
	}
	return (clue-EntityClues)%LaneClues != ClueMiss
}

// MaxClue is the greatest value of any clue.
const MaxClue = 39

// A Tree picks a habit, or the chances of the next symbol, by asking about clues.
type Tree struct {
	// A fork goes to Above if the clue is greater than Limit.
	Clue, Limit  int
	Below, Above *Tree

	Habit Habit // of a leaf among habits

	// Any other leaf lists what its first symbols cost, in quarters of a bit. The others are as unlikely as can be.
	Costs []uint8
	// Starts says where each symbol's share of 32,768 begins, and ends with that total.
	Starts []uint16
}

// MaxCost is the greatest of a leaf's Costs.
const MaxCost = 4 * chanceBits

// NewLeaf turns costs into shares, in whole numbers alone. Every symbol gets at least one.
func NewLeaf(costs []uint8, symbols int) *Tree {
	costs = costs[:min(len(costs), symbols)]
	quarterSteps := [4]uint64{1 << 30, 902_905_651, 759_250_125, 638_450_708} // 2^(30 − i/4)
	weight := func(cost uint8) uint64 { return quarterSteps[cost%4] >> (cost / 4) }
	var total, before uint64
	for _, cost := range costs {
		total += weight(cost)
	}
	spare := uint64(chanceTotal - symbols)
	starts := make([]uint16, symbols+1)
	for symbol := range starts {
		starts[symbol] = uint16(spare*before/total) + uint16(symbol)
		if symbol < len(costs) {
			before += weight(costs[symbol])
		}
	}
	return &Tree{Costs: costs, Starts: starts}
}

// IsLeaf reports whether the tree asks nothing.
func (t *Tree) IsLeaf() bool { return t.Below == nil }

func (t *Tree) leaf(clues []uint8) *Tree {
	for !t.IsLeaf() {
		if int(clues[t.Clue]) > t.Limit {
			t = t.Above
		} else {
			t = t.Below
		}
	}
	return t
}
