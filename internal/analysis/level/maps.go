package level

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"ulpscope/internal/draw"
	"ulpscope/internal/figure"
	"ulpscope/internal/report"
	"ulpscope/internal/scene"
	"ulpscope/internal/show"
)

// A map gives each object a link up to mostLinked of them, and merges neighbours beyond mostDrawn.
const (
	mostLinked = 120
	mostDrawn  = 600
)

// view says which of the page's maps is being drawn.
type view int

const (
	beforeView view = iota
	afterView
	stepView // the main cluster alone, without links
)

func (p *page) maps() []report.Section { return []report.Section{p.mapBefore(), p.mapAfter()} }

func (p *page) mapBefore() report.Section {
	section := report.Section{ID: "before", Title: "Before", Half: true}
	frame, zoom := p.Main.Union(scene.Box{}), report.Link{Label: "Close up", URL: p.args.With("zoom", "level")}
	if p.args.Text("zoom") == "level" {
		frame, zoom = p.Main, report.Link{Label: "Show the origin", URL: p.args.With("zoom", "")}
	} else if len(p.strays) > 0 {
		section.Gesture = "click a disc to centre on those objects"
		for _, i := range p.strays {
			frame = frame.Union(p.Objects[i].Before.Box)
		}
	}
	section.Actions = []report.Link{zoom}
	if p.args.Has("cluster") {
		section.Actions = append(section.Actions, report.Link{Label: "Centre the largest", URL: p.args.With("cluster", "")})
	}
	description := fmt.Sprintf("The level's centre is %s from the origin, where its step is %s.",
		p.length(p.Main.Centre().Length()), p.length(p.ulpBefore))
	section.Body = []report.Block{p.heatMap(frame, beforeView, description)}
	return section
}

func (p *page) mapAfter() report.Section {
	section := report.Section{ID: "after", Title: "After", Half: true}
	if len(p.Objects) <= mostLinked {
		section.Gesture = "click an object"
	}
	description := fmt.Sprintf("The level lies around the origin, where its step is at most %s.", p.bound(p.ulpAfter))
	section.Body = []report.Block{p.heatMap(p.centred, afterView, description)}
	return section
}

func (p *page) heatMap(frame scene.Box, shown view, description string) figure.LevelMap {
	m := p.levelMap(frame, shown, description, func(o *scene.Measured) figure.Thing {
		s := o.Before
		if shown == afterView {
			s = o.After
		}
		return figure.Thing{Box: s.Box, Pivot: s.Pivot}
	})
	var finest, coarsest [draw.HeatLevels]float64
	for i := range m.Things {
		ulp := p.gapIn(m.Things[i].Box)
		heat := p.heat(ulp)
		if coarsest[heat] == 0 || ulp < finest[heat] {
			finest[heat] = ulp
		}
		coarsest[heat] = max(coarsest[heat], ulp)
		m.Things[i].Style = heatStyle(heat)
	}
	for heat, ulp := range coarsest {
		name := "step " + p.length(ulp)
		if finest[heat] < ulp {
			name = "step up to " + p.length(ulp)
		}
		if ulp > 0 {
			m.Legend = append(m.Legend, draw.Key{Name: name, Style: heatStyle(heat), Area: true})
		}
	}
	m.Sides = true
	m.Legend = append(m.Legend, draw.Key{Name: "line to the pivot (dot)", Style: draw.Muted + draw.Thin + draw.Dashed})
	return m
}

// heat gives each doubling of the ULP a colour. The hottest three are past the tolerance. Both sets
// count down from the level's worst, so that the two maps differ whatever the tolerance.
func (p *page) heat(ulp float64) int {
	const hottestWithin = draw.HeatLevels - 4
	heat, coolest := hottestWithin, 0
	worst := min(p.tolerance, max(p.ulpBefore, 16*p.ulpAfter))
	if ulp > p.tolerance {
		heat, coolest = draw.HeatLevels-1, hottestWithin+1
		worst = max(p.ulpBefore, 8*p.tolerance)
	}
	for limit := worst / 2; heat > coolest && ulp <= limit && !math.IsInf(ulp, 0); limit /= 2 {
		heat--
	}
	return heat
}

func heatStyle(heat int) draw.Style { return draw.Heat((float64(heat) + 0.5) / draw.HeatLevels) }

// levelMap maps the objects within frame, which it widens to take in strays that lie near.
func (p *page) levelMap(frame scene.Box, shown view, description string, place func(*scene.Measured) figure.Thing) figure.LevelMap {
	m := figure.LevelMap{Description: description, Frame: frame, Up: p.up(), Length: p.length}
	crowd, beyond := crowd{frame: frame}, 0
	var apart []figure.Thing // those that must not be merged with others
	for i := range p.Objects {
		o := &p.Objects[i]
		if o.Role == scene.Backdrop || o.Role != scene.Main && shown == stepView {
			continue
		}
		thing := place(o)
		if o.Role != scene.Main && frame.Union(thing.Box).Size().Largest() > 3*frame.Size().Largest() {
			beyond++
			continue
		}
		m.Frame = m.Frame.Union(thing.Box)
		thing.Name = o.Name
		thing.Chosen = i == p.chosen
		thing.Link = p.mapLink(i, shown)
		thing.Marked = shown == beforeView && o.Role != scene.Main && thing.Link != ""
		switch {
		case thing.Chosen || thing.Link != "" && len(p.Objects) > mostDrawn:
			apart = append(apart, thing)
		case len(p.Objects) > mostDrawn:
			crowd.add(thing)
		default:
			m.Things = append(m.Things, thing)
		}
	}
	m.Things = slices.Concat(m.Things, crowd.things(), apart)
	// Small boxes go on top, where they can be seen and clicked.
	slices.SortStableFunc(m.Things, func(a, b figure.Thing) int { return cmp.Compare(b.Box.Size().Length(), a.Box.Size().Length()) })
	if beyond > 0 {
		m.Note = fmt.Sprintf("%s off this map.", show.Plural(beyond, "object lies|objects lie"))
	} else if len(p.Objects) > mostDrawn {
		m.Note = "Objects that lie close together share a box."
	}
	return m
}

// mapLink gives what a click on an object does. A stray where it lay before becomes the centre.
func (p *page) mapLink(object int, shown view) string {
	rank, isStray := slices.BinarySearch(p.strays, object)
	switch {
	case shown == stepView:
	case shown == beforeView && isStray && rank%(len(p.strays)/mostLinked+1) == 0:
		return p.centreOn(object)
	case len(p.Objects) <= mostLinked:
		return p.choose(object)
	}
	return ""
}

// crowd merges things whose centres fall in one cell of a grid, which coarsens until few are left.
type crowd struct {
	frame  scene.Box
	cells  float64 // along the frame's longest side
	merged []figure.Thing
	counts []int
	index  map[scene.Vec]int
}

func (c *crowd) add(thing figure.Thing) {
	if c.index == nil {
		c.cells, c.index = 64, map[scene.Vec]int{}
	}
	for c.merge(thing, 1); len(c.merged) > mostDrawn/2; {
		merged, counts := c.merged, c.counts
		*c = crowd{frame: c.frame, cells: c.cells / 2, index: map[scene.Vec]int{}}
		for i := range merged {
			c.merge(merged[i], counts[i])
		}
	}
}

func (c *crowd) merge(thing figure.Thing, count int) {
	cell := thing.Box.Centre().Sub(c.frame.Min).Scale(c.cells / max(c.frame.Size().Largest(), 1e-30))
	cell = scene.Vec{math.Floor(cell[0]), math.Floor(cell[1]), math.Floor(cell[2])}
	at, known := c.index[cell]
	if !known {
		c.index[cell] = len(c.merged)
		c.merged = append(c.merged, thing)
		c.counts = append(c.counts, count)
		return
	}
	c.merged[at].Box = c.merged[at].Box.Union(thing.Box)
	c.counts[at] += count
}

func (c *crowd) things() []figure.Thing {
	for i, count := range c.counts {
		if count > 1 {
			c.merged[i].Name += " and " + show.Count(count-1) + " more"
			c.merged[i].NoPivot = c.merged[i].NoPivot || c.merged[i].Box.Union(scene.BoxOf(c.merged[i].Pivot)) == c.merged[i].Box
		}
	}
	return c.merged
}
