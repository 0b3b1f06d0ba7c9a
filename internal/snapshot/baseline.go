package snapshot

import "slices"

// MaxAge is the oldest that a baseline can be, in ticks.
const MaxAge = 255

// An entity's history is 0 if it is absent, and falls from Resting to 1 while it stays as it is.
// After a change it is Resting + 1 + the class of its misses.
const (
	absent  = 0
	Resting = 4
	Arrived = MaxClue
)

// A Baseline is one packet's state, and what later packets predict from.
type Baseline struct {
	History []uint8 // by entity

	age    int // of its own baseline, over which motion was measured
	width  int // lanes in an entity
	values []int32
	motion []int32
}

// NewBaseline returns a state in which every entity is absent.
func NewBaseline(entities, lanes int) *Baseline {
	return &Baseline{
		History: make([]uint8, entities),
		age:     1,
		width:   lanes,
		values:  make([]int32, entities*lanes),
		motion:  make([]int32, entities*lanes),
	}
}

// Present reports whether an entity exists.
func (b *Baseline) Present(entity int) bool { return b.History[entity] != absent }

// Clear makes every entity absent.
func (b *Baseline) Clear() { clear(b.History) }

// Add makes an entity present, and returns its lanes to be filled.
func (b *Baseline) Add(entity int) []int32 {
	b.History[entity] = Arrived
	return b.Lanes(entity)
}

// Lanes gives an entity's values.
func (b *Baseline) Lanes(entity int) []int32 { return b.values[entity*b.width:][:b.width] }

func (b *Baseline) motionOf(entity int) []int32 { return b.motion[entity*b.width:][:b.width] }

// Differs reports whether an entity came, went or changed between two states.
func (b *Baseline) Differs(other *Baseline, entity int) bool {
	if !b.Present(entity) || !other.Present(entity) {
		return b.Present(entity) != other.Present(entity)
	}
	return !slices.Equal(b.Lanes(entity), other.Lanes(entity))
}

// Equal reports whether two states hold the same entities and values.
func (b *Baseline) Equal(other *Baseline) bool {
	for entity := range b.History {
		if b.Differs(other, entity) {
			return false
		}
	}
	return true
}
