package table

import (
	"bytes"
	"time"
)

// timeLayouts are those whose day and month cannot be mistaken for each other. Each takes a fraction of a second too.
var timeLayouts = func() (layouts []string) {
	for _, date := range []string{"2006-01-02T", "2006-01-02 ", "2006/01/02 ", ""} {
		for _, zone := range []string{"Z07:00", "", "Z0700", "Z07", " Z07:00", " Z0700", " UTC", " -0700 MST"} {
			layouts = append(layouts, date+"15:04:05"+zone)
		}
	}
	return append(layouts, "20060102T150405Z0700", "20060102T150405")
}()

// A timeReader reads one column's dates and times. Rows share their ticks, and all share a layout.
type timeReader struct {
	layout  int
	last    []byte
	seconds float64
}

// read gives the seconds since 1970, or since midnight for a time of day. One without a zone is taken as UTC.
func (r *timeReader) read(cell []byte) (seconds float64, ok bool) {
	if r.last != nil && bytes.Equal(cell, r.last) {
		return r.seconds, true
	}
	if len(cell) < len("0:00:00") || !isDigit(cell[0]) || !bytes.ContainsAny(cell, ":T") {
		return 0, false
	}
	for tried := range timeLayouts {
		layout := (r.layout + tried) % len(timeLayouts)
		t, err := time.Parse(timeLayouts[layout], string(cell))
		if err != nil {
			continue
		}
		if t.Year() == 0 {
			t = t.AddDate(1970, 0, 0)
		}
		r.layout = layout
		r.last = append(r.last[:0], cell...)
		r.seconds = float64(t.Unix()) + float64(t.Nanosecond())/1e9
		return r.seconds, true
	}
	return 0, false
}
