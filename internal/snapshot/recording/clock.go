package recording

import (
	"math"
	"slices"
	"strings"

	"ulpscope/internal/number"
	"ulpscope/internal/show"
	"ulpscope/internal/table"
)

// A Clock turns a column of ticks or times into ticks that count from 0.
type Clock struct {
	Column *table.Column
	Ticks  int
	First  float64 // the column's lowest value
	Rate   float64 // ticks for each of the column's units if it holds times, and otherwise 0
	Unit   string  // of its times: "seconds" or "milliseconds"
}

var (
	tickNames = []string{"tick", "frame"}
	timeNames = []string{"time", "t", "seconds", "time_s", "time_ms", "timestamp"}
)

func findClock(t *table.Table, o Options) (Clock, error) {
	c := Clock{Column: firstNamed(t, slices.Concat(tickNames, timeNames)...)}
	if o.TickColumn != "" {
		if c.Column = firstNamed(t, o.TickColumn); c.Column == nil {
			return c, Refuse(
				BadTickColumn,
				"There is no column %s. The recording has %s.",
				number.Quote(o.TickColumn),
				ListColumns(t),
			)
		}
	}
	if c.Column == nil {
		return c, Refuse(
			BadFile,
			"No column is called tick or frame: the recording has %s. Add one, or name it in tick_column.",
			ListColumns(t),
		)
	}
	if t.Rows == 0 {
		return c, Refuse(BadFile, "The recording has no rows. Write one for each entity at each tick.")
	}
	first, last, err := Extent(t, c.Column)
	if err != nil {
		return c, err
	}
	c.First = first
	if index := FirstFraction(
		c.Column,
	); index >= 0 && slices.Contains(tickNames, strings.ToLower(c.Column.Label)) &&
		o.TickColumn == "" {
		return c, Refuse(
			BadFile,
			"%s holds %s, which is no whole tick. Correct the cell; or, if the column holds seconds, name it in tick_column.",
			t.Place(index, c.Column),
			c.Column.Text(index),
		)
	}
	c.readAsTimes(o.Rate)
	ticks := c.since(last) + 1
	if !(ticks <= MaxTicks) {
		return c, Refuse(
			TooLarge,
			"%s runs from %s to %s, which is more than the limit of 10 million ticks. Count ticks in ones, and times in seconds.",
			number.Quote(c.Column.Label),
			show.F64(first),
			show.F64(last),
		)
	}
	c.Ticks = int(ticks)
	return c, nil
}

// readAsTimes sets the rate, if the column's name, unit or fractions say that it holds times.
func (c *Clock) readAsTimes(ticksPerSecond float64) {
	name := strings.ToLower(c.Column.Label)
	switch {
	case c.Column.Unit == "ms" || name == "ms" || strings.HasSuffix(name, "_ms"):
		c.Rate, c.Unit = ticksPerSecond/1000, "milliseconds"
	case c.Column.Unit == "s" || name == "seconds" || !IsWhole(c.Column):
		c.Rate, c.Unit = ticksPerSecond, "seconds"
	}
}

func (c *Clock) since(value float64) float64 {
	if c.Rate == 0 {
		return value - c.First
	}
	return math.Round((value - c.First) * c.Rate)
}

func (c *Clock) tick(index int) int { return int(c.since(c.Column.Values[index])) }
