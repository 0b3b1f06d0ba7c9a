package drift

import (
	"fmt"
	"slices"
	"strings"

	"ulpscope/internal/draw"
	"ulpscope/internal/figure"
	"ulpscope/internal/report"
	"ulpscope/internal/show"
	sim "ulpscope/internal/sim/drift"
)

// shapeColumns and shapeCells add angle, scale and skew to a table, unless the model is a point.
func (q request) shapeColumns() (columns []report.Column) {
	for _, measure := range q.quantities() {
		columns = append(columns, report.Column{
			Key: measure.key, Label: strings.ToLower(measure.label), Unit: measure.unit,
		})
	}
	return columns
}

func (q request) shapeCells(s sim.Sample) (cells []any) {
	for _, measure := range q.quantities() {
		cells = append(cells, report.Cell{Data: measure.of(s), Text: measure.text(measure.of(s))})
	}
	return cells
}

func (q request) quantities() []quantity {
	if q.motion.Model == sim.Point {
		return nil
	}
	return shapeQuantities
}

// shapeCharts draws scale on one chart, and angle and skew, which are both in degrees, on another.
func (q request) shapeCharts(c sim.Curve) []report.Section {
	angle, scale, skew := shapeQuantities[0], shapeQuantities[1], shapeQuantities[2]
	last := c.Last()
	description := fmt.Sprintf("Errors in angle and skew against steps. They end at %s and %s.", degrees(last.Angle),
		degrees(last.Skew))
	angles := q.plot(description, angle, line{"angle", draw.Bad, c})
	angles.Series = append(angles.Series, q.plot("", skew, line{"skew", draw.Violet, c}).Series...)
	if !blank(angles) {
		angles.Y.Ticks = nil
	}
	return []report.Section{
		half(section("scale", "Error in scale", q.plot("Error in scale against steps. It ends at "+percent(last.Norm)+".",
			scale, line{"scale", draw.Bad, c}))),
		half(section("angle", "Error in angle and skew", angles)),
	}
}

// shapeSection animates a cube as the transform deforms it, seen from the cube's true pose.
func (q request) shapeSection(c sim.Curve) report.Section {
	const pages = 24
	var shown []sim.Sample
	var strain float64
	for page := range int64(pages + 1) {
		i, _ := slices.BinarySearchFunc(c, c.Last().Step*page/pages,
			func(s sim.Sample, step int64) int { return int(s.Step - step) })
		if page == 0 || c[i].Step > shown[len(shown)-1].Step {
			shown = append(shown, c[i])
			strain = max(strain, largest(slices.Concat(c[i].Strain[0][:], c[i].Strain[1][:], c[i].Strain[2][:])...))
		}
	}
	factor := magnification(strain, 0.4)
	book := figure.Book{Fixed: []figure.Outline{{Points: cube(sim.Mat{}, 0), Style: draw.Good}}}
	for _, s := range shown {
		book.Pages = append(book.Pages, figure.Page{
			Outlines: []figure.Outline{{Points: cube(s.Strain, factor), Style: draw.Bad}},
			Caption:  fmt.Sprintf("%s: scale %s, skew %s", q.playTime(s.Step), percent(s.Norm), degrees(s.Skew)),
		})
	}
	s := section("shape", "The shape", figure.Flipbook{
		Description: fmt.Sprintf("A cube as the transform deforms it over %s, beside the true cube, with the %s.",
			show.Plural(c.Last().Step, "step"), magnified(factor)),
		Keys: []draw.Key{
			{Name: "true", Style: draw.Good}, {Name: q.motion.Format.Name + ", " + magnified(factor), Style: draw.Bad},
		},
		Books: []figure.Book{book},
		Rate:  8,
	})
	if q.motion.Model == sim.Quaternion {
		s.Body = append(s.Body, report.Note("A quaternion of the wrong length distorts an object by how far it has "+
			"turned, and not at all after whole turns."))
	}
	return s
}

// cube returns the edges of a strained cube, seen from above and to one side, with z up.
func cube(strain sim.Mat, factor float64) (edges []draw.Point) {
	corner := func(bits int) draw.Point {
		side := func(axis int) float64 { return float64(bits>>axis&1)*2 - 1 }
		v := sim.Vec{side(0), side(1), side(2)}
		p := v
		for i, row := range strain {
			p[i] += factor * v.Dot(row)
		}
		return draw.Point{X: 0.4*p[0] + 0.24*p[1], Y: -0.08*p[0] + 0.14*p[1] + 0.43*p[2]}
	}
	for from := range 8 {
		for axis := range 3 {
			if to := from | 1<<axis; to != from {
				edges = append(edges, corner(from), corner(to), draw.Break)
			}
		}
	}
	return edges
}
