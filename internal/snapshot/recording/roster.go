package recording

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"
	"strconv"

	"ulpscope/internal/pace"
	"ulpscope/internal/show"
	"ulpscope/internal/snapshot"
	"ulpscope/internal/table"
)

// A Roster gives each entity a slot.
type Roster struct {
	Column *table.Column // nil if there is just one entity
	Count  int           // how many are seen
	Slots  int           // the highest slot, plus 1
	// Names lists each slot's entity, in order. It is nil if the ids are themselves the slots.
	Names []string
	// Squeezed says that the ids could have been the slots, had there been more of those.
	Squeezed bool

	// Alike holds two ids that differ only in spelling and were kept apart, if there are any.
	Alike []string

	slots      map[identity]int32
	bySpelling bool // an id that is not plain digits is a name
}

// An identity is a number, or a name.
type identity struct {
	id   float64
	name string
}

var entityNames = []string{"entity", "id", "entity_id"}

// Ids are sparse if they pass sparseFrom, and fewer than one in sparseShare is used.
const (
	sparseFrom  = 1024
	sparseShare = 16
)

func findRoster(ctx context.Context, t *table.Table, o Options) (Roster, error) {
	r := Roster{Column: firstNamed(t, entityNames...), Count: 1, Slots: 1}
	if o.EntityColumn != "" {
		var err error
		if r.Column, err = chosen(t, o.EntityColumn, BadEntityColumn); err != nil {
			return r, err
		}
	}
	if r.Column == nil {
		return r, nil
	}
	r.Alike = alikeIDs(r.Column)
	r.bySpelling = r.Alike != nil || r.Column.Words > 0
	seen, err := r.gather(ctx, t)
	if err != nil {
		return r, err
	}
	r.Count = len(seen)
	if o.Entities != 0 && r.Count > o.Entities {
		return r, Refuse(
			TooFewSlots,
			"The recording has %s entities, and there are slots for %s.",
			show.Count(r.Count),
			show.Count(o.Entities),
		)
	}
	dense := min(max(sparseFrom, sparseShare*r.Count), snapshot.MaxEntities)
	if areSlots(seen, cmp.Or(o.Entities, dense)) {
		r.Slots, r.slots = int(seen[r.Count-1].id)+1, nil
		return r, nil
	}
	r.Slots, r.Squeezed = r.Count, areSlots(seen, dense)
	for slot, who := range seen {
		r.slots[who] = int32(slot)
		r.Names = append(r.Names, cmp.Or(who.name, strconv.FormatFloat(who.id, 'f', -1, 64)))
	}
	if r.Alike == nil {
		r.Alike = alikeNames(r.Names)
	}
	return r, nil
}

// areSlots reports whether every entity is a whole number from 0 up to but not including room.
func areSlots(entities []identity, room int) bool {
	return !slices.ContainsFunc(entities, func(who identity) bool {
		return who.name != "" || who.id < 0 || who.id >= float64(room) || who.id != math.Trunc(who.id)
	})
}

// gather lists the entities, in an order that does not depend on the rows'.
func (r *Roster) gather(ctx context.Context, t *table.Table) ([]identity, error) {
	r.slots = map[identity]int32{}
	for index := range t.Rows {
		if index%(rowsBetweenYields/4) == 0 && pace.Yield(ctx) != nil {
			return nil, context.Cause(ctx)
		}
		who := r.identify(index)
		if who.id != who.id {
			return nil, Refuse(BadFile, "%s is empty, or says NA or the like. Give every row its entity.",
				t.Place(index, r.Column))
		}
		if r.slots[who] = 0; len(r.slots) > snapshot.MaxEntities {
			return nil, Refuse(
				TooLarge,
				"%s passes the limit of 65,536 entities. "+
					"Record each one's slot in your pool rather than an id that is never reused.",
				t.Place(index, r.Column),
			)
		}
	}
	return slices.SortedFunc(maps.Keys(r.slots), func(a, b identity) int {
		return cmp.Or(cmp.Compare(a.name, b.name), cmp.Compare(a.id, b.id))
	}), nil
}

// identify gives an id of NaN for an empty cell. Ids too long for a double go by their text.
func (r *Roster) identify(index int) identity {
	id := r.Column.Values[index]
	if !(math.Abs(id) < 1<<53) || r.bySpelling && oddSpelling(r.Column, index) != "" {
		if name := r.Column.Text(index); name != "" {
			return identity{name: name}
		}
	}
	return identity{id: id}
}

func (r *Roster) slot(index int) int32 {
	switch {
	case r.Column == nil:
		return 0
	case r.slots == nil:
		return int32(r.Column.Values[index])
	}
	return r.slots[r.identify(index)]
}

// Name is what the recording calls the entity in a slot.
func (r *Roster) Name(slot int) string {
	if slot < len(r.Names) {
		return r.Names[slot]
	}
	return strconv.Itoa(slot)
}
