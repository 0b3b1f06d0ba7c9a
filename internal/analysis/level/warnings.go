package level

import (
	"fmt"
	"math"
	"path"
	"slices"
	"strings"

	"ulpscope/internal/ieee"
	"ulpscope/internal/number"
	"ulpscope/internal/report"
	"ulpscope/internal/scene"
	"ulpscope/internal/scene/levelfile"
	"ulpscope/internal/show"
)

// warn adds the warnings that apply.
func (p *page) warn(r *report.Report) {
	isFinerThanGLB := p.precision.FracBits > ieee.F32.FracBits && p.moved > p.ulpAfter
	for _, w := range []struct {
		applies bool
		word    func() report.Warning
	}{
		{len(p.strays) > 0, p.strayWarning},
		{len(p.backdrops) > 0, p.backdropWarning},
		{p.sealed > 0, p.compressedWarning},
		{p.keepOldPivots() > 0, p.wholeWarning},
		{p.Booms > 0, p.parentWarning},
		{p.Split.Count > 0, p.seamWarning},
		{p.hasLostDetail(), p.lossWarning},
		{p.ulpAfter > p.tolerance, p.coarseWarning},
		{p.fallsShort(), p.moveWarning},
		{isFinerThanGLB, p.singleWarning},
		{len(p.missing) > 0, p.missingWarning},
		{len(p.dropped) > 0, p.droppedWarning},
	} {
		if w.applies {
			r.Warn(w.word())
		}
	}
}

func (p *page) strayWarning() report.Warning {
	n, moved := len(p.strays), len(p.strays)-p.kept
	w := report.Warning{Code: "strays", Title: fmt.Sprintf("%s %s apart from the level.", show.Plural(n, "object"), agree(n, "lies", "lie"))}
	furthest := 0.0
	for _, i := range p.strays {
		if o := &p.Objects[i]; o.Role == scene.MovedStray {
			furthest = max(furthest, o.After.Box.Centre().Length())
		}
	}
	moves := fmt.Sprintf("%s with it, and %s up to %s from the origin.",
		agree(moved, "moves", "move"), agree(moved, "ends", "end"), p.bound(furthest))
	stays := agree(p.kept, "stays", "stay") + " at the origin."
	switch they := agree(n, "It", "They"); {
	case moved == 0:
		w.Title = fmt.Sprintf("%s %s at the origin, %s from the rest.",
			show.Plural(n, "object"), agree(n, "sits", "sit"), p.length(p.Main.Centre().Length()))
		w.Message = "Centring leaves " + agree(n, "it", "them") + " there, which suits props that the game places at run time."
	case p.kept == 0:
		w.Message = they + " " + moves
	default:
		w.Message = fmt.Sprintf("%s %s %s %s", show.Count(p.kept), stays, show.Count(moved), moves)
	}
	// Strays are strays either way, so neither choice is a fix.
	if p.kept > 0 {
		w.Show = report.Link{Label: "Show " + agree(p.kept, "it", "them") + " moved too", URL: p.args.With("strays", "move")}
	}
	return w
}

func (p *page) backdropWarning() report.Warning {
	n, after := len(p.backdrops), scene.NoBox()
	for _, i := range p.backdrops {
		after = after.Union(p.Objects[i].After.Box)
	}
	name := "“" + p.Objects[p.backdrops[0]].Name + "”"
	if n > 1 {
		name += " and " + show.Count(n-1) + " more"
	}
	return report.Warning{
		Code:  "backdrop",
		Title: fmt.Sprintf("%s %s taken for a sky box or a ground plane.", name, agree(n, "is", "are")),
		Message: fmt.Sprintf("At %s across, it moves with the level, but is left out of the centre and the maps. Its own step is then %s.",
			p.length(after.Size().Largest()), p.length(p.gapIn(after))),
		Show: report.Link{Label: "Count it as part of the level", URL: p.centreOn(p.backdrops[0])},
	}
}

func (p *page) compressedWarning() report.Warning {
	return report.Warning{
		Code:  "compressed",
		Title: fmt.Sprintf("%s %s compressed.", show.Plural(p.sealed, "object"), agree(p.sealed, "is", "are")),
		Message: "Those move whole and keep their pivots, and their bounds are taken on the file's word. " +
			"For new pivots, export without Draco or meshopt.",
	}
}

func (p *page) lossWarning() report.Warning {
	w := report.Warning{
		Code:    "digits-lost",
		Title:   fmt.Sprintf("The file has already lost detail below %s.", p.length(p.Lost)),
		Message: "Its vertices were stored as float32, far from their pivots. Centring stops further loss, but cannot bring that back.",
	}
	if p.Storage == scene.SignificantDigits {
		w.Message = "Its exporter printed too few digits for numbers this large. " +
			"Export it again as GLB, with more digits, or after centring it in the editor."
	}
	return w
}

func (p *page) moveWarning() report.Warning {
	return report.Warning{
		Code:  "vertices-move",
		Title: fmt.Sprintf("The GLB moves vertices by up to %s.", p.bound(p.movedInLevel)),
		Message: fmt.Sprintf("That is more than the centred level's step of %s, since some objects reach their places through "+
			"large or scaled float32 numbers. Apply the transforms in your editor, or download OBJ.", p.length(p.ulpAfter)),
	}
}

func (p *page) singleWarning() report.Warning {
	return report.Warning{
		Code:  "glb-is-float32",
		Title: "GLB holds only float32.",
		Message: fmt.Sprintf("Its vertices move by up to %s, which is more than a step of %s. OBJ keeps every digit.",
			p.bound(p.moved), p.precision.Name),
	}
}

func (p *page) missingWarning() report.Warning {
	n := len(p.missing)
	var names []string
	for _, name := range p.missing {
		names = append(names, number.Quote(path.Base(strings.ReplaceAll(name, `\`, "/"))))
	}
	harm := "the GLB goes without"
	if p.family == levelfile.GLB {
		harm = "the GLB only points at"
	}
	return report.Warning{
		Code:  "files-missing",
		Title: fmt.Sprintf("%s did not come with the model.", show.Plural(n, "file")),
		Message: fmt.Sprintf("The figures hold, but %s %s. Drop %s together with the model, or zip its folder.",
			harm, someOf(names), agree(n, "it", "them")),
	}
}

func (p *page) droppedWarning() report.Warning {
	return report.Warning{
		Code:    "looks-dropped",
		Title:   "The GLB will not look quite the same.",
		Message: fmt.Sprintf("It leaves out %s. The OBJ download keeps everything.", someOf(p.dropped)),
	}
}

// someOf lists the first few items.
func someOf(items []string) string {
	const most = 12
	if len(items) > most {
		items = append(slices.Clone(items[:most]), show.Count(len(items)-most)+" more")
	}
	return show.List(items, "and")
}

var wholeBecause = map[scene.Pin]string{
	scene.Skinned:    "skinned",
	scene.Compressed: "compressed",
	scene.Animated:   "animated",
	scene.Attached:   "tied to a camera, light, joint or extension",
	scene.Joined:     "joined to its neighbours by one pivot",
}

// boundPins are the reasons for which a new pivot would change how an object behaves.
var boundPins = []scene.Pin{scene.Skinned, scene.Animated, scene.Attached}

func (p *page) keepOldPivots() (objects int) {
	for _, pin := range boundPins {
		objects += p.whole[pin]
	}
	return objects
}

func (p *page) wholeWarning() report.Warning {
	var reasons []string
	for _, pin := range boundPins {
		if count := p.whole[pin]; count > 0 {
			reasons = append(reasons, show.Count(count)+agree(count, " is ", " are ")+wholeBecause[pin])
		}
	}
	n := p.keepOldPivots()
	return report.Warning{
		Code: "moved-whole",
		Title: show.Plural(n, "object") +
			agree(n, " moves with the level, but keeps its old pivot.", " move with the level, but keep their old pivots."),
		Message: fmt.Sprintf("A new pivot would change how %s, since %s. Joints and translation keyframes move with the level.",
			agree(n, "it behaves", "they behave"), show.List(reasons, "and")),
	}
}

func (p *page) parentWarning() report.Warning {
	return report.Warning{
		Code:  "far-parent",
		Title: show.Plural(p.Booms, "parent node") + agree(p.Booms, " stays far from its children.", " stay far from their children."),
		Message: "An animation, a camera, a light or a joint depends on that pivot, " +
			"so the children still reach their places through large numbers. Move the pivot in your editor.",
	}
}

func (p *page) coarseWarning() report.Warning {
	w := report.Warning{Code: "still-coarse", Title: "Centring is not enough."}
	if math.IsInf(p.ulpAfter, 0) {
		w.Message = fmt.Sprintf("The level's edge lies beyond the largest %s.", p.precision.Name)
	} else {
		w.Message = fmt.Sprintf("At the level's edge, steps of %s are still coarser than your tolerance of %s.",
			p.length(p.ulpAfter), p.length(p.tolerance))
	}
	w.Message += " Split it into cells with origins of their own, or use a wider format."
	for _, wider := range []ieee.Format{ieee.F32, ieee.F64} {
		if precisionOf(wider).gap(p.centred.Largest()) <= p.tolerance {
			w.Fix = report.Link{Label: "Try " + wider.Name, URL: p.args.With("format", wider.Name)}
			break
		}
	}
	return w
}

func (p *page) seamWarning() report.Warning {
	w := report.Warning{
		Code: "seams",
		Title: fmt.Sprintf("%s of %s %s in the GLB, by up to %s.", show.Count(p.Split.Count),
			show.Plural(p.Shared, "shared vertex|shared vertices"), agree(p.Split.Count, "parts", "part"), p.bound(p.Split.Widest)),
		Message: "Their objects have rotations or scales of their own, or are copies of one mesh, so no one grid suits them all. " +
			"Apply the transforms in your editor and drop the level again, or download OBJ.",
	}
	if !optionsOf(p.args).SharePivots && p.Joinable {
		w.Fix = report.Link{Label: "Let them share a pivot", URL: p.args.With("pivots", "shared")}
	}
	return w
}
