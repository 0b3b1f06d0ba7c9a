// Package replay sends a recording through a schema, packet by packet, and measures what happens.
package replay

import (
	"math"
	"slices"

	"ulpscope/internal/number"
	"ulpscope/internal/quant/packet"
	"ulpscope/internal/snapshot"
	"ulpscope/internal/snapshot/recording"
	"ulpscope/internal/table"
)

// A Feed gives a recording's rows as the lanes of a schema. It is safe for concurrent use.
type Feed struct {
	Recording *recording.Recording
	Schema    *snapshot.Schema
	Inputs    []Input // one for each field
}

// An Input is the columns of one field.
type Input struct {
	*snapshot.Field
	Columns   []*table.Column
	Low, High float64 // the least and greatest number in them
}

// Bind finds each field's columns, and checks their cells. Every error is a *recording.Error.
func Bind(r *recording.Recording, schema *snapshot.Schema) (*Feed, error) {
	feed := &Feed{Recording: r, Schema: schema}
	for _, field := range schema.Fields {
		in := Input{Field: field, Low: math.Inf(1), High: math.Inf(-1)}
		for _, name := range field.From {
			if err := in.add(r, name); err != nil {
				return nil, err
			}
		}
		feed.Inputs = append(feed.Inputs, in)
	}
	return feed, nil
}

func (in *Input) add(r *recording.Recording, name string) error {
	column := r.Column(name)
	if column == nil {
		return recording.Refuse(
			recording.MissingColumn,
			"%s is read from %s, but the recording has only %s. "+
				"Record that column, or give a schema whose from= does without it.",
			in.Name,
			number.Quote(name),
			recording.ListColumns(r.Table),
		)
	}
	low, high, err := recording.Extent(r.Table, column)
	if err != nil {
		return err
	}
	refuse := func(index int, problem string) error {
		place := r.Table.Place(index, column)
		return recording.Refuse(recording.BadFile, "%s holds %s, %s", place, column.Text(index), problem)
	}
	largest := high
	if -low > high {
		largest = low
	}
	if math.IsInf(float64(float32(largest)), 0) {
		return refuse(
			slices.Index(column.Values, largest),
			"which is too large for a float32. Correct the cell, or leave the row out.",
		)
	}
	if in.Components() == 0 {
		if index := recording.FirstFraction(column); index >= 0 {
			return refuse(index, "but "+in.Name+" sends whole numbers. Correct the cell, or make the field fixed.")
		}
		if math.Abs(largest) >= 1<<53 {
			return refuse(
				slices.Index(column.Values, largest),
				"and whole numbers are read exactly only below 2^53. Split it into two columns, or leave it out.",
			)
		}
	}
	in.Columns = append(in.Columns, column)
	in.Low, in.High = min(in.Low, low), max(in.High, high)
	return nil
}

// With returns the same feed with other tuning.
func (f *Feed) With(model *snapshot.Model) *Feed {
	return &Feed{f.Recording, f.Schema.With(model), f.Inputs}
}

// Refitted returns the same columns under a schema that differs only in how finely it sends its floats.
func (f *Feed) Refitted(schema *snapshot.Schema) *Feed {
	inputs := slices.Clone(f.Inputs)
	for i := range inputs {
		inputs[i].Field = schema.Fields[i]
	}
	return &Feed{f.Recording, schema, inputs}
}

// Unused lists the recording's columns that no field reads.
func (f *Feed) Unused() (unused []*table.Column) {
	for _, column := range f.Recording.Columns {
		if !slices.ContainsFunc(f.Inputs, func(in Input) bool { return slices.Contains(in.Columns, column) }) {
			unused = append(unused, column)
		}
	}
	return unused
}

// Read gives one of the field's repeats in a row of the table. A whole number is held within its range.
func (in *Input) Read(index int32, repeat int) (v packet.Value) {
	components := in.Components()
	for i := range components {
		v.Floats[i] = in.Columns[repeat*components+i].Float32(int(index))
	}
	if components == 0 {
		low, high := in.Range()
		switch whole := in.Columns[repeat].Values[index]; {
		case whole <= low:
			v.Whole = in.Wire.Low
		case whole >= high:
			v.Whole = in.Wire.High
		default:
			v.Whole = uint64(int64(whole))
		}
	}
	return v
}

// Quantize fills an entity's lanes from a row of the table.
func (f *Feed) Quantize(index int32, lanes []int32) {
	for i := range f.Inputs {
		in := &f.Inputs[i]
		for repeat := range in.Count {
			number := in.Number(in.Read(index, repeat))
			for j := range in.Lanes {
				lanes[j] = in.Lanes[j].Take(number)
			}
			lanes = lanes[len(in.Lanes):]
		}
	}
}

// Received is the value of one of the field's repeats in an entity's lanes.
func (in *Input) Received(lanes []int32, repeat int) packet.Value {
	return in.Value(in.Join(lanes[in.FirstLane+repeat*len(in.Lanes):]))
}

// Load makes a state hold the entities of a tick.
func (f *Feed) Load(tick int, state *snapshot.Baseline) {
	state.Clear()
	for _, row := range f.Recording.At(tick) {
		f.Quantize(row.Index, state.Add(int(row.Slot)))
	}
}
