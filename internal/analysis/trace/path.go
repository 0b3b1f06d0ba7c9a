package trace

import (
	"fmt"
	"math"
	"slices"

	"ulpscope/internal/quant/packet"
	"ulpscope/internal/report"
	"ulpscope/internal/snapshot/replay"
)

// A waypoint is one field of an entity at a tick. Measure has checked that its lanes arrive as they were sent.
type waypoint struct {
	tick               int
	original, received []float64
}

func (p *page) addPath() {
	field := p.positionField()
	if field < 0 {
		field = slices.IndexFunc(p.feed.Inputs, func(in replay.Input) bool { return in.Scalar != nil })
	}
	slot := slices.Index(p.measured.Changes, slices.Max(p.measured.Changes))
	if p.args.Has("follow") {
		slot = int(p.args.Int("follow"))
	}
	if field < 0 {
		return
	}
	title := "The path of entity " + p.testing.Roster.Name(slot)
	section := report.Section{ID: "path", Title: title, Folded: !p.args.Has("follow")}
	for _, way := range []struct {
		label string
		step  int
	}{{"Previous", -1}, {"Next", 1}} {
		if other, found := p.nextMover(slot, way.step); found {
			link := report.Link{Label: way.label, URL: p.args.With("follow", fmt.Sprint(other))}
			section.Actions = append(section.Actions, link)
		}
	}
	if path := p.path(&p.feed.Inputs[field], slot); len(path) > 0 {
		section.Gesture = "play it, or drag the slider"
		section.Body = []report.Block{p.pathFigure(field, path)}
	} else {
		section.Body = []report.Block{report.Prose("This slot is empty throughout the recording.")}
	}
	p.Add(section)
}

// nextMover is the nearest slot in one direction whose entity ever changes.
func (p *page) nextMover(slot, step int) (int, bool) {
	changes := p.measured.Changes
	from := min(slot, len(changes)) // follow may name a slot beyond the last
	for slot = from + step; slot >= 0 && slot < len(changes); slot += step {
		if changes[slot] > 0 {
			return slot, true
		}
	}
	return 0, false
}

// path gives up to a few hundred of an entity's ticks.
func (p *page) path(in *replay.Input, slot int) (path []waypoint) {
	const most = 240
	var ticks []int
	for tick := range p.testing.Clock.Ticks {
		if _, found := p.testing.Find(tick, slot); found {
			ticks = append(ticks, tick)
		}
	}
	asNumber := func(v packet.Value) float64 {
		if in.Scalar != nil {
			return float64(v.Floats[0])
		}
		return float64(int64(v.Whole))
	}
	lanes := make([]int32, len(p.feed.Schema.Lanes))
	for i := 0; i < len(ticks); i += (len(ticks) + most - 1) / most {
		row, _ := p.testing.Find(ticks[i], slot)
		p.feed.Quantize(row.Index, lanes)
		point := waypoint{tick: ticks[i]}
		for repeat := range in.Count {
			original, received := asNumber(in.Read(row.Index, repeat)), asNumber(in.Received(lanes, repeat))
			if in.Circular {
				received = original + math.Remainder(received-original, 360)
			}
			point.original = append(point.original, original)
			point.received = append(point.received, min(max(received, -math.MaxFloat32), math.MaxFloat32))
		}
		path = append(path, point)
	}
	return path
}

// miss is the error of the worst component.
func (w waypoint) miss() (worst float64) {
	for i := range w.original {
		worst = max(worst, math.Abs(w.received[i]-w.original[i]))
	}
	return worst
}
