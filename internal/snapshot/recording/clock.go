package recording

import (
	"cmp"
	"math"
	"regexp"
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
	Unit   string  // of its times, such as "milliseconds"
}

var (
	tickNames = []string{"tick", "frame"}
	timeNames = []string{"time", "t", "seconds", "time_s", "time_ms", "timestamp", "datetime"}
)

// errNoRows refuses a file that is empty, or has only a header.
var errNoRows = Refuse(BadFile, "The recording has no rows. Write a header, and a row for each entity at each tick.")

func findClock(t *table.Table, o Options) (Clock, error) {
	c := Clock{Column: firstNamed(t, slices.Concat(tickNames, timeNames)...)}
	if t.Rows == 0 || t.Rows == 1 && len(t.Numeric()) == 0 {
		return c, errNoRows
	}
	if o.TickColumn != "" {
		var err error
		if c.Column, err = chosen(t, o.TickColumn, BadTickColumn); err != nil {
			return c, err
		}
	}
	if c.Column == nil {
		return c, Refuse(
			BadFile,
			"No column is called tick or frame: the recording has %s. Add one, or name it in tick_column.",
			ListColumns(t),
		)
	}
	if err := c.checkDates(t); err != nil {
		return c, err
	}
	first, last, err := Extent(t, c.Column)
	if err != nil {
		return c, err
	}
	c.First = first
	mustBeWhole := c.isCalledTick() && o.TickColumn == "" && !c.IsDated()
	if index := FirstFraction(c.Column); index >= 0 && mustBeWhole {
		return c, Refuse(BadFile, "%s holds %s, which is no whole tick. "+
			"Correct the cell; or, if the column holds seconds, name it in tick_column.",
			t.Place(index, c.Column), c.Column.Text(index))
	}
	c.readAsTimes(o.Rate)
	ticks := c.since(last) + 1
	if !(ticks <= MaxTicks) {
		return c, Refuse(
			TooLarge,
			"%s runs from %s to %s, which is more than the limit of 10 million ticks. "+
				"Count ticks in ones, and times in seconds.",
			number.Quote(c.Column.Label),
			c.Spell(first),
			c.Spell(last),
		)
	}
	c.Ticks = int(ticks)
	return c, nil
}

// checkDates refuses dates in a form that is not read, such as 04/03/2025 with its two meanings.
func (c *Clock) checkDates(t *table.Table) error {
	column := c.Column
	if bad := column.Bad; bad != nil && strings.Count(bad.Text, ":") >= 2 {
		return Refuse(BadFile, "%s holds %s. Write times as 2025-03-04T10:00:00.25, or in seconds.",
			t.Place(bad.Row, column), number.Quote(bad.Text))
	}
	if c.IsDated() && column.Times < column.Numbers {
		return Refuse(BadFile, "%s holds both dates and numbers. Write every row alike.", table.Quote(column.Label))
	}
	return nil
}

// timeUnits go by the words that may end a column's name, or be its unit.
var timeUnits = []struct {
	name      string
	perSecond float64
	words     []string
}{
	{"seconds", 1, []string{"s", "sec", "secs", "seconds"}},
	{"milliseconds", 1e3, []string{"ms", "msec", "millis", "milliseconds"}},
	{"microseconds", 1e6, []string{"us", "µs", "μs", "usec", "micros", "microseconds"}},
	{"nanoseconds", 1e9, []string{"ns", "nsec", "nanos", "nanoseconds"}},
}

// lastWord finds the ms of time_ms, timeMs and TIME_MS.
var lastWord = regexp.MustCompile(`(?:\p{Lu}+|\p{Lu}?\p{Ll}+)$`)

// readAsTimes sets the rate, if the column's unit, name or values say that it holds times.
func (c *Clock) readAsTimes(ticksPerSecond float64) {
	said := strings.ToLower(cmp.Or(c.Column.Unit, lastWord.FindString(c.Column.Label)))
	if c.IsDated() {
		said = "seconds"
	}
	for _, word := range []string{said, c.likelyUnit()} {
		for _, unit := range timeUnits {
			if slices.Contains(unit.words, word) {
				c.Rate, c.Unit = ticksPerSecond/unit.perSecond, unit.name
				return
			}
		}
	}
}

// likelyUnit judges by the values: a Unix time from 2001 to 2096 shows its unit by its size. It is "" for ticks.
func (c *Clock) likelyUnit() string {
	const earliest, latest = 1e9, 4e9
	for _, unit := range timeUnits[1:] { // a count of ticks may well be as large as one of seconds
		if seconds := c.First / unit.perSecond; seconds >= earliest && seconds < latest && !c.isCalledTick() {
			return unit.name
		}
	}
	if IsWhole(c.Column) {
		return ""
	}
	return "seconds"
}

// IsDated reports whether the column holds dates or times of day.
func (c *Clock) IsDated() bool { return c.Column.Times > 0 }

// Spell writes one of the column's values as the file does.
func (c *Clock) Spell(value float64) string {
	if c.IsDated() {
		return c.Column.Text(slices.Index(c.Column.Values, value))
	}
	return show.F64(value)
}

func (c *Clock) isCalledTick() bool {
	return slices.Contains(tickNames, strings.ToLower(c.Column.Label))
}

func (c *Clock) since(value float64) float64 {
	if c.Rate == 0 {
		return value - c.First
	}
	return math.Round((value - c.First) * c.Rate)
}

func (c *Clock) tick(index int) int { return int(c.since(c.Column.Values[index])) }
