package drift

import (
	"cmp"
	"fmt"
	"slices"

	"ulpscope/internal/draw"
	"ulpscope/internal/figure"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
	sim "ulpscope/internal/sim/drift"
)

var axisNames = [3]string{"x", "y", "z"}

// pathFigure draws the path taken beside the true one.
func (q request) pathFigure(path []sim.PathPoint) []report.Block {
	path = slices.DeleteFunc(path, func(p sim.PathPoint) bool { return !finite(p.Off.Length()) })
	if !slices.ContainsFunc(path, func(p sim.PathPoint) bool { return p.True != path[0].True || p.Off != sim.Vec{} }) {
		return []report.Block{report.Prose("There is no path to draw: it stays where it is, or has overflowed.")}
	}
	first, last := path[0], path[len(path)-1]
	var reach, off sim.Vec
	for _, p := range path {
		for i := range 3 {
			reach[i], off[i] = largest(reach[i], p.True[i]-first.True[i]), largest(off[i], p.Off[i])
		}
	}
	u, v, hidden := pathAxes(reach, off)
	from, centre := "the start", sim.Vec{}
	if q.motion.Has(sim.Rotate, sim.Scale) {
		from = "the pivot"
	}
	if largest(reach[u], reach[v]) < largest(first.True[u], first.True[v])/20 { // ticks this far from the pivot would all read alike
		from, centre = "step "+show.Count(first.Step), first.True
	}
	factor, unit := magnification(largest(off[u], off[v]), largest(reach[:]...)/8), q.Metres()
	var truth, taken [3][]float64
	for _, p := range path {
		for _, i := range []int{u, v} {
			truth[i] = append(truth[i], (p.True[i]-centre[i])*unit)
			taken[i] = append(taken[i], (p.True[i]-centre[i]+float64(factor*p.Off[i]))*unit)
		}
	}
	end, stretch := len(path)-1, fmt.Sprintf("steps %s to %s", show.Count(first.Step), show.Count(last.Step))
	up := figure.Axis{Label: axisNames[v], Format: metres}
	if level := truth[v][0]; reach[v]+off[v] == 0 { // a level line would otherwise get a range of its own
		up.From, up.To = level-reach[u]*unit/8, level+reach[u]*unit/8
	}
	plot := figure.Plot{
		Description: fmt.Sprintf("The path taken beside the true one over %s, with the %s.", stretch, magnified(factor)),
		X:           figure.Axis{Label: axisNames[u] + " from " + from, Format: metres},
		Y:           up,
		Equal:       true,
		Series: []figure.Series{
			{Name: "true", Style: draw.Good, X: truth[u], Y: truth[v], Quiet: true},
			{
				Name: q.motion.Format.Name + ", " + magnified(factor), Style: draw.Bad, X: taken[u], Y: taken[v],
				Notes: q.pathNotes(path),
			},
		},
		Marks: []figure.Mark{
			{X: truth[u][end], Y: truth[v][end], Style: draw.Good}, {X: taken[u][end], Y: taken[v][end], Style: draw.Bad},
		},
		Empty: "The path lies beyond what can be drawn.",
	}
	note := "This is " + stretch + "."
	if off[hidden] > largest(off[u], off[v]) {
		note += fmt.Sprintf(" It is also %s along %s, which points out of this picture.", q.off(off[hidden]),
			axisNames[hidden])
	}
	return []report.Block{plot, report.Note(note)}
}

func (q request) pathNotes(path []sim.PathPoint) []string {
	notes := make([]string, len(path))
	for i, p := range path {
		notes[i] = "Step " + show.Count(p.Step) + ": " + q.off(p.Off.Length())
	}
	return notes
}

// pathAxes hides the axis along which the true path reaches least. Beside a straight path, error decides.
func pathAxes(reach, off sim.Vec) (u, v, hidden int) {
	axes := []int{0, 1, 2}
	slices.SortStableFunc(axes, func(i, j int) int {
		return cmp.Or(cmp.Compare(reach[j], reach[i]), cmp.Compare(off[j], off[i]))
	})
	return min(axes[0], axes[1]), max(axes[0], axes[1]), axes[2]
}
