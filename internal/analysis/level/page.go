package level

import (
	"math"
	"slices"
	"strconv"

	"ulpscope/internal/ieee"
	"ulpscope/internal/report"
	"ulpscope/internal/scene"
	"ulpscope/internal/scene/levelfile"
	"ulpscope/internal/show"
	"ulpscope/internal/tool"
)

// page is a study, seen with one request's parameters.
type page struct {
	*study
	args                tool.Args
	precision           precision
	metres, tolerance   float64
	centred             scene.Box // the main cluster, afterwards
	ulpBefore, ulpAfter float64
	chosen              int
	strays, backdrops   []int
	totals
}

// totals are sums over all objects.
type totals struct {
	vertices, triangles             int
	collapsedBefore, collapsedAfter int

	kept   int               // strays that stay at the origin
	sealed int               // compressed objects
	whole  map[scene.Pin]int // objects that keep their pivots, by the reason

	farPivots, farPivotsAfter int // objects whose pivot lies far outside them

	moved, movedInLevel float64 // the most that a vertex moves: in all, and in the main cluster
	anyNewPivot         bool
}

func newPage(a tool.Args, s *study) (*page, error) {
	for _, param := range []string{"object", "cluster"} {
		if a.Int(param) > int64(len(s.Objects)) {
			refusal := tool.Invalid(param, "The level has %s. Use a number from 1 to that.", show.Plural(len(s.Objects), "object"))
			refusal.Fixes = []report.Link{{Label: "Choose none", URL: a.With(param, "")}}
			return nil, refusal
		}
	}
	p := &page{
		study:     s,
		args:      a,
		precision: precisionOf(tool.ChosenFormat(a)),
		metres:    a.Metres(),
		tolerance: a.Float("tolerance"),
		centred:   s.Main.Less(s.Offset),
		chosen:    int(a.Int("object")) - 1,
		totals:    totals{whole: map[scene.Pin]int{}},
	}
	p.ulpBefore = p.gapIn(s.Main)
	p.ulpAfter = p.gapIn(p.centred)
	if !a.Has("object") {
		p.chosen = mostMended(s.Objects)
	}
	for i := range s.Objects {
		p.add(&s.Objects[i])
		switch s.Objects[i].Role {
		case scene.Backdrop:
			p.backdrops = append(p.backdrops, i)
		case scene.KeptStray, scene.MovedStray:
			p.strays = append(p.strays, i)
		case scene.Main:
		}
	}
	return p, nil
}

// mostMended returns the object of the main cluster whose pivot comes the furthest towards it.
func mostMended(objects []scene.Measured) (chosen int) {
	most := -1.0
	for i := range objects {
		o := &objects[i]
		if gain := max(0, armOf(o.Before)-armOf(o.After)); o.Role == scene.Main && gain > most {
			chosen, most = i, gain
		}
	}
	return chosen
}

func (t *totals) add(o *scene.Measured) {
	t.vertices += o.Vertices
	t.triangles += o.Triangles
	t.collapsedBefore += o.Before.Collapsed
	t.collapsedAfter += o.After.Collapsed
	t.moved = max(t.moved, o.Moved)
	if o.Role == scene.Main {
		t.movedInLevel = max(t.movedInLevel, o.Moved)
	}
	if o.Role != scene.KeptStray && (o.Pin == "" || o.Pin == scene.Joined) {
		t.anyNewPivot = true
	}
	if o.Sealed {
		t.sealed++
	}
	if o.Role == scene.KeptStray {
		t.kept++
	} else if o.Pin != "" {
		t.whole[o.Pin]++
	}
	if o.Before.Inflation() > farInflation {
		t.farPivots++
	}
	if o.After.Inflation() > farInflation {
		t.farPivotsAfter++
	}
}

// farInflation is more than any pivot inside a box can cause.
const farInflation = 3

// armOf returns how far an object's pivot is from its centre, without the noise of finding that centre.
func armOf(s scene.Standing) float64 {
	if arm := s.Box.Centre().Sub(s.Pivot).Length(); arm > 1e-9*s.Box.Size().Largest() {
		return arm
	}
	return 0
}

func (p *page) gapIn(box scene.Box) float64 { return p.precision.gap(box.Largest()) }

// singleAfter returns the float32 gap at the centred level's edge, whatever the format.
func (p *page) singleAfter() float64 { return precisionOf(ieee.F32).gap(p.centred.Largest()) }

// fallsShort reports whether the GLB moves the main cluster's vertices by more than the centred level's gap.
func (p *page) fallsShort() bool { return p.movedInLevel > max(p.ulpAfter, p.singleAfter()) }

// length shows world units as a length.
func (p *page) length(units float64) string {
	if math.IsInf(units, 0) {
		return "overflow"
	}
	return show.Length(units * p.metres)
}

func (p *page) tone(ulp float64) report.Tone {
	if ulp > p.tolerance {
		return report.Bad
	}
	return report.Good
}

func (p *page) choose(object int) string { return p.args.With("object", strconv.Itoa(object+1)) }

// centreOn links to the mend that centres an object's cluster.
func (p *page) centreOn(object int) string {
	return p.args.With("cluster", strconv.Itoa(object+1), "object", "")
}

// up guesses which axis points up. glTF's is y, but surveys and some editors save OBJ with z up.
func (p *page) up() int {
	size := p.Main.Size()
	if p.args.Has("cluster") {
		size = p.All.Size() // a few props say little
	}
	if p.family == levelfile.OBJ && 2*size[2] < min(size[0], size[1]) {
		return 2
	}
	return 1
}

// bound shows the most that something can be, as a length.
func (p *page) bound(units float64) string {
	if math.IsInf(units, 0) {
		return "overflow"
	}
	return show.LengthUp(units * p.metres)
}

// foldedUnless folds a section, unless the user has come to it through one of those parameters.
func (p *page) foldedUnless(section report.Section, params ...string) report.Section {
	section.Folded = !slices.ContainsFunc(params, p.args.Has)
	return section
}

func (p *page) report() *report.Report {
	r := &report.Report{Verdict: p.verdict(), Detail: p.detail()}
	p.addValues(r)
	p.warn(r)
	r.Add(p.downloads())
	r.Add(p.maps()...)
	r.Add(p.turning(), p.foldedUnless(p.objectTable(), "sort", "page", "object"))
	if len(p.strays) > 0 {
		r.Add(p.foldedUnless(p.strayTable(), "stray_page", "cluster"))
	}
	r.Add(p.contents(), p.foldedUnless(p.steps(), "step"), p.seams(), p.lost(), p.method())
	return r
}

// addValues shows the two steps, and beside them only the counts that are news.
func (p *page) addValues(r *report.Report) {
	known, counted := report.Exact, report.Exact
	if p.sealed > 0 {
		known = report.Bounded
	}
	if p.sealed > 0 || p.SharedInPart {
		counted = report.Found
	}
	r.Show(
		report.Value{Key: "ulp_before", Data: p.gapData(p.Main), Known: known,
			Label: "Step now", Text: p.length(p.ulpBefore), Tone: p.tone(p.ulpBefore)},
		report.Value{Key: "ulp_after", Data: p.gapData(p.centred), Known: known,
			Label: "Step once centred", Text: p.length(p.ulpAfter), Tone: p.tone(p.ulpAfter)},
		report.Value{Key: "objects", Data: len(p.Objects), Known: report.Exact,
			Label: "Objects", Text: show.Count(len(p.Objects)), Note: show.Plural(p.triangles, "triangle")},
		report.Value{Key: "collapsed_before", Data: p.collapsedBefore, Known: counted,
			Label: labelIf(p.collapsedBefore+p.collapsedAfter > 0, "Triangles squashed flat"),
			Text:  show.Count(p.collapsedBefore), Note: show.Count(p.collapsedAfter) + " once centred"},
		report.Value{Key: "offset", Data: p.Offset[:], Known: report.Exact,
			Label: labelIf(p.Offset != scene.Vec{}, "Offset to subtract"), Text: p.offsetText()},
		report.Value{Key: "split_vertices", Data: p.Split.Count, Known: counted,
			Label: labelIf(p.Split.Count > 0, "Seams opened"), Text: show.Count(p.Split.Count), Tone: badIf(p.Split.Count > 0)},
	)
	r.Set("max_moved", p.moved, report.Exact)
	r.Set("min", p.All.Min[:], known)
	r.Set("max", p.All.Max[:], known)
	r.Set("stray_objects", len(p.strays), report.Modelled)
	r.Set("vertices", p.vertices, counted)
	r.Set("triangles", p.triangles, report.Exact)
	r.Set("collapsed_after", p.collapsedAfter, counted)
	r.Set("shared_vertices", p.Shared, counted)
	r.Set("split_vertices_literal", p.SplitLiteral.Count, counted)
	r.Set("file_resolution", p.Grain, report.Bounded)
}

// gapData keeps a gap that is too fine for a float64.
func (p *page) gapData(box scene.Box) any {
	if gap := p.gapIn(box); gap != 0 {
		return gap
	}
	return report.Result(ieee.Pow2(p.precision.lastPlace(box.Largest())))
}

// labelIf gives a value a place under the verdict only if it has something to say.
func labelIf(shown bool, label string) string {
	if shown {
		return label
	}
	return ""
}

func agree(n int, one, many string) string {
	if n == 1 {
		return one
	}
	return many
}
