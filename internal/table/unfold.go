package table

import (
	"bytes"
	"context"
	"strconv"
	"strings"
)

// An unfolder makes a row of each entity, with the cells of its record, which may follow it in the text.
type unfolder struct {
	*outline
	w *walker

	record, member []byte // the path of the current record, and the step of its current entity
	text           []byte // of the record's cells
	shared, own    []heldCell
	entities       []heldEntity
	name           []byte // scratch
}

type heldCell struct {
	field    *field
	from, to int // in text
}

type heldEntity struct{ line, firstCell int }

func (o *outline) read(ctx context.Context, w *walker) error {
	w.b.isLoose, w.b.lineWord = false, "Line"
	if o.list != "" {
		w.b.Form += ", and a row for each of " + Quote(strings.TrimSuffix(o.list, "."))
	}
	u := &unfolder{outline: o, w: w}
	w.sink = u.take
	return w.documents(ctx, true, u.flush)
}

func (u *unfolder) take(path, cell []byte) error {
	record, inner, isInside := u.cutRecord(path)
	if !isInside {
		return nil
	}
	if !bytes.Equal(record, u.record) {
		u.flush()
		u.record = append(u.record[:0], record...)
	}
	if len(u.text) > 4*maxRowBytes {
		return u.w.broken("one record is longer than 64 MiB")
	}
	switch rest, isListed := bytes.CutPrefix(inner, []byte(u.list)); {
	case u.list == "":
		if len(u.entities) == 0 {
			u.entities = append(u.entities, heldEntity{u.w.line, 0})
		}
		u.own = append(u.own, u.hold(inner, cell))
	case isListed:
		u.takeListed(rest, cell)
	case bytes.Count(inner, []byte(".")) > 1 && memberStep(strings.Split(string(inner), ".")) >= 0:
		u.w.b.skip(OtherList, u.w.line, appendPlain(nil, inner))
	default:
		u.shared = append(u.shared, u.hold(inner, cell))
	}
	return u.w.b.err
}

// takeListed takes a cell by its path from the list.
func (u *unfolder) takeListed(path, cell []byte) {
	member, name, isField := bytes.Cut(path, []byte("."))
	if !isField {
		return // null, for a slot that is empty
	}
	if len(u.entities) == 0 || !bytes.Equal(member, u.member) {
		u.member = append(u.member[:0], member...)
		u.entities = append(u.entities, heldEntity{u.w.line, len(u.own)})
		if !u.named {
			u.own = append(u.own, u.hold([]byte("entity"), memberID(member)))
		}
	}
	u.own = append(u.own, u.hold(name, cell))
}

// memberID is an entity's key, or its place from 0.
func memberID(step []byte) []byte {
	digits, isPlace := bytes.CutPrefix(step, []byte(placeMark))
	if place, err := strconv.Atoi(string(digits)); isPlace && err == nil {
		return strconv.AppendInt(nil, int64(place-1), 10)
	}
	return appendPlain(nil, step)
}

// appendPlain spells a path without its marks.
func appendPlain(text, path []byte) []byte {
	for _, c := range path {
		switch c {
		case placeMark[0]:
		case dotInKey:
			text = append(text, '.')
		default:
			text = append(text, c)
		}
	}
	return text
}

func (u *unfolder) hold(path, cell []byte) heldCell {
	u.name = appendPlain(u.name[:0], path)
	u.text = append(u.text, cell...)
	return heldCell{u.w.b.field(u.name, 0), len(u.text) - len(cell), len(u.text)}
}

// flush ends a record. One without entities has no rows.
func (u *unfolder) flush() {
	b := u.w.b
	for i, entity := range u.entities {
		end := len(u.own)
		if i+1 < len(u.entities) {
			end = u.entities[i+1].firstCell
		}
		row := b.addRow(entity.line)
		for _, cells := range [][]heldCell{u.shared, u.own[entity.firstCell:end]} {
			for _, c := range cells {
				b.put(c.field, row, u.text[c.from:c.to])
			}
		}
	}
	u.text = u.text[:0]
	u.shared = u.shared[:0]
	u.own = u.own[:0]
	u.entities = u.entities[:0]
}
