package trace

import (
	"fmt"
	"math"
	"slices"

	"ulpscope/internal/draw"
	"ulpscope/internal/figure"
	"ulpscope/internal/quant/packet"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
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
	section := report.Section{ID: "path", Title: "The path of entity " + p.testing.Roster.Name(slot), Folded: !p.args.Has("follow")}
	for _, way := range []struct {
		label string
		step  int
	}{{"Previous", -1}, {"Next", 1}} {
		if other, found := p.nextMover(slot, way.step); found {
			section.Actions = append(section.Actions, report.Link{Label: way.label, URL: p.args.With("follow", fmt.Sprint(other))})
		}
	}
	if path := p.path(&p.feed.Inputs[field], slot); len(path) > 0 {
		section.Hint = "play it, or drag the slider"
		section.Body = []report.Block{p.pathFigure(field, path)}
	} else {
		section.Body = []report.Block{report.Prose("This slot is empty throughout the recording.")}
	}
	p.Add(section)
}

// nextMover is the nearest slot in one direction whose entity ever changes.
func (p *page) nextMover(slot, step int) (int, bool) {
	changes := p.measured.Changes
	for slot = min(slot+step, len(changes)-max(-step, 0)); slot >= 0 && slot < len(changes); slot += step {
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

// An extent is the stretch that a path covers along one axis.
type extent struct {
	axis         int
	middle, span float64
}

// widestAxes gives the two axes along which a path goes furthest, in their order; or the only one.
func widestAxes(path []waypoint) (extents []extent) {
	for axis := range path[0].original {
		low, high := math.Inf(1), math.Inf(-1)
		for _, point := range path {
			low, high = min(low, point.original[axis]), max(high, point.original[axis])
		}
		extents = append(extents, extent{axis, (low + high) / 2, high - low})
	}
	for len(extents) > 2 {
		narrowest := 0
		for i, e := range extents {
			if e.span <= extents[narrowest].span {
				narrowest = i
			}
		}
		extents = slices.Delete(extents, narrowest, narrowest+1)
	}
	return extents
}

// pathFigure shows the whole path beside a close-up, since at the path's scale the two lie on top of each other.
func (p *page) pathFigure(field int, path []waypoint) figure.Flipbook {
	const mostPages = 48
	t, columns := p.tolerances[field], p.feed.Inputs[field].From
	extents := widestAxes(path)
	across, up := extents[0], extents[len(extents)-1]
	reach := 0.55 * max(across.span, up.span, 1e-30)
	whole := figure.Book{Title: columns[up.axis] + " against " + columns[across.axis]}
	place := func(tick int, v []float64) draw.Point {
		at := draw.Point{X: (v[across.axis] - across.middle) / reach, Y: (v[up.axis] - up.middle) / reach}
		if len(extents) == 1 {
			at.X = 2*float64(tick-path[0].tick)/float64(max(path[len(path)-1].tick-path[0].tick, 1)) - 1
		}
		return draw.Point{X: min(max(at.X, -9), 9), Y: min(max(at.Y, -9), 9)}
	}
	if len(extents) == 1 {
		whole.Title = columns[0] + " over time"
	}
	whole.Fixed = []figure.Outline{{Style: draw.Input + draw.Thick}, {Style: draw.Good + draw.Thin}}
	for _, point := range path {
		whole.Fixed[0].Points = append(whole.Fixed[0].Points, place(point.tick, point.original))
		whole.Fixed[1].Points = append(whole.Fixed[1].Points, place(point.tick, point.received))
	}

	allowed := t.size
	if math.IsInf(allowed, 0) {
		allowed = p.measured.Fields[field].Worst
	}
	const box = 0.7 // of the panel, for the tolerance
	closeUp := figure.Book{Title: "Close up: the box is ±" + t.text(allowed, p.args.Metres()), Fixed: []figure.Outline{
		{
			Points: []draw.Point{{X: -box, Y: -box}, {X: box, Y: -box}, {X: box, Y: box}, {X: -box, Y: box}, {X: -box, Y: -box}},
			Style:  draw.Muted + draw.Dashed,
		},
		{Points: []draw.Point{{}}, Style: draw.Input},
	}}
	for i := 0; i < len(path); i += (len(path) + mostPages - 1) / mostPages {
		point := path[i]
		whole.Pages = append(whole.Pages, figure.Page{
			Outlines: []figure.Outline{{Points: []draw.Point{place(point.tick, point.received)}, Style: draw.Good}},
			Caption:  fmt.Sprintf("tick %s: %s", show.Count(point.tick), show.Vector(point.original, 5)),
		})
		offset := func(e extent) float64 {
			return min(max(box*(point.received[e.axis]-point.original[e.axis])/allowed, -1), 1)
		}
		page := figure.Page{Outlines: []figure.Outline{{Points: []draw.Point{{Y: offset(up)}}, Style: draw.Good}}, Caption: "exact"}
		if len(extents) > 1 {
			page.Outlines[0].Points[0].X = offset(across)
		}
		if miss := point.miss(); miss > 0 {
			page.Caption = "off by " + t.text(miss, p.args.Metres())
		}
		closeUp.Pages = append(closeUp.Pages, page)
	}
	books := []figure.Book{whole}
	if allowed > 0 {
		books = append(books, closeUp)
	}
	return figure.Flipbook{
		Description: fmt.Sprintf(
			"One entity's %s from tick %d to %d, as recorded and as decoded.",
			t.field,
			path[0].tick,
			path[len(path)-1].tick,
		),
		Keys:  []draw.Key{{Name: "recorded", Style: draw.Input}, {Name: "decoded", Style: draw.Good}},
		Books: books,
		Rate:  8,
	}
}

// miss is the error of the worst component.
func (w waypoint) miss() (worst float64) {
	for i := range w.original {
		worst = max(worst, math.Abs(w.received[i]-w.original[i]))
	}
	return worst
}
